//! The plans: which terms are summed, with what weights, in which numbered tasks.
//!
//! Checkpoints name tasks by number, so a version never changes once it is released. A new plan is
//! a new folder that implements [`Plan`], and a new arm in [`tasks`]. In each folder, only `tile.rs`
//! and `sum.rs` may use the joins or the tiling: they say how a task is computed, and not what it is.

pub(super) mod v1;

use super::tiling::{Tile, Tiled};
use crate::board::OpenSquares;
use crate::engine::Tasks;

/// Weights are kept in thirds, because a three-way tie weighs 8/3.
pub const THIRDS: u128 = 3;

pub trait Plan: Send + Sync {
    type Tile<'a>: Tile
    where
        Self: 'a;

    fn task_count(&self) -> usize;

    /// About the nanoseconds that a task takes, and at least 1.
    fn cost(&self, task: usize) -> u64;

    /// The task's terms, if it has any.
    fn tile(&self, task: usize) -> Option<Self::Tile<'_>>;

    /// Some tasks, among which is the one that needs the most memory.
    fn largest_tasks(&self) -> Vec<usize>;
}

/// The tasks of a version, if it has a plan for this board.
pub(crate) fn tasks(board: &OpenSquares, version: u32) -> Option<Box<dyn Tasks>> {
    match version {
        1 => Some(Box::new(Tiled::new(board.size(), v1::Plan::new(board)))),
        _ => None,
    }
}
