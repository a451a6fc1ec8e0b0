//! The solutions that a turn of the board leaves unchanged. `docs/internals/symmetric.md` derives the searches.
//!
//! | file | job |
//! | --- | --- |
//! | [`half`], [`quarter`] | the frozen tasks of each turn, and their fast searches |
//! | [`quadrant`], [`ways`], [`list`] | the folded board, and the ways to fill one colour of it |
//! | [`lines`], [`plain`] | the whole board, and the searches on it that audits use |

mod half;
pub(crate) mod lines;
mod list;
mod plain;
mod quadrant;
mod quarter;
mod ways;

use crate::engine::Tasks;
use crate::{Error, Symmetric, Turn};

/// The tasks of a version of the plan, if there is one.
pub(crate) fn tasks(problem: Symmetric, version: u32) -> Option<Box<dyn Tasks>> {
    match (version, problem.turn()) {
        (1, Turn::Half) => Some(Box::new(half::HalfTurns::new(problem.size()))),
        (1, Turn::Quarter) => Some(Box::new(quarter::QuarterTurns::new(problem.size()))),
        _ => None,
    }
}

/// The solutions up to rotation and reflection. For n > 1 none is its own reflection, so by
/// Burnside's lemma 8 x fundamental = total + half turns + 2 x quarter turns.
pub(crate) fn fundamental(
    size: usize,
    total: u128,
    [half, quarter]: [u128; 2],
) -> Result<u128, Error> {
    match total.checked_add(half + 2 * quarter) {
        _ if size < 2 => Ok(total),
        Some(eightfold) if eightfold.is_multiple_of(8) => Ok(eightfold / 8),
        _ => Err(Error::Inconsistent(format!(
            "the total {total} does not fit the number of symmetric solutions"
        ))),
    }
}

#[cfg(test)]
mod tests;
