//! Adds up recorded work.

use super::Ledger;
use crate::methods::plan::{self, Subject};
use crate::{Board, Error, Method, Turn};
use std::path::Path;
use std::time::Duration;

/// The state of a recorded count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The recorded board. Fixed queens appear as the squares that they rule out, blocked.
    /// A symmetric count may be too large for a `Board`, and always has that of size 0 here.
    pub board: Board,
    /// The recorded size.
    pub size: usize,
    /// The turn, if the records are of a [`Symmetric`](crate::Symmetric) count.
    pub symmetric: Option<Turn>,
    /// The recorded method.
    pub method: Method,
    /// The version of its plan.
    pub plan: u32,
    /// The number of solutions, if every task is recorded.
    pub total: Option<u128>,
    /// The sum of each task, by its number, if every task is recorded.
    pub task_sums: Option<Vec<u128>>,
    /// The machines that the files' headers name, sorted.
    pub hosts: Vec<String>,
    /// The versions of the program that they name, sorted as text.
    pub versions: Vec<String>,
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
///
/// ```
/// use nqueens::{Board, Options, Shard};
///
/// let directory = tempfile::tempdir()?;
/// let options = Options::new().checkpoint(directory.path());
/// nqueens::count_shard(&Board::new(12)?, Shard::new(0, 2)?, &options, |_| {})?;
/// let merged = nqueens::merge(&[directory.path()])?;
/// assert_eq!(merged.total, None);
/// println!("{} of {} tasks are missing", merged.tasks_missing, merged.tasks);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn merge(directories: &[impl AsRef<Path>]) -> Result<Merged, Error> {
    let (plan, ledger) = Ledger::read(directories)?;
    let records = &ledger.records;
    let problem = &plan.problem;
    let sum = records
        .iter()
        .try_fold(0, |sum, record| plan::add(sum, record.sum))?;
    let whole_cost = plan.cost_of(0..problem.tasks);
    let missing_cost = whole_cost - plan.cost_of(records.iter().map(|record| record.task));
    let is_complete = records.len() == problem.tasks;
    Ok(Merged {
        board: match &problem.subject {
            Subject::Board(board) => board.to_board(),
            Subject::Symmetric(_) | Subject::Large(_) => Board::new(0)?,
        },
        size: problem.subject.size(),
        symmetric: problem.subject.turn(),
        method: problem.method,
        plan: problem.version,
        total: is_complete.then(|| plan.total(sum)).transpose()?,
        task_sums: is_complete.then(|| records.iter().map(|record| record.sum).collect()),
        hosts: Vec::from_iter(ledger.hosts),
        versions: Vec::from_iter(ledger.versions),
        tasks: problem.tasks,
        tasks_missing: problem.tasks - records.len(),
        share_missing: missing_cost as f64 / whole_cost.max(1) as f64,
        cpu_time: records.iter().fold(Duration::ZERO, |time, record| {
            time.saturating_add(Duration::from_micros(record.cpu_micros))
        }),
        warnings: ledger.warnings,
    })
}
