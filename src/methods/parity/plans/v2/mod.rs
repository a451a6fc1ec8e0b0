//! Plan 2, for empty boards of even size: each shape is joined once.
//!
//! A colour's join does not change when its queens slide or are mirrored, along either axis.
//! [`shapes`] picks the image that is joined, [`level`] has the terms and their weights, this file
//! the tasks, and [`cost`] their times.

mod cost;
pub mod level;
pub mod shapes;
pub mod sides;
mod sum;
pub mod terms;
mod tile;

use crate::engine::Needs;
use crate::methods::parity::identity::{ONE, SubBoard, SubBoards};
use crate::methods::parity::tiling::{Stored, TiledPlan};
use crate::problem::board::OpenSquares;
use level::Level;
use std::ops::Range;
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
    /// Black's two sub-boards. The mirror brings white's queens there too.
    boards: [SubBoard; 2],
    levels: Vec<Level>,
    strips: Vec<Strip>,
    task_count: usize,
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
            boards: [even_even, odd_odd],
            levels,
            strips,
            task_count,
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

    pub fn tile_of<'a>(&'a self, level: &'a Level, terms: Terms) -> sides::Tile<'a> {
        let boards = self.boards.each_ref();
        sides::Tile {
            boards,
            level,
            terms,
        }
    }
}

impl TiledPlan for PlanV2 {
    type Tile<'a> = Stored<sides::Tile<'a>>;
    /// A three-way tie weighs 8/3.
    const DIVISOR: u128 = 3;

    fn memory(size: usize) -> Needs {
        tile::memory(size)
    }

    fn task_count(&self) -> usize {
        self.task_count
    }

    fn cost(&self, task: usize) -> u64 {
        let (level, terms) = self.locate(task);
        cost::of(level, &terms)
    }

    fn tile(&self, task: usize) -> Option<Self::Tile<'_>> {
        let (level, terms) = self.locate(task);
        Some(Stored(self.tile_of(level, terms)))
    }

    /// They differ only in their odd rows.
    fn siblings(&self, task: usize) -> Range<usize> {
        let strip = self.strip_of(task);
        let first = task - (task - strip.first_task) % strip.blocks;
        first..first + strip.blocks
    }

    /// On each level, the last of the largest families has the most columns beside it.
    fn largest_tasks(&self) -> Vec<usize> {
        let size = |strip: &&Strip| {
            self.levels[strip.level]
                .sets(&(strip.family..strip.family + 1))
                .len()
        };
        let levels = self.strips.chunk_by(|a, b| a.level == b.level);
        let largest = levels.filter_map(|strips| strips.iter().max_by_key(size));
        largest.map(|strip| strip.first_task).collect()
    }
}

#[cfg(test)]
mod tests;
