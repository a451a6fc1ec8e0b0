//! The exact search, for boards of any size with up to [`MAX_FREE_ROWS`] free rows.
//!
//! It keeps the safe squares of each free row and each free column. A line without one ends the
//! branch, and a line with a single one is filled at once. Otherwise it takes a line that has few
//! squares and has ended many branches, and tries a queen on one of them. When that is done with,
//! it strikes the square out and chooses afresh.

mod count;
mod grid;
mod node;
mod obstacles;
mod parts;
mod search;

pub(crate) use grid::Grid;
pub(crate) use node::Node;
pub(crate) use obstacles::is_ruled_out;
pub(crate) use parts::Parts;
pub(crate) use search::{Halt, Preference, Search, TURN};

use crate::{Error, MAX_FREE_ROWS, MAX_SIZE, Puzzle};

/// A search through all solutions of a puzzle, unless there plainly is none.
pub(crate) fn search_of(puzzle: &Puzzle) -> Result<Option<Search>, Error> {
    puzzle.validate()?;
    if puzzle.size > MAX_SIZE && !puzzle.is_constrained() {
        return Err(Error::BoardTooLarge(puzzle.size));
    }
    if puzzle.conflict().is_some() || is_ruled_out(puzzle) {
        return Ok(None);
    }
    match puzzle.free_count() {
        ..=MAX_FREE_ROWS => Ok(Some(Search::new(Grid::of(puzzle), Preference::First))),
        free => Err(Error::TooManyFreeRows(free)),
    }
}
