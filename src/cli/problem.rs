//! What a command is to count: all solutions of a board, or the symmetric ones of an empty board.

use super::args::{Constraints, Way};
use super::board::{self, Described};
use super::choices::TurnArg;
use super::prompt;
use super::values::{self, Sizes};
use anyhow::anyhow;
use nqueens::{Board, MAX_SIZE, MAX_SYMMETRIC_SIZE, Symmetric, Turn};
use std::fmt;

/// It displays as `n = 8` or `n = 8, half turn`.
pub enum Problem {
    Board(Board),
    /// A board with constraints, above [`MAX_SIZE`].
    Large(Described),
    Symmetric(Symmetric),
}

impl Problem {
    /// That of `size`, or of the board file.
    pub fn build(
        size: Option<usize>,
        turn: Option<TurnArg>,
        constraints: &Constraints,
    ) -> anyhow::Result<Problem> {
        let described = board::describe(size, constraints)?;
        let size = described.size;
        let problem = match turn {
            Some(turn) if size <= MAX_SYMMETRIC_SIZE => {
                Problem::Symmetric(Symmetric::new(size, turn.into())?)
            }
            None if size <= MAX_SIZE => Problem::Board(described.to_board()?),
            None if described.to_puzzle().is_constrained() => {
                // The listing searches nothing yet, but it does refuse too many free rows.
                nqueens::completions(&described.to_puzzle())
                    .map_err(|why| anyhow!("{why}; `nqueens find` gives one solution"))?;
                Problem::Large(described.clone())
            }
            _ => anyhow::bail!(
                "n = {size} is too large: {}",
                values::limits_of_an_empty_board()
            ),
        };
        described.note_conflict();
        Ok(problem)
    }

    /// One for each of `sizes`.
    pub fn each(
        sizes: Option<&Sizes>,
        turn: Option<TurnArg>,
        way: &Way,
        constraints: &Constraints,
    ) -> anyhow::Result<Vec<Problem>> {
        let build = |size| Problem::build(size, turn, constraints);
        match sizes {
            Some(Sizes::Range(sizes)) => {
                let is_one = sizes.start() == sizes.end();
                anyhow::ensure!(
                    is_one || constraints.board.is_none(),
                    "--board takes one n, not a range"
                );
                if let Some(plan @ 2..) = way.plan {
                    anyhow::ensure!(is_one, "--plan {plan} takes one even n, not a range");
                }
                sizes.clone().map(Some).map(build).collect()
            }
            Some(Sizes::One(size)) => Ok(vec![build(Some(*size))?]),
            None if constraints.board.is_some() => Ok(vec![build(None)?]),
            None => Ok(vec![build(Some(prompt::size("n = ")?))?]),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Problem::Board(board) => board.size(),
            Problem::Large(board) => board.size,
            Problem::Symmetric(problem) => problem.size(),
        }
    }

    pub fn turn(&self) -> Option<Turn> {
        match self {
            Problem::Board(_) | Problem::Large(_) => None,
            Problem::Symmetric(problem) => Some(problem.turn()),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}", self.size())?;
        (self.turn().iter()).try_for_each(|turn| write!(f, ", {turn} turn"))
    }
}
