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

use super::{WHOLE_SAMPLE_NANOS, fixed_bytes, rough_seconds, total_of_thirds};
use crate::engine::{Needs, Settings, Stopped, Tasks, Times, Work};
use crate::methods::parity::identity::SubBoards;
use crate::methods::parity::tiling::{self, Joinable};
use crate::problem::board::OpenSquares;
use cost::Costs;
use forecast::Forecast;
use level::Level;
use sides::Tile;
use std::ops::Range;
use terms::Terms;

/// The tasks of one block of even-row sets: one for each block of odd-row sets.
struct Strip {
    first_task: usize,
    level: usize,
    even_rows: Range<usize>,
}

pub struct PlanV1 {
    size: usize,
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
            size,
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

    /// The task's terms, if it has any.
    pub fn tile(&self, task: usize) -> Option<Tile<'_>> {
        let ((level, forecast, _), terms) = self.locate(task);
        Some(Tile {
            boards: &self.boards,
            level,
            forecast,
            terms: terms.trimmed(level)?,
            is_flipped: false,
        })
    }

    /// Among them is the one that needs the most memory. Later sets of even rows keep more classes,
    /// and a level's last strip may be short.
    pub fn largest_tiles(&self) -> impl Iterator<Item = Tile<'_>> {
        let levels = self.strips.chunk_by(|a, b| a.level == b.level);
        let last_strips = levels.flat_map(|strips| strips.iter().rev().take(2));
        last_strips.filter_map(|strip| self.tile(strip.first_task))
    }
}

impl Tasks for PlanV1 {
    fn task_count(&self) -> usize {
        self.task_count
    }

    fn cost(&self, task: usize) -> u64 {
        let ((level, forecast, costs), terms) = self.locate(task);
        costs.of(level, forecast, &terms)
    }

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let Some(tile) = self.tile(task) else {
            work.advance(1.0);
            return Ok(0);
        };
        tiling::sum(&tile, 1.0, settings, work)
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
        match self.tile(task) {
            Some(tile) if self.cost(task) > WHOLE_SAMPLE_NANOS => {
                tiling::seconds(&tile, rng, settings, work)
            }
            _ => self.sum(task, settings, work).map(|_| work.times()),
        }
    }

    fn rough_seconds(&self) -> f64 {
        rough_seconds(self.size, self)
    }

    fn memory(&self) -> Needs {
        let least = self
            .largest_tiles()
            .map(|tile| tiling::least_bytes(&tile.sides()));
        tile::needs(self.size, least.max().unwrap_or(0))
    }

    fn expected_memory(&self, settings: &Settings) -> usize {
        let peaks = (self.largest_tiles()).map(|tile| tiling::peak_bytes(&tile, settings));
        settings.allotment.team() * fixed_bytes(self.size) + peaks.max().unwrap_or(0)
    }
}
