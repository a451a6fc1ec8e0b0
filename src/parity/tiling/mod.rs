//! Sums a plan's tasks, in tiles that fit the memory.
//!
//! A [`streamed`] tile has both colours' panels at once, and is done with a matrix as soon as it
//! is made. A [`stored`] one keeps all its matrices, because its terms read them more than once.

mod budget;
mod probe;
mod sample;
mod store;
mod stored;
mod streamed;

pub use store::Store;
pub use stored::{ClosedTile, Stored};
pub use streamed::{Cut, Extent, Tile};

use crate::engine::{Memory, Settings, Stopped, Tasks, Times, Work};

/// A task that is expected to be shorter is simply done, to sample its time.
const WHOLE_SAMPLE_NANOS: u64 = 50_000_000;

/// What a plan has to say.
pub trait Plan: Send + Sync {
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

    /// Some tasks, among which is the one that needs the most memory.
    fn largest_tasks(&self) -> Vec<usize>;
}

/// What a task is given.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    settings: &'a Settings,
    work: &'a Work<'a>,
    /// The bytes for its lists and matrices.
    memory: usize,
}

/// The terms of a task, in either kind of tile.
pub trait Summable {
    /// Whether it keeps all its matrices.
    const HAS_STORES: bool;

    /// The weighted sum of the terms, which are `share` of the task.
    fn sum(&self, share: f64, means: Means) -> Result<u128, Stopped>;

    /// A guess at the CPU seconds of that, from a random bit of it.
    fn seconds(&self, rng: &mut fastrand::Rng, means: Means) -> Result<Times, Stopped>;

    /// The fewest bytes that it can be summed in.
    fn least_bytes(&self) -> usize;

    /// The bytes that it is expected to use, of `memory`.
    fn peak_bytes(&self, memory: usize, settings: &Settings) -> usize;
}

pub struct Tiled<P> {
    size: usize,
    plan: P,
}

impl<P: Plan> Tiled<P> {
    pub fn new(size: usize, plan: P) -> Tiled<P> {
        Tiled { size, plan }
    }

    /// The stack, queues and tables of a thread, which no tiling can shrink.
    fn fixed_bytes(&self) -> usize {
        // From n = 23 a table can have thousands of pieces.
        if self.size < 23 { 1 << 19 } else { 4 << 20 }
    }

    fn means<'a>(&self, settings: &'a Settings, work: &'a Work) -> Means<'a> {
        let memory = settings
            .memory
            .saturating_sub(settings.team * self.fixed_bytes());
        Means {
            settings,
            work,
            memory,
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

impl<P: Plan> Tasks for Tiled<P> {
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

    fn memory(&self) -> Memory {
        let least = self.most(1, |tile| tile.least_bytes());
        // More memory makes deeper trees, which small boards have little use for. Stores fill all
        // that they get, so a small board has less for each thread, and at n = 22 two share a task.
        let [for_a_task, for_a_thread]: [usize; 2] = match (self.size, P::Tile::HAS_STORES) {
            (..=20, true) => [60 << 20; 2],
            (..=22, true) => [96 << 20, 48 << 20],
            (..=22, false) => [104 << 20; 2],
            (_, true) => [1280 << 20; 2],
            (_, false) => [768 << 20; 2],
        };
        Memory {
            least,
            for_a_task: for_a_task.max(least),
            for_a_thread: for_a_thread.max(least),
        }
    }

    fn expected_memory(&self, settings: &Settings) -> usize {
        let memory = settings
            .memory
            .saturating_sub(settings.team * self.fixed_bytes());
        self.most(settings.team, |tile| tile.peak_bytes(memory, settings))
    }
}

#[cfg(test)]
mod tests;
