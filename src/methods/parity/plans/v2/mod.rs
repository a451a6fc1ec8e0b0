//! Plan 2, for empty boards of even size: each shape is joined once.
//!
//! A colour's join does not change when its queens slide or are mirrored, along either axis.
//! [`shapes`] picks the image that is joined, [`level`] has the terms and their weights, this file
//! the tasks, and [`cost`] their times. [`storer`] takes a task's tiles through [`store`] and [`sum`].

mod cost;
pub mod level;
pub mod shapes;
pub mod sides;
mod store;
mod storer;
mod sum;
pub mod terms;
mod tile;

use super::{WHOLE_SAMPLE_NANOS, fixed_bytes, rough_seconds, total_of_thirds};
use crate::engine::{Needs, Settings, Stopped, Tasks, Times, Work};
use crate::methods::parity::identity::{ONE, SubBoard, SubBoards};
use crate::problem::board::OpenSquares;
use level::Level;
use sides::Tile;
use std::ops::Range;
use std::sync::OnceLock;
use storer::Storer;
use terms::Terms;

/// The tasks of one family of even rows.
struct Strip {
    first_task: usize,
    level: usize,
    family: usize,
    /// The blocks of odd rows, and the parts of either list of columns.
    blocks: usize,
    parts: usize,
}

pub struct PlanV2 {
    size: usize,
    /// Black's two sub-boards. The mirror brings white's queens there too.
    boards: [SubBoard; 2],
    levels: Vec<Level>,
    strips: Vec<Strip>,
    task_count: usize,
    least_bytes: OnceLock<usize>,
}

/// About the most sets of odd rows in a task, and the most sets of columns on either axis.
fn task_sizes(size: usize, level: &Level) -> [usize; 2] {
    // Large classes would make tasks of hours, and fit the memory only a few at a time.
    let columns = ((ONE << 22) / level.class_sizes[0].max(ONE)) as usize;
    match size {
        0..=20 => [60, 256],
        22 => [1, 512],
        28 if level.queens[0] > 10 => [1, 60],
        24..=30 => [1, columns.clamp(240, 950)],
        _ => [1, 1900],
    }
}

/// Part `index` of `parts` nearly equal ones of the families up to `last`.
fn part(last: usize, index: usize, parts: usize) -> Range<usize> {
    (last + 1) * index / parts..(last + 1) * (index + 1) / parts
}

impl PlanV2 {
    /// `None` for a board that has constraints, or no two colours of one size.
    pub fn new(board: &OpenSquares) -> Option<PlanV2> {
        let size = board.size();
        if size % 2 == 1 || !board.is_unconstrained() {
            return None;
        }
        let SubBoards {
            even_even, odd_odd, ..
        } = SubBoards::new(board);
        let levels = Level::all(&even_even);
        let mut strips = Vec::new();
        let mut task_count = 0;
        for (index, level) in levels.iter().enumerate() {
            for family in 0..level.family_count() {
                let sets = level.sets(&(0..family + 1)).len();
                let [blocks, parts] =
                    task_sizes(size, level).map(|most| sets.div_ceil(most).min(family + 1));
                strips.push(Strip {
                    first_task: task_count,
                    level: index,
                    family,
                    blocks,
                    parts,
                });
                task_count += blocks
                    * if level.is_balanced() {
                        parts * (parts + 1) / 2
                    } else {
                        parts * parts
                    };
            }
        }
        Some(PlanV2 {
            size,
            boards: [even_even, odd_odd],
            levels,
            strips,
            task_count,
            least_bytes: OnceLock::new(),
        })
    }

    fn strip_of(&self, task: usize) -> &Strip {
        let later = (self.strips).partition_point(|strip| strip.first_task <= task);
        &self.strips[later - 1]
    }

    pub fn locate(&self, task: usize) -> (&Level, Terms) {
        let Strip {
            first_task,
            level,
            family,
            blocks,
            parts,
        } = *self.strip_of(task);
        let level = &self.levels[level];
        let index = task - first_task;
        let block = index % blocks;
        let columns = index / blocks;
        let (even, odd) = match level.is_balanced() {
            true => {
                let even = ((8 * columns + 1).isqrt() - 1) / 2;
                (even, columns - even * (even + 1) / 2)
            }
            false => (columns / parts, columns % parts),
        };
        let terms = Terms {
            even_rows: family,
            odd_rows: part(family, block, blocks),
            columns: [even, odd].map(|index| part(family, index, parts)),
        };
        (level, terms)
    }

    fn tile<'a>(&'a self, (level, terms): (&'a Level, Terms)) -> Tile<'a> {
        Tile {
            boards: self.boards.each_ref(),
            level,
            terms,
        }
    }

    /// Among them is the one that needs the most memory. On each level, the last of the largest
    /// families has the most columns beside it.
    fn largest_tiles(&self) -> impl Iterator<Item = Tile<'_>> {
        let sets = |strip: &&Strip| {
            let family = strip.family..strip.family + 1;
            self.levels[strip.level].sets(&family).len()
        };
        let levels = self.strips.chunk_by(|a, b| a.level == b.level);
        let largest = levels.filter_map(move |strips| strips.iter().max_by_key(sets));
        largest.map(|strip| self.tile(self.locate(strip.first_task)))
    }

    fn least_bytes(&self) -> usize {
        let of_tiles = self.largest_tiles().map(|tile| storer::least_bytes(&tile));
        *self.least_bytes.get_or_init(|| of_tiles.max().unwrap_or(0))
    }

    fn storer(&self, settings: &Settings) -> Storer {
        Storer::new(self.size, self.least_bytes(), settings)
    }
}

impl Tasks for PlanV2 {
    fn task_count(&self) -> usize {
        self.task_count
    }

    fn cost(&self, task: usize) -> u64 {
        let (level, terms) = self.locate(task);
        cost::of(level, &terms)
    }

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let tile = self.tile(self.locate(task));
        self.storer(settings).sum(&tile, 1.0, work)
    }

    /// They differ only in their odd rows, so they have the same panels.
    fn siblings(&self, task: usize) -> Range<usize> {
        let strip = self.strip_of(task);
        let first = task - (task - strip.first_task) % strip.blocks;
        first..first + strip.blocks
    }

    fn total(&self, sum: u128) -> Option<u128> {
        total_of_thirds(sum)
    }

    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped> {
        if self.cost(task) <= WHOLE_SAMPLE_NANOS {
            return self.sum(task, settings, work).map(|_| work.times());
        }
        let tile = self.tile(self.locate(task));
        self.storer(settings).seconds(&tile, rng, work)
    }

    fn rough_seconds(&self) -> f64 {
        rough_seconds(self.size, self)
    }

    fn memory(&self) -> Needs {
        storer::needs(self.size, self.least_bytes())
    }

    fn expected_memory(&self, settings: &Settings) -> usize {
        let storer = self.storer(settings);
        let peaks = self.largest_tiles().map(|tile| storer.peak_bytes(&tile));
        settings.allotment.team() * fixed_bytes(self.size) + peaks.max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests;
