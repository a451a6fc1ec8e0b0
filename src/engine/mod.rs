//! What a method offers, and what it is given. A method names the parts of a task that can run side
//! by side, but starts no thread, and knows nothing of files or terminals.

pub(crate) mod machine;
mod memory;
mod pool;
mod profile;
mod settings;
pub(crate) mod simd;
mod stage;
mod tuning;
mod work;

pub(crate) use memory::{Allotment, Needs, PROCESS_BYTES};
pub(crate) use pool::{Pool, Refusal};
pub(crate) use profile::Recorder;
pub use profile::{Phase, Profile, Span};
pub(crate) use settings::Settings;
pub use stage::Stage;
pub(crate) use stage::Times;
pub(crate) use tuning::{Joins, Tuning};
pub(crate) use work::{Meter, Monitor, Stopped, Work};

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A count as numbered tasks.
///
/// Records name tasks by number. So what each number covers, what it sums to and what it is
/// expected to cost are frozen for a version of a plan; how a task is computed is free to change.
pub(crate) trait Tasks: Send + Sync {
    fn task_count(&self) -> usize;

    /// In proportion to the task's expected time, and at least 1.
    fn cost(&self, task: usize) -> u64;

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped>;

    /// The tasks that can use what this one keeps in its [`Work`], if they follow it in a series.
    /// Where there are any, costs are in nanoseconds.
    fn siblings(&self, task: usize) -> Range<usize> {
        task..task + 1
    }

    /// The columns of the queens that each of these tasks puts on the top rows, if tasks are of that kind.
    fn queens_of(&self, _tasks: &BTreeSet<usize>) -> BTreeMap<usize, Vec<u8>> {
        BTreeMap::new()
    }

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

    /// The CPU time of all tasks, to within a small factor, or more. It decides only how many threads
    /// are worth starting.
    fn rough_seconds(&self) -> f64;

    fn memory(&self) -> Needs {
        Needs::OF_A_SEARCH
    }

    /// The bytes that a task and its team are expected to use at their peak.
    fn expected_memory(&self, _settings: &Settings) -> usize {
        self.memory().least
    }
}

/// A panic halts the whole run and reaches its caller, so a poisoned lock has nothing to add.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
