use super::parse;
use crate::cli::input::decode;
use crate::cli::testing::{mangled, resaved, rounds};
use fastrand::Rng;
use nqueens::{Board, Square};

fn random_board(rng: &mut Rng) -> Board {
    let mut board = Board::new(rng.usize(1..=32)).unwrap();
    for index in 0..board.size().pow(2) {
        let square = Square::new(index / board.size(), index % board.size());
        match rng.u8(..12) {
            0 => board.place_queen(square).unwrap(),
            1 | 2 => board.block(square).unwrap(),
            _ => {}
        }
    }
    board
}

fn as_grid(board: &Board, rng: &mut Rng) -> String {
    let mut marks = vec![vec!["."; board.size()]; board.size()];
    board
        .queens()
        .for_each(|at| marks[at.row][at.column] = if rng.bool() { "Q" } else { "q" });
    board
        .blocked()
        .for_each(|at| marks[at.row][at.column] = "X");
    let between = rng.choice(["", "", " ", ",", "\t"]).unwrap();
    let rows: String = marks.iter().map(|row| row.join(between) + "\n").collect();
    rng.choice(["", "# a puzzle\n", "\n"]).unwrap().to_owned()
        + &rows
        + rng.choice(["", "\n1\n"]).unwrap()
}

fn as_csplib(board: &Board, rng: &mut Rng) -> String {
    let between = rng.choice([",", ", ", ",\n  "]).unwrap();
    let list = |squares: Vec<Square>, first: usize| {
        let pair = |at: &Square| format!("[{}, {}]", at.row + first, at.column + first);
        squares.iter().map(pair).collect::<Vec<_>>().join(between)
    };
    format!(
        "language ESSENCE' 1.0\n$ a puzzle\nletting n = {}\nletting init = [{}]\nletting blocks = [{}]\n",
        board.size(),
        list(board.queens().collect(), 0),
        list(board.blocked().collect(), 1)
    )
}

fn written(board: &Board, rng: &mut Rng) -> String {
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
        assert_eq!(
            parse(&decode(&resaved(&text, &mut rng)).unwrap()),
            Ok(board),
            "{text}"
        );
    }
}

#[test]
fn a_spreadsheets_empty_cells_are_free_squares() {
    for delimiter in [",", ";", "\t"] {
        let sheet = ",Q,\n,,\n\"\",,x\n".replace(',', delimiter);
        assert_eq!(parse(&sheet).unwrap(), parse(".Q.\n...\n..X\n").unwrap());
    }
    assert!(parse(",,,Q\n").unwrap_err().contains("4 columns"));
}

#[test]
fn a_mangled_file_is_a_board_or_a_short_error() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(3000) {
        let text = written(&random_board(&mut rng), &mut rng);
        match decode(&mangled(&text, &mut rng)).as_deref().map(parse) {
            Some(Ok(board)) => assert!(board.size() <= 32),
            Some(Err(why)) => assert!(why.len() < 400 && !why.contains('\n'), "{why}"),
            None => {}
        }
    }
}

#[test]
fn an_error_names_its_place() {
    for (text, expected) in [
        ("", "no board"),
        ("...\n..\n...\n", "line 2 has 2 squares"),
        ("..\n..\n..\n", "line 3 is row 3"),
        ("...\n...\n", "ends at line 2 with 2 rows"),
        ("..\n.K\n", "line 2, column 2: 'K'"),
        (&".".repeat(33), "line 1 has more than 32"),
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
            "line 2: the file ends",
        ),
        ("letting n = 33", "line 1: '33'"),
        ("letting n = 4\nletting n = 5", "line 2: n is given twice"),
        ("letting init = []", "no `letting n"),
    ] {
        let why = parse(text).unwrap_err();
        assert!(why.contains(expected), "{text:?}: {why}");
    }
}
