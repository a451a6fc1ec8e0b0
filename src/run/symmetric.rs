//! Counts, shards and estimates of the solutions that a turn leaves unchanged.

use super::count::{self, Count, Stats};
use super::estimate::{self, Estimate};
use super::progress::Progress;
use crate::methods::plan::Subject;
use crate::{Board, Error, Method, Options, Shard, Symmetric, Turn};
use std::time::Duration;

/// Each takes the options as its namesake for a [`Board`] does, but for the method, the plan and
/// the fundamental count, which it ignores. [`merge`](crate::merge) and [`audit`](crate::audit)
/// read its records.
impl Symmetric {
    /// As [`count_with_progress`](crate::count_with_progress).
    pub fn count(
        self,
        options: &Options,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Count, Error> {
        count::whole(&Subject::Symmetric(self), &own(options), &mut on_progress)
    }

    /// As [`count_shard`](crate::count_shard).
    pub fn count_shard(
        self,
        shard: Shard,
        options: &Options,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Stats, Error> {
        count::share(
            &Subject::Symmetric(self),
            shard,
            &own(options),
            &mut on_progress,
        )
    }

    /// As [`estimate`](crate::estimate).
    pub fn estimate(
        self,
        options: &Options,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Estimate, Error> {
        estimate::of(&Subject::Symmetric(self), &own(options), &mut on_progress)
    }
}

/// Without the options that concern only a count of all solutions.
fn own(options: &Options) -> Options {
    Options {
        method: Method::Auto,
        plan: None,
        fundamental: false,
        ..options.clone()
    }
}

/// The result of [`count_symmetric`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SymmetricCount {
    /// The solutions that the turn leaves unchanged. Those of a half turn include those of a quarter.
    pub count: u128,
    /// The threads that searched.
    pub threads: usize,
    /// The time of the call.
    pub wall_time: Duration,
    /// The CPU time of the whole process during the call.
    pub cpu_time: Duration,
}

/// Counts the solutions of an empty board that a turn leaves unchanged, and not the others.
///
/// It is short for [`Symmetric::count`], which also takes larger sizes.
///
/// ```
/// use nqueens::{Board, Options, Turn};
///
/// let found = nqueens::count_symmetric(&Board::new(12)?, Turn::Quarter, &Options::new(), |_| {})?;
/// assert_eq!(found.count, 8);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn count_symmetric(
    board: &Board,
    turn: Turn,
    options: &Options,
    on_progress: impl FnMut(Progress),
) -> Result<SymmetricCount, Error> {
    if board.is_constrained() {
        return Err(Error::Invalid(
            "a symmetric count takes no fixed queens or blocked squares".into(),
        ));
    }
    let Count { total, stats, .. } =
        Symmetric::new(board.size(), turn)?.count(options, on_progress)?;
    Ok(SymmetricCount {
        count: total,
        threads: stats.threads,
        wall_time: stats.wall_time,
        cpu_time: stats.cpu_time,
    })
}
