//! How far a run has come, and how long the rest will take.

use crate::engine::machine;
use crate::{CancelToken, Error};
use std::time::{Duration, Instant};

/// More reports would take time from the threads, and fewer would make a bar jump.
pub(super) const TICK: Duration = Duration::from_millis(50);

/// A task's first seconds go to its lists, and a cost can be off for any one task. So the pace is
/// trusted only after this many tasks, this share of the work or this time.
const SETTLING: (usize, f64, Duration) = (8, 0.05, Duration::from_secs(3600));

/// How far a run has come. The callback gets one about 20 times a second, on the calling thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The share of the work that is done, from 0 to 1, by cost. It includes resumed work.
    pub fraction: f64,
    /// The time since this call began.
    pub elapsed: Duration,
    /// The time still to go, once there is a pace to judge by.
    pub remaining: Option<Duration>,
    /// Whether that rests on enough work to be within about a factor of two.
    pub is_settled: bool,
    /// Damaged records that were passed over. Each is given once, before the work starts.
    pub warnings: &'a [String],
}

impl Progress<'static> {
    pub(crate) fn finished(start: Instant) -> Self {
        Progress::at(1.0, start.elapsed(), Some(Duration::ZERO))
    }

    pub(crate) fn at(fraction: f64, elapsed: Duration, remaining: Option<Duration>) -> Self {
        Progress {
            fraction,
            elapsed,
            remaining,
            is_settled: remaining.is_some(),
            warnings: &[],
        }
    }
}

/// The speed of a run's tasks, over the time in which the process was not stopped.
pub(crate) struct Pace {
    start: Instant,
    /// The share that was done before.
    pub resumed: f64,
    pub finished_tasks: usize,
    active: Duration,
    /// The time and the CPU time of the last report.
    last: (Instant, Duration),
}

impl Pace {
    /// For a call that began at `start`, and whose tasks begin now.
    pub fn new(start: Instant, resumed: f64) -> Pace {
        let last = (Instant::now(), machine::process_cpu_time());
        Pace {
            start,
            resumed,
            finished_tasks: 0,
            active: Duration::ZERO,
            last,
        }
    }

    /// When the tasks have `done` this share of the whole.
    pub fn progress(&mut self, done: f64) -> Progress<'static> {
        let now = (Instant::now(), machine::process_cpu_time());
        let before = std::mem::replace(&mut self.last, now);
        self.after(now.0 - before.0, now.1.saturating_sub(before.1), done)
    }

    fn after(&mut self, gap: Duration, cpu_time: Duration, done: f64) -> Progress<'static> {
        // A long gap without CPU time was a stop.
        self.active += gap.min(cpu_time + 4 * TICK);
        let fraction = (self.resumed + done).min(1.0);
        let seconds = self.active.as_secs_f64() * (1.0 - fraction) / done;
        let remaining =
            (done > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let (tasks, share, time) = SETTLING;
        let is_enough = self.finished_tasks >= tasks
            || done >= share * (1.0 - self.resumed)
            || self.active >= time;
        Progress {
            is_settled: is_enough && done > 0.0,
            ..Progress::at(fraction, self.start.elapsed(), remaining)
        }
    }
}

/// Reports and looks for a stop while the calling thread goes through millions of tasks.
pub(crate) struct Planning<'a> {
    start: Instant,
    cancel: &'a CancelToken,
    on_progress: &'a mut dyn FnMut(Progress),
    steps: usize,
    next_report: Duration,
}

impl<'a> Planning<'a> {
    pub fn new(
        start: Instant,
        cancel: &'a CancelToken,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Planning {
            start,
            cancel,
            on_progress,
            steps: 0,
            next_report: TICK,
        }
    }

    /// To be called for each task.
    pub fn step(&mut self) -> Result<(), Error> {
        self.steps += 1;
        if self.steps.is_multiple_of(4096) && self.start.elapsed() >= self.next_report {
            self.next_report = self.start.elapsed() + TICK;
            (self.on_progress)(Progress::at(0.0, self.start.elapsed(), None));
            if self.cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }

    /// Adds up the costs of some tasks.
    pub fn sum(&mut self, mut costs: impl Iterator<Item = u64>) -> Result<f64, Error> {
        let sum = costs.try_fold(0, |sum, cost| self.step().map(|()| sum + u128::from(cost)))?;
        Ok(sum as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_adds_nothing_to_the_forecast() {
        let mut pace = Pace::new(Instant::now(), 0.0);
        let seconds = Duration::from_secs;
        assert_eq!(
            pace.after(seconds(10), seconds(20), 0.5).remaining,
            Some(seconds(10))
        );
        let after_a_stop = pace.after(seconds(3600), Duration::ZERO, 0.5);
        assert_eq!(after_a_stop.remaining.unwrap().as_secs(), 10);
    }

    #[test]
    fn the_pace_of_a_first_task_is_not_trusted() {
        let mut pace = Pace::new(Instant::now(), 0.5);
        let time = Duration::from_secs(3);
        assert!(!pace.after(time, time, 1e-6).is_settled);
        pace.finished_tasks = 8;
        assert!(pace.after(time, time, 1e-3).is_settled);
    }
}
