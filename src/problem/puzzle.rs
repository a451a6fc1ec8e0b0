//! A board of any size, with its fixed queens and blocked squares.

use crate::{Board, Conflict, Error, Flaw, MAX_QUEENS, Square};

/// The most rows without a fixed queen that the exact search takes.
pub const MAX_FREE_ROWS: usize = 128;

/// A board of up to [`MAX_QUEENS`] rows, with any fixed queens and blocked squares. A row or a
/// column without a fixed queen is *free*.
///
/// Up to [`MAX_SIZE`](crate::MAX_SIZE) it converts to and from a [`Board`]:
///
/// ```
/// use nqueens::{Board, Puzzle, Square};
///
/// let board = Board::try_from(&Puzzle::new(8).queens([Square::new(0, 3)]))?;
/// assert!(board.is_constrained());
/// assert_eq!(Puzzle::from(&board).size(), 8);
/// assert!(Board::try_from(&Puzzle::new(33)).is_err());
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Puzzle {
    pub(crate) size: usize,
    /// Both ascending.
    pub(crate) queens: Vec<Square>,
    pub(crate) blocked: Vec<Square>,
    pub(crate) seed: Option<u64>,
}

impl Puzzle {
    /// An empty board.
    pub fn new(size: usize) -> Puzzle {
        Puzzle {
            size,
            queens: Vec::new(),
            blocked: Vec::new(),
            seed: None,
        }
    }

    /// Requires a queen on each of `squares`.
    pub fn queens(mut self, squares: impl IntoIterator<Item = Square>) -> Puzzle {
        self.queens.extend(squares);
        self.queens.sort_unstable();
        self.queens.dedup();
        self
    }

    /// Forbids a queen on each of `squares`.
    pub fn blocked(mut self, squares: impl IntoIterator<Item = Square>) -> Puzzle {
        self.blocked.extend(squares);
        self.blocked.sort_unstable();
        self.blocked.dedup();
        self
    }

    /// Asks [`find`](crate::find) for another solution. The same seed gives the same one, on any
    /// machine and any number of threads, but a later release may give another.
    pub fn seed(self, seed: u64) -> Puzzle {
        Puzzle {
            seed: Some(seed),
            ..self
        }
    }

    /// The number of rows, columns and queens.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it has a fixed queen or a blocked square.
    pub fn is_constrained(&self) -> bool {
        !self.queens.is_empty() || !self.blocked.is_empty()
    }

    /// A plain reason why it has no solution, if there is one and all its squares are on the board.
    pub fn conflict(&self) -> Option<Conflict> {
        self.validate().ok()?;
        self.clash().or_else(|| self.closed_line())
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let size = self.size;
        if size > MAX_QUEENS {
            return Err(Error::Invalid(format!(
                "n = {size} is too large: n runs from 0 to {MAX_QUEENS}"
            )));
        }
        let mut squares = self.queens.iter().chain(&self.blocked);
        match squares.find(|square| square.row.max(square.column) >= size) {
            Some(&square) => Err(Error::OffBoard { square, size }),
            None => Ok(()),
        }
    }

    /// A conflict of a fixed queen. The functions below take a puzzle that has none.
    pub(crate) fn clash(&self) -> Option<Conflict> {
        if let Some(&queen) = self.queens.iter().find(|&&queen| self.is_blocked(queen)) {
            return Some(Conflict::BlockedQueen(queen));
        }
        match crate::check(self.size, self.queens.iter().copied()) {
            Err(Flaw::Attack(first, second)) => Some(Conflict::Attack(first, second)),
            _ => None,
        }
    }

    pub(crate) fn closed_line(&self) -> Option<Conflict> {
        // A fixed queen attacks at most two squares of a free line.
        if 2 * self.queens.len() + self.blocked.len() < self.free_count() {
            return None;
        }
        let is_open = self.open_squares();
        let rows = Vec::from_iter(self.free_rows());
        let columns = Vec::from_iter(self.free_columns());
        let in_row = |row, column| is_open(Square::new(row, column));
        let in_column = |column, row| is_open(Square::new(row, column));
        (first_closed(&rows, &columns, in_row).map(Conflict::ClosedRow))
            .or_else(|| first_closed(&columns, &rows, in_column).map(Conflict::ClosedColumn))
    }

    pub(crate) fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    pub(crate) fn blocked_in(&self, row: usize) -> usize {
        let above = |row| self.blocked.partition_point(|square| square.row < row);
        above(row + 1) - above(row)
    }

    /// Tells of a square in a free row and a free column whether it can take a queen.
    pub(crate) fn open_squares(&self) -> impl Fn(Square) -> bool {
        let mut is_taken = vec![false; 4 * self.size];
        for diagonal in self.queens.iter().flat_map(|&queen| self.diagonals(queen)) {
            is_taken[diagonal] = true;
        }
        move |square| {
            !self.diagonals(square).iter().any(|&it| is_taken[it]) && !self.is_blocked(square)
        }
    }

    /// The numbers of a square's rising and falling diagonal, which are below 4 n.
    pub(crate) fn diagonals(&self, Square { row, column }: Square) -> [usize; 2] {
        [row + column, 3 * self.size + row - column]
    }

    /// The number of free rows.
    pub(crate) fn free_count(&self) -> usize {
        self.size - self.queens.len()
    }

    pub(crate) fn free_rows(&self) -> impl Iterator<Item = usize> {
        self.free_lines(|queen| queen.row)
    }

    pub(crate) fn free_columns(&self) -> impl Iterator<Item = usize> {
        self.free_lines(|queen| queen.column)
    }

    fn free_lines(&self, line: fn(&Square) -> usize) -> impl Iterator<Item = usize> {
        let mut is_free = vec![true; self.size];
        for queen in &self.queens {
            is_free[line(queen)] = false;
        }
        (0..self.size).filter(move |&line| is_free[line])
    }

    /// The column of each row, given the queens that are not fixed.
    pub(crate) fn completed_by(&self, others: impl IntoIterator<Item = Square>) -> Vec<u32> {
        let mut columns = vec![0; self.size];
        for queen in self.queens.iter().copied().chain(others) {
            columns[queen.row] = queen.column as u32;
        }
        columns
    }

    /// Holds the outcome of a search against the rules, by code that no search uses.
    pub(crate) fn is_solved_by(&self, columns: &[u32]) -> bool {
        let queen = |(row, &column): (usize, &u32)| Square::new(row, column as usize);
        let queens = || columns.iter().enumerate().map(queen);
        crate::check(self.size, queens()).is_ok()
            && (self.queens.iter()).all(|queen| columns[queen.row] as usize == queen.column)
            && !queens().any(|queen| self.is_blocked(queen))
    }
}

/// The first of `lines` whose squares on all `crossing` lines are closed.
fn first_closed(
    lines: &[usize],
    crossing: &[usize],
    is_open: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    // Neighbours tend to be open in the same place, so each line goes on where the last one stopped.
    let mut start = 0;
    lines.iter().copied().find(|&line| {
        let mut places = (start..crossing.len()).chain(0..start);
        let open = places.find(|&place| is_open(line, crossing[place]));
        start = open.unwrap_or(0);
        open.is_none()
    })
}

impl From<&Board> for Puzzle {
    fn from(board: &Board) -> Puzzle {
        let empty = Puzzle::new(board.size());
        empty.queens(board.queens()).blocked(board.blocked())
    }
}

/// Fails above [`MAX_SIZE`](crate::MAX_SIZE), and for a square that is off the board. The seed is left behind.
impl TryFrom<&Puzzle> for Board {
    type Error = Error;

    fn try_from(puzzle: &Puzzle) -> Result<Board, Error> {
        let mut board = Board::new(puzzle.size)?;
        (puzzle.queens.iter()).try_for_each(|&square| board.place_queen(square))?;
        (puzzle.blocked.iter()).try_for_each(|&square| board.block(square))?;
        Ok(board)
    }
}
