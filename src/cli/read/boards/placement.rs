//! One board as a file writes it.

use crate::cli::choices::BoardForm;
use crate::cli::human::plural;
use crate::cli::notation::Notation;
use nqueens::Square;

/// A row without a queen, in a list of columns.
pub const NO_QUEEN: i32 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Nothing but `.` and `Q`.
    PlainGrid,
    /// With this mark for a queen.
    Grid(char),
    Csplib,
    Fen,
    /// `b4`.
    Chess,
    /// `(1, 3)` or `q[1] = 3`.
    Pairs,
    /// `{1: 3}`.
    Map,
    Columns,
}

impl Form {
    /// What `--from` calls it.
    pub fn family(self) -> BoardForm {
        match self {
            Form::PlainGrid | Form::Grid(_) => BoardForm::Grid,
            Form::Fen => BoardForm::Fen,
            Form::Csplib => BoardForm::Csplib,
            Form::Columns | Form::Map => BoardForm::Columns,
            Form::Pairs | Form::Chess => BoardForm::Squares,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Placement {
    /// Its first line.
    pub line: u64,
    pub form: Form,
    /// As written: a column for each row, or else a row and a column for each queen.
    /// A chess square is its rank and its file, from 1.
    pub numbers: Vec<i32>,
    /// The numbers of the top row and of the left column.
    pub first: [usize; 2],
    /// A list of squares has none: its board may be larger than they show.
    pub size: Option<usize>,
    /// In ascending order.
    pub blocked: Vec<Square>,
}

impl Placement {
    pub fn listed(line: u64, form: Form, numbers: Vec<i32>) -> Placement {
        Placement {
            line,
            form,
            first: [usize::from(form == Form::Chess); 2],
            size: (form == Form::Columns).then_some(numbers.len()),
            numbers,
            blocked: Vec::new(),
        }
    }

    pub fn drawn(line: u64, form: Form, size: usize, queens: Vec<Square>) -> Placement {
        let narrow = |at: usize| i32::try_from(at).unwrap_or(i32::MAX);
        let numbers = queens.iter().flat_map(|at| [at.row, at.column].map(narrow));
        let mut board = Placement::listed(line, form, numbers.collect());
        board.size = Some(size);
        board
    }

    /// Whether its reading depends on the number that the file counts from.
    pub fn is_numbered(&self) -> bool {
        matches!(self.form, Form::Columns | Form::Map | Form::Pairs)
    }

    /// How many numbers it has for each queen.
    fn stride(&self) -> usize {
        1 + usize::from(self.form != Form::Columns)
    }

    /// How many queens it lists, right or wrong.
    pub fn length(&self) -> usize {
        self.numbers.len() / self.stride()
    }

    /// Its rows (0) or its columns (1). A list of columns gives those for both.
    pub fn on_axis(&self, axis: usize) -> impl Iterator<Item = i32> {
        let numbers = self.numbers.iter().copied();
        numbers.skip(axis % self.stride()).step_by(self.stride())
    }

    /// Its size, or else the size that its squares reach. One far out does not stretch the board.
    pub fn least_size(&self) -> usize {
        self.size.unwrap_or_else(|| {
            let reaches = |axis| {
                let lines = self.on_axis(axis).filter_map(|at| usize::try_from(at).ok());
                lines.map(move |at| at + 1 - self.first[axis])
            };
            let is_near = |&reach: &usize| reach <= 2 * self.length() + nqueens::MAX_SIZE;
            let furthest = reaches(0).chain(reaches(1)).filter(is_near).max();
            furthest.unwrap_or(self.length())
        })
    }

    /// The queens on a board of `size`. Some may be off it.
    pub fn queens(&self, size: usize) -> impl Iterator<Item = Square> + '_ {
        // A negative number wraps around, as `Notation` expects.
        let index = |at: i32, axis: usize| (at as usize).wrapping_sub(self.first[axis]);
        let queens = self.numbers.chunks(self.stride()).enumerate();
        queens.filter_map(move |(row, numbers)| {
            let row = match *numbers {
                [NO_QUEEN] => return None,
                [rank, _] if self.form == Form::Chess => size.wrapping_sub(rank as usize),
                [row, _] => index(row, 0),
                _ => row,
            };
            Some(Square::new(row, index(*numbers.last()?, 1)))
        })
    }

    pub fn notation(&self) -> Notation {
        match self.form {
            Form::Chess => Notation::Chess,
            _ => Notation::Numbers(self.first),
        }
    }

    /// What was read, for the user to see.
    pub fn reading(&self, size: usize) -> String {
        let [row, column] = self.first;
        let form = match self.form {
            Form::PlainGrid | Form::Grid('Q') => "a grid".into(),
            Form::Grid(queen) => format!("a grid with '{queen}' for a queen"),
            Form::Fen => "FEN".into(),
            Form::Csplib => "CSPLib parameters".into(),
            Form::Columns => format!("columns from {column}"),
            Form::Chess => "chess squares".into(),
            _ if row == column => format!("rows and columns from {row}"),
            _ => format!("rows from {row} and columns from {column}"),
        };
        let some_of = |squares: &mut dyn Iterator<Item = Square>, noun: &str| {
            let named = Vec::from_iter(squares.take(12).map(|at| self.notation().square(at, size)));
            let more = squares.count();
            let number = plural(named.len() + more, noun);
            let dots = if more > 0 { " ..." } else { "" };
            (!named.is_empty()).then(|| format!(", {number} ({}{dots})", named.join(" ")))
        };
        let queens = some_of(&mut self.queens(size), "queen").unwrap_or_default();
        let blocked = some_of(&mut self.blocked.iter().copied(), "blocked square");
        format!("read {form}: {size} x {size}{queens}") + &blocked.unwrap_or_default()
    }
}
