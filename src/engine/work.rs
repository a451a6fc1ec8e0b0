//! What a running task may ask of the runner: idle cores, a stop signal and a place to report.

use super::{Phase, Pool, Recorder, Stage, Times, locked};
use crate::CancelToken;
use crate::engine::machine::thread_cpu_time;
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// The run was stopped, so the task has no result.
#[derive(Debug)]
pub(crate) struct Stopped;

/// The state that all tasks of a run share.
#[derive(Default)]
pub(crate) struct Monitor {
    pub cancel: CancelToken,
    pub recorder: Option<Recorder>,
    /// Without one, a task does its parts itself.
    pub pool: Option<Pool>,
    busy_nanos: AtomicU64,
    shared: Mutex<Option<Box<dyn Any + Send>>>,
    /// The large pieces of what is shared.
    pieces: Mutex<Vec<Arc<dyn Send + Sync>>>,
    /// Whether every task has been begun.
    pub is_ending: AtomicBool,
    halted: AtomicBool,
    /// A trial stops this long after its first report.
    time_limit: Option<(Duration, OnceLock<Instant>)>,
    /// The bits of an `f64`: at n = 32 a step forward is too small for an integer share.
    done: AtomicU64,
}

impl Monitor {
    pub fn new(cancel: CancelToken, recorder: Option<Recorder>) -> Monitor {
        let mut monitor = Monitor::default();
        monitor.cancel = cancel;
        monitor.recorder = recorder;
        monitor
    }

    /// The handle for a task that is `weight` of the whole.
    pub fn work(&self, task: usize, weight: f64) -> Work<'_> {
        Work {
            monitor: self,
            task,
            weight,
            cpu_nanos: AtomicU64::new(0),
            stages: Mutex::default(),
            idle_since: Mutex::new(self.recorder.as_ref().map(|_| thread_cpu_time())),
            chain_nanos: AtomicU64::new(0),
            kept: Mutex::default(),
        }
    }

    /// Stops this run without touching the caller's token.
    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// Stops this run if the thread panics while it holds the guard. The panic would otherwise wait
    /// for days of other work, and the thread would take its half-used buffers to another task.
    pub fn halt_on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a Monitor);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.halt();
                }
            }
        }
        Guard(self)
    }

    /// The wall time that threads have spent on parts, added up.
    pub fn busy_time(&self) -> Duration {
        Duration::from_nanos(self.busy_nanos.load(Relaxed))
    }

    /// The sum of all that tasks have reported, each scaled by its weight.
    pub fn done(&self) -> f64 {
        f64::from_bits(self.done.load(Relaxed))
    }
}

impl Drop for Monitor {
    /// To free what the tasks have shared would take one thread half as long as 64 need for n = 20.
    fn drop(&mut self) {
        *locked(&self.shared) = None;
        if let Some(pool) = &self.pool {
            pool.free(std::mem::take(&mut *locked(&self.pieces)));
        }
    }
}

/// One task's handle on the run.
pub(crate) struct Work<'a> {
    monitor: &'a Monitor,
    task: usize,
    weight: f64,
    cpu_nanos: AtomicU64,
    stages: Mutex<BTreeMap<Stage, f64>>,
    /// In a profiled run, the CPU time of the task's own thread when it last had no parts out.
    idle_since: Mutex<Option<Duration>>,
    /// The time that the task would have taken so far with a core for each of its parts.
    chain_nanos: AtomicU64,
    kept: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl<'a> Work<'a> {
    /// The handle for the next task of a series. It inherits what this one has kept.
    pub fn followed_by(self, task: usize, weight: f64) -> Work<'a> {
        Work {
            kept: self.kept,
            ..self.monitor.work(task, weight)
        }
    }

    /// Lends `step` the one `T` that the tasks of this series keep for each other.
    pub fn with_kept<T: Any + Send + Default, R>(&self, step: impl FnOnce(&mut T) -> R) -> R {
        let earlier = locked(&self.kept)
            .extract_if(.., |kept| kept.is::<T>())
            .next();
        let mut kept: Box<T> = (earlier.and_then(|kept| kept.downcast().ok())).unwrap_or_default();
        let result = step(&mut kept);
        locked(&self.kept).push(kept);
        result
    }

    /// Lends `step` the `T` that all tasks of the run share. They wait for each other meanwhile.
    pub fn with_shared<T: Any + Send + Default, R>(&self, step: impl FnOnce(&mut T) -> R) -> R {
        let mut shared = locked(&self.monitor.shared);
        let shared = shared.get_or_insert_with(|| Box::new(T::default()));
        step(
            shared
                .downcast_mut()
                .expect("a run shares one kind of thing"),
        )
    }

    /// Holds a large `piece` of what is shared until the run ends, when all its threads free such pieces.
    pub fn free_at_the_end(&self, piece: Arc<dyn Send + Sync>) {
        locked(&self.monitor.pieces).push(piece);
    }

    /// A monitor for a timed trial: it keeps its own progress, and stops by itself.
    pub fn trial(&self, time_limit: Duration) -> Monitor {
        let mut monitor = Monitor::new(self.monitor.cancel.clone(), None);
        monitor.time_limit = Some((time_limit, OnceLock::new()));
        monitor
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let stopped = self.monitor.halted.load(Relaxed) || self.monitor.cancel.is_cancelled();
        if stopped { Err(Stopped) } else { Ok(()) }
    }

    /// Whether no further task will come to keep threads busy, so that finer parts are worth their cost.
    pub fn is_among_the_last(&self) -> bool {
        self.monitor.pool.is_some() && self.monitor.is_ending.load(Relaxed)
    }

    /// Reports another `share` of the task as done. The shares of a task add up to 1.
    pub fn advance(&self, share: f64) {
        let add = |bits| Some((f64::from_bits(bits) + share * self.weight).to_bits());
        // The closure never declines, so this cannot fail.
        let _ = self.monitor.done.fetch_update(Relaxed, Relaxed, add);
        if let Some((limit, first_report)) = &self.monitor.time_limit
            && first_report.get_or_init(Instant::now).elapsed() > *limit
        {
            self.monitor.halt();
        }
    }

    /// Does `count` parts of the task, on any threads of the pool that are free.
    /// A part must not call `spread` itself.
    pub fn spread<T: Send, E: Send + From<Stopped>>(
        &self,
        count: usize,
        part: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let before = locked(&self.idle_since).map(|since| thread_cpu_time() - since);
        let longest = AtomicU64::new(0);
        let measured = |index| {
            self.check()?;
            let _guard = self.monitor.halt_on_panic();
            let start = Instant::now();
            let cpu_start = thread_cpu_time();
            let result = part(index);
            let nanos = (thread_cpu_time() - cpu_start).as_nanos() as u64;
            self.cpu_nanos.fetch_add(nanos, Relaxed);
            longest.fetch_max(nanos, Relaxed);
            let busy = start.elapsed();
            (self.monitor.busy_nanos).fetch_add(busy.as_nanos() as u64, Relaxed);
            if let Some(recorder) = &self.monitor.recorder {
                recorder.add_busy(self.task, start, busy);
            }
            result
        };
        let results = match &self.monitor.pool {
            None => (0..count).map(measured).collect(),
            Some(pool) => pool.do_parts(count, measured),
        };
        if let Some((recorder, before)) = self.monitor.recorder.as_ref().zip(before) {
            let link = before.as_nanos() as u64 + longest.into_inner();
            let chain = self.chain_nanos.fetch_add(link, Relaxed) + link;
            recorder.add_link(Duration::from_nanos(link), Duration::from_nanos(chain));
            *locked(&self.idle_since) = Some(thread_cpu_time());
        }
        results
    }

    /// Does `step` as a single part.
    pub fn as_one_part<T: Send, E: Send + From<Stopped>>(
        &self,
        step: impl FnOnce() -> Result<T, E> + Send,
    ) -> Result<T, E> {
        let step = Mutex::new(Some(step));
        let part = |_| locked(&step).take().expect("a part is done once")();
        Ok(self.spread(1, part)?.remove(0))
    }

    /// Books the time of `step` under `phase`.
    pub fn phase<T>(&self, phase: Phase, step: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = step();
        if let Some(recorder) = &self.monitor.recorder {
            recorder.add_phase(phase, start.elapsed());
        }
        result
    }

    /// Books the CPU time of `step` under `stage`, if the run keeps a profile.
    pub fn stage<T>(&self, stage: Stage, step: impl FnOnce() -> T) -> T {
        let start = self.monitor.recorder.as_ref().map(|_| thread_cpu_time());
        let result = step();
        if let Some(start) = start {
            let mut stages = locked(&self.stages);
            *stages.entry(stage).or_default() += (thread_cpu_time() - start).as_secs_f64();
        }
        result
    }

    /// The task's time so far.
    pub fn times(&self) -> Times {
        Times {
            all: self.cpu_time().as_secs_f64(),
            stages: locked(&self.stages).clone(),
        }
    }

    /// The CPU time of the task's parts so far, on all threads.
    pub fn cpu_time(&self) -> Duration {
        Duration::from_nanos(self.cpu_nanos.load(Relaxed))
    }
}

/// Gathers small steps forward, so that threads rarely touch the shared total.
pub(crate) struct Meter<'a> {
    work: &'a Work<'a>,
    share: f64,
    steps: usize,
}

impl<'a> Meter<'a> {
    /// About a millisecond of inner-loop steps.
    const STEPS_PER_REPORT: usize = 1 << 19;

    pub fn new(work: &'a Work<'a>) -> Meter<'a> {
        Meter {
            work,
            share: 0.0,
            steps: 0,
        }
    }

    pub fn add(&mut self, share: f64) {
        self.share += share;
    }

    #[inline]
    pub fn advance(&mut self, share: f64, steps: usize) -> Result<(), Stopped> {
        self.share += share;
        self.steps += steps;
        if self.steps < Meter::STEPS_PER_REPORT {
            return Ok(());
        }
        self.steps = 0;
        self.work.advance(std::mem::take(&mut self.share));
        self.work.check()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.work.advance(self.share);
    }
}
