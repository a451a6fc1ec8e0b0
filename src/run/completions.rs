//! Counts and estimates for a puzzle of any size.

use super::count::{self, Count};
use super::estimate::{self, Estimate};
use super::progress::Progress;
use crate::methods::plan::Subject;
use crate::{Board, Error, MAX_SIZE, Options, Puzzle};

/// Counts the solutions of a puzzle, as [`count_with_progress`](crate::count_with_progress) does
/// those of a board.
///
/// Above [`MAX_SIZE`] the puzzle must not be empty, and may have up to
/// [`MAX_FREE_ROWS`](crate::MAX_FREE_ROWS) free rows. The method is then
/// [`Rows`](crate::Method::Rows), and a checkpoint is refused.
///
/// ```
/// use nqueens::{Options, Puzzle, Square};
///
/// let staircase = (0..50).map(|row| Square::new(row, 2 * row + 1));
/// let other = (0..45).map(|row| Square::new(50 + row, 2 * row));
/// let puzzle = Puzzle::new(100).queens(staircase.chain(other));
/// assert_eq!(nqueens::count_completions(&puzzle, &Options::new(), |_| {})?.total, 1);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn count_completions(
    puzzle: &Puzzle,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Count, Error> {
    count::whole(&subject_of(puzzle, options)?, options, &mut on_progress)
}

/// Predicts the time of [`count_completions`], as [`estimate`](crate::estimate) does for a board.
pub fn estimate_completions(
    puzzle: &Puzzle,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Estimate, Error> {
    estimate::of(&subject_of(puzzle, options)?, options, &mut on_progress)
}

fn subject_of(puzzle: &Puzzle, options: &Options) -> Result<Subject, Error> {
    if puzzle.size <= MAX_SIZE || !puzzle.is_constrained() {
        return count::subject_of(&Board::try_from(puzzle)?, options);
    }
    let refusal = if options.checkpoint.is_some() {
        "has no checkpoint, since the exact search has no fixed plan of tasks to record"
    } else if options.fundamental {
        "has no fundamental solutions, which are defined only on an empty board"
    } else {
        return Ok(Subject::Large(puzzle.clone()));
    };
    Err(Error::Invalid(format!(
        "a count above n = {MAX_SIZE} {refusal}"
    )))
}
