//! The `rows` method: a bitmask search, row by row.
//!
//! The first two rows are enumerated into independent subproblems. On an empty board the mirror
//! halves them. On a large board each is split by further rows, into tasks; a task is
//! cut into parts for idle threads, and those into subtrees that are short enough to count in 64 bits and to stop between.

pub(crate) mod forecast_v1;
mod guide;
mod lanes;
mod openings;
mod plan_v1;
mod search;

pub(crate) use guide::Guide;
pub(crate) use openings::{each_opening, rough_openings};
pub(crate) use search::Position;

use crate::engine::machine::thread_cpu_time;
use crate::engine::simd::with_vectors;
use crate::engine::{Phase, Settings, Stopped, Tasks, Times, Work};
use crate::problem::board::OpenSquares;
use plan_v1::RowsPlan;
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

/// A subtree has at most this many rows left. It has at most 15! < 2^41 solutions, and takes well
/// under a second.
const SUBTREE_ROWS: usize = 15;

/// The tasks of a version of the plan, if there is one.
pub(crate) fn tasks(board: &OpenSquares, version: u32) -> Option<Box<dyn Tasks>> {
    (version == 1).then(|| Box::new(Search::new(board)) as _)
}

pub(crate) struct Search {
    plan: RowsPlan,
    guide: Option<Guide>,
    subtree_rows: usize,
}

impl Search {
    pub fn new(board: &OpenSquares) -> Search {
        Search {
            plan: RowsPlan::new(board),
            guide: Guide::of(board).filter(|guide| guide.is_tight),
            subtree_rows: SUBTREE_ROWS,
        }
    }

    /// The ways to complete `position`, which are the whole of a task.
    pub fn solutions(
        &self,
        position: Position,
        settings: &Settings,
        work: &Work,
    ) -> Result<u128, Stopped> {
        if let Some(guide) = &self.guide {
            return guide.count(position, work);
        }
        // Parts let idle threads help, so that the last tasks do not leave cores waiting.
        let deeper = position
            .rows_left(&self.plan.board)
            .saturating_sub(13)
            .min(2);
        let parts = position.descendants(&self.plan.board, position.row() + deeper);
        if parts.is_empty() {
            work.advance(1.0);
        }
        let share = 1.0 / parts.len() as f64;
        let counts = work.spread(parts.len(), |part| {
            work.phase(Phase::Search, || {
                self.count(parts[part], settings, share, work)
            })
        })?;
        // No board has more than 32! < 2^118 solutions.
        Ok(counts.iter().sum())
    }

    fn count(
        &self,
        position: Position,
        settings: &Settings,
        share: f64,
        work: &Work,
    ) -> Result<u128, Stopped> {
        work.check()?;
        let children = position.children(&self.plan.board);
        if position.rows_left(&self.plan.board) <= self.subtree_rows || children.len() == 0 {
            let solutions = self.count_subtree(position, settings);
            work.advance(share);
            return Ok(solutions.into());
        }
        let share = share / children.len() as f64;
        children
            .map(|child| self.count(child, settings, share, work))
            .sum()
    }

    fn count_subtree(&self, position: Position, settings: &Settings) -> u64 {
        if settings.plain_search {
            return search::count(&self.plan.board, position);
        }
        with_vectors!(settings.backend, v => lanes::count(v, &self.plan.board, position))
    }
}

impl Tasks for Search {
    fn task_count(&self) -> usize {
        self.plan.task_count()
    }

    fn cost(&self, task: usize) -> u64 {
        self.plan.cost(task)
    }

    fn total(&self, sum: u128) -> Option<u128> {
        Some(sum)
    }

    /// That of an empty board with as many free rows. A forecast could be far too low on a hard board.
    fn rough_seconds(&self) -> f64 {
        let rows = self.plan.board.rows.iter();
        let free_rows = rows.filter(|open| open.count_ones() > 1).count();
        15.0 * 6f64.powi(free_rows as i32 - 18)
    }

    /// The task's solutions, with their mirror images.
    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let position = self.plan.position(task);
        Ok(self.plan.weight * self.solutions(position, settings, work)?)
    }

    /// The mirror leaves out only the last openings, so a task's number is its place among all.
    fn queens_of(&self, tasks: &BTreeSet<usize>) -> BTreeMap<usize, Vec<u8>> {
        let rows = self.plan.task_rows;
        let mut queens = BTreeMap::new();
        let mut task = 0;
        let Ok(()) = each_opening(&self.plan.board, rows, &mut |columns, _| {
            if columns.len() == rows {
                queens.extend(tasks.get(&task).map(|&task| (task, columns.to_vec())));
                task += 1;
            }
            Ok::<_, Infallible>(())
        });
        queens
    }

    /// An unbiased guess at the task's seconds: the time of a random subtree, times the choices
    /// that led to it.
    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        rng: &mut fastrand::Rng,
        _: &Work,
    ) -> Result<Times, Stopped> {
        let mut position = self.plan.position(task);
        let mut choices = 1.0;
        if let Some(guide) = &self.guide {
            return Ok(guide.sample(position, rng).into());
        }
        while position.rows_left(&self.plan.board) > self.subtree_rows {
            let Some(child) = rng.choice(position.children(&self.plan.board)) else {
                return Ok(Times::default());
            };
            choices *= position.children(&self.plan.board).len() as f64;
            position = child;
        }
        let start = thread_cpu_time();
        std::hint::black_box(self.count_subtree(position, settings));
        Ok(Times::from(
            (thread_cpu_time() - start).as_secs_f64() * choices,
        ))
    }
}

#[cfg(test)]
mod tests;
