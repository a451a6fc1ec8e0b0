//! A board as a file has it, before it is known where the file's numbers start.

use nqueens::Square;

/// In a list of columns, a row without a queen. Programs write it as -1.
pub(super) const NO_QUEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Nothing but `.` and `Q`.
    PlainGrid,
    /// With this mark for a queen.
    Grid(char),
    Fen,
    Csplib,
    Diagonals,
    Columns,
    /// Columns without spaces.
    Digits,
    /// `(1, 3)`.
    Pairs,
    /// `queen(1,3)`.
    Atoms,
    /// `b4`.
    Chess,
}

#[derive(Clone, Debug)]
pub struct Placement {
    /// Its first line.
    pub line: u64,
    pub form: Form,
    pub blocked: Vec<Square>,
    queens: Queens,
}

#[derive(Clone, Debug)]
enum Queens {
    /// The size, and squares from 0.
    Drawn(usize, Vec<Square>),
    /// These two hold numbers as they were written. A chess square is its rank and file, from 1.
    Columns(Vec<u32>),
    Pairs(Vec<[u32; 2]>),
}

impl Placement {
    fn new(line: u64, form: Form, queens: Queens) -> Placement {
        Placement {
            line,
            form,
            blocked: Vec::new(),
            queens,
        }
    }

    pub(super) fn drawn(line: u64, form: Form, size: usize, queens: Vec<Square>) -> Placement {
        Placement::new(line, form, Queens::Drawn(size, queens))
    }

    pub(super) fn of_columns(line: u64, form: Form, columns: Vec<u32>) -> Placement {
        Placement::new(line, form, Queens::Columns(columns))
    }

    pub(super) fn of_pairs(line: u64, form: Form, pairs: Vec<[u32; 2]>) -> Placement {
        Placement::new(line, form, Queens::Pairs(pairs))
    }

    /// Whether its reading depends on the number that the file counts from.
    pub fn is_numbered(&self) -> bool {
        matches!(
            self.form,
            Form::Columns | Form::Digits | Form::Pairs | Form::Atoms
        )
    }

    /// Whether it shows that the file counts from 0.
    pub fn holds_zero(&self) -> bool {
        self.is_numbered() && self.numbers().contains(&0)
    }

    /// A list of squares does not: its board may be larger.
    pub fn states_size(&self) -> bool {
        !matches!(self.queens, Queens::Pairs(_))
    }

    fn numbers(&self) -> &[u32] {
        match &self.queens {
            Queens::Drawn(..) => &[],
            Queens::Columns(columns) => columns,
            Queens::Pairs(pairs) => pairs.as_flattened(),
        }
    }

    fn first(&self, of_file: usize) -> usize {
        if self.form == Form::Chess { 1 } else { of_file }
    }

    /// Its size, if the file counts from `first`. A square far out does not stretch the board.
    pub fn least_size(&self, first: usize) -> usize {
        match &self.queens {
            Queens::Drawn(size, _) => *size,
            Queens::Columns(columns) => columns.len(),
            Queens::Pairs(pairs) => (self.numbers().iter())
                .map(|&number| (number as usize).saturating_add(1) - self.first(first))
                .filter(|&reach| reach <= 2 * pairs.len() + nqueens::MAX_SIZE)
                .max()
                .unwrap_or(pairs.len()),
        }
    }

    /// The queens on a board of `size`, if the file counts from `first`. Some may be off it.
    pub fn queens(&self, size: usize, first: usize) -> Box<dyn Iterator<Item = Square> + '_> {
        let first = self.first(first);
        let index = move |number: u32| (number as usize).wrapping_sub(first);
        match &self.queens {
            Queens::Drawn(_, queens) => Box::new(queens.iter().copied()),
            Queens::Columns(columns) => Box::new(
                (columns.iter().enumerate())
                    .filter(|&(_, &column)| column != NO_QUEEN)
                    .map(move |(row, &column)| Square::new(row, index(column))),
            ),
            Queens::Pairs(pairs) => Box::new(pairs.iter().map(move |&[row, column]| {
                let row = match self.form {
                    Form::Chess => size.checked_sub(row as usize).unwrap_or(index(row)),
                    _ => index(row),
                };
                Square::new(row, index(column))
            })),
        }
    }

    /// What was read, for the user to see.
    pub fn reading(&self, size: usize, first: usize) -> String {
        let form = match self.form {
            Form::PlainGrid | Form::Grid('Q') => "a grid".into(),
            Form::Grid(queen) => format!("a grid with '{queen}' for a queen"),
            Form::Fen => "FEN".into(),
            Form::Csplib => "CSPLib parameters".into(),
            Form::Diagonals => "excluded diagonals".into(),
            Form::Columns | Form::Digits => format!("columns from {first}"),
            Form::Pairs | Form::Atoms => format!("rows and columns from {first}"),
            Form::Chess => "chess squares".into(),
        };
        format!(
            "read {form}: {size} x {size}, with {} and {}",
            some_of(self.queens(size, first), "queen"),
            some_of(self.blocked.iter().copied(), "blocked square")
        )
    }
}

fn some_of(mut squares: impl Iterator<Item = Square>, noun: &str) -> String {
    let named: Vec<String> = (squares.by_ref().take(12))
        .map(|at| at.to_string())
        .collect();
    let more = squares.count();
    let number = crate::cli::human::plural(named.len() + more, noun);
    match (named.len(), more) {
        (0, _) => number,
        (_, 0) => format!("{number} ({})", named.join(" ")),
        _ => format!("{number} ({} ...)", named.join(" ")),
    }
}
