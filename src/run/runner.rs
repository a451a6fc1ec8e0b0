//! A pool of threads, and the loop that feeds it tasks.

use crate::engine::{Joins, Memory, Monitor, Recorder, Settings, Stopped, Work};
use crate::plan::Plan;
use crate::simd::Backend;
use crate::{Error, MAX_THREADS, Options, machine};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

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
    /// Damaged records that were passed over. Each is given once, before the work starts.
    pub warnings: &'a [String],
}

pub(crate) enum Event<T> {
    Finished {
        task: usize,
        result: T,
        cpu_time: Duration,
    },
    Tick,
}

const TICK: Duration = Duration::from_millis(50);

/// Below this size, starting more threads takes longer than the count.
const THREADS_FROM: usize = 11;

/// A task of a large board has too few parts to keep more threads busy.
const LARGEST_TEAM: usize = 8;

pub(crate) struct Runner {
    pool: rayon::ThreadPool,
    /// The threads that take tasks. The others only help with their parts.
    pub leaders: usize,
    pub settings: Settings,
    pub monitor: Monitor,
    start: Instant,
}

impl Runner {
    /// Checks the options that concern the machine, and starts the threads.
    pub fn new(plan: &Plan, options: &Options, start: Instant) -> Result<Runner, Error> {
        let backend = Backend::for_method(options.simd, plan.problem.method)?;
        let from_environment = || {
            std::env::var("RAYON_NUM_THREADS")
                .ok()?
                .trim()
                .parse()
                .ok()
                .filter(|&threads| threads > 0)
        };
        let by_default = || {
            if plan.problem.board.size() < THREADS_FROM {
                1
            } else {
                num_cpus::get().min(MAX_THREADS)
            }
        };
        let threads = options
            .threads
            .or_else(from_environment)
            .unwrap_or_else(by_default);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::ThreadCount(threads));
        }
        let allowed = options
            .memory
            .or_else(|| Some(machine::memory_limit()? / 4 * 3))
            .unwrap_or(u64::MAX);
        let memory = plan.memory();
        let least = memory.least as u64;
        let fitting = (allowed / least).min(machine::thread_limit().unwrap_or(u64::MAX));
        let threads = (threads as u64).min(fitting) as usize;
        if threads == 0 {
            return Err(Error::TooLittleMemory {
                needed: least,
                allowed,
            });
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let (leaders, task_memory) = teams(threads, &memory, allowed);
        let mut settings = Settings {
            team: threads.div_ceil(leaders),
            ..Settings::new(backend, task_memory)
        };
        settings.tuning.joins = options.join.map_or(Joins::Fastest, Joins::All);
        Ok(Runner {
            pool: pool.map_err(|error| Error::ThreadPool {
                threads,
                reason: error.to_string(),
            })?,
            leaders,
            settings,
            monitor: Monitor::new(
                options.cancel.clone(),
                options.profile.then(|| Recorder::new(start, threads)),
            ),
            start,
        })
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Does `job` for each task, given with its share of the whole, and reports on this thread.
    /// Each leader takes tasks until none is left, and then helps with the parts of others.
    pub fn run<T: Send>(
        &self,
        tasks: impl Iterator<Item = (usize, f64)> + Send,
        job: impl Fn(usize, &Work) -> Result<T, Stopped> + Sync,
        mut report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (tasks, job, monitor) = (&Mutex::new(tasks), &job, &self.monitor);
        let next_task = move || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let ((sender, results), leaders) = (mpsc::channel(), self.leaders);
        self.pool.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, thread| {
                let _guard = HaltOnPanic(monitor);
                while thread.index() < leaders
                    && let Some((task, share)) = next_task()
                {
                    let work = monitor.work(task, share);
                    let result = work.check().and_then(|()| job(task, &work));
                    let stopped = result.is_err();
                    let event = result.map(|result| Event::Finished {
                        task,
                        result,
                        cpu_time: work.cpu_time(),
                    });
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

    /// The progress of a run that found the share `resumed` done, and began its tasks at `since`.
    pub fn progress(&self, resumed: f64, since: Instant) -> Progress<'static> {
        let done = self.monitor.done();
        let fraction = (resumed + done).min(1.0);
        let seconds = since.elapsed().as_secs_f64() * (1.0 - fraction) / done;
        let remaining =
            (done > 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        Progress {
            fraction,
            elapsed: self.start.elapsed(),
            remaining,
            warnings: &[],
        }
    }
}

/// How many tasks run at once, and the bytes for each.
fn teams(threads: usize, memory: &Memory, allowed: u64) -> (usize, usize) {
    let useful = (threads as u64 * memory.for_a_thread as u64).max(memory.for_a_task as u64);
    let bytes = usize::try_from(allowed.min(useful)).unwrap_or(usize::MAX);
    let leaders = (bytes / memory.for_a_task).clamp(threads.div_ceil(LARGEST_TEAM), threads);
    (leaders, memory.for_a_task.min(bytes / leaders))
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
    fn threads_share_tasks_before_tiles_shrink() {
        let memory = super::Memory {
            least: 10,
            for_a_task: 768,
            for_a_thread: 768,
        };
        let teams = |threads, allowed| super::teams(threads, &memory, allowed);
        assert_eq!(teams(16, 100_000), (16, 768));
        assert_eq!(teams(16, 4096), (5, 768));
        assert_eq!(teams(16, 1024), (2, 512));
        assert_eq!(teams(1, 64), (1, 64));
    }

    #[test]
    fn scattering_visits_each_task_once() {
        for count in 0..300 {
            let mut order: Vec<_> = super::scattered(count).collect();
            order.sort_unstable();
            assert_eq!(order, (0..count).collect::<Vec<_>>());
        }
    }
}
