//! Finds the boards in a text, for `check` and `--board`. `docs/boards.md` lists the forms.
//!
//! [`brackets`] cuts the lines into pieces. [`reader`] takes each piece for a [`row`] of a
//! [`grid`], one of the [`lists`], or a statement, and [`sequence`] hands on what comes of them.

mod brackets;
mod csplib;
mod fen;
mod grid;
mod lists;
mod marks;
mod placement;
mod puzzle;
mod reader;
mod row;
mod sequence;

pub use marks::has_queen;
pub use placement::{Form, Placement};
pub use puzzle::read as puzzle;
pub use reader::read;

use super::statement::Claim;
use crate::cli::choices::BoardForm;

/// What the user has said about the file.
#[derive(Clone, Copy, Default)]
pub struct Told {
    /// Whether it holds fixed queens and blocked squares, and not whole solutions.
    pub is_puzzle: bool,
    pub form: Option<BoardForm>,
    pub size: Option<usize>,
    pub queen_mark: Option<char>,
    pub blocked_mark: Option<char>,
    pub first_column: Option<usize>,
}

/// What a text holds, in its order.
pub enum Found<'a> {
    Board(&'a Placement),
    /// Something on this line stands for a board and is none. The words name the line.
    Misshapen(u64, String),
    /// A size or a count on this line.
    Claim(u64, Claim),
}

type Sink<'a> = &'a mut dyn FnMut(Found) -> anyhow::Result<()>;

#[cfg(test)]
pub mod tests;
