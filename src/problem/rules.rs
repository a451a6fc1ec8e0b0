//! The rules of the game, for judging any queens. It shares no code with any search.

use crate::Square;

/// The most queens that [`check`] takes.
pub const MAX_QUEENS: usize = 100_000_000;

/// Why some queens are no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// Two queens attack each other.
    #[error("the queens on {0} and {1} attack each other")]
    Attack(Square, Square),
    /// A row has no queen.
    #[error("row {0} has no queen")]
    EmptyRow(usize),
    /// A queen is not on the board.
    #[error("the queen on {0} is off the board")]
    OffBoard(Square),
    /// The board's size is above this limit, so it was not judged.
    #[error("the board is larger than {0} x {0}")]
    TooLarge(usize),
}

/// Checks that `queens`, in any order, solve a board of `size`, in time and memory linear in it.
///
/// ```
/// use nqueens::{Flaw, Square};
///
/// let queens = [(0, 1), (1, 3), (2, 0), (3, 2)].map(|(row, column)| Square::new(row, column));
/// assert_eq!(nqueens::check(4, queens), Ok(()));
/// assert_eq!(nqueens::check(5, queens), Err(Flaw::EmptyRow(4)));
/// ```
pub fn check(size: usize, queens: impl IntoIterator<Item = Square>) -> Result<(), Flaw> {
    columns_of(size, queens).map(drop)
}

/// The column of each row's queen, if they are a solution.
pub(crate) fn columns_of(
    size: usize,
    queens: impl IntoIterator<Item = Square>,
) -> Result<Vec<u32>, Flaw> {
    const _: () = assert!(MAX_QUEENS < u32::MAX as usize);
    if size > MAX_QUEENS {
        return Err(Flaw::TooLarge(MAX_QUEENS));
    }
    // Until the end these count from 1, since zeros take no memory where there is no queen.
    let mut columns = vec![0u32; size];
    // A bit for each column, and then for each diagonal of either direction.
    let mut taken = vec![0u64; (5 * size).div_ceil(64)];
    for queen @ Square { row, column } in queens {
        if row.max(column) >= size {
            return Err(Flaw::OffBoard(queen));
        }
        let mut attacked = columns[row] != 0;
        for line in [column, size + row + column, 4 * size + row - column] {
            attacked |= taken[line / 64] >> (line % 64) & 1 == 1;
            taken[line / 64] |= 1 << (line % 64);
        }
        if attacked {
            let attacker = (columns.iter().enumerate())
                .filter(|&(_, &column)| column != 0)
                .map(|(row, &column)| Square::new(row, column as usize - 1))
                .find(|&other| other.attacks(queen));
            // Otherwise the queen was given twice.
            return Err(Flaw::Attack(attacker.unwrap_or(queen), queen));
        }
        columns[row] = column as u32 + 1;
    }
    match columns.iter().position(|&column| column == 0) {
        Some(row) => Err(Flaw::EmptyRow(row)),
        None => Ok(columns.into_iter().map(|column| column - 1).collect()),
    }
}
