//! Recomputes a sample of recorded tasks by another path through the code.

use super::progress::{Pace, Progress};
use super::runner::{Event, Runner};
use crate::checkpoint::Ledger;
use crate::engine::{Settings, Tuning};
use crate::{Error, Method, Options, Simd, machine};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The result of an audit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The size of the recorded board.
    pub size: usize,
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
/// also skips no pair, which is far slower. For `rows` it takes the search that the record was not
/// made with.
pub fn audit(
    directories: &[impl AsRef<Path>],
    sample: usize,
    seed: u64,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Audit, Error> {
    let (start, cpu_at_start) = (Instant::now(), machine::process_cpu_time());
    let (plan, ledger) = Ledger::read(directories)?;
    let records = &ledger.records;
    let runner = Runner::new(&plan, options, start)?;
    let tuning = match options.simd {
        Simd::Scalar => Tuning::PLAIN,
        _ => Tuning::OTHER,
    };

    let mut chosen =
        fastrand::Rng::with_seed(seed).choose_multiple(0..records.len(), sample.min(records.len()));
    chosen.sort_unstable();
    let tasks_checked: Vec<usize> = chosen.iter().map(|&index| records[index].task).collect();
    let whole_cost = plan.cost_of(tasks_checked.iter().copied()) as f64;
    let (mut pace, mut mismatches) = (Pace::new(start, 0.0), Vec::new());
    on_progress(Progress {
        warnings: &ledger.warnings,
        ..pace.progress(0.0)
    });
    runner.run(
        chosen
            .iter()
            .map(|&index| (index, plan.cost(records[index].task) as f64 / whole_cost)),
        |index, work| {
            let plain_search = !ledger.source(&records[index]).scalar;
            plan.sum(
                records[index].task,
                &Settings {
                    plain_search,
                    tuning,
                    ..runner.settings
                },
                work,
            )
        },
        |event| {
            match event {
                Event::Finished {
                    task: index,
                    result,
                    ..
                } if result != records[index].sum => {
                    let first = &records[index];
                    let repeats = ledger
                        .repeats
                        .iter()
                        .filter(|repeat| repeat.task == first.task);
                    mismatches.extend(std::iter::once(first).chain(repeats).map(|record| {
                        Mismatch {
                            task: record.task,
                            file: ledger.source(record).path.clone(),
                            line: record.line as usize,
                            recorded: record.sum,
                            recomputed: result,
                        }
                    }));
                }
                Event::Finished { .. } => {}
                Event::Tick => on_progress(pace.progress(runner.monitor.done())),
            }
            Ok(())
        },
    )?;
    mismatches.sort_by_key(|mismatch| mismatch.task);
    Ok(Audit {
        size: plan.problem.board.size(),
        method: plan.problem.method,
        plan: plan.problem.version,
        tasks: plan.problem.tasks,
        simd: runner.settings.backend.simd(),
        threads: runner.threads(),
        wall_time: start.elapsed(),
        cpu_time: machine::process_cpu_time().saturating_sub(cpu_at_start),
        tasks_recorded: records.len(),
        tasks_checked,
        mismatches,
    })
}
