//! Counts, shards and estimates of the solutions that a turn leaves unchanged.

use super::count::{self, Count, Stats};
use super::estimate::{self, Estimate};
use super::progress::Progress;
use crate::methods::plan::Subject;
use crate::{Error, Method, Options, Shard, Symmetric};

/// Each takes the options as its namesake for a [`Board`](crate::Board) does, but for the method, the plan and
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
