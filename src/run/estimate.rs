//! Predicts a count's time from random bits of its real work.

use super::progress::{Planning, Progress};
use super::runner::{Event, Runner};
use crate::engine::machine;
use crate::engine::{PROCESS_BYTES, Profile, Stopped, Times, Work};
use crate::methods::plan::{Plan, Subject};
use crate::{Board, Error, Method, Options, Simd, Stats, Symmetric, Turn};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

const SAMPLING_TIME: Duration = Duration::from_secs(5);
/// The tasks drawn. Sampling goes round them again if time is left.
const DRAWS: usize = 4096;
/// The range is never narrower than this factor each way: a machine's own speed varies as much.
const LEAST_SPREAD: f64 = 1.2;
/// The time of a task varies so much that fewer samples often miss the costly ones.
const ENOUGH_SAMPLES: usize = 30;

/// What a count is expected to take on this machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The method that the count would use.
    pub method: Method,
    /// The version of its plan.
    pub plan: u32,
    /// Its instruction set.
    pub simd: Simd,
    /// Its threads.
    pub threads: usize,
    /// The cores that its time is for: fewer than the threads, if this machine has no more.
    pub cores: usize,
    /// The tasks of its plan.
    pub tasks: usize,
    /// The CPU time that is expected of the dearest of them.
    pub longest_task: Duration,
    /// Its expected wall time, with nothing else running.
    pub time: Duration,
    /// The low end of the likely range: two standard errors away, or a factor 1.2 if that is more.
    pub shortest: Duration,
    /// The high end.
    pub longest: Duration,
    /// Its expected CPU time.
    pub core_time: Duration,
    /// Its expected peak memory, in bytes.
    pub memory: u64,
    /// The samples behind this estimate.
    pub samples: usize,
    /// Whether they are too few for even the range to be trusted.
    pub has_few_samples: bool,
    /// The wall time that the sampling took.
    pub wall_time: Duration,
    /// The CPU time that the sampling took.
    pub cpu_time: Duration,
    /// That of the sampling, if [`Options::profile`] asked for it.
    pub profile: Option<Profile>,
}

/// Samples the work of a count for about five seconds, or less if the count itself is quick.
///
/// The options mean what they do for a count. With a checkpoint it is of the work that is left.
///
/// ```
/// use nqueens::{Board, Options};
/// use std::time::Duration;
///
/// let options = Options::new().sampling_time(Duration::from_millis(100));
/// let estimate = nqueens::estimate(&Board::new(18)?, &options, |_| {})?;
/// assert_eq!(estimate.tasks, 9);
/// println!("{:?} on {} cores", estimate.time, estimate.cores);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn estimate(
    board: &Board,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Estimate, Error> {
    let subject = super::count::subject_of(board, options)?;
    of(&subject, options, &mut on_progress)
}

pub(super) fn of(
    subject: &Subject,
    options: &Options,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Estimate, Error> {
    let start = Instant::now();
    let cpu_at_start = machine::process_cpu_time();
    let (plan, checkpoint, mut runner) = super::count::prepare(subject, options, start)?;
    let mut pending = vec![true; plan.task_count()];
    for record in checkpoint.iter().flat_map(|(_, ledger)| &ledger.records) {
        pending[record.task] = false;
    }
    let pending = || (0..pending.len()).filter(|&task| pending[task]);
    let mut planning = Planning::new(start, &options.cancel, on_progress);
    let mut highest_cost = 0;
    let costs = pending().map(|task| plan.cost(task));
    let whole_cost = planning.sum(costs.inspect(|&cost| highest_cost = cost.max(highest_cost)))?;
    let draws = draw_by_cost(&plan, pending(), whole_cost, &mut planning)?;

    let mut sampler = Sampler {
        runner: &runner,
        start: Instant::now(),
        time: options
            .sampling_time
            .unwrap_or(SAMPLING_TIME)
            .max(Duration::from_millis(1)),
        on_progress,
    };
    let mut extra = Moments::default();
    if options.fundamental {
        // The quarter turns take next to nothing.
        let half = Plan::symmetric(Symmetric::new(subject.size(), Turn::Half)?, 1)?;
        extra = sampler.sample(sampler.time / 20, |_, rng, work| {
            let task = rng.usize(..half.task_count());
            Ok(half.sample(task, &runner.settings, rng, work)? * half.task_count() as f64)
        })?;
    }
    // Each sample guesses the seconds of the whole count. Tasks are drawn by cost, so the mean is fair.
    let guess = |sample: usize, rng: &mut fastrand::Rng, work: &Work| {
        let task = draws[sample % DRAWS];
        Ok(plan.sample(task, &runner.settings, rng, work)? * (whole_cost / plan.cost(task) as f64))
    };
    let guesses = if draws.is_empty() {
        Moments::default()
    } else {
        sampler.sample(sampler.time, guess)?
    };

    let all_seconds = guesses.mean() + extra.mean();
    let duration = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let allotment = runner.settings.allotment;
    let of_tasks = allotment.tasks_at_once * plan.expected_memory(&runner.settings);
    let cores = allotment.threads.min(machine::cpus());
    let seconds = all_seconds / cores as f64;
    let spread = LEAST_SPREAD.max(1.0 + 2.0 * guesses.relative_error());
    let stats = Stats::of(&plan, &runner, start, cpu_at_start);
    Ok(Estimate {
        method: stats.method,
        plan: stats.plan,
        simd: stats.simd,
        threads: stats.threads,
        cores,
        tasks: stats.tasks,
        longest_task: duration(guesses.mean() * highest_cost as f64 / whole_cost.max(1.0)),
        time: duration(seconds),
        shortest: duration(seconds / spread),
        longest: duration(seconds * spread),
        core_time: duration(all_seconds),
        memory: (PROCESS_BYTES + allotment.for_a_run + of_tasks) as u64,
        samples: guesses.count,
        has_few_samples: (1..ENOUGH_SAMPLES).contains(&guesses.count),
        wall_time: stats.wall_time,
        cpu_time: stats.cpu_time,
        profile: (runner.monitor.recorder.take()).map(|recorder| {
            recorder.finish(
                Vec::new(),
                guesses.sum * (1.0 / guesses.count.max(1) as f64),
            )
        }),
    })
}

struct Sampler<'a> {
    /// About how long all sampling takes.
    time: Duration,
    runner: &'a Runner,
    start: Instant,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl Sampler<'_> {
    /// Gathers guesses at some seconds, `until` a time after the start or well past those seconds.
    fn sample(
        &mut self,
        until: Duration,
        guess: impl Fn(usize, &mut fastrand::Rng, &Work) -> Result<Times, Stopped> + Sync,
    ) -> Result<Moments, Error> {
        let mut guesses = Moments::default();
        let enough = AtomicBool::new(false);
        let samples = (0..).take_while(|_| !enough.load(Relaxed));
        self.runner.run(
            samples.map(|sample| (sample, 0.0)),
            |sample, work| guess(sample, &mut fastrand::Rng::with_seed(sample as u64), work),
            |event| {
                let elapsed = self.start.elapsed();
                match event {
                    Event::Finished(_, result) => guesses.add(result),
                    Event::Tick => (self.on_progress)(Progress::at(
                        elapsed.div_duration_f64(self.time).min(1.0),
                        elapsed,
                        Some(self.time.saturating_sub(elapsed)),
                    )),
                }
                let outlasts_the_count =
                    guesses.count >= 64 && elapsed.as_secs_f64() > 2.0 * guesses.mean().max(0.1);
                enough.store(
                    guesses.count > 0 && (elapsed >= until || outlasts_the_count),
                    Relaxed,
                );
                Ok(())
            },
        )?;
        Ok(guesses)
    }
}

/// Tasks at even steps of the running cost, in an order whose every start is spread evenly too.
fn draw_by_cost(
    plan: &Plan,
    tasks: impl Iterator<Item = usize>,
    whole_cost: f64,
    planning: &mut Planning,
) -> Result<Vec<usize>, Error> {
    let mut ascending = Vec::new();
    let mut cost = 0.0;
    for task in tasks {
        planning.step()?;
        cost += plan.cost(task) as f64;
        ascending.resize((cost / whole_cost * DRAWS as f64).round() as usize, task);
    }
    let order = super::order::scattered(ascending.len());
    Ok(order
        .map(|at| ascending[(at + DRAWS / 3) % DRAWS])
        .collect())
}

#[derive(Default)]
struct Moments {
    count: usize,
    sum: Times,
    sum_of_squares: f64,
}

impl Moments {
    fn add(&mut self, value: Times) {
        self.count += 1;
        self.sum_of_squares += value.all * value.all;
        self.sum = std::mem::take(&mut self.sum) + value;
    }

    fn mean(&self) -> f64 {
        self.sum.all / self.count.max(1) as f64
    }

    /// The standard error of the mean, as a share of it. With too few values it is taken as a half.
    fn relative_error(&self) -> f64 {
        if self.count < 4 || self.sum.all == 0.0 {
            return 0.5;
        }
        let variance = (self.sum_of_squares / self.count as f64 - self.mean().powi(2)).max(0.0);
        (variance / (self.count - 1) as f64).sqrt() / self.mean()
    }
}
