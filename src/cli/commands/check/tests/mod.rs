mod chatter;
mod styles;

use super::{Assignment, Told, Verdict};
use crate::cli::args::Strictness;
use crate::cli::read::boards::tests::FORMS;
use crate::cli::read::testing::{mangled, resaved, rounds, with_stray};
use crate::cli::read::text::Text;
use fastrand::Rng;
use styles::{Style, some_solutions, spoil};

fn check(bytes: &[u8], all: bool) -> Result<Verdict, String> {
    check_with(bytes, all, false)
}

fn check_with(bytes: &[u8], all: bool, strict: bool) -> Result<Verdict, String> {
    let strictness = Strictness {
        strict,
        ..Strictness::default()
    };
    let assignment = Assignment {
        all,
        ..Assignment::default()
    };
    let mut text = Text::new("file", bytes);
    super::check(&mut text, Told::default(), &assignment, &strictness, |_| {})
        .map_err(|why| why.to_string())
}

#[test]
fn a_listing_in_any_style_passes_until_one_board_is_spoilt() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(3000) {
        let size = rng.usize(4..=11);
        let style = Style::random(size, &mut rng);
        let boards = some_solutions(size, &mut rng);
        let text = style.listing(size, &boards, boards.len());
        let verdict =
            check(&resaved(&text, &mut rng), false).unwrap_or_else(|why| panic!("{why}\n{text}"));
        assert!(
            verdict.passes() && verdict.boards == boards.len(),
            "{verdict:?}\n{text}"
        );

        let last = boards.len() - 1;
        let at = rng.choice([0, last / 2, last]).unwrap();
        let mut spoilt = boards.clone();
        let mut total = boards.len();
        match rng.u8(..12) {
            0 if style.states_total() => total += 1,
            1 => spoilt.insert(rng.usize(..=last), boards[at].clone()),
            _ => spoil(&mut spoilt[at], &mut rng),
        }
        let spoilt = style.listing(size, &spoilt, total);
        // `2` before two boards is their total, and the true total stays right if a board is lost.
        let is_true_total = nqueens::published(size).unwrap().total == total as u128;
        if spoilt != text && !style.reads_as_total(&spoilt, last) && !is_true_total {
            assert!(
                !check(spoilt.as_bytes(), false).is_ok_and(|verdict| verdict.passes()),
                "{style:?}\n{spoilt}"
            );
        }
    }
}

#[test]
fn no_listing_passes_strictly_with_a_stray_number() {
    let mut rng = Rng::with_seed(3);
    let mut passed = Vec::new();
    for _ in 0..rounds(6000) {
        let size = rng.usize(4..=9);
        let boards = some_solutions(size, &mut rng);
        let sound = match rng.u8(..3) {
            0 => rng.choice(FORMS).unwrap().to_string(),
            _ => Style::random(size, &mut rng).listing(size, &boards, boards.len()),
        };
        // None is a size, a count or the number of these boards.
        let number = rng.choice([13, 47, 93, 353, 2681, 14201]).unwrap();
        let text = with_stray(&sound, number, &mut rng);
        if check_with(text.as_bytes(), false, true).is_ok_and(|it| it.passes()) {
            passed.push(text);
        }
    }
    assert!(
        passed.is_empty(),
        "{} passed: {:#?}",
        passed.len(),
        &passed[..passed.len().min(9)]
    );
}

#[test]
fn each_form_is_a_listing_of_one_board() {
    for text in FORMS {
        let verdict = check(text.as_bytes(), false);
        assert!(
            verdict
                .as_ref()
                .is_ok_and(|verdict| verdict.passes() && verdict.boards == 1),
            "{text}\n{verdict:?}"
        );
    }
}

#[test]
fn these_hold_both_solutions_of_four() {
    for text in [
        "2\n1 3 0 2\n2 0 3 1\n",
        "Board size? .Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
        "N-Queens solver\nn = 4: 2 solutions (1 unique) in 3 ms\n1: 1 3 0 2\n2: 2 0 3 1\n",
        "n = 1\n[0]\nn = 2\n[]\nn = 3\n[]\nn = 4\n[1, 3, 0, 2]\n[2, 0, 3, 1]\n",
        "[1, 3, 0, 2]\n[2, 0, 3, 1]\nNone\nSolutions: 2\n",
        "2024-01-05\nb4 d3 a2 c1\nc4 a3 d2 b1\n",
        "12/03/2024\n2413\n3142\n",
        "q[0] = 1\nq[1] = 3\nq[2] = 0\nq[3] = 2\n\nq[0] = 2\nq[1] = 0\nq[2] = 3\nq[3] = 1\n",
        "{\n\"Witnesses\": [\n{\"Value\": [\"q(1,2)\", \"q(2,4)\", \"q(3,1)\", \"q(4,3)\"]},\n{\"Value\": [\"q(1,3)\", \"q(2,1)\",\n\"q(3,4)\", \"q(4,2)\"]}]\n}\n",
        "| # | Queens |\n|---|---|\n| 1 | b4 d3 a2 c1 |\n| 2 | c4 a3 d2 b1 |\n",
        "4\n[2 4 1 3 ] [3 1 4 2 ]\n",
        "[[[0,1],[1,3],[2,0],[3,2]],[[0,2],[1,0],[2,3],[3,1]]]",
        "2413\n3142\n2\n",
        "[array([1, 3, 0, 2]), array([2, 0, 3, 1])]",
        "[(1, 3, 0, 2), (2, 0, 3, 1)]",
        "Solution 1: - X - -\n- - - X\nX - - -\n- - X -\n- - X -\nX - - -\n- - - X\n- X - -\n",
        "12:30:01\n1 3 0 2\n2 0 3 1\nstart 12:30:01 end 12:30:02 took 00:00:01\n",
        "{\"n\": 4, \"count\": 2, \"solutions\": [[1,3,0,2],[2,0,3,1]]}",
        "Solution 1: [1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\nSolution 2: [2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..\n2 solutions (1 unique)\nTotal time: 3 ms\n",
        "O X O O\nO O O X\nX O O O\nO O X O\n\nO O X O\nX O O O\nO O O X\nO X O O\n",
        "Solving...\nAnswer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE\n\nModels       : 2\nTime         : 0.001s\n",
        "n = 1\n[0]\n1 solution\nn = 3\n0 solutions\nn = 4\n1 3 0 2\n2 0 3 1\n2 solutions\n",
    ] {
        let verdict = check(text.as_bytes(), true);
        assert!(
            verdict.as_ref().is_ok_and(Verdict::passes),
            "{text}\n{verdict:?}"
        );
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, expected) in [
        (
            "1 3 0 2\n0 1 2 3\n",
            "line 2 (board 2): the queens on 0,0 and 1,1 attack",
        ),
        (
            ".Q..\n...Q\n....\n..Q.\n",
            "line 1 (board 1): row 2 has no queen",
        ),
        (
            "1 3 0 2\n2 0 3 1\n\n1 3 0 2\n",
            "line 4 (board 3) repeats line 1 (board 1)",
        ),
        (
            "2 4 1 3\n2 0 3 1\n",
            "line 2 (board 2): the queen on 2,0 is off",
        ),
        ("0 2 4 1 3\n1 3 0 4\n", "line 2 (board 2) is 4 x 4"),
        ("n = 5\n0 2 4 1 3\n1 3 0 2\n", "line 3 (board 2) is 4 x 4"),
        ("1 3 -1 2\n", "row 3 has no queen"),
        ("1 3 0 2\n0 0 0 0\n", "line 2"),
        (
            "3 solutions\n1 3 0 2\n2 0 3 1\n",
            "line 1 states a total of 3",
        ),
        (
            "1 solution\n1 3 0 2\n2 0 3 1\n",
            "line 1 states a total of 1",
        ),
        ("1 3 0 2\n# of solutions: 3\n", "line 2 states a total of 3"),
        ("Solution 1 of 3\n1 3 0 2\n", "line 1 states a total of 3"),
        ("1\n1 3 0 2\n2\n2 0 3 1\n3\n", "line 5 states a total of 3"),
        (
            "1 3 0 2\nSolutions for 4 queens: 1,000\n",
            "line 2 states a total of 1000",
        ),
        ("1 3 0 2\nTotal: -1\n", "line 2 states a total of -1"),
        ("1 3 0 2\n1000\n", "line 2 states a total of 1000"),
        (
            ".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..\n",
            "from line 1 ends at line 3",
        ),
        (".Q..\n..Q\nQ...\n..Q.\n", "line 2 has 3 squares"),
        ("2 0 3 1\n", "missing: 1 3 0 2"),
    ] {
        let verdict = check(text.as_bytes(), true).unwrap();
        assert!(
            verdict
                .faults
                .first()
                .is_some_and(|fault| fault.text.contains(expected)),
            "{text}\n{verdict:?}"
        );
    }
}

#[test]
fn no_faulty_board_or_total_is_passed_over() {
    for text in [
        "1 3 0 2\n2 0 3 1\n9 9 9 9 9\n",
        "[1, 3, 0, 2]\n{0: 2, 1: 0, 2: 3, 7: 1}\n",
        "[1, 3, 0, 2]\n[2, NaN, NaN, NaN]\n",
        "- X - -\n- - - X\n\n- - X -\nX - - -\n- - - X\n- X - -\n",
        "n = 5\n0 2 4 1 3\nn = 4\n1 3 0 2\nn = 5\n2 0 3 1\n",
        "n = 4\n1 3 0 2\n2 0 3 1\nn = 5\n2 solutions\n",
        "b4 d3 a2 c1\na4 a3 a2 a1\n",
        "c4 a3 d2 b1 a1\nb4 d3 a2 c1\n",
        "[1, 3, 0, 2]\n[2, 0, 3, 1]\n[0]\n",
        "letting n = 4\nletting init = [[0,1],[1,3],[2,0],[3,2]]\nletting blocks = [[1,2]]\n",
        "1 3 0 2\n2 0 3 1\nAnswer: 3\n",
        "1 3 0 2\n2 0 3 1\nSolution 3: 0 1\n",
        "1 3 0 2\n2 0 3 1\n2 0 Segmentation fault\n",
        "1 3 0 2\n2 0 3 1\n2.5\n",
        "1 3 0 2\n2 0 3 1\nTotal: 2 (2 unique)\n",
        "- X - -\n- - - X\nX - - -\n- - X -\n- - X - oops\n",
        "-X--\n---X\nX---\n--X-\n----\n----\n----\n----\n",
        "1 3 0 2\n2 0 3 1\n7 placements\n",
        "[{\"id\": 1, \"cols\": [1, 3, 0, 2]}, {\"id\": 2, \"cols\": null}]",
        "Board size 8.0\n1 3 0 2\n",
        "1 3 0 2\n>>> queens(4) found 3 solutions (3 ms)\n",
        "| 1 | b4 d3 a2 c1 |\n| 2 | c4 a3 d2 c1 |\n",
        "8 queens\n1 3 5 0 2 4 6\n",
        "n=4\n1 3 0 2\nn=5\nNo solution\n",
        "[1, 3, 0, 2, None]",
        "[2, 4, 1, 3, -2]",
        "Qs = [2, 4, 1, 3, x]",
        "{0: 1, 1: 3, 2: 0, 3: 2, 4: -1}",
        "[(0, 1), (1, 3), (2, 0), (3, 2), (4, -1)]",
        "1 3 0 2\n2 32767 21845 4196\n",
        "2 32767 21845 4196\n1 3 0 2\n",
        "1 3 0 2\n-1 -1 -1 -1\n",
        "Solution 1: 0 4 7 5 2 6 1 3\nSolution 2: 0 5 7\n",
        "[1, 3, 0, 2]\n[2, 0]\n",
        "[1, 3, 0, 2]\n[2, 0, ...]\n",
        "1 3 0 2\n1.5 3.5 0.5 2.5\n",
        "2 0 _ _\n1 3 0 2\n",
        "[[1, 3, 0, 2],",
        "{\"boards\": [[1, 3, 0, 2]], \"n\": 5}",
        "Boards: [[1, 3, 0, 2], [2, 0",
        "{\"solutions\":[[1,3,0,2]],\"count\":-1}",
        "2 0\n1 3 0 2\n",
        "Solution 1: [1, 3, 0, 2]\nSolution 2: None\n",
        "{\"board\": [0, 0, 0, 0], \"board\": [1, 3, 0, 2]}",
        "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[]]",
        "q1=2 q2=4 q3=1 q4=3\nq1=3 q2=1 q4=2\n",
        "a2 b4 c1 d3\na3 b1 c4 d0\n",
        "1Q2/3Q/Q3/2Q1\n2Q1/Q3\n",
        "{\"solutions\":[[1,3,0,2],[2,0,3,1]],\"count\":3}",
        "1 3 0 2\nTotal solutions (n=4): 3",
        "1 3 0 2\nNumber of solution: 3",
        "1 3 0 2\n1 unique solution, 3 total",
        "0100\n0001\n1000\n0010\n\n1101\n0111\n1110\n1011\n",
        "Solution 1:\n1 3 0 2\nSolution 2:\n.Q..\n...Q\nQ...\n..Q.\n",
        "1 3 0 2\n2 0 3 1\nTotal: None\n",
        "1 3 0 2\n2 0 3 1\nTotal: three\n",
        "1 3 0 2\n2 0 3 1\nFound no valid solutions\n",
        "1 3 0 2\nn = 6: 1 distinct solution\nn = 8: 92 distinct solutions\n",
        "1 3 0 2\nThread 0 found 1 solution\nThread 1 found 3 solutions\nTotal: 2\n",
        "1 3 0 2\n2 Segmentation fault\n",
        "1 3 0 2\nSolutions (4 threads): 3\n",
        "1 3 0 2\nSolutions found in 0.2 s: 3\n",
        "1 3 0 2\nTotal solutions (first 2 shown): 3\n",
        "1 3 0 2\nNumber of ways 4 queens can be placed: 3\n",
        "1 3 0 2\nNumber of ways queens can be placed: 3\n",
        "Solution: 2414\nSolution: 3142\n",
        ".Q..\n...Q\nQ...\n..Q.\nColumns: 0 1 3 2 (0-based)\n",
        ".Q..\n...Q\nQ...\n..Q.\na1 b2 c3 d4 wrong\n",
        "n = 4\nRow 1 has column 2\nRow 2 has column 2\nTotal: 2\n",
        "n = 4\n1-2 2-4 3-1 4-1\nTotal: 2\n",
        ".Q..\n...Q\nQ...\n..Q.\n| 5 | 11 | 0.5 |\n",
        "Answer: 3\nn = 4\n1 3 0 2\n2 0 3 1\n",
        "{\"count\": null, \"solutions\": [[1, 3, 0, 2]]}",
        "[null, [1, 3, 0, 2]]",
        "[[1, 3, 0, 2], null, [2, 0, 3, 1]]",
        "[\n[1, 3, 0, 2],\n\"\",\n[2, 0, 3, 1]\n]",
        "[[1, 3, 0, 2], \"error\"]",
        "[[1, 3, 0, 2], [\"error\"]]",
        "[{\"cols\": [1, 3, 0, 2]}, {\"cols\": null}]",
        ".Q..\n...Q\nQ.K.\n..Q.\n",
        ".X..\n...X\nX...\n..X.\n\n..X.\nX...\n...X\n.X.@\n",
        "Solution: 0 1 2 3\n.Q..\n...Q\nQ...\n..Q.\n",
    ] {
        assert!(
            !check(text.as_bytes(), false).is_ok_and(|verdict| verdict.passes()),
            "{text}"
        );
    }
}

#[test]
fn a_mangled_listing_gets_a_verdict_or_a_short_error() {
    let mut failed = 0;
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(3000) {
        let size = rng.usize(4..=7);
        let text = match rng.bool() {
            true => Style::random(size, &mut rng).listing(size, &some_solutions(size, &mut rng), 2),
            false => rng.choice(FORMS).unwrap().repeat(2),
        };
        match check(&mangled(&text, &mut rng), rng.bool()) {
            Ok(verdict) => failed += usize::from(!verdict.passes()),
            Err(why) => assert!(why.len() < 3000, "{why}"),
        }
    }
    assert!(failed > rounds(3000) / 50, "{failed}");
}
