use super::Told;
use crate::cli::board::Described;
use crate::cli::read::testing::{mangled, resaved, rounds};
use crate::cli::read::text::Text;
use fastrand::Rng;
use nqueens::Square;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Described, String> {
    let told = Told {
        is_puzzle: true,
        ..Told::default()
    };
    let read = super::puzzle(&mut Text::new("file", bytes.as_ref()), told);
    let (board, size) = read.map_err(|why| why.to_string())?;
    let mut queens = Vec::from_iter(board.queens(size));
    queens.sort();
    Ok(Described {
        size,
        queens,
        blocked: board.blocked,
        ..Described::default()
    })
}

fn random_board(rng: &mut Rng) -> Described {
    let mut board = Described {
        size: rng.usize(4..=32),
        ..Described::default()
    };
    for index in 0..board.size.pow(2) {
        let square = Square::new(index / board.size, index % board.size);
        match rng.u8(..12) {
            0 => board.queens.push(square),
            1 | 2 => board.blocked.push(square),
            _ => {}
        }
    }
    board
}

fn as_grid(board: &Described, rng: &mut Rng) -> String {
    let mut marks = vec![vec!["."; board.size]; board.size];
    for at in &board.queens {
        marks[at.row][at.column] = if rng.bool() { "Q" } else { "q" };
    }
    (board.blocked.iter()).for_each(|at| marks[at.row][at.column] = "X");
    let between = rng.choice(["", "", " ", ",", "\t", "|", ";"]).unwrap();
    let comments = ["", "", "", "", "\n# row 1", "\n#", "\n# 0 2 4 1 3"];
    let rows = marks
        .iter()
        .map(|row| row.join(between) + rng.choice(comments).unwrap() + "\n");
    let rows: String = rows.collect();
    let before = rng
        .choice(["", "# a puzzle\n", "\n", "###\n# 8x8\n###\n"])
        .unwrap();
    format!("{before}{rows}{}", rng.choice(["", "\n1\n"]).unwrap())
}

fn as_csplib(board: &Described, rng: &mut Rng) -> String {
    let between = rng.choice([",", ", ", ",\n  "]).unwrap();
    let list = |squares: &[Square], first: usize| {
        let pair = |at: &Square| format!("[{}, {}]", at.row + first, at.column + first);
        squares.iter().map(pair).collect::<Vec<_>>().join(between)
    };
    format!(
        "language ESSENCE' 1.0\n$ a puzzle\nletting n = {}\nletting init = [{}]\nletting blocks = [{}]\n",
        board.size,
        list(&board.queens, 0),
        list(&board.blocked, 1)
    )
}

fn written(board: &Described, rng: &mut Rng) -> String {
    if rng.bool() {
        as_grid(board, rng)
    } else {
        as_csplib(board, rng)
    }
}

#[test]
fn a_board_reads_back_however_it_is_saved() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(500) {
        let board = random_board(&mut rng);
        let text = written(&board, &mut rng);
        assert_eq!(parse(resaved(&text, &mut rng)), Ok(board), "{text}");
    }
}

/// Each shows the columns 1 3 0 2.
pub const FORMS: &[&str] = &[
    "# Q # #\n# # # Q\nQ # # #\n# # Q #\n",
    "#Q##\n###Q\nQ###\n##Q#\n",
    "--------\n- Q - -\n- - - Q\nQ - - -\n- - Q -\n----\n",
    "0100\n0001\n1000\n0010\n",
    "0\t1\t0\t0\t\n0\t0\t0\t1\t\n1\t0\t0\t0\t\n0\t0\t1\t0\t\n",
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n",
    "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]",
    "⬜♛⬜⬛\n⬛⬜⬛♛\n♛⬛⬜⬛\n⬛⬜♛⬜\n",
    "\x1b[2m.\x1b[0m \x1b[31mQ\x1b[0m . .\n. . . Q\nQ . . .\n. . Q .\n",
    "Board 1:\n\n  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d\n\nDone in 0.001 s.\n",
    "  ┌───┬───┬───┬───┐\n4 │   │ ♕ │   │   │\n  ├───┼───┼───┼───┤\n3 │   │   │   │ ♕ │\n  ├───┼───┼───┼───┤\n2 │ ♕ │   │   │   │\n  ├───┼───┼───┼───┤\n1 │   │   │ ♕ │   │\n  └───┴───┴───┴───┘\n    1   2   3   4\n",
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | |Q| |\n+-+-+-+-+\n",
    "+--------+\n|. Q . . |\n|. . . Q |\n|Q . . . |\n|. . Q . |\n+--------+\n",
    " _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|\n",
    "| a | b | c | d |\n|:-:|:-:|:-:|:-:|\n|   | Q |   |   |\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |\n",
    "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n",
    "[' ', 'Q', ' ', ' ']\n[' ', ' ', ' ', 'Q']\n['Q', ' ', ' ', ' ']\n[' ', ' ', 'Q', ' ']\n",
    ",Q,,\n,,,Q\nQ,,,\n\"\",,q,\n",
    "Input: n = 4\nOutput: [[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n",
    "[[.Q.., ...Q, Q..., ..Q.]]",
    "[\n  [\n    \".Q..\",\n    \"...Q\",\n    \"Q...\",\n    \"..Q.\"\n  ]\n]\n",
    ".Q.. ...Q Q... ..Q.",
    ".Q..\n…Q\nQ…\n..Q.\n",
    "1 3 0 2",
    "1. a2 b4 c1 d3",
    "x[1] = 2\nx[2] = 4\nx[3] = 1\nx[4] = 3\n",
    "|   | a | b | c | d |\n|---|---|---|---|---|\n| 4 | . | Q | . | . |\n| 3 | . | . | . | Q |\n| 2 | Q | . | . | . |\n| 1 | . | . | Q | . |\n",
    "2,4,1,3\n",
    "Solution 1: [2, 4, 1, 3]",
    "1) 2 4 1 3",
    "2413\n",
    "1.0,3.0,0.0,2.0\n",
    "[2, 4, 1, 3]\n.Q..\n...Q\nQ...\n..Q.\n",
    "Solution 1: 1302\n",
    "{\n  \"n\": 4,\n  \"solutions\": [\n    [\n      1,\n      3,\n      0,\n      2\n    ]\n  ]\n}\n",
    "{0: 1, 2: 0, 1: 3, 3: 2}",
    "x[1] = 2, x[2] = 4, x[3] = 1, x[4] = 3",
    "1Q2/3Q/Q3/2Q1 w - - 0 1",
    "[FEN \"1q2/3q/q3/2q1\"]",
    "b4 d3 a2 c1",
    "Queens: Qa2, Qb4, Qc1, Qd3.",
    "[\"a2\", \"b4\", \"c1\", \"d3\"]",
    "queen(1,2).\nqueen(2,4).\nqueen(3,1).\nqueen(4,3).\n",
    "[(0, 1), (1, 3), (2, 0), (3, 2)]",
    "[[0,1],[1,3],\n[2,0],[3,2]]",
    "Queen at row 1, column 2\nQueen at row 2, column 4\nQueen at row 3, column 1\nQueen at row 4, column 3\n",
];

#[test]
fn each_form_gives_the_same_board() {
    let expected = parse(".Q..\n...Q\nQ...\n..Q.\n").unwrap();
    assert_eq!(expected.queens[1], Square::new(1, 3));
    let is_misread = |text: &&&str| parse(text).as_ref() != Ok(&expected);
    let misread: Vec<_> = FORMS
        .iter()
        .filter(is_misread)
        .map(|text| (text, parse(text)))
        .collect();
    assert!(misread.is_empty(), "{misread:?}");
    assert_eq!(parse(b"# caf\xe9\n.Q..\n...Q\nQ...\n..Q."), Ok(expected));
    let why = parse(b"\xb7Q\xb7\xb7\n\xb7\xb7\xb7Q\nQ\xb7\xb7\xb7\n\xb7\xb7Q\xb7").unwrap_err();
    assert!(why.contains("UTF-8"), "{why}");
}

#[test]
fn a_partial_board_keeps_its_empty_rows() {
    let expected = parse("....\n..Q.\n....\n....\n");
    for text in [
        "####\n##Q#\n####\n####\n",
        "# # # #\n# # Q #\n# # # #\n# # # #\n",
        "=======\n_ _ _ _\n_ _ Q _\n_ _ _ _\n_ _ _ _\n=======\n",
        "----\n--Q-\n----\n----\n",
        "0 0 0 0\n0 0 1 0\n0 0 0 0\n0 0 0 0\n",
        "0000\n0010\n0000\n0000\n",
        "|---|---|---|---|\n|   |   |   |   |\n|   |   | Q |   |\n|   |   |   |   |\n|   |   |   |   |\n",
        ";;;\n;;Q;\n;;;\n;;;\n",
        "\t\t\t\n\t\tQ\t\n\t\t\t\n\t\t\t\n",
        ".#.#\n#.Q.\n.#.#\n#.#.\n",
        "4/2Q1/4/4",
        "n = 4\nc3",
    ] {
        assert_eq!(parse(text), expected, "{text}");
    }
    assert_eq!(parse(",Q,\n,,\n,,x\n"), parse(".Q.\n...\n..X\n"));
    assert_eq!(
        parse("# the smallest\nX").unwrap().blocked,
        [Square::new(0, 0)]
    );
}

#[test]
fn excluded_diagonals_are_blocked() {
    let text = "n =  4\nnumdiags =  2\ndiags =  [[1, 1],\n [5, 0]]\n";
    assert_eq!(parse(text), parse(".X..\nX...\nX...\n.X..\n"));
}

#[test]
fn a_mangled_file_is_a_board_or_a_short_error() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(6000) {
        let text = match rng.u8(..4) {
            0 => written(&random_board(&mut rng), &mut rng),
            _ => rng.choice(FORMS).unwrap().to_string(),
        };
        match parse(mangled(&text, &mut rng)) {
            Ok(board) => assert!(
                board
                    .queens
                    .iter()
                    .all(|at| at.row.max(at.column) < board.size)
            ),
            Err(why) => assert!(why.len() < 3000 && !why.contains('\n'), "{why}"),
        }
    }
}

#[test]
fn an_error_names_its_place() {
    for (text, expected) in [
        ("", "no board"),
        ("0\n", "no board"),
        ("...\n..\n...\n", "line 2 has 2 squares"),
        ("..\n..\n..\n", "ends at line 3, with 1 row"),
        ("...\n...\n", "ends at line 2, with 2 rows"),
        ("Puzzle,,,\n,,,\n,Q,,\n,,,\n,,,\n,,,\n", "more rows"),
        (",Q,,\n,,,\n,,,\n,,,\n,,,\n", "more rows"),
        ("Mine\n----\n-Q--\n----\n----\n----\n", "more rows"),
        ("====\n.Q..\n....\n....\n....\n", "line 1: with this line"),
        ("----\n-Q--\n----\n----\n---- end", "more rows"),
        ("..X. <- blocked\n.Q..\n....\n....\n....", "more rows"),
        ("n = 4\nqueens: b4\n# blocked\nc2", "--from squares"),
        ("n = 4\nqueens != b4", "--from squares"),
        ("n = 4\nb4\nqueen in column 3", "a board file holds"),
        ("n = 8\nno queens: b4", "--from squares"),
        ("n = 8\npossible: b4 c2", "--from squares"),
        (",,,Q\n", "1 row of 4 squares"),
        ("Q...\n..K.\n....\n....\n", "'K' on square 1,2"),
        ("##..\n#...\n#..#\n....\n", "'#' on square 0,0"),
        (" Q\n   Q\nQ\n  Q\n", "second board"),
        ("1 3 0 2\n2 0 3 1\n", "line 2 starts a second board"),
        ("1 3 0 4", "3,4 is off the 4 x 4 board"),
        ("1 x 0 2", "line 1"),
        ("1Q2/3Q/Q4/2Q1", "wrong length"),
        ("1K2/3Q/Q3/2Q1", "line 1"),
        ("b4 d5", "give N"),
        ("[-1, 3, -1, None]", "--first-column"),
        ("0,,2,,1", "line 1"),
        ("....\n####\n....\n....", "'#' on square 1,0"),
        ("blocked = [0, -1, -1, -1]", "--from columns"),
        ("n = 8\nBlocked:\n(0, 1)", "--from squares"),
        ("{\"n\": 8, \"holes\": [[0, 4]]}", "key 'holes'"),
        ("n = 5\n....\n.Q..\n....\n....", "line 1: 5 is not the size"),
        ("....\n.Q..\n....\n....\nblocked: 0,3", "line 5"),
        ("n = 8\nqueen(1,1) blocked(2,5)", "line 2"),
        ("n = 8\n(1, 3) (4, 5)", "from 0 or from 1"),
        (
            "n = 4\nnumdiags = 2\ndiags = [[1, 1]]",
            "numdiags should be 1",
        ),
        ("n = 4\ndiags = [[7, 1]]", "line 2: [7, 1] is off"),
        (
            "letting n = 4\nletting init = [[4, 0]]",
            "line 2: [4, 0] is off the 4 x 4 board",
        ),
        (
            "letting n = 4\nletting blocks = [[0, 1]]",
            "blocks counts from 1",
        ),
        (
            "letting n = 4\nletting blocks = [[1, 1]",
            "line 2: blocks is no list of pairs",
        ),
        ("letting n = 100000001", "line 1: '100000001'"),
        ("letting n = 99999999\ndiags = [[1, 1]]", "too many"),
        ("letting n = 4\nletting n = 5", "line 2: n is given twice"),
        ("letting init = []", "no `letting n"),
    ] {
        let why = parse(text).map_or_else(|why| why, |board| format!("{board:?}"));
        assert!(why.contains(expected), "{text:?}: {why}");
    }
}
