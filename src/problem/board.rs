//! The problem to solve: a size, fixed queens and blocked squares.

use crate::Error;
use crate::problem::bits;
use std::fmt;
use std::str::FromStr;

/// The largest board is 32 x 32.
pub const MAX_SIZE: usize = 32;

/// A square, counted from 0 at the top left. It displays as `ROW,COL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
}

impl Square {
    /// The square in `row` and `column`.
    pub fn new(row: usize, column: usize) -> Square {
        Square { row, column }
    }

    pub(crate) fn attacks(self, other: Square) -> bool {
        let rows = self.row.abs_diff(other.row);
        let columns = self.column.abs_diff(other.column);
        self != other && (rows == 0 || columns == 0 || rows == columns)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// Reads `ROW,COL`, as a square displays.
impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square, Error> {
        let number = |digits: &str| digits.trim().parse().ok();
        let square = |(row, column)| Some(Square::new(number(row)?, number(column)?));
        (text.split_once(',').and_then(square)).ok_or_else(|| {
            Error::Invalid(format!("{text:?} is no square: write ROW,COL, such as 0,3"))
        })
    }
}

/// A plain reason why a board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conflict {
    /// Two fixed queens attack each other.
    Attack(Square, Square),
    /// A fixed queen stands on a blocked square.
    BlockedQueen(Square),
    /// Every square of this row is blocked or attacked.
    ClosedRow(usize),
    /// Every square of this column is blocked or attacked.
    ClosedColumn(usize),
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Conflict::Attack(a, b) => write!(f, "the queens on {a} and {b} attack each other"),
            Conflict::BlockedQueen(square) => {
                write!(f, "the queen on {square} is on a blocked square")
            }
            Conflict::ClosedRow(row) => write!(f, "row {row} has no square left for a queen"),
            Conflict::ClosedColumn(column) => {
                write!(f, "column {column} has no square left for a queen")
            }
        }
    }
}

/// An n x n board, with any fixed queens and blocked squares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    queens: Vec<u32>,
    blocked: Vec<u32>,
}

/// A line for each row, with `Q` for a fixed queen, `X` for a blocked square and `.` for a free one.
/// A queen on a blocked square shows as `!`, so that the board is not taken for one with solutions.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (queens, blocked) in self.queens.iter().zip(&self.blocked) {
            for column in 0..self.size() {
                f.write_str(match (queens >> column & 1, blocked >> column & 1) {
                    (0, 0) => ".",
                    (_, 0) => "Q",
                    (0, _) => "X",
                    _ => "!",
                })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Board {
    /// An empty board of a size up to [`MAX_SIZE`].
    pub fn new(size: usize) -> Result<Board, Error> {
        if size > MAX_SIZE {
            return Err(Error::BoardTooLarge(size));
        }
        Ok(Board {
            queens: vec![0; size],
            blocked: vec![0; size],
        })
    }

    /// The number of rows, columns and queens.
    pub fn size(&self) -> usize {
        self.queens.len()
    }

    /// Requires a queen on `square`. Fails if it is off the board.
    pub fn place_queen(&mut self, square: Square) -> Result<(), Error> {
        self.check(square)?;
        self.queens[square.row] |= 1 << square.column;
        Ok(())
    }

    /// Forbids a queen on `square`. Attacks still pass through it. Fails if it is off the board.
    pub fn block(&mut self, square: Square) -> Result<(), Error> {
        self.check(square)?;
        self.blocked[square.row] |= 1 << square.column;
        Ok(())
    }

    /// The fixed queens, in reading order.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        squares(&self.queens)
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl Iterator<Item = Square> + '_ {
        squares(&self.blocked)
    }

    /// Whether the board has a fixed queen or a blocked square.
    pub fn is_constrained(&self) -> bool {
        self.queens().chain(self.blocked()).next().is_some()
    }

    /// The first conflict of a fixed queen. A board that has one counts 0.
    pub fn conflict(&self) -> Option<Conflict> {
        self.queens().find_map(|queen| {
            if self.blocked[queen.row] >> queen.column & 1 == 1 {
                return Some(Conflict::BlockedQueen(queen));
            }
            let other = self.queens().find(|&other| queen.attacks(other))?;
            Some(Conflict::Attack(queen, other))
        })
    }

    fn check(&self, square: Square) -> Result<(), Error> {
        let size = self.size();
        if square.row < size && square.column < size {
            Ok(())
        } else {
            Err(Error::OffBoard { square, size })
        }
    }

    pub(crate) fn open_squares(&self) -> OpenSquares {
        let size = self.size();
        let mut rows: Vec<u32> = self
            .blocked
            .iter()
            .map(|blocked| bits::first(size) & !blocked)
            .collect();
        for queen in self.queens() {
            for (row, open) in rows.iter_mut().enumerate() {
                for column in bits::members(*open) {
                    if queen.attacks(Square { row, column }) {
                        *open &= !(1 << column);
                    }
                }
            }
        }
        OpenSquares { rows }
    }
}

fn squares(rows: &[u32]) -> impl Iterator<Item = Square> + '_ {
    rows.iter()
        .enumerate()
        .flat_map(|(row, &set)| bits::members(set).map(move |column| Square { row, column }))
}

/// All that the searches need to know of a board: for each row, where its queen may stand.
/// A fixed queen is the only open square of its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpenSquares {
    pub rows: Vec<u32>,
}

impl OpenSquares {
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn to_board(&self) -> Board {
        let blocked = self
            .rows
            .iter()
            .map(|open| bits::first(self.size()) & !open)
            .collect();
        Board {
            queens: vec![0; self.size()],
            blocked,
        }
    }

    /// Whether every square is open, which gives the board all eight symmetries.
    pub fn is_unconstrained(&self) -> bool {
        self.rows
            .iter()
            .all(|&open| open == bits::first(self.size()))
    }
}
