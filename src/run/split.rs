//! The solutions below each way to fill the top rows.

use super::order::scattered;
use super::progress::{Pace, Planning, Progress};
use super::runner::{Event, Runner};
use super::workload::Workload;
use crate::engine::{Needs, Phase, Times, machine};
use crate::methods::plan::Plan;
use crate::methods::rows::{self, Position};
use crate::problem::board::OpenSquares;
use crate::{Board, Error, Method, Options, Stats};
use std::time::{Duration, Instant};

/// All lines are held until the last is counted, and these take 128 MB.
const MOST_SUBPROBLEMS: usize = 1_000_000;
/// To go through more openings than this would take minutes, before any could be counted.
const MOST_OPENINGS: f64 = 1e10;
/// So many take about half a second. If none of them fills the rows, minutes may pass before one does.
const MOST_FRUITLESS_OPENINGS: u64 = 20_000_000;

/// A subproblem, its position, and the allocator's block for up to 32 columns.
const LINE_BYTES: usize = size_of::<Subproblem>() + size_of::<Position>() + 48;

/// What a profile keeps of a line at most: its time, and its span in lists that grow by doubling.
const PROFILE_BYTES: usize = 256;

/// The result of [`split`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Split {
    /// In ascending order of their columns, with those that have no solution.
    pub subproblems: Vec<Subproblem>,
    /// The sum of their counts, which is all solutions of the board.
    pub total: u128,
    /// Its tasks are the subproblems that were searched. A profile names each by its index among all.
    pub stats: Stats,
}

/// One way to put peaceful queens on the top rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subproblem {
    /// The column of each of those queens, from the top row and from 0.
    pub columns: Vec<u8>,
    /// The solutions that start so.
    pub count: u128,
    /// The time of its search. Of two mirror images on an empty board, one is searched for both.
    pub cpu_time: Duration,
}

/// Counts the solutions that start with each way to fill so many top `rows`, by the `rows` method.
///
/// It refuses more than a million ways, or more than fit the memory at 128 bytes each, or 384 with
/// a profile. Of the `options` it also heeds the threads, the instruction set and the cancel token.
///
/// ```
/// use nqueens::{Board, Options};
///
/// let split = nqueens::split(&Board::new(12)?, 2, &Options::new(), |_| {})?;
/// let first = &split.subproblems[0];
/// assert_eq!((&first.columns[..], first.count), (&[0, 2][..], 34));
/// assert_eq!((split.subproblems.len(), split.total), (110, 14_200));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn split(
    board: &Board,
    rows: usize,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Split, Error> {
    let start = Instant::now();
    let cpu_at_start = machine::process_cpu_time();
    let open = board.open_squares();
    let mut planning = Planning::new(start, &options.cancel, &mut on_progress);
    let allowed = machine::allowed_memory(options.memory);
    let line_bytes = LINE_BYTES + usize::from(options.profile) * PROFILE_BYTES;
    let (mut subproblems, positions) = list(&open, rows, line_bytes, allowed, &mut planning)?;
    let plan = Plan::new(&open, Method::Rows, None)?;
    let workload = Workload {
        held: subproblems.len() * line_bytes,
        ..Workload::of(&plan, options)?
    };
    let mut runner = Runner::new(&workload, options, start)?;
    let search = rows::Search::new(&open);

    // The mirror reverses the order, so the second half of an empty board's list repeats the first.
    let all = subproblems.len();
    let is_mirrored = open.is_unconstrained();
    let tasks = if is_mirrored { all.div_ceil(2) } else { all };
    let planning_time = start.elapsed();
    let mut pace = Pace::new(start, 0.0);
    runner.run(
        scattered(tasks).map(|task| (task, 1.0 / tasks as f64)),
        |task, work| {
            let count = search.solutions(positions[task], &runner.settings, work)?;
            Ok((count, work.cpu_time()))
        },
        |event| {
            match event {
                Event::Finished(task, (count, cpu_time)) => {
                    pace.finished_tasks += 1;
                    let image = is_mirrored.then_some(all - 1 - task);
                    for at in [task].into_iter().chain(image) {
                        subproblems[at].count = count;
                        subproblems[at].cpu_time = cpu_time;
                    }
                }
                Event::Tick => on_progress(pace.progress(runner.monitor.done())),
            }
            Ok(())
        },
    )?;
    on_progress(Progress::finished(start));
    let profile = runner.monitor.recorder.take().map(|recorder| {
        recorder.add_phase(Phase::Plan, planning_time);
        let times = subproblems[..tasks].iter().map(|it| it.cpu_time);
        recorder.finish(times.enumerate().collect(), Times::default())
    });
    Ok(Split {
        // No board has more than 32! < 2^118 solutions.
        total: subproblems.iter().map(|it| it.count).sum(),
        subproblems,
        stats: Stats {
            tasks,
            tasks_computed: tasks,
            profile,
            ..Stats::of(&plan, &runner, start, cpu_at_start)
        },
    })
}

/// The subproblems, yet to be counted, and the position of each.
fn list(
    board: &OpenSquares,
    rows: usize,
    line_bytes: usize,
    allowed_bytes: u64,
    planning: &mut Planning,
) -> Result<(Vec<Subproblem>, Vec<Position>), Error> {
    let size = board.size();
    if !(size.min(1)..=size).contains(&rows) {
        return Err(Error::Invalid(format!(
            "a split of the {size} x {size} board takes from {} to {size} top rows, and not {rows}",
            size.min(1)
        )));
    }
    let refusal = |how_many| {
        Error::Invalid(format!(
            "there are {how_many} to fill the top {rows} rows: take fewer rows, or fix some queens"
        ))
    };
    if rows::rough_openings(board, rows) > MOST_OPENINGS {
        return Err(refusal("far too many ways"));
    }
    let check_ceiling = |lines| Needs::OF_A_SEARCH.check_ceiling(lines * line_bytes, allowed_bytes);
    let mut subproblems = Vec::new();
    let mut positions = Vec::new();
    let mut lines = 0;
    let mut openings = 0;
    rows::each_opening(board, rows, &mut |columns, position| {
        openings += 1;
        lines += usize::from(columns.len() == rows);
        if lines > MOST_SUBPROBLEMS {
            return Err(refusal("more than a million ways"));
        } else if lines == 0 && openings > MOST_FRUITLESS_OPENINGS {
            return Err(refusal("far too many dead ends among the ways"));
        }
        // Lines that do not fit are only counted, so that the refusal can say what all would need.
        if columns.len() == rows && check_ceiling(lines).is_ok() {
            positions.push(position);
            subproblems.push(Subproblem {
                columns: columns.to_vec(),
                count: 0,
                cpu_time: Duration::ZERO,
            });
        }
        planning.step()
    })?;
    check_ceiling(lines).map(|()| (subproblems, positions))
}
