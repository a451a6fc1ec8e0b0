//! Plan 1, for any board: every join where its term has it, and weights for the mirror images.
//!
//! [`level`] has the terms and their weights, this file the tasks, and [`cost`] their times.

mod cost;
mod forecast;
pub mod level;
mod sides;
mod sum;
pub mod terms;
mod tile;

use crate::engine::Needs;
use crate::methods::parity::identity::SubBoards;
use crate::methods::parity::tiling::TiledPlan;
use crate::problem::board::OpenSquares;
use cost::Costs;
use forecast::Forecast;
use level::Level;
use std::ops::Range;
use terms::Terms;

/// The tasks of one block of even-row sets: one for each block of odd-row sets.
struct Strip {
    first_task: usize,
    level: usize,
    even_rows: Range<usize>,
}

pub struct PlanV1 {
    boards: SubBoards,
    levels: Vec<(Level, Forecast, Costs)>,
    strips: Vec<Strip>,
    odd_block: usize,
    task_count: usize,
}

/// The sets of even rows and of odd rows in a task. Larger blocks spread the cost of listing;
/// smaller ones lose less in a crash.
fn block_sizes(size: usize) -> (usize, usize) {
    match size {
        0..=19 => (32, 128),
        20..=22 => (32, 64),
        23..=24 => (32, 32),
        25..=26 => (16, 16),
        _ => (8, 8),
    }
}

impl PlanV1 {
    pub fn new(board: &OpenSquares) -> PlanV1 {
        let size = board.size();
        let boards = SubBoards::new(board);
        let (even_block, odd_block) = block_sizes(size);
        let mut strips = Vec::new();
        let mut task_count = 0;
        let mut levels = Vec::new();
        for level in Level::all(size, &boards, board.is_unconstrained()) {
            let sets = level.even_rows.len();
            for start in (0..sets).step_by(even_block) {
                let even_rows = start..sets.min(start + even_block);
                let odd_rows = level.kept[even_rows.end - 1].odd_rows.end;
                strips.push(Strip {
                    first_task: task_count,
                    level: levels.len(),
                    even_rows,
                });
                task_count += odd_rows.div_ceil(odd_block);
            }
            let forecast = Forecast::new(&boards, &level);
            let costs = Costs::new(size, &level, &forecast);
            levels.push((level, forecast, costs));
        }
        PlanV1 {
            boards,
            levels,
            strips,
            odd_block,
            task_count,
        }
    }

    fn locate(&self, task: usize) -> (&(Level, Forecast, Costs), Terms) {
        let later = (self.strips).partition_point(|strip| strip.first_task <= task);
        let strip = &self.strips[later - 1];
        let (level, ..) = &self.levels[strip.level];
        let start = (task - strip.first_task) * self.odd_block;
        let terms = Terms {
            even_rows: strip.even_rows.clone(),
            odd_rows: start..level.odd_rows.len().min(start + self.odd_block),
            even_columns: 0..level.even_columns.len(),
            odd_columns: 0..level.odd_columns.len(),
        };
        (&self.levels[strip.level], terms)
    }

    #[cfg(test)]
    pub fn terms(&self, task: usize) -> Terms {
        self.locate(task).1
    }
}

impl TiledPlan for PlanV1 {
    type Tile<'a> = sides::Tile<'a>;
    /// A three-way tie weighs 8/3.
    const DIVISOR: u128 = 3;

    fn memory(size: usize) -> Needs {
        tile::memory(size)
    }

    fn task_count(&self) -> usize {
        self.task_count
    }

    fn cost(&self, task: usize) -> u64 {
        let ((level, forecast, costs), terms) = self.locate(task);
        costs.of(level, forecast, &terms)
    }

    fn tile(&self, task: usize) -> Option<sides::Tile<'_>> {
        let ((level, forecast, _), terms) = self.locate(task);
        let boards = &self.boards;
        let terms = terms.trimmed(level)?;
        Some(sides::Tile {
            boards,
            level,
            forecast,
            terms,
            is_flipped: false,
        })
    }

    /// Later sets of even rows keep more classes, and a level's last strip may be short.
    fn largest_tasks(&self) -> Vec<usize> {
        let levels = self.strips.chunk_by(|a, b| a.level == b.level);
        let last_strips = levels.flat_map(|strips| strips.iter().rev().take(2));
        last_strips.map(|strip| strip.first_task).collect()
    }
}
