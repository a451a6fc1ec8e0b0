//! The loop that feeds tasks to the threads.
//!
//! A *leader* takes one task after another, and hands their parts to the rayon pool. A task of
//! `parity` has several stages, so its leader is a thread outside the pool. A pool thread that waited
//! for a stage would take up other work meanwhile, and its own task would stand still. The parts of
//! a search hold nothing up, so there the pool's threads lead, and help each other once no task is left.

use super::allotment::{Allotment, Demand};
use super::pool::{self, Refusal};
use super::progress::TICK;
use crate::engine::machine;
use crate::engine::simd::Backend;
use crate::engine::{Memory, Monitor, Recorder, Settings, Stopped, Work};
use crate::methods::plan::Plan;
use crate::{Error, Options};
use rayon::ThreadPool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Without vector instructions, a count takes up to about so many times as long.
const SCALAR_SLOWDOWN: f64 = 20.0;

pub(crate) enum Event<T> {
    Finished {
        task: usize,
        result: T,
        cpu_time: Duration,
    },
    Tick,
}

pub(crate) struct Runner {
    allotment: Allotment,
    has_teams: bool,
    pub settings: Settings,
    pub monitor: Monitor,
}

impl Runner {
    /// Checks the options that concern the machine, and starts the threads.
    pub fn new(plan: &Plan, options: &Options, start: Instant) -> Result<Runner, Error> {
        Runner::at_a_pace(plan, 1.0, options, start)
    }

    /// The same where each task takes `slowdown` times as long as in a count.
    pub fn at_a_pace(
        plan: &Plan,
        slowdown: f64,
        options: &Options,
        start: Instant,
    ) -> Result<Runner, Error> {
        let backend = Backend::for_method(options.simd, plan.problem.method)?;
        let mut demand = Demand::of(plan);
        demand.seconds *= match backend {
            Backend::Scalar => slowdown.max(SCALAR_SLOWDOWN),
            _ => slowdown,
        };
        Runner::on(&demand, backend, options, start)
    }

    /// For a search that is no count, and that may take some `seconds`.
    pub fn for_a_search(seconds: f64, options: &Options, start: Instant) -> Result<Runner, Error> {
        let demand = Demand {
            memory: Memory::OF_A_SEARCH,
            tasks: 1,
            seconds,
        };
        Runner::on(&demand, Backend::Scalar, options, start)
    }

    fn on(
        demand: &Demand,
        backend: Backend,
        options: &Options,
        start: Instant,
    ) -> Result<Runner, Error> {
        let (allotment, pool) = start_threads(demand, options)?;
        let Allotment {
            threads,
            tasks_at_once,
            task_memory,
            shared_memory,
        } = allotment;
        let mut settings = Settings::new(backend, task_memory);
        settings.team = threads.div_ceil(tasks_at_once);
        settings.shared_memory = shared_memory;
        settings.join = options.join;
        let recorder = (options.profile).then(|| Recorder::new(start, threads, tasks_at_once));
        let mut monitor = Monitor::new(options.cancel.clone(), recorder);
        monitor.pool = pool;
        Ok(Runner {
            allotment,
            has_teams: demand.memory.has_teams(),
            settings,
            monitor,
        })
    }

    pub fn threads(&self) -> usize {
        self.allotment.threads
    }

    pub fn tasks_at_once(&self) -> usize {
        self.allotment.tasks_at_once
    }

    /// Does `job` for each task, given with its share of the whole, and reports on this thread.
    pub fn run<T: Send>(
        &self,
        tasks: impl Iterator<Item = (usize, f64)> + Send,
        job: impl Fn(usize, &Work) -> Result<T, Stopped> + Sync,
        report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.run_series(tasks.map(|task| vec![task]), job, report)
    }

    /// The same for *series*: tasks that one thread leads in turn, so that each can use what the
    /// others have kept.
    pub fn run_series<T: Send>(
        &self,
        series: impl Iterator<Item = Vec<(usize, f64)>> + Send,
        job: impl Fn(usize, &Work) -> Result<T, Stopped> + Sync,
        mut report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let series = Mutex::new(series.peekable());
        let monitor = &self.monitor;
        let job = &job;
        let lead = |series: Vec<(usize, f64)>| {
            let mut last: Option<Work> = None;
            series.into_iter().map(move |(task, share)| {
                let work = last.take().map_or_else(
                    || monitor.work(task, share),
                    |last| last.followed_by(task, share),
                );
                let work = last.insert(work);
                work.check()?;
                Ok(Event::Finished {
                    task,
                    result: job(task, work)?,
                    cpu_time: work.cpu_time(),
                })
            })
        };
        let next_series = || {
            let mut series = series.lock().unwrap_or_else(PoisonError::into_inner);
            let next = series.next();
            monitor.is_ending.store(series.peek().is_none(), Relaxed);
            next
        };
        let events = &|| std::iter::from_fn(next_series).flat_map(lead);
        let (sender, results) = mpsc::channel();
        let lead_all = move || {
            let _guard = HaltOnPanic(monitor);
            for event in events() {
                let stopped = event.is_err();
                if sender.send(event).is_err() || stopped {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let leaders = self.tasks_at_once();
            let in_the_pool = monitor.pool.is_some() && !self.has_teams;
            let start = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, lead_all.clone())
                    .ok()
            };
            let outside = (0..leaders)
                .filter(|_| !in_the_pool)
                .map_while(start)
                .count();
            if let Some(pool) = monitor.pool.as_ref().filter(|_| outside < leaders) {
                // They also stand in for any leaders that the system has refused.
                return pool.in_place_scope(|scope| {
                    scope.spawn_broadcast(move |_, thread| {
                        if thread.index() < leaders - outside {
                            lead_all();
                        }
                    });
                    self.report_all(&results, report)
                });
            }
            drop(lead_all);
            if outside > 0 {
                return self.report_all(&results, report);
            }
            // The system has no thread to spare, so this one leads, and reports between tasks.
            events().try_for_each(|event| {
                report(event.map_err(|Stopped| Error::Cancelled)?)?;
                report(Event::Tick)
            })
        })
    }

    /// Reports results and ticks until all leaders have gone.
    fn report_all<T>(
        &self,
        results: &Receiver<Result<Event<T>, Stopped>>,
        mut report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let _guard = HaltOnPanic(&self.monitor);
        let mut next_tick = Instant::now() + TICK;
        let mut outcome = Ok(());
        loop {
            let wait = next_tick.saturating_duration_since(Instant::now());
            let mut reported = match results.recv_timeout(wait) {
                Ok(Ok(finished)) => report(finished),
                // Tasks that finish while the others stop are still worth recording.
                Ok(Err(Stopped)) => {
                    outcome = Err(Error::Cancelled);
                    Ok(())
                }
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => return outcome,
            };
            if reported.is_ok() && Instant::now() >= next_tick {
                next_tick = Instant::now() + TICK;
                reported = report(Event::Tick);
            }
            reported.inspect_err(|_| self.monitor.halt())?;
        }
    }
}

/// A single thread needs no pool. Unless the options name a number, fewer threads will do.
fn start_threads(
    demand: &Demand,
    options: &Options,
) -> Result<(Allotment, Option<ThreadPool>), Error> {
    let mut wanted = demand.wanted_threads(options)?;
    let allowed = machine::allowed_memory(options.memory);
    loop {
        let allotment = demand.allot(wanted, allowed)?;
        let threads = allotment.threads;
        if threads == 1 {
            return Ok((allotment, None));
        }
        wanted = match pool::start(threads) {
            Ok(pool) => return Ok((allotment, Some(pool))),
            Err(Refusal { reason, .. }) if options.threads.is_some() => {
                return Err(Error::ThreadPool { threads, reason });
            }
            Err(Refusal { started, .. }) => started.clamp(1, threads - 1),
        };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Method;
    use crate::testing::empty;

    #[test]
    fn a_task_of_several_stages_is_led_from_outside_the_pool() {
        let plan = Plan::new(&empty(16), Method::Parity, None).unwrap();
        for threads in [1, 3] {
            let options = Options::new().threads(threads);
            let runner = Runner::new(&plan, &options, Instant::now()).unwrap();
            let is_in_pool = || Ok::<_, Stopped>(rayon::current_thread_index().is_some());
            let job = |_, work: &Work| Ok((is_in_pool()?, work.spread(5, |_| is_in_pool())?));
            let mut results = Vec::new();
            let report = |event| {
                if let Event::Finished { result, .. } = event {
                    results.push(result);
                }
                Ok(())
            };
            runner
                .run((0..4).map(|task| (task, 0.25)), job, report)
                .unwrap();
            assert_eq!(results, vec![(false, vec![threads > 1; 5]); 4]);
        }
    }
}
