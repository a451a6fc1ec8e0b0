//! The loop that feeds tasks to the threads.

use super::pool::Pool;
use super::progress::TICK;
use crate::engine::{Joins, Memory, Monitor, Recorder, Settings, Stopped, Work};
use crate::plan::Plan;
use crate::simd::Backend;
use crate::{Error, Options};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(crate) enum Event<T> {
    Finished {
        task: usize,
        result: T,
        cpu_time: Duration,
    },
    Tick,
}

pub(crate) struct Runner {
    pool: Pool,
    pub settings: Settings,
    pub monitor: Monitor,
}

impl Runner {
    /// Checks the options that concern the machine, and starts the threads.
    pub fn new(plan: &Plan, options: &Options, start: Instant) -> Result<Runner, Error> {
        let backend = Backend::for_method(options.simd, plan.problem.method)?;
        let pool = Pool::new(plan.problem.board.size(), &plan.memory(), options)?;
        Ok(Runner::on(pool, backend, options, start))
    }

    /// For a plain search that is no count.
    pub fn for_a_search(size: usize, options: &Options, start: Instant) -> Result<Runner, Error> {
        let pool = Pool::new(size, &Memory::OF_A_SEARCH, options)?;
        Ok(Runner::on(pool, Backend::Scalar, options, start))
    }

    fn on(pool: Pool, backend: Backend, options: &Options, start: Instant) -> Runner {
        let mut settings = Settings::new(backend, pool.task_memory);
        settings.team = pool.threads.div_ceil(pool.leaders);
        settings.tuning.joins = options.join.map_or(Joins::Fastest, Joins::All);
        let recorder = options.profile.then(|| Recorder::new(start, pool.threads));
        let mut monitor = Monitor::new(options.cancel.clone(), recorder);
        monitor.has_no_pool = pool.rayon.is_none();
        Runner {
            pool,
            settings,
            monitor,
        }
    }

    pub fn threads(&self) -> usize {
        self.pool.threads
    }

    pub fn tasks_at_once(&self) -> usize {
        self.pool.leaders
    }

    /// Does `job` for each task, given with its share of the whole, and reports on this thread.
    /// Each leader takes tasks until none is left, and then helps with the parts of others.
    pub fn run<T: Send>(
        &self,
        tasks: impl Iterator<Item = (usize, f64)> + Send,
        job: impl Fn(usize, &Work) -> Result<T, Stopped> + Sync,
        mut report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (tasks, monitor) = (&Mutex::new(tasks), &self.monitor);
        let next_event = &|| {
            let (task, share) = tasks
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()?;
            let work = monitor.work(task, share);
            let result = work.check().and_then(|()| job(task, &work));
            Some(result.map(|result| Event::Finished {
                task,
                result,
                cpu_time: work.cpu_time(),
            }))
        };
        let Some(pool) = &self.pool.rayon else {
            return std::iter::from_fn(next_event).try_for_each(|event| {
                report(event.map_err(|Stopped| Error::Cancelled)?)?;
                report(Event::Tick)
            });
        };
        let ((sender, results), leaders) = (mpsc::channel(), self.pool.leaders);
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, thread| {
                let _guard = HaltOnPanic(monitor);
                while thread.index() < leaders
                    && let Some(event) = next_event()
                {
                    let stopped = event.is_err();
                    if sender.send(event).is_err() || stopped {
                        break;
                    }
                }
            });
            let _guard = HaltOnPanic(monitor);
            let (mut next_tick, mut outcome) = (Instant::now() + TICK, Ok(()));
            loop {
                let reported = match results
                    .recv_timeout(next_tick.saturating_duration_since(Instant::now()))
                {
                    Ok(Ok(finished)) => report(finished),
                    // Tasks that finish while the others stop are still worth recording.
                    Ok(Err(Stopped)) => {
                        outcome = Err(Error::Cancelled);
                        Ok(())
                    }
                    Err(RecvTimeoutError::Timeout) => Ok(()),
                    Err(RecvTimeoutError::Disconnected) => return outcome,
                };
                let tick = |()| {
                    if Instant::now() < next_tick {
                        return Ok(());
                    }
                    next_tick = Instant::now() + TICK;
                    report(Event::Tick)
                };
                reported.and_then(tick).inspect_err(|_| monitor.halt())?;
            }
        })
    }
}

/// Keeps a panic from waiting for days of other work.
struct HaltOnPanic<'a>(&'a Monitor);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.halt();
        }
    }
}

/// `0..count` in steps of about the golden ratio, so that every stretch is a fair sample.
/// Errors in the costs then cancel early, and the ETA holds.
pub(crate) fn scattered(count: usize) -> impl Iterator<Item = usize> + Send {
    let coprime = |&step: &usize| {
        let (mut a, mut b) = (step, count);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let step = ((count as f64 * 0.618) as usize..count)
        .find(coprime)
        .unwrap_or(1);
    std::iter::successors(Some(count.saturating_sub(1)), move |task| {
        Some((task + step) % count.max(1))
    })
    .take(count)
}

#[cfg(test)]
mod tests {
    #[test]
    fn scattering_visits_each_task_once() {
        for count in 0..300 {
            let mut order: Vec<_> = super::scattered(count).collect();
            order.sort_unstable();
            assert_eq!(order, (0..count).collect::<Vec<_>>());
        }
    }
}
