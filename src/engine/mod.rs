//! What a method offers, and what it is given. Methods know nothing of threads, files or terminals.

mod profile;
mod settings;
mod stage;
mod work;

pub(crate) use profile::Recorder;
pub use profile::{Phase, Profile, Span};
pub(crate) use settings::{Joins, MAX_DEPTH, Settings, Tuning};
pub(crate) use stage::Times;
pub use stage::{JoinKind, Stage};
pub(crate) use work::{Meter, Monitor, Stopped, Work};

/// A count as numbered tasks.
///
/// Records name tasks by number. So what each number covers, what it sums to and what it is
/// expected to cost are frozen for a version of a plan; how a task is computed is free to change.
pub(crate) trait Tasks: Send + Sync {
    fn task_count(&self) -> usize;

    /// In proportion to the task's expected time, and at least 1.
    fn cost(&self, task: usize) -> u64;

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped>;

    /// The number of solutions, given the sum of all tasks. `None` shows that a sum is wrong.
    fn total(&self, sum: u128) -> Option<u128>;

    /// The time that a task takes, judged by doing a random bit of it.
    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped>;

    fn memory(&self) -> Memory;

    /// The bytes that a task and its team are expected to use at their peak.
    fn expected_memory(&self, settings: &Settings) -> usize;
}

/// The bytes that a plan has a use for.
pub(crate) struct Memory {
    /// The fewest that a thread can work in.
    pub least: usize,
    /// With fewer, a task is slower. Threads that have fewer each share a task.
    pub for_a_task: usize,
    /// The most that each of several threads is given.
    pub for_a_thread: usize,
}

impl Memory {
    /// A thread's stack and queues.
    pub const OF_A_SEARCH: Memory = Memory {
        least: 256 << 10,
        for_a_task: 256 << 10,
        for_a_thread: 256 << 10,
    };
}
