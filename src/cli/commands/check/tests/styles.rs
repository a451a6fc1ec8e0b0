//! Listings as programs write them, and the ways in which a buggy one spoils a board.

use fastrand::Rng;
use nqueens::{Board, Order};

/// The columns of each row's queens. A faulty board has none or two in some row.
pub type Rows = Vec<Vec<i64>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Grid,
    Labelled,
    Framed,
    Matrix,
    Strings,
    Captioned,
    Columns,
    Bracketed,
    Titled,
    Digits,
    Map,
    Atoms,
    Pairs,
    Assigned,
    Chess,
    Fen,
    JsonColumns,
    JsonStrings,
}

#[derive(Debug)]
pub struct Style {
    form: Form,
    marks: [&'static str; 2],
    between: &'static str,
    first: i64,
    title: &'static str,
    separator: &'static str,
    total: &'static str,
}

impl Style {
    pub fn random(size: usize, rng: &mut Rng) -> Style {
        use Form::*;
        let free = rng
            .choice([".", "_", "-", "*", "#", "o", "0", "·", "X"])
            .unwrap();
        let mut queens = vec!["Q", "Q", "♛", "1", "X", "*", "#", "@"];
        queens.retain(|&mark| mark != free);
        let mut forms = vec![
            Grid,
            Grid,
            Grid,
            Labelled,
            Framed,
            Matrix,
            Strings,
            Captioned,
            Columns,
            Bracketed,
            Titled,
            Map,
            Atoms,
            Pairs,
            Assigned,
            Chess,
            Fen,
            JsonColumns,
            JsonStrings,
        ];
        forms.extend((size < 10).then_some(Digits));
        let totals = [
            "",
            "{}\n",
            "Total: {}\n",
            "Found {} solutions in 3 ms.\n",
            "Number of solutions = {}\n",
        ];
        Style {
            form: rng.choice(forms).unwrap(),
            marks: [free, rng.choice(queens).unwrap()],
            between: rng.choice(["", " ", "  ", ",", "\t"]).unwrap(),
            first: rng.i64(0..2),
            title: rng
                .choice(["", "", "Solution {}:\n", "--- Board #{} ---\n", "{}.\n"])
                .unwrap(),
            separator: rng
                .choice(["", "\n", "\n\n", "====================\n"])
                .unwrap(),
            total: rng.choice(totals).unwrap(),
        }
    }

    pub fn states_total(&self) -> bool {
        !self.total.is_empty()
    }

    /// Whether a board has shrunk to one number that says truly how many others there are, or n.
    pub fn reads_as_total(&self, listing: &str, others: usize) -> bool {
        let lines = Vec::from_iter(listing.lines().filter(|line| line.parse::<usize>().is_ok()));
        let is_bare = matches!(self.form, Form::Columns | Form::Digits) && !self.states_total();
        let size = listing
            .lines()
            .map(|line| {
                line.split(' ')
                    .count()
                    .max(line.len() * usize::from(self.form == Form::Digits))
            })
            .max();
        is_bare
            && lines
                .iter()
                .any(|line| line.parse() == Ok(others) || line.parse().ok() == size)
    }

    fn board(&self, size: usize, rows: &Rows) -> String {
        let Style {
            marks,
            between,
            first,
            ..
        } = *self;
        let cells = |row: &Vec<i64>, marks: [&str; 2], between: &str| {
            // A queen that is just off the board makes its row longer.
            let width = size as i64 + i64::from(row.contains(&(size as i64)));
            Vec::from_iter((0..width).map(|column| marks[usize::from(row.contains(&column))]))
                .join(between)
        };
        let lines = |line: &dyn Fn(usize, &Vec<i64>) -> String, between: &str| {
            Vec::from_iter(rows.iter().enumerate().map(|(at, row)| line(at, row))).join(between)
        };
        let squares = |square: &dyn Fn(i64, i64) -> String, between: &str| {
            let queens = (0..)
                .zip(rows)
                .flat_map(|(row, columns)| columns.iter().map(move |column| (row, column)));
            Vec::from_iter(queens.map(|(row, column)| square(row + first, column + first)))
                .join(between)
        };
        let columns = |between| squares(&|_, column| column.to_string(), between);
        let rule = format!("+{}", "---+".repeat(size));
        let rank = |_, row: &Vec<i64>| {
            let drawn = cells(row, [".", "Q"], "");
            let length = |run: &str| {
                if run.is_empty() {
                    String::new()
                } else {
                    run.len().to_string()
                }
            };
            Vec::from_iter(drawn.split('Q').map(length)).join("Q")
        };
        let chess = |row: i64, column: i64| {
            let file = (b'a' + (column - first).rem_euclid(26) as u8) as char;
            format!("{file}{}", size as i64 + first - row)
        };
        match self.form {
            Form::Grid => lines(&|_, row| cells(row, marks, between), "\n"),
            Form::Labelled => lines(
                &|at, row| {
                    format!(
                        "{} {}",
                        size as i64 - at as i64,
                        cells(row, [marks[0], "Q"], " ")
                    )
                },
                "\n",
            ),
            Form::Framed => {
                lines(
                    &|_, row| format!("{rule}\n| {} |\n", cells(row, [" ", "Q"], " | ")),
                    "",
                ) + &rule
            }
            Form::Matrix => lines(
                &|_, row| format!("[{}]", cells(row, ["0", "1"], ", ")),
                "\n",
            ),
            Form::Strings | Form::JsonStrings => {
                format!(
                    "[{}]",
                    lines(&|_, row| format!("\"{}\"", cells(row, [".", "Q"], "")), ",")
                )
            }
            Form::Captioned => format!(
                "[{}]\n{}",
                columns(", "),
                lines(&|_, row| cells(row, [".", "Q"], " "), "\n")
            ),
            Form::Columns => columns(" "),
            Form::Bracketed | Form::JsonColumns => format!("[{}]", columns(", ")),
            Form::Titled => format!("Queens at: {}", columns(" ")),
            Form::Digits => columns(""),
            Form::Map => format!(
                "{{{}}}",
                squares(&|row, column| format!("{row}: {column}"), ", ")
            ),
            Form::Atoms => squares(&|row, column| format!("queen({row},{column})"), " "),
            Form::Pairs => format!(
                "[{}]",
                squares(&|row, column| format!("({row}, {column})"), ", ")
            ),
            Form::Assigned => squares(&|row, column| format!("q[{row}] = {column}"), "\n"),
            Form::Chess => squares(&chess, " "),
            Form::Fen => lines(&rank, "/"),
        }
    }

    pub fn listing(&self, size: usize, boards: &[Rows], total: usize) -> String {
        self.listing_with(size, boards, total, "")
    }

    /// With some `chatter` below each board, unless they make one JSON.
    pub fn listing_with(
        &self,
        size: usize,
        boards: &[Rows],
        total: usize,
        chatter: &str,
    ) -> String {
        let boards = boards.iter().map(|rows| self.board(size, rows));
        if matches!(self.form, Form::JsonColumns | Form::JsonStrings) {
            let boards = Vec::from_iter(boards).join(",");
            let count = if self.states_total() {
                format!(r#""count": {total}, "#)
            } else {
                String::new()
            };
            let flat = format!(r#"{{"n": {size}, {count}"solutions": [{boards}]}}"#);
            let value: serde_json::Value = serde_json::from_str(&flat).unwrap();
            return if self.title.is_empty() {
                flat
            } else {
                format!("{value:#}")
            };
        }
        let numbered = |text: &str, number: usize| text.replace("{}", &number.to_string());
        let board = |(number, board): (usize, String)| {
            numbered(self.title, number) + &board + "\n" + self.separator + chatter
        };
        String::from_iter((1..).zip(boards).map(board)) + &numbered(self.total, total)
    }
}

pub fn some_solutions(size: usize, rng: &mut Rng) -> Vec<Rows> {
    let all = nqueens::solutions(&Board::new(size).unwrap(), Order::Lex).take(50);
    let as_rows = |columns: &[u8]| columns.iter().map(|&column| vec![column.into()]).collect();
    let mut boards: Vec<Rows> = all.map(|solution| as_rows(solution.columns())).collect();
    rng.shuffle(&mut boards);
    boards.truncate(rng.usize(2..12));
    boards
}

pub fn spoil(rows: &mut Rows, rng: &mut Rng) {
    let size = rows.len() as i64;
    let row = rng.usize(..rows.len());
    let other = (rows[row][0] + rng.i64(1..size)) % size;
    let wild = |rng: &mut Rng| vec![rng.choice([-1, -7, 99, 32767, 4196, 1 << 40]).unwrap()];
    match rng.u8(..10) {
        0 => rows[row] = vec![other],
        1 => rows[row].push(other),
        2 => rows[row].clear(),
        3 => drop(rows.remove(row)),
        4 => rows.truncate(row.max(1)),
        5 => rows.insert(row, vec![other]),
        6 => rows[row] = vec![rng.choice([-1, size]).unwrap()],
        7 => rows.fill(vec![rng.i64(-1..=size)]),
        8 => rows[row] = wild(rng),
        _ => rows.fill_with(|| wild(rng)),
    }
}
