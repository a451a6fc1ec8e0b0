//! A count from start to finish: plan, resume, run, record, add up.

use super::order;
use super::progress::{Pace, Planning, Progress};
use super::runner::{Event, Runner};
use super::workload::Workload;
use crate::engine::machine;
use crate::engine::{Phase, Profile, Times};
use crate::methods::plan::{self, Plan, Subject};
use crate::methods::symmetric;
use crate::run::checkpoint::{self, Ledger, Writer};
use crate::{Board, Error, Method, Options, Shard, Simd, Symmetric, Turn};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The result of a count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions.
    pub total: u128,
    /// The number up to rotation and reflection, if [`Options::fundamental`] asked for it.
    pub fundamental: Option<u128>,
    /// With that, the solutions that a half turn leaves unchanged.
    pub symmetric_half: Option<u128>,
    /// And those that a quarter turn does.
    pub symmetric_quarter: Option<u128>,
    /// How it was computed.
    pub stats: Stats,
}

/// What a run used and did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stats {
    /// Never [`Method::Auto`].
    pub method: Method,
    /// The version of its plan.
    pub plan: u32,
    /// Never [`Simd::Auto`].
    pub simd: Simd,
    /// By default, only as many as the work repays. Fewer than asked for if memory was short, or if those were far more than the CPUs.
    pub threads: usize,
    /// The time of the call.
    pub wall_time: Duration,
    /// The CPU time of the whole process during the call.
    pub cpu_time: Duration,
    /// The wall time that the threads spent at work, added up. On a loaded machine it exceeds the CPU time.
    pub busy_time: Duration,
    /// The tasks of the plan, in all shards together.
    pub tasks: usize,
    /// The tasks that this run computed.
    pub tasks_computed: usize,
    /// The tasks that it found in the checkpoint directory, of those that it was to do.
    pub tasks_resumed: usize,
    /// The damaged records that it passed over, in words.
    pub warnings: Vec<String>,
    /// Present if [`Options::profile`] asked for it.
    pub profile: Option<Profile>,
}

impl Stats {
    /// Those of a run that has just ended, but for its tasks, warnings and profile.
    pub(super) fn of(
        plan: &Plan,
        runner: &Runner,
        start: Instant,
        cpu_at_start: Duration,
    ) -> Stats {
        Stats {
            method: plan.problem.method,
            plan: plan.problem.version,
            tasks: plan.problem.tasks,
            simd: runner.settings.backend.simd(),
            threads: runner.settings.allotment.threads,
            wall_time: start.elapsed(),
            cpu_time: machine::process_cpu_time().saturating_sub(cpu_at_start),
            busy_time: runner.monitor.busy_time(),
            tasks_computed: 0,
            tasks_resumed: 0,
            warnings: Vec::new(),
            profile: None,
        }
    }

    /// The mean number of threads that were at work.
    pub fn busy_threads(&self) -> f64 {
        (self.busy_time).div_duration_f64(self.wall_time.max(Duration::from_nanos(1)))
    }
}

/// Counts the solutions of a board.
pub fn count(board: &Board, options: &Options) -> Result<Count, Error> {
    count_with_progress(board, options, |_| {})
}

/// Counts the solutions of a board, and reports on the way. The last report has a fraction of 1.
///
/// ```
/// use nqueens::{Board, CancelToken, Error, Options};
///
/// let token = CancelToken::new();
/// let options = Options::new().cancel_token(token.clone());
/// let result = nqueens::count_with_progress(&Board::new(26)?, &options, |progress| {
///     if progress.elapsed.as_millis() > 100 {
///         token.cancel();
///     }
/// });
/// assert!(matches!(result, Err(Error::Cancelled)));
/// # Ok::<(), Error>(())
/// ```
pub fn count_with_progress(
    board: &Board,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Count, Error> {
    whole(&subject_of(board, options)?, options, &mut on_progress)
}

pub(super) fn whole(
    subject: &Subject,
    options: &Options,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Count, Error> {
    let mut run = Run::new(subject, options)?;
    let sum = run.sum(Shard::WHOLE, on_progress)?;
    let total = run.plan.total(sum)?;
    let mut count = |turn| run.count_symmetric(turn, on_progress);
    let turns = match options.fundamental {
        true => Some([count(Turn::Half)?, count(Turn::Quarter)?]),
        false => None,
    };
    Ok(Count {
        total,
        fundamental: turns
            .map(|turns| symmetric::fundamental(subject.size(), total, turns))
            .transpose()?,
        symmetric_half: turns.map(|[half, _]| half),
        symmetric_quarter: turns.map(|[_, quarter]| quarter),
        stats: run.finish(on_progress),
    })
}

/// Does one share of a count, into the directory of [`Options::checkpoint`].
/// [`merge`](crate::merge) gives the total when all shares are done.
///
/// ```
/// use nqueens::{Board, Options, Shard};
///
/// let directory = tempfile::tempdir()?;
/// let options = Options::new().checkpoint(directory.path());
/// // Each of these calls could run on a machine of its own.
/// for index in 0..3 {
///     nqueens::count_shard(&Board::new(12)?, Shard::new(index, 3)?, &options, |_| {})?;
/// }
/// assert_eq!(nqueens::merge(&[directory.path()])?.total, Some(14_200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_shard(
    board: &Board,
    shard: Shard,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Stats, Error> {
    share(
        &subject_of(board, options)?,
        shard,
        options,
        &mut on_progress,
    )
}

pub(super) fn share(
    subject: &Subject,
    shard: Shard,
    options: &Options,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Stats, Error> {
    if options.checkpoint.is_none() {
        return Err(Error::Invalid(
            "a shard needs a checkpoint directory to record its work in".into(),
        ));
    }
    if options.fundamental {
        return Err(Error::Invalid(
            "a shard has no fundamental count: ask for it when all shards are done".into(),
        ));
    }
    let mut run = Run::new(subject, options)?;
    run.sum(shard, on_progress)?;
    Ok(run.finish(on_progress))
}

/// A directory, and the records that it held at the start.
type Checkpoint = (PathBuf, Ledger);

pub(super) fn subject_of(board: &Board, options: &Options) -> Result<Subject, Error> {
    if options.fundamental && board.is_constrained() {
        return Err(Error::Invalid("fundamental solutions are defined only on a board without fixed queens or blocked squares".into()));
    }
    Ok(Subject::Board(board.open_squares()))
}

/// The plan of a count, the checkpoint that the options name, and the threads for it.
pub(super) fn prepare(
    subject: &Subject,
    options: &Options,
    start: Instant,
) -> Result<(Plan, Option<Checkpoint>, Runner), Error> {
    let (plan, checkpoint) = match &options.checkpoint {
        None => (Plan::of(subject, options.method, options.plan)?, None),
        Some(directory) => {
            let (plan, ledger) =
                checkpoint::resume(directory, subject, options.method, options.plan)?;
            (plan, Some((directory.clone(), ledger)))
        }
    };
    let records = checkpoint.as_ref().map_or(0, |(_, ledger)| ledger.bytes());
    let workload = Workload::of(&plan, options)?.beside_records(records, options);
    let runner = Runner::new(&workload, options, start)?;
    Ok((plan, checkpoint, runner))
}

struct Run {
    plan: Plan,
    runner: Runner,
    checkpoint: Option<Checkpoint>,
    start: Instant,
    cpu_at_start: Duration,
    planning: Duration,
    tasks_computed: usize,
    tasks_resumed: usize,
    task_times: Option<Vec<(usize, Duration)>>,
    times: Times,
}

impl Run {
    fn new(subject: &Subject, options: &Options) -> Result<Run, Error> {
        let start = Instant::now();
        let cpu_at_start = machine::process_cpu_time();
        let (plan, checkpoint, runner) = prepare(subject, options, start)?;
        let task_times = options.profile.then(Vec::new);
        Ok(Run {
            plan,
            runner,
            checkpoint,
            start,
            cpu_at_start,
            planning: Duration::ZERO,
            tasks_computed: 0,
            tasks_resumed: 0,
            task_times,
            times: Times::default(),
        })
    }

    /// The sum of the shard's tasks, recorded or computed.
    fn sum(&mut self, shard: Shard, on_progress: &mut dyn FnMut(Progress)) -> Result<u128, Error> {
        let Run {
            plan,
            runner,
            checkpoint,
            ..
        } = self;
        let mut planning = Planning::new(self.start, &runner.monitor.cancel, on_progress);
        let mut pending = shard.owned(plan, || planning.step())?;
        let owned = (0..pending.len()).filter(|&task| pending[task]);
        let whole_cost = planning.sum(owned.map(|task| plan.cost(task)))?.max(1.0);
        let share = |task| plan.cost(task) as f64 / whole_cost;
        let mut sum = 0;
        let mut resumed = 0.0;
        for record in checkpoint.iter().flat_map(|(_, ledger)| &ledger.records) {
            planning.step()?;
            if std::mem::take(&mut pending[record.task]) {
                sum = plan::add(sum, record.sum)?;
                resumed += share(record.task);
                self.tasks_resumed += 1;
            }
        }
        let mut writer = match checkpoint {
            Some((directory, ledger)) if pending.contains(&true) || !ledger.has_header => Some(
                Writer::create(directory, &plan.problem, runner.settings.backend.simd())?,
            ),
            _ => None,
        };
        self.planning = self.start.elapsed();

        let mut pace = Pace::new(self.start, resumed);
        let warnings = checkpoint
            .as_ref()
            .map_or(&[][..], |(_, ledger)| &ledger.warnings);
        on_progress(Progress {
            warnings,
            ..pace.progress(0.0)
        });
        let outcome = runner.run_series(
            order::in_series(
                plan,
                pending,
                [whole_cost, resumed * whole_cost],
                runner.tasks_at_once(),
            ),
            |task, work| {
                let result = plan.sum(task, &runner.settings, work)?;
                Ok((result, work.cpu_time(), work.times()))
            },
            |event| match event {
                Event::Finished(task, (result, cpu_time, times)) => {
                    self.times = std::mem::take(&mut self.times) + times;
                    sum = plan::add(sum, result)?;
                    self.tasks_computed += 1;
                    pace.finished_tasks += 1;
                    self.task_times
                        .iter_mut()
                        .for_each(|times| times.push((task, cpu_time)));
                    writer
                        .iter_mut()
                        .try_for_each(|writer| writer.append(task, result, cpu_time))
                }
                Event::Tick => {
                    on_progress(pace.progress(runner.monitor.done()));
                    writer
                        .iter_mut()
                        .try_for_each(|writer| writer.sync_if_due())
                }
            },
        );
        let synced = writer.iter_mut().try_for_each(|writer| writer.sync());
        match outcome {
            Ok(()) | Err(Error::Cancelled) => synced.and(outcome).map(|()| sum),
            // After a failed write, the sync would only find the file too short.
            Err(first) => Err(first),
        }
    }

    /// For a fundamental count. It takes too little of the time to have a share of the progress.
    fn count_symmetric(
        &self,
        turn: Turn,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<u128, Error> {
        let plan = Plan::symmetric(Symmetric::new(self.plan.problem.subject.size(), turn)?, 1)?;
        let mut sum = 0;
        self.runner.run(
            (0..plan.task_count()).map(|task| (task, 0.0)),
            |task, work| plan.sum(task, &self.runner.settings, work),
            |event| {
                match event {
                    Event::Finished(_, result) => sum += result,
                    Event::Tick => on_progress(Progress::finished(self.start)),
                }
                Ok(())
            },
        )?;
        plan.total(sum)
    }

    fn finish(mut self, on_progress: &mut dyn FnMut(Progress)) -> Stats {
        on_progress(Progress::finished(self.start));
        let profile = self.runner.monitor.recorder.take().map(|recorder| {
            recorder.add_phase(Phase::Plan, self.planning);
            let mut profile = recorder.finish(self.task_times.unwrap_or_default(), self.times);
            profile.task_queens = self
                .plan
                .queens_of(&profile.tasks.iter().copied().collect());
            profile
        });
        Stats {
            tasks_computed: self.tasks_computed,
            tasks_resumed: self.tasks_resumed,
            warnings: self
                .checkpoint
                .map(|(_, ledger)| ledger.warnings)
                .unwrap_or_default(),
            profile,
            ..Stats::of(&self.plan, &self.runner, self.start, self.cpu_at_start)
        }
    }
}
