//! The solutions with a queen on each square, from one constrained count for each of its orbits.

use super::progress::{Pace, Progress};
use crate::engine::machine;
use crate::{Board, Count, Error, Options, Square, Stats, count_with_progress};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

/// The result of [`squares`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Squares {
    /// The rows that were asked for, from the top. Each has the solutions with a queen on each square.
    pub rows: Vec<Vec<u128>>,
    /// All solutions, from a count of their own.
    pub total: u128,
    /// Those of that count, but with the times and tasks of all counts, and no profile.
    pub stats: Stats,
}

impl Squares {
    /// Whether each row sums to the total, and on a whole board each column. If not, a count is wrong.
    pub fn sums_agree(&self) -> bool {
        // No true sum overflows, so one that saturates is wrong too.
        let is_total = |counts: &mut dyn Iterator<Item = u128>| {
            counts.fold(0, u128::saturating_add) == self.total
        };
        let is_whole = self.rows.iter().all(|row| row.len() == self.rows.len());
        self.rows
            .iter()
            .all(|row| is_total(&mut row.iter().copied()))
            && (!is_whole
                || (0..self.rows.len())
                    .all(|column| is_total(&mut self.rows.iter().map(|row| row[column]))))
    }
}

/// Counts, for each square of the board or of one `row`, the solutions that have a queen on it.
///
/// With [`Options::checkpoint`], each count has a folder of its own in that directory.
///
/// ```
/// use nqueens::{Board, Options};
///
/// let squares = nqueens::squares(&Board::new(8)?, Some(0), &Options::new(), |_| {})?;
/// assert_eq!(squares.rows, [[4, 8, 16, 18, 18, 16, 8, 4]]);
/// assert!(squares.sums_agree());
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn squares(
    board: &Board,
    row: Option<usize>,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Squares, Error> {
    let size = board.size();
    let start = Instant::now();
    let cpu_at_start = machine::process_cpu_time();
    if options.fundamental {
        return Err(Error::Invalid(
            "the counts by square are of all solutions, not of fundamental ones".into(),
        ));
    }
    let rows = match row {
        None => 0..size,
        Some(row) if row < size => row..row + 1,
        Some(row) => {
            return Err(Error::Invalid(format!(
                "the {size} x {size} board has no row {row}: rows count from 0"
            )));
        }
    };
    let orbits = Orbits::new(board);
    let firsts = |row| {
        (0..size)
            .map(move |column| Square::new(row, column))
            .map(|square| orbits.first(square))
    };
    let wanted = BTreeSet::from_iter(rows.clone().flat_map(firsts).flatten());

    // The whole board has as much work as about n / 3 of its squares, unless it has all symmetries.
    let total_weight = if board.is_constrained() {
        size as f64 / 3.0
    } else {
        1.0
    };
    let square_share = 1.0 / (total_weight + wanted.len() as f64);
    let mut counter = Counter {
        options,
        pace: Pace::new(start, 0.0),
        done: 0.0,
        on_progress: &mut on_progress,
    };
    let whole = counter.count(board, "total", options.plan, total_weight * square_share)?;
    let mut stats = whole.stats;
    let mut counts = BTreeMap::new();
    for square in wanted {
        let mut with_queen = board.clone();
        with_queen.place_queen(square)?;
        let folder = format!("square-{}-{}", square.row, square.column);
        let count = counter.count(&with_queen, &folder, None, square_share)?;
        let own = count.stats;
        counts.insert(square, count.total);
        stats.busy_time += own.busy_time;
        stats.tasks += own.tasks;
        stats.tasks_computed += own.tasks_computed;
        stats.tasks_resumed += own.tasks_resumed;
        stats.warnings.extend(own.warnings);
    }
    on_progress(Progress::finished(start));
    stats.wall_time = start.elapsed();
    stats.cpu_time = machine::process_cpu_time().saturating_sub(cpu_at_start);
    let counted = |row| {
        firsts(row)
            .map(|first| first.map_or(0, |square| counts[&square]))
            .collect()
    };
    Ok(Squares {
        rows: rows.map(counted).collect(),
        total: whole.total,
        stats,
    })
}

/// Does one count after another, and reports their progress as that of one job.
struct Counter<'a> {
    options: &'a Options,
    pace: Pace,
    /// The share of the job that has been computed.
    done: f64,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl Counter<'_> {
    /// The count is `share` of the job, and has its own `folder` in the checkpoint directory.
    fn count(
        &mut self,
        board: &Board,
        folder: &str,
        plan: Option<u32>,
        share: f64,
    ) -> Result<Count, Error> {
        let options = Options {
            checkpoint: (self.options.checkpoint.as_ref()).map(|directory| directory.join(folder)),
            plan,
            profile: false,
            ..self.options.clone()
        };
        let has_counted = self.done > 0.0;
        let mut before = 0.0;
        let count = count_with_progress(board, &options, |own| {
            let step = share * (own.fraction - std::mem::replace(&mut before, own.fraction));
            // What is done before there is a pace was found in the records.
            match own.remaining {
                None => self.pace.resumed += step,
                Some(_) => self.done += step,
            }
            let whole = self.pace.progress(self.done);
            (self.on_progress)(Progress {
                fraction: whole.fraction.min(1f64.next_down()),
                is_settled: whole.is_settled && (own.is_settled || has_counted),
                warnings: own.warnings,
                ..whole
            });
        })?;
        self.pace.finished_tasks += count.stats.tasks_computed;
        Ok(count)
    }
}

/// The squares that the board's own symmetries turn into each other.
struct Orbits {
    open: BTreeSet<Square>,
    size: usize,
    symmetries: Vec<u8>,
}

impl Orbits {
    fn new(board: &Board) -> Orbits {
        let size = board.size();
        let rows = board.open_squares().rows;
        let in_row = |row: usize| {
            crate::problem::bits::members(rows[row]).map(move |column| Square::new(row, column))
        };
        let open = BTreeSet::from_iter((0..size).flat_map(in_row));
        let keeps = |&symmetry: &u8| {
            open.iter()
                .all(|&square| open.contains(&image(square, size, symmetry)))
        };
        let symmetries = (0..8).filter(keeps).collect();
        Orbits {
            open,
            size,
            symmetries,
        }
    }

    /// The square that stands for this one, unless it can hold no queen.
    fn first(&self, square: Square) -> Option<Square> {
        let images = self
            .symmetries
            .iter()
            .map(|&symmetry| image(square, self.size, symmetry));
        images.min().filter(|_| self.open.contains(&square))
    }
}

/// The bits of a `symmetry` mirror the rows, mirror the columns, and transpose.
fn image(Square { row, column }: Square, size: usize, symmetry: u8) -> Square {
    let mirrored = |line, bit: u8| {
        if symmetry & bit == 0 {
            line
        } else {
            size - 1 - line
        }
    };
    let row = mirrored(row, 1);
    let column = mirrored(column, 2);
    if symmetry & 4 == 0 {
        Square::new(row, column)
    } else {
        Square::new(column, row)
    }
}
