//! The plans: which terms are summed, with what weights, in which numbered tasks.
//!
//! Checkpoints name tasks by number, so a version never changes once it is released. Only its
//! `sides.rs`, `tile.rs` and `sum.rs`, and plan 2's `shapes.rs`, `store.rs` and `storer.rs`, may be tuned:
//! they say how a task is computed, and not what it is. The tests hold a fingerprint of the rest.
//!
//! A new plan is a new folder that implements [`Tasks`], an arm in [`tasks`], and a raised
//! [`LATEST`]. Runs take it only by `--plan`, because [`default_version`] is frozen too: shards that
//! start under different releases must agree on it.

pub(super) mod v1;
mod v2;

use crate::engine::Tasks;
use crate::problem::board::OpenSquares;

pub(crate) const LATEST: u32 = 2;

/// The size from which a new run takes plan 2. It stays, whichever plan becomes the faster.
const SHAPES_FROM: usize = 20;

/// A task that is expected to be shorter is simply done, to sample its time.
const WHOLE_SAMPLE_NANOS: u64 = 50_000_000;

/// The tasks of a version, if it has a plan for this board.
pub(crate) fn tasks(board: &OpenSquares, version: u32) -> Option<Box<dyn Tasks>> {
    match version {
        1 => Some(Box::new(v1::PlanV1::new(board))),
        2 => Some(Box::new(v2::PlanV2::new(board)?)),
        _ => None,
    }
}

/// Which counts a version is for, unless it is for all.
pub(crate) fn purpose(version: u32) -> Option<&'static str> {
    (version == 2).then_some("it is for parity, and needs an empty board of even size")
}

/// The version for a new run. It rests on the board alone, so that the shards of a count agree.
pub(crate) fn default_version(board: &OpenSquares) -> u32 {
    let has_shapes = board.is_unconstrained() && board.size().is_multiple_of(2);
    if has_shapes && board.size() >= SHAPES_FROM {
        2
    } else {
        1
    }
}

/// Sums are kept in thirds, because a three-way tie weighs 8/3.
fn total_of_thirds(sum: u128) -> Option<u128> {
    sum.is_multiple_of(3).then_some(sum / 3)
}

fn rough_seconds(size: usize, plan: &dyn Tasks) -> f64 {
    // Large boards have millions of tasks.
    if size > 22 {
        return f64::INFINITY;
    }
    let nanos = (0..plan.task_count()).map(|task| plan.cost(task) as f64);
    nanos.sum::<f64>() / 1e9
}

/// The stack, queues and tables of a thread, which no tiling can shrink.
fn fixed_bytes(size: usize) -> usize {
    // From n = 23 a table can have thousands of pieces.
    if size < 23 { 1 << 19 } else { 4 << 20 }
}
