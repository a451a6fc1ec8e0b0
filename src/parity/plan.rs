//! Cuts the terms into numbered tasks. The cut is part of plan version 1.

use super::Tuning;
use super::budget::{self, Budget};
use super::cost::Costs;
use super::forecast::Forecast;
use super::level::{Level, THIRDS};
use super::probe;
use super::subboard::Quadrants;
use super::task::Task;
use super::tile::Tile;
use super::units::Setting;
use crate::board::OpenSquares;
use crate::plan::Kernel;
use crate::profile::Phase;
use crate::simd::{Vectors, with_vectors};
use crate::work::{Stopped, Work};
use std::ops::Range;

/// The tasks of one block of even-row sets: one for each block of odd-row sets.
struct Strip {
    first_task: usize,
    level: usize,
    even_rows: Range<usize>,
}

pub(crate) struct Plan {
    size: usize,
    boards: Quadrants,
    levels: Vec<(Level, Forecast)>,
    /// For each level.
    costs: Vec<Costs>,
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

impl Plan {
    pub fn new(board: &OpenSquares) -> Plan {
        let (size, boards) = (board.size(), Quadrants::new(board));
        let (even_block, odd_block) = block_sizes(size);
        let (mut strips, mut task_count, mut levels) = (Vec::new(), 0, Vec::new());
        for level in Level::all(size, &boards, board.is_unconstrained()) {
            let sets = level.even_rows.len();
            for start in (0..sets).step_by(even_block) {
                let even_rows = start..sets.min(start + even_block);
                let tasks = level.terms[even_rows.end - 1]
                    .odd_rows
                    .end
                    .div_ceil(odd_block);
                strips.push(Strip {
                    first_task: task_count,
                    level: levels.len(),
                    even_rows,
                });
                task_count += tasks;
            }
            let forecast = Forecast::new(&boards, &level);
            levels.push((level, forecast));
        }
        Plan {
            size,
            boards,
            costs: levels
                .iter()
                .map(|(level, forecast)| Costs::new(size, level, forecast))
                .collect(),
            levels,
            strips,
            odd_block,
            task_count,
        }
    }

    pub fn task_count(&self) -> usize {
        self.task_count
    }

    fn strip(&self, task: usize) -> &Strip {
        let later = self
            .strips
            .partition_point(|strip| strip.first_task <= task);
        &self.strips[later - 1]
    }

    pub(super) fn locate(&self, task: usize) -> (&Level, &Forecast, Tile) {
        let strip = self.strip(task);
        let (level, forecast) = &self.levels[strip.level];
        let start = (task - strip.first_task) * self.odd_block;
        let tile = Tile {
            even_rows: strip.even_rows.clone(),
            odd_rows: start..level.odd_rows.len().min(start + self.odd_block),
            even_columns: 0..level.even_columns.len(),
            odd_columns: 0..level.odd_columns.len(),
        };
        (level, forecast, tile)
    }

    /// About the nanoseconds that a task takes, and at least 1.
    pub fn cost(&self, task: usize) -> u64 {
        let (level, forecast, tile) = self.locate(task);
        self.costs[self.strip(task).level].of(level, forecast, &tile)
    }

    /// The task's weighted sum, in thirds.
    pub fn sum(&self, task: usize, kernel: &Kernel, work: &Work) -> Result<u128, Stopped> {
        with_vectors!(kernel.backend, v => {
            let (task, tile) = self.task(v, task, kernel, work)?;
            let term_share = 1.0 / tile.terms(task.setting.level) as f64;
            task.sum(tile, term_share)
        })
    }

    pub fn sample(
        &self,
        task: usize,
        kernel: &Kernel,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<f64, Stopped> {
        with_vectors!(kernel.backend, v => {
            let (task, tile) = self.task(v, task, kernel, work)?;
            Ok(work.cpu_time().as_secs_f64() + task.sample(tile, rng)?)
        })
    }

    fn task<'a, V: Vectors>(
        &'a self,
        v: V,
        task: usize,
        kernel: &'a Kernel,
        work: &'a Work,
    ) -> Result<(Task<'a, V>, Tile), Stopped> {
        let ((level, forecast, tile), tuning) = (self.locate(task), &kernel.tuning);
        let probe = |_| {
            work.phase(Phase::Plan, || {
                probe::sparse_pays(&self.boards, level, forecast, &tile, work)
            })
        };
        let sparse = match tuning.sparse {
            Some(forced) => forced,
            None => work.spread(1, probe)?[0],
        };
        let setting = Setting {
            v,
            boards: &self.boards,
            level,
            tuning,
            fuller: forecast.fuller(),
            sparse,
            work,
        };
        Ok((
            Task {
                setting,
                budget: self.budget(forecast, sparse, tuning, kernel.memory),
            },
            tile,
        ))
    }

    fn budget<'a>(
        &self,
        forecast: &'a Forecast,
        sparse: bool,
        tuning: &Tuning,
        memory: usize,
    ) -> Budget<'a> {
        Budget {
            forecast,
            sparse,
            max_classes: tuning.max_classes,
            memory: memory.saturating_sub(budget::fixed_bytes(self.size)),
        }
    }

    /// The fewest bytes that a thread can work in, and the most that it has a use for.
    pub fn memory_per_thread(&self) -> [usize; 2] {
        // Room for two classes of each list.
        let smallest = Tile {
            even_rows: 0..1,
            odd_rows: 0..1,
            even_columns: 0..2,
            odd_columns: 0..2,
        };
        let needed = |(_, forecast): &(Level, Forecast)| {
            let [panels, stream, matrices] = self
                .budget(forecast, false, &Tuning::default(), 0)
                .expected_bytes(&smallest);
            (2 * panels).max(4 * stream).max(4 * matrices)
        };
        let least =
            budget::fixed_bytes(self.size) + self.levels.iter().map(needed).max().unwrap_or(0);
        // More memory makes deeper trees, which small boards have little use for.
        [
            least,
            least.max(if self.size <= 22 { 96 << 20 } else { 768 << 20 }),
        ]
    }

    pub fn expected_memory(&self, kernel: &Kernel) -> usize {
        let peak = |strip: &Strip| {
            let (level, forecast, tile) = self.locate(strip.first_task);
            let (budget, mut tile) = (
                self.budget(forecast, true, &kernel.tuning, kernel.memory),
                tile.trimmed(level)?,
            );
            while let Some([_, second]) = budget.cut(&tile) {
                tile = second;
            }
            Some(budget.expected_bytes(&tile).iter().sum::<usize>())
        };
        budget::fixed_bytes(self.size) + self.strips.iter().filter_map(peak).max().unwrap_or(0)
    }

    /// The number of solutions, given the sum of all tasks. `None` shows that a sum is wrong.
    pub fn total(sum: u128) -> Option<u128> {
        sum.is_multiple_of(THIRDS).then_some(sum / THIRDS)
    }
}
