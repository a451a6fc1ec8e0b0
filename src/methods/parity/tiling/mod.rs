//! Sums a plan's tasks, in tiles that fit the memory.
//!
//! A streamed tile has both colours' panels at once, and is done with a matrix as soon as it
//! is made. A [`stored`] one keeps all its matrices, because its terms read them more than once.

mod budget;
mod joinable;
mod kept;
mod probe;
mod sample;
mod store;
mod stored;
mod tiler;

pub use budget::least_bytes;
pub use joinable::{Cut, Extent, Joinable};
pub use store::Store;
pub use stored::{ClosedTile, Stored, summers};
pub use tiler::{peak_bytes, seconds, sum};

use crate::engine::{Needs, Settings, Stopped, Tasks, Times, Work};
use std::ops::Range;
use std::sync::OnceLock;

/// A task that is expected to be shorter is simply done, to sample its time.
const WHOLE_SAMPLE_NANOS: u64 = 50_000_000;

/// What a plan has to say.
pub trait TiledPlan: Send + Sync {
    type Tile<'a>: Summable
    where
        Self: 'a;

    /// The weights are whole numbers over this.
    const DIVISOR: u128;

    fn task_count(&self) -> usize;

    /// About the nanoseconds that a task takes, and at least 1.
    fn cost(&self, task: usize) -> u64;

    /// The task's terms, if it has any.
    fn tile(&self, task: usize) -> Option<Self::Tile<'_>>;

    /// The tasks that have the same panels as this one.
    fn siblings(&self, task: usize) -> Range<usize> {
        task..task + 1
    }

    /// What its tasks have a use for, but for the least bytes. More memory makes deeper trees, which
    /// small boards do not need. A task of a large board spends so long on a few trees that it keeps
    /// only a few threads busy.
    fn memory(size: usize) -> Needs;

    /// Some tasks, among which is the one that needs the most memory.
    fn largest_tasks(&self) -> Vec<usize>;
}

/// What a task is given.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    settings: &'a Settings,
    work: &'a Work<'a>,
    shares: Shares,
}

/// How the bytes of a task are divided. They are the same for all tasks of a run, because threads
/// keep their buffers from one to the next.
#[derive(Clone, Copy, Default)]
pub struct Shares {
    for_stores: usize,
    for_panels: usize,
}

impl Shares {
    fn for_joins(self, settings: &Settings) -> Settings {
        let mut settings = *settings;
        settings.allotment.for_a_task = self.for_panels;
        settings
    }
}

/// The terms of a task, in either kind of tile.
pub trait Summable {
    /// What its stores get of the `least` bytes that its plan can be summed in, and of any `shared` ones.
    fn for_stores(size: usize, least: usize, shared: usize) -> usize;

    /// Does all its work, which is `share` of the task.
    fn sum(&self, share: f64, means: Means) -> Result<u128, Stopped>;

    /// A guess at the CPU seconds of that, from a random bit of it.
    fn seconds(&self, rng: &mut fastrand::Rng, means: Means) -> Result<Times, Stopped>;

    /// The fewest bytes that it can be summed in.
    fn least_bytes(&self) -> usize;

    /// The bytes that it is expected to use.
    fn peak_bytes(&self, shares: Shares, settings: &Settings) -> usize;
}

pub struct Tiled<P> {
    size: usize,
    plan: P,
    least_bytes: OnceLock<usize>,
}

impl<P: TiledPlan> Tiled<P> {
    pub fn new(size: usize, plan: P) -> Tiled<P> {
        Tiled {
            size,
            plan,
            least_bytes: OnceLock::new(),
        }
    }

    /// The stack, queues and tables of a thread, which no tiling can shrink.
    fn fixed_bytes(&self) -> usize {
        // From n = 23 a table can have thousands of pieces.
        if self.size < 23 { 1 << 19 } else { 4 << 20 }
    }

    /// Stores and panels divide what a team shares.
    fn shares(&self, settings: &Settings) -> Shares {
        let shared = settings.allotment.for_a_task;
        let least = self.memory().least - self.fixed_bytes();
        let for_stores = P::Tile::for_stores(self.size, least, shared).min(shared);
        Shares {
            for_stores,
            for_panels: shared - for_stores,
        }
    }

    fn means<'a>(&self, settings: &'a Settings, work: &'a Work) -> Means<'a> {
        Means {
            settings,
            work,
            shares: self.shares(settings),
        }
    }

    /// The most `bytes` of any task, and the fixed ones of its `threads`.
    fn most(&self, threads: usize, bytes: impl Fn(P::Tile<'_>) -> usize) -> usize {
        let tasks = self.plan.largest_tasks().into_iter();
        let most = tasks
            .filter_map(|task| self.plan.tile(task))
            .map(bytes)
            .max();
        threads * self.fixed_bytes() + most.unwrap_or(0)
    }
}

impl<P: TiledPlan> Tasks for Tiled<P> {
    fn task_count(&self) -> usize {
        self.plan.task_count()
    }

    fn cost(&self, task: usize) -> u64 {
        self.plan.cost(task)
    }

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let Some(tile) = self.plan.tile(task) else {
            work.advance(1.0);
            return Ok(0);
        };
        tile.sum(1.0, self.means(settings, work))
    }

    fn siblings(&self, task: usize) -> Range<usize> {
        self.plan.siblings(task)
    }

    fn total(&self, sum: u128) -> Option<u128> {
        sum.is_multiple_of(P::DIVISOR).then_some(sum / P::DIVISOR)
    }

    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped> {
        match self
            .plan
            .tile(task)
            .filter(|_| self.cost(task) > WHOLE_SAMPLE_NANOS)
        {
            Some(tile) => tile.seconds(rng, self.means(settings, work)),
            None => (self.sum(task, settings, work)).map(|_| work.times()),
        }
    }

    fn rough_seconds(&self) -> f64 {
        // Large boards have millions of tasks.
        if self.size > 22 {
            return f64::INFINITY;
        }
        let nanos = (0..self.task_count()).map(|task| self.cost(task) as f64);
        nanos.sum::<f64>() / 1e9
    }

    fn memory(&self) -> Needs {
        let least = *(self.least_bytes).get_or_init(|| self.most(1, |tile| tile.least_bytes()));
        let memory = P::memory(self.size);
        Needs {
            least,
            fixed: self.fixed_bytes(),
            reserved: P::Tile::for_stores(self.size, least - self.fixed_bytes(), 0),
            for_a_task: least.max(memory.for_a_task),
            ..memory
        }
    }

    fn expected_memory(&self, settings: &Settings) -> usize {
        let shares = self.shares(settings);
        self.most(settings.allotment.team(), |tile| {
            tile.peak_bytes(shares, settings)
        })
    }
}

#[cfg(test)]
mod tests;
