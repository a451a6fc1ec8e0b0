//! Counts the solutions that a rotation leaves unchanged, which turns a total into a fundamental count.
//!
//! For n > 1 no solution is its own reflection, so by Burnside's lemma
//! 8 x fundamental = total + half-turn-symmetric + 2 x quarter-turn-symmetric.

use crate::engine::{Phase, Stopped, Work};
use crate::{Error, bits};

/// A search checks for a stop while at least this many rows are free.
const CHECK_FROM_ROWS: u32 = 14;

/// A sample searches the last this many rows in full.
const END_GAME_ROWS: u32 = 20;

pub(crate) struct Symmetric {
    size: usize,
}

/// The lines that are still free, and the diagonals that are taken.
#[derive(Clone, Copy)]
struct Lines {
    rows: u32,
    columns: u32,
    /// By row + column.
    rising: u64,
    /// By column - row + n - 1.
    falling: u64,
}

impl Symmetric {
    pub fn new(size: usize) -> Symmetric {
        Symmetric { size }
    }

    /// A task fixes the first queen in the left half of a row, which the mirror doubles.
    pub fn task_count(&self) -> usize {
        self.size / 2
    }

    /// The task's share of half-turn-symmetric + 2 x quarter-turn-symmetric.
    pub fn sum(&self, column: usize, work: &Work) -> Result<u128, Stopped> {
        let mut sum = 0;
        for (turns, weight) in [(2, 2), (4, 4)] {
            let Some(first) = self.first(column, turns) else {
                continue;
            };
            let parts: Vec<Lines> = if first.rows == 0 {
                vec![first]
            } else {
                self.children(first, turns).collect()
            };
            let counts = work.spread(parts.len(), |part| {
                work.phase(Phase::Symmetric, || self.count(parts[part], turns, work))
            })?;
            sum += weight * counts.iter().sum::<u128>();
        }
        Ok(sum)
    }

    /// The board with a task's first queen and its images.
    fn first(&self, column: usize, turns: usize) -> Option<Lines> {
        let (all, middle) = (bits::first(self.size), self.size / 2);
        let empty = Lines {
            rows: all,
            columns: all,
            rising: 0,
            falling: 0,
        };
        // On an odd board, the middle row's queen is its own image.
        let start = if self.size % 2 == 1 {
            self.place(empty, middle, middle)?
        } else {
            empty
        };
        self.place_images(start, middle - 1, column, turns)
    }

    /// An unbiased guess at the CPU seconds of all tasks: those of a random end game of the half
    /// turn, times the choices that led to it. The quarter turn takes next to nothing.
    pub fn sample(&self, rng: &mut fastrand::Rng, work: &Work) -> Result<f64, Stopped> {
        let mut choices = self.task_count() as f64;
        let mut lines = rng
            .choice(0..self.task_count())
            .and_then(|column| self.first(column, 2));
        while let Some(open) = lines.filter(|lines| lines.rows.count_ones() > END_GAME_ROWS) {
            let children = Vec::from_iter(self.children(open, 2));
            choices *= children.len() as f64;
            lines = rng.choice(children);
        }
        let count = |_| {
            lines.map_or(Ok(0), |lines| {
                work.phase(Phase::Symmetric, || self.count(lines, 2, work))
            })
        };
        work.spread(1, count)?;
        Ok(work.cpu_time().as_secs_f64() * choices)
    }

    pub fn fundamental(&self, total: u128, sum: u128) -> Result<u128, Error> {
        match total.checked_add(sum) {
            _ if self.size < 2 => Ok(total),
            Some(eightfold) if eightfold.is_multiple_of(8) => Ok(eightfold / 8),
            _ => Err(Error::Inconsistent(format!(
                "the total {total} does not fit the number of symmetric solutions"
            ))),
        }
    }

    fn count(&self, lines: Lines, turns: usize, work: &Work) -> Result<u128, Stopped> {
        if lines.rows == 0 {
            return Ok(1);
        }
        if lines.rows.count_ones() >= CHECK_FROM_ROWS {
            work.check()?;
        }
        self.children(lines, turns)
            .map(|child| self.count(child, turns, work))
            .sum()
    }

    /// Fills the free row nearest the middle, where a queen rules out the most.
    fn children(&self, lines: Lines, turns: usize) -> impl Iterator<Item = Lines> {
        let row = (lines.rows & bits::first(self.size / 2)).ilog2() as usize;
        let attacked = lines.rising >> row | lines.falling >> (self.size - 1 - row);
        bits::members(lines.columns & !attacked as u32)
            .filter_map(move |column| self.place_images(lines, row, column, turns))
    }

    /// Places a queen and its images under the 2 or 4 `turns` of a full circle.
    #[inline]
    fn place_images(&self, lines: Lines, row: usize, column: usize, turns: usize) -> Option<Lines> {
        let last = self.size - 1;
        let images = [
            (row, column),
            (last - row, last - column),
            (column, last - row),
            (last - column, row),
        ];
        images[..turns]
            .iter()
            .try_fold(lines, |lines, &(row, column)| {
                self.place(lines, row, column)
            })
    }

    #[inline]
    fn place(&self, lines: Lines, row: usize, column: usize) -> Option<Lines> {
        let (rising, falling) = (1 << (row + column), 1 << (column + self.size - 1 - row));
        let safe = (lines.rows >> row & lines.columns >> column & 1 == 1)
            & (lines.rising & rising | lines.falling & falling == 0);
        safe.then_some(Lines {
            rows: lines.rows ^ 1 << row,
            columns: lines.columns ^ 1 << column,
            rising: lines.rising | rising,
            falling: lines.falling | falling,
        })
    }
}
