use super::{Rules, Verdict};
use crate::cli::read::boards::tests::FORMS;
use crate::cli::read::testing::{mangled, resaved, rounds};
use crate::cli::read::text::Text;
use fastrand::Rng;
use nqueens::{Board, Order};

fn check(bytes: &[u8], all: bool) -> Result<Verdict, String> {
    let rules = Rules {
        all,
        fundamental: false,
    };
    super::check(&mut Text::new("file", bytes), rules, |_| {}).map_err(|why| why.to_string())
}

/// The columns of each row's queens. A faulty board has none or two in some row.
type Rows = Vec<Vec<usize>>;

#[derive(Debug)]
struct Style {
    form: u8,
    marks: [&'static str; 2],
    between: &'static str,
    first: usize,
    title: &'static str,
    separator: &'static str,
    total: &'static str,
}

impl Style {
    fn random(rng: &mut Rng) -> Style {
        let free = rng
            .choice([".", "_", "-", "*", "#", "o", "0", "·", "X"])
            .unwrap();
        let queen = rng.choice(
            ["Q", "Q", "♛", "1", "X", "*", "#", "@"]
                .iter()
                .filter(|&&mark| mark != free)
                .collect::<Vec<_>>(),
        );
        let form = rng.u8(..12);
        Style {
            form,
            marks: [free, queen.unwrap()],
            between: rng.choice(["", " ", "  ", ",", "\t"]).unwrap(),
            first: rng.usize(..2),
            title: rng
                .choice(["", "", "Solution {}:\n", "--- Board #{} ---\n", "{}\n"])
                .unwrap(),
            separator: rng
                .choice(["", "\n", "\n\n", "====================\n"])
                .unwrap(),
            total: rng
                .choice([
                    "",
                    "{}\n",
                    "Total: {}\n",
                    "Found {} solutions in 3 ms.\n",
                    "Number of solutions = {}\n",
                ])
                .unwrap(),
        }
    }

    fn board(&self, size: usize, rows: &Rows) -> String {
        let Style {
            marks,
            between,
            first,
            ..
        } = *self;
        let cells = |row: &Vec<usize>, marks: [&str; 2], between: &str| {
            Vec::from_iter((0..size).map(|column| marks[usize::from(row.contains(&column))]))
                .join(between)
        };
        let lines = |line: &dyn Fn(usize, &Vec<usize>) -> String| {
            String::from_iter(rows.iter().enumerate().map(|(at, row)| line(at, row)))
        };
        let squares = |square: &dyn Fn(usize, usize) -> String, between| {
            let queens = rows
                .iter()
                .enumerate()
                .flat_map(|(row, columns)| columns.iter().map(move |&column| (row, column)));
            Vec::from_iter(queens.map(|(row, column)| square(row, column))).join(between)
        };
        let rule = format!("+{}\n", "---+".repeat(size));
        match self.form {
            0..=2 => lines(&|_, row| cells(row, marks, between) + "\n"),
            3 => lines(&|at, row| format!("{} {}\n", size + 1 - at, cells(row, marks, " "))),
            4 => lines(&|_, row| format!("{rule}| {} |\n", cells(row, [" ", "Q"], " | "))) + &rule,
            5 => lines(&|_, row| format!("[{}]\n", cells(row, ["0", "1"], ", "))),
            6 => format!(
                "[{}]\n",
                lines(&|_, row| format!("\"{}\",", cells(row, [".", "Q"], "")))
                    .trim_end_matches(',')
            ),
            7 => squares(&|_, column| (column + first).to_string(), " ") + "\n",
            8 => format!(
                "[{}]\n",
                squares(&|_, column| (column + first).to_string(), ", ")
            ),
            9 => {
                squares(
                    &|row, column| format!("queen({},{})", row + first, column + first),
                    " ",
                ) + "\n"
            }
            10 => {
                squares(
                    &|row, column| {
                        format!("{}{}", (b'a' + column as u8) as char, size + 1 - row - 1)
                    },
                    " ",
                ) + "\n"
            }
            _ => {
                lines(&|_, row| cells(row, [".", "Q"], "") + "/")
                    .trim_end_matches('/')
                    .split('/')
                    .map(|rank| {
                        let runs = rank.split('Q').map(|run| {
                            if run.is_empty() {
                                String::new()
                            } else {
                                run.len().to_string()
                            }
                        });
                        Vec::from_iter(runs).join("Q")
                    })
                    .collect::<Vec<_>>()
                    .join("/")
                    + "\n"
            }
        }
    }

    fn listing(&self, size: usize, boards: &[Rows], total: usize) -> String {
        let numbered = |text: &str, number: usize| text.replace("{}", &number.to_string());
        let board = |(index, rows)| {
            numbered(self.title, index + 1) + &self.board(size, rows) + self.separator
        };
        String::from_iter(boards.iter().enumerate().map(board)) + &numbered(self.total, total)
    }
}

fn some_solutions(size: usize, rng: &mut Rng) -> Vec<Rows> {
    let all = nqueens::solutions(&Board::new(size).unwrap(), Order::Lex).take(50);
    let as_rows = |columns: &[u8]| columns.iter().map(|&column| vec![column.into()]).collect();
    let mut boards: Vec<Rows> = all.map(|solution| as_rows(solution.columns())).collect();
    rng.shuffle(&mut boards);
    boards.truncate(rng.usize(2..12));
    boards
}

#[test]
fn a_listing_in_any_style_passes_until_a_fault_is_planted() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(1500) {
        let (size, style) = (rng.usize(4..=11), Style::random(&mut rng));
        let mut boards = some_solutions(size, &mut rng);
        let text = style.listing(size, &boards, boards.len());
        let verdict =
            check(&resaved(&text, &mut rng), false).unwrap_or_else(|why| panic!("{why}\n{text}"));
        assert!(
            verdict.passes() && verdict.boards == boards.len(),
            "{verdict:?}\n{text}"
        );

        let (at, row, mut off) = (rng.usize(..boards.len()), rng.usize(..size), 0);
        let other = (boards[at][row][0] + rng.usize(1..size)) % size;
        match rng.u8(..7) {
            0 => boards[at][row] = vec![other],
            1 => boards[at][row].push(other),
            2 => boards[at][row].clear(),
            3 => drop(boards[at].remove(row)),
            4 if style.form < 7 => boards[at].insert(row, Vec::new()),
            5 if !style.total.is_empty() => off = 1,
            _ => boards.insert(rng.usize(..=boards.len()), boards[at].clone()),
        }
        let text = style.listing(size, &boards, boards.len() + off);
        assert!(
            !check(text.as_bytes(), false).is_ok_and(|verdict| verdict.passes()),
            "{text}"
        );
    }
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
        "4\n[2 4 1 3 ] [3 1 4 2 ]\n",
        "[[[0,1],[1,3],[2,0],[3,2]],[[0,2],[1,0],[2,3],[3,1]]]",
        "0 1\n1 3\n2 0\n3 2\n0 2\n1 0\n2 3\n3 1\n",
        "2413\n3142\n2\n",
        "Lab 3 solutions\nPopulation size: 50\n1 3 0 2\n2 0 3 1\nFound 2 solutions, tried 60 placements\nTotal: 15 milliseconds\n",
        "id,c1,c2,c3,c4\n1,2,4,1,3\n2,3,1,4,2\n",
        "Solution 1 2 4 1 3\nSolution 2 3 1 4 2\n",
        "{\"n\": 4, \"count\": 2, \"solutions\": [[1,3,0,2],[2,0,3,1]]}",
        "Solution 1: [1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\nSolution 2: [2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..\n2 solutions (1 unique)\nTotal time: 3 ms, total nodes: 17\n",
        "Trying (0, 0)\nRemoving (0, 0)\nO X O O\nO O O X\nX O O O\nO O X O\n\nO O X O\nX O O O\nO O O X\nO X O O\n",
        "clingo version 5.4.0\nSolving...\nAnswer: 1\nq(1,2) q(2,4) q(3,1) q(4,3)\nAnswer: 2\nq(1,3) q(2,1) q(3,4) q(4,2)\nSATISFIABLE\n\nModels       : 2\nCalls        : 1\nTime         : 0.001s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n",
        "n = 1\nQ\n1 solution\nn = 3\n0 solutions\nn = 4\n1 3 0 2\n2 0 3 1\n2 solutions\n",
        "SOLN   COLUMN\n #     1 2 3 4\n\n 1     2 4 1 3\n 2     3 1 4 2\n",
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
            "line 1 (board 1): the queen on 1,4 is off",
        ),
        ("0 2 4 1 3\n1 3 0 2\n", "line 2 (board 2) is 4 x 4"),
        ("1 3 -1 2\n", "row 2 has no queen"),
        ("1 3 0 2\n0 0 0 0\n", "line 2"),
        (
            "3 solutions\n1 3 0 2\n2 0 3 1\n",
            "line 1 states a total of 3",
        ),
        (
            "1 solution\n1 3 0 2\n2 0 3 1\n",
            "line 1 states a total of 1",
        ),
        (
            "1 3 0 2\nSolutions for 4 queens: 1,000\n",
            "line 2 states a total of 1000",
        ),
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
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(3000) {
        let size = rng.usize(4..=7);
        let text = match rng.bool() {
            true => Style::random(&mut rng).listing(size, &some_solutions(size, &mut rng), 2),
            false => rng.choice(FORMS).unwrap().repeat(2),
        };
        match check(&mangled(&text, &mut rng), rng.bool()) {
            Ok(verdict) => assert!(verdict.boards > 0 && (verdict.wrong == 0 || !verdict.passes())),
            Err(why) => assert!(why.len() < 400, "{why}"),
        }
    }
}
