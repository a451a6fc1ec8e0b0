//! Counts the solutions that a rotation leaves unchanged, which turns a total into a fundamental count.
//!
//! For n > 1 no solution is its own reflection, so by Burnside's lemma
//! 8 x fundamental = total + half-turn-symmetric + 2 x quarter-turn-symmetric.

use crate::engine::{Phase, Stopped, Work};
use crate::{Error, bits};

/// The last this many rows are searched without a report, in a fraction of a second. So is a sample.
const END_GAME_ROWS: u32 = 20;

/// A rotation of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// By 180 degrees.
    Half,
    /// By 90 degrees.
    Quarter,
}

impl Turn {
    /// How many make a full circle.
    fn per_circle(self) -> usize {
        match self {
            Turn::Half => 2,
            Turn::Quarter => 4,
        }
    }
}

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

    /// The task's solutions that the turn leaves unchanged, with their mirror images.
    pub fn sum(&self, column: usize, turn: Turn, work: &Work) -> Result<u128, Stopped> {
        let turns = turn.per_circle();
        let parts = match self.first(column, turns) {
            Some(first) if first.rows != 0 => self.children(first, turns).collect(),
            first => Vec::from_iter(first),
        };
        if parts.is_empty() {
            work.advance(1.0);
        }
        let share = 1.0 / parts.len() as f64;
        let counts = work.spread(parts.len(), |part| {
            work.phase(Phase::Symmetric, || {
                self.count_and_report(parts[part], turns, share, work)
            })
        })?;
        Ok(2 * counts.iter().sum::<u128>())
    }

    /// The count, given the sum of all tasks. Below n = 2 there is none, and the one solution is its
    /// own mirror image.
    pub fn total(&self, sum: u128) -> u128 {
        sum + u128::from(self.size < 2)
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
                work.phase(Phase::Symmetric, || {
                    Ok(std::hint::black_box(self.count(lines, 2)))
                })
            })
        };
        work.spread::<_, Stopped>(1, count)?;
        Ok(work.cpu_time().as_secs_f64() * choices)
    }

    pub fn fundamental(&self, total: u128, [half, quarter]: [u128; 2]) -> Result<u128, Error> {
        match total.checked_add(half + 2 * quarter) {
            _ if self.size < 2 => Ok(total),
            Some(eightfold) if eightfold.is_multiple_of(8) => Ok(eightfold / 8),
            _ => Err(Error::Inconsistent(format!(
                "the total {total} does not fit the number of symmetric solutions"
            ))),
        }
    }

    fn count_and_report(
        &self,
        lines: Lines,
        turns: usize,
        share: f64,
        work: &Work,
    ) -> Result<u128, Stopped> {
        work.check()?;
        let is_long = lines.rows.count_ones() > END_GAME_ROWS;
        match is_long.then(|| self.children(lines, turns).count()) {
            None | Some(0) => {
                let count = self.count(lines, turns);
                work.advance(share);
                Ok(count)
            }
            Some(children) => (self.children(lines, turns))
                .map(|child| self.count_and_report(child, turns, share / children as f64, work))
                .sum(),
        }
    }

    fn count(&self, lines: Lines, turns: usize) -> u128 {
        match lines.rows {
            0 => 1,
            _ => (self.children(lines, turns))
                .map(|child| self.count(child, turns))
                .sum(),
        }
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
