//! Adds up recorded work.

use super::Ledger;
use crate::{Board, Error, Method, plan};
use std::path::Path;
use std::time::Duration;

/// The state of a recorded count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The recorded board. Fixed queens appear as the squares that they rule out, blocked.
    pub board: Board,
    /// The recorded method.
    pub method: Method,
    /// The version of its plan.
    pub plan: u32,
    /// The number of solutions, if every task is recorded.
    pub total: Option<u128>,
    /// The tasks of the plan.
    pub tasks: usize,
    /// Those without a record.
    pub tasks_missing: usize,
    /// Their share of the work, from 0 to 1, by cost.
    pub share_missing: f64,
    /// The CPU time of the recorded tasks, each counted once.
    pub cpu_time: Duration,
    /// The damaged records that were passed over, in words.
    pub warnings: Vec<String>,
}

/// Adds up the records in `directories`, which it leaves as they are. Runs may still be writing there.
///
/// A repeated record counts once. Two sums for one task are an [`Error::Inconsistent`].
pub fn merge(directories: &[impl AsRef<Path>]) -> Result<Merged, Error> {
    let (
        plan,
        Ledger {
            records, warnings, ..
        },
    ) = Ledger::read(directories)?;
    let problem = &plan.problem;
    let sum = records
        .iter()
        .try_fold(0, |sum, record| plan::add(sum, record.sum))?;
    let whole_cost = plan.cost_of(0..problem.tasks);
    let missing_cost = whole_cost - plan.cost_of(records.iter().map(|record| record.task));
    Ok(Merged {
        board: problem.board.to_board(),
        method: problem.method,
        plan: problem.version,
        total: (records.len() == problem.tasks)
            .then(|| plan.total(sum))
            .transpose()?,
        tasks: problem.tasks,
        tasks_missing: problem.tasks - records.len(),
        share_missing: missing_cost as f64 / whole_cost.max(1) as f64,
        cpu_time: records.iter().fold(Duration::ZERO, |time, record| {
            time.saturating_add(Duration::from_micros(record.cpu_micros))
        }),
        warnings,
    })
}
