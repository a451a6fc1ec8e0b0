//! Finds the boards in a text, for `check` and `--board`. `docs/boards.md` lists the forms.
//!
//! [`brackets`] cuts the lines into pieces. [`reader`] takes each piece for a [`row`] of a
//! [`grid`], one of the [`lists`], or a statement, and [`sequence`] hands on what comes of them.

mod brackets;
mod csplib;
mod fen;
mod grid;
mod header;
mod labels;
mod lists;
mod marks;
mod placement;
mod puzzle;
mod reader;
mod row;
mod sequence;
mod suspects;

pub use placement::{Form, Placement};
pub use puzzle::read as puzzle;
pub use reader::read;

use super::claim::Record;
use crate::cli::choices::BoardForm;

pub const FORMS: &str = "boards are read as grids, lists of columns or of squares, JSON or FEN, and `nqueens verify` reads a table of counts";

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
    Misshapen(Misshapen),
    /// The numbers of a statement.
    Claims(Record),
}

/// Something that stands for a board and is none.
pub struct Misshapen {
    pub line: u64,
    /// It names the line too.
    pub why: String,
    /// Whether it has as many rows as its first has squares, so that it was meant as a board.
    pub is_square: bool,
    /// Its width, if it has only one row. That may be any text, unless the boards are as wide.
    pub lone_row: Option<usize>,
}

type Sink<'a> = &'a mut dyn FnMut(Found) -> anyhow::Result<()>;

#[cfg(test)]
pub mod tests;
