//! Where a run's time went.

use super::{Stage, Times, locked};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A kind of work within a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Making the plan and reading any records.
    Plan,
    /// The search of the `rows` method.
    Search,
    /// Building the bit-sliced side of the `parity` join.
    Panels,
    /// Listing its streamed side.
    Streams,
    /// Joining the two.
    Join,
    /// The search for symmetric solutions.
    Symmetric,
    /// Adding up the stored joins of plan 2 of `parity`.
    Sum,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A stretch of time that one thread spent on one task.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Span {
    /// The task's number in the plan.
    pub task: usize,
    /// The thread's number, from 0.
    pub thread: usize,
    /// Since the start of the run.
    pub start: Duration,
    /// Its length.
    pub duration: Duration,
}

/// The measurements of a run, kept when [`Options::profile`](crate::Options::profile) asks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// The wall time in each phase that occurred, summed over the threads.
    pub phases: Vec<(Phase, Duration)>,
    /// The CPU time of each stage of `parity`, ascending. In an [`Estimate`](crate::Estimate) it is
    /// that expected of the whole count.
    pub stages: Vec<(Stage, Duration)>,
    /// How long each thread was at work.
    pub busy: Vec<Duration>,
    /// The CPU time of each task: in a count, in the order of finishing.
    pub task_times: Vec<Duration>,
    /// The numbers of those tasks, in the same order.
    pub tasks: Vec<usize>,
    /// For each of them in a count by `rows`, the columns of its queens on the top rows.
    pub task_queens: BTreeMap<usize, Vec<u8>>,
    /// The timeline, by thread and then by start.
    pub spans: Vec<Span>,
    /// The most bytes of memory that the whole process has held, where the system tells.
    pub peak_memory: Option<u64>,
    /// The CPU time of the longest chain of parts that must run one after another. However many
    /// cores it had, the run could take no less.
    pub longest_chain: Duration,
    /// The most tasks that were under way at once.
    pub tasks_at_once: usize,
    /// The longest chains of all tasks, added up.
    all_chains: Duration,
}

impl Profile {
    /// The most cores that the run could keep busy, with no more [tasks at once](Self::tasks_at_once):
    /// its work, over the time that it would take with a core for every part.
    pub fn useful_cores(&self) -> Option<f64> {
        let work: Duration = self.task_times.iter().sum();
        let in_turn = self.all_chains.div_f64(self.tasks_at_once.max(1) as f64);
        let least_time = self.longest_chain.max(in_turn);
        let is_measured = !work.is_zero() && !least_time.is_zero();
        is_measured.then(|| work.div_duration_f64(least_time).max(1.0))
    }
}

pub(crate) struct Recorder {
    start: Instant,
    tasks_at_once: usize,
    threads: Vec<Mutex<ThreadLog>>,
}

#[derive(Default)]
struct ThreadLog {
    phases: Vec<(Phase, Duration)>,
    busy: Duration,
    longest_chain: Duration,
    all_chains: Duration,
    spans: Vec<Span>,
}

fn add_to(phases: &mut Vec<(Phase, Duration)>, phase: Phase, time: Duration) {
    match phases.binary_search_by_key(&phase, |entry| entry.0) {
        Ok(at) => phases[at].1 += time,
        Err(at) => phases.insert(at, (phase, time)),
    }
}

impl Recorder {
    /// Parts of one task that follow each other this closely make one span.
    const GAP: Duration = Duration::from_micros(200);

    pub fn new(start: Instant, threads: usize, tasks_at_once: usize) -> Recorder {
        Recorder {
            start,
            tasks_at_once,
            threads: (0..threads).map(|_| Mutex::default()).collect(),
        }
    }

    fn own_log(&self) -> (usize, MutexGuard<'_, ThreadLog>) {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.threads.len();
        (thread, locked(&self.threads[thread]))
    }

    pub fn add_phase(&self, phase: Phase, time: Duration) {
        add_to(&mut self.own_log().1.phases, phase, time);
    }

    /// Notes that a further `link` has made a task's `chain` so long.
    pub fn add_link(&self, link: Duration, chain: Duration) {
        let (_, mut log) = self.own_log();
        log.all_chains += link;
        log.longest_chain = chain.max(log.longest_chain);
    }

    /// Notes that this thread has worked on `task`.
    pub fn add_busy(&self, task: usize, since: Instant, duration: Duration) {
        let start = since - self.start;
        let (thread, mut log) = self.own_log();
        log.busy += duration;
        match log.spans.last_mut() {
            Some(last)
                if last.task == task && start <= last.start + last.duration + Recorder::GAP =>
            {
                last.duration = start + duration - last.start;
            }
            _ => log.spans.push(Span {
                task,
                thread,
                start,
                duration,
            }),
        }
    }

    pub fn finish(self, task_times: Vec<(usize, Duration)>, times: Times) -> Profile {
        let (tasks, task_times) = task_times.into_iter().unzip();
        let duration = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let mut profile = Profile {
            stages: Vec::from_iter(
                times
                    .stages
                    .into_iter()
                    .map(|(stage, seconds)| (stage, duration(seconds))),
            ),
            task_times,
            tasks,
            tasks_at_once: self.tasks_at_once,
            peak_memory: crate::engine::machine::peak_memory(),
            ..Profile::default()
        };
        for log in self.threads {
            let log = log.into_inner().unwrap_or_else(PoisonError::into_inner);
            log.phases
                .into_iter()
                .for_each(|(phase, time)| add_to(&mut profile.phases, phase, time));
            profile.busy.push(log.busy);
            profile.longest_chain = profile.longest_chain.max(log.longest_chain);
            profile.all_chains += log.all_chains;
            profile.spans.extend(log.spans);
        }
        profile
    }
}
