//! Recomputes a sample of recorded tasks by another path through the code.

use super::progress::{Pace, Progress};
use super::runner::{Event, Runner};
use super::workload::Workload;
use crate::engine::machine;
use crate::engine::{Settings, Tuning};
use crate::run::checkpoint::{Ledger, Record};
use crate::{Error, Method, Options, Simd, Stats, Turn};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The plainest searches are about so many times slower than those of a count.
const SLOWDOWN: f64 = 100.0;

/// The result of an audit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The size of the recorded board.
    pub size: usize,
    /// The turn, if the records are of a [`Symmetric`](crate::Symmetric) count.
    pub symmetric: Option<Turn>,
    /// The recorded method.
    pub method: Method,
    /// The version of its plan.
    pub plan: u32,
    /// The tasks of that plan.
    pub tasks: usize,
    /// The instruction set of the audit.
    pub simd: Simd,
    /// Its threads.
    pub threads: usize,
    /// Its wall time.
    pub wall_time: Duration,
    /// The CPU time of the whole process during it.
    pub cpu_time: Duration,
    /// The tasks that have a record.
    pub tasks_recorded: usize,
    /// The tasks that were recomputed, ascending.
    pub tasks_checked: Vec<usize>,
    /// Their wrong records, by ascending task. A repeated record is here once for each copy.
    pub mismatches: Vec<Mismatch>,
}

/// A record that differs from its recomputed task.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The task's number.
    pub task: usize,
    /// The file with the record.
    pub file: PathBuf,
    /// Its line, from 1.
    pub line: usize,
    /// The sum in the record.
    pub recorded: u128,
    /// The sum found now.
    pub recomputed: u128,
}

/// Recomputes `sample` of the recorded tasks, or all if there are fewer. `seed` picks them.
///
/// For `parity` it takes the joins that a count on this machine would not. With [`Simd::Scalar`] it
/// also skips no pair, which is far slower. For `rows` and for a symmetric count it takes the search
/// that the record was not made with.
///
/// Of the `options` it heeds the threads, the memory, the instruction set and the cancel token. It ignores the
/// method, the plan and the checkpoint, because the records settle those, and also `fundamental` and `profile`.
///
/// ```
/// use nqueens::{Board, Options};
///
/// let directory = tempfile::tempdir()?;
/// nqueens::count(&Board::new(12)?, &Options::new().checkpoint(directory.path()))?;
/// let (sample, seed) = (5, 1);
/// let audit = nqueens::audit(&[directory.path()], sample, seed, &Options::new(), |_| {})?;
/// assert_eq!(audit.tasks_checked.len(), 5);
/// assert!(audit.mismatches.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit(
    directories: &[impl AsRef<Path>],
    sample: usize,
    seed: u64,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Audit, Error> {
    let draw = |records: &[Record]| {
        let mut rng = fastrand::Rng::with_seed(seed);
        Ok(rng.choose_multiple(0..records.len(), sample.min(records.len())))
    };
    recompute(directories, draw, options, &mut on_progress)
}

/// Recomputes the given tasks as [`audit`] would. Each must have a record.
pub fn audit_tasks(
    directories: &[impl AsRef<Path>],
    tasks: &[usize],
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Audit, Error> {
    let find = |records: &[Record]| {
        let place = |task| {
            let found = records.binary_search_by_key(task, |record| record.task);
            found.map_err(|_| Error::Invalid(format!("task {task} has no record to audit")))
        };
        tasks.iter().map(place).collect()
    };
    recompute(directories, find, options, &mut on_progress)
}

/// `choose` gives places in the list of records.
fn recompute(
    directories: &[impl AsRef<Path>],
    choose: impl FnOnce(&[Record]) -> Result<Vec<usize>, Error>,
    options: &Options,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Audit, Error> {
    let start = Instant::now();
    let cpu_at_start = machine::process_cpu_time();
    let (plan, ledger) = Ledger::read(directories)?;
    let records = &ledger.records;
    let workload = Workload {
        seconds: SLOWDOWN * plan.rough_seconds(),
        ..Workload::of(&plan, options)?.beside_records(ledger.bytes(), options)
    };
    let runner = Runner::new(&workload, options, start)?;
    let tuning = match options.simd {
        Simd::Scalar => Tuning::PLAIN,
        _ => Tuning::OTHER,
    };

    let mut chosen = choose(records)?;
    chosen.sort_unstable();
    chosen.dedup();
    let tasks_checked: Vec<usize> = chosen.iter().map(|&index| records[index].task).collect();
    let whole_cost = plan.cost_of(tasks_checked.iter().copied()) as f64;
    let mut pace = Pace::new(start, 0.0);
    let mut mismatches = Vec::new();
    on_progress(Progress {
        warnings: &ledger.warnings,
        ..pace.progress(0.0)
    });
    runner.run(
        (super::order::scattered(chosen.len()).map(|at| chosen[at]))
            .map(|index| (index, plan.cost(records[index].task) as f64 / whole_cost)),
        |index, work| {
            let settings = Settings {
                plain_search: !ledger.source(&records[index]).scalar,
                tuning,
                ..runner.settings
            };
            plan.sum(records[index].task, &settings, work)
        },
        |event| {
            match event {
                Event::Finished(index, sum) => {
                    mismatches.extend(mismatches_of(&ledger, &records[index], sum));
                }
                Event::Tick => on_progress(pace.progress(runner.monitor.done())),
            }
            Ok(())
        },
    )?;
    mismatches.sort_by_key(|mismatch| mismatch.task);
    let stats = Stats::of(&plan, &runner, start, cpu_at_start);
    Ok(Audit {
        size: plan.problem.subject.size(),
        symmetric: plan.problem.subject.turn(),
        method: stats.method,
        plan: stats.plan,
        tasks: stats.tasks,
        simd: stats.simd,
        threads: stats.threads,
        wall_time: stats.wall_time,
        cpu_time: stats.cpu_time,
        tasks_recorded: records.len(),
        tasks_checked,
        mismatches,
    })
}

/// The record and its repeats, unless they have the `recomputed` sum.
fn mismatches_of(ledger: &Ledger, first: &Record, recomputed: u128) -> Vec<Mismatch> {
    if first.sum == recomputed {
        return Vec::new();
    }
    let repeats = ledger.repeats.iter().filter(|it| it.task == first.task);
    let mismatch = |record: &Record| Mismatch {
        task: record.task,
        file: ledger.source(record).path.clone(),
        line: record.line as usize,
        recorded: record.sum,
        recomputed,
    };
    Vec::from_iter(std::iter::once(first).chain(repeats).map(mismatch))
}
