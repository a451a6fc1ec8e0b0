//! Builds the board that the arguments describe.

mod csplib;
mod grid;

use super::args::Constraints;
use super::console::note;
use super::{human, input, values};
use anyhow::{anyhow, bail};
use nqueens::Board;

/// The board of `size`, or of the board file, or of the size on standard input.
pub fn build(size: Option<usize>, constraints: &Constraints) -> anyhow::Result<Board> {
    let mut board = match &constraints.board {
        Some(path) => {
            let board = parse(&input::read_text(path)?)
                .map_err(|why| anyhow!("{}: {why}", input::name(path)))?;
            if let Some(size) = size.filter(|&size| size != board.size()) {
                bail!(
                    "{} is a {1} x {1} board, but N is {size}",
                    input::name(path),
                    board.size()
                );
            }
            board
        }
        None => Board::new(size.map_or_else(input::read_size, Ok)?)?,
    };
    let size = board.size();
    let square = |option: &str, text: &str| {
        values::square(text, size)
            .map_err(|why| anyhow!("{option} {}: {why}", human::excerpt(text)))
    };
    for text in &constraints.queen {
        board.place_queen(square("--queen", text)?)?;
    }
    for text in &constraints.block {
        board.block(square("--block", text)?)?;
    }
    if let Some(conflict) = board.conflict() {
        note(format_args!("{conflict}, so there is no solution"));
    }
    Ok(board)
}

/// Reads either form of board file. An error names the place.
fn parse(text: &str) -> Result<Board, String> {
    let declares = |line: &str| {
        line.split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case("letting"))
    };
    if text.lines().any(declares) {
        csplib::parse(text)
    } else {
        grid::parse(text)
    }
}

#[cfg(test)]
mod tests;
