//! What a symmetric count is a count of.

use crate::Error;

/// The largest board of a [`Symmetric`] problem is 48 x 48.
pub const MAX_SYMMETRIC_SIZE: usize = 48;

/// A rotation of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// By 180 degrees.
    Half,
    /// By 90 degrees.
    Quarter,
}

/// The solutions of an empty board that a turn leaves unchanged. Those of a half turn include
/// those of a quarter turn.
///
/// ```
/// use nqueens::{Options, Order, Symmetric, Turn};
///
/// let problem = Symmetric::new(12, Turn::Quarter)?;
/// assert_eq!(problem.count(&Options::new(), |_| {})?.total, 8);
/// assert_eq!(problem.solutions(Order::Lex).count(), 8);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetric {
    size: usize,
    turn: Turn,
}

impl Symmetric {
    /// For a size up to [`MAX_SYMMETRIC_SIZE`].
    pub fn new(size: usize, turn: Turn) -> Result<Symmetric, Error> {
        match size {
            0..=MAX_SYMMETRIC_SIZE => Ok(Symmetric { size, turn }),
            _ => Err(Error::Invalid(format!(
                "n = {size} is too large: for symmetric solutions n runs from 0 to {MAX_SYMMETRIC_SIZE}"
            ))),
        }
    }

    /// The number of rows, columns and queens.
    pub fn size(self) -> usize {
        self.size
    }

    /// The turn.
    pub fn turn(self) -> Turn {
        self.turn
    }
}
