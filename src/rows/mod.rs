//! The `rows` method: a bitmask search, row by row.
//!
//! The first two rows are enumerated into independent subproblems. On an empty board the mirror
//! halves them. On a large board each is split by further rows, into tasks; a task is
//! split again into pieces that are short enough to count in 64 bits and to stop between.

mod lanes;
mod search;
pub(crate) mod tight;

pub(crate) use search::Position;

use crate::board::OpenSquares;
use crate::plan::Kernel;
use crate::profile::Phase;
use crate::simd::with_vectors;
use crate::work::{Stopped, Work};
use std::time::Instant;
use tight::Partial;

/// A piece has at most this many rows left. It has at most 15! < 2^41 solutions, and takes well
/// under a second.
const PIECE_ROWS: usize = 15;

/// A thread's stack and queues.
pub(crate) const THREAD_BYTES: usize = 256 << 10;

/// The plan lists positions of up to this many rows, and finds the tasks below them on demand.
const STEM_ROWS: usize = 3;

/// The positions that the plan lists, and the rows that a task fixes. This is part of plan version 1.
fn stems(board: &OpenSquares, mirrored: bool) -> (Vec<Position>, usize) {
    let size = board.size();
    let deeper =
        |stems: Vec<Position>| stems.iter().flat_map(|stem| stem.children(board)).collect();
    let (mut stems, mut rows) = (two_rows(board, mirrored), size.min(2));
    if board.is_unconstrained() {
        let task_rows = match size {
            0..=17 => rows,
            18..=19 => 3,
            20..=23 => 4,
            _ => 5,
        };
        return (
            (rows..task_rows.min(STEM_ROWS)).fold(stems, |stems, _| deeper(stems)),
            task_rows,
        );
    }
    // A fixed depth would give one task under fixed queens, or millions above a dead end.
    let enough = if size <= 17 { 32 } else { 2048 };
    while stems.len() < enough && rows < size {
        (stems, rows) = (deeper(stems), rows + 1);
    }
    (stems, rows)
}

struct Stem {
    position: Position,
    first_task: usize,
    task_cost: u64,
}

pub(crate) struct Plan {
    board: OpenSquares,
    /// 2 where the mirror images are left out.
    weight: u128,
    stems: Vec<Stem>,
    task_rows: usize,
    task_count: usize,
    tight: bool,
    piece_rows: usize,
}

impl Plan {
    pub fn new(board: &OpenSquares) -> Plan {
        let mirrored = board.is_unconstrained() && board.size() > 1;
        let (positions, task_rows) = stems(board, mirrored);
        let mut task_count = 0;
        let stem = |position: Position| {
            let (first_task, tasks) = (task_count, position.count_descendants(board, task_rows));
            task_count += tasks;
            Stem {
                position,
                first_task,
                task_cost: 1 + openness(board, position) / tasks.max(1) as u64,
            }
        };
        Plan {
            board: board.clone(),
            weight: if mirrored { 2 } else { 1 },
            stems: positions.into_iter().map(stem).collect(),
            task_rows,
            task_count,
            tight: tight::is_tight(board),
            piece_rows: PIECE_ROWS,
        }
    }

    pub fn task_count(&self) -> usize {
        self.task_count
    }

    pub fn cost(&self, task: usize) -> u64 {
        self.stem(task).task_cost
    }

    fn stem(&self, task: usize) -> &Stem {
        &self.stems[self.stems.partition_point(|stem| stem.first_task <= task) - 1]
    }

    fn position(&self, task: usize) -> Position {
        let stem = self.stem(task);
        stem.position.descendants(&self.board, self.task_rows)[task - stem.first_task]
    }

    /// The task's solutions, with their mirror images.
    pub fn sum(&self, task: usize, kernel: &Kernel, work: &Work) -> Result<u128, Stopped> {
        let position = self.position(task);
        if self.tight {
            return Ok(self.weight * Partial::after(&self.board, position).count_in_parts(work)?);
        }
        // Parts let idle threads help, so that the last tasks do not leave cores waiting.
        let deeper = position.rows_left(&self.board).saturating_sub(13).min(2);
        let parts = position.descendants(&self.board, position.row() + deeper);
        if parts.is_empty() {
            work.advance(1.0);
        }
        let share = 1.0 / parts.len() as f64;
        let counts = work.spread(parts.len(), |part| {
            work.phase(Phase::Search, || {
                self.count(parts[part], kernel, share, work)
            })
        })?;
        // No board has more than 32! < 2^118 solutions.
        Ok(self.weight * counts.iter().sum::<u128>())
    }

    fn count(
        &self,
        position: Position,
        kernel: &Kernel,
        share: f64,
        work: &Work,
    ) -> Result<u128, Stopped> {
        work.check()?;
        let children = position.children(&self.board);
        if position.rows_left(&self.board) <= self.piece_rows || children.len() == 0 {
            let solutions = self.count_piece(position, kernel);
            work.advance(share);
            return Ok(solutions.into());
        }
        let share = share / children.len() as f64;
        children
            .map(|child| self.count(child, kernel, share, work))
            .sum()
    }

    fn count_piece(&self, position: Position, kernel: &Kernel) -> u64 {
        if kernel.plain_search {
            return search::count(&self.board, position);
        }
        with_vectors!(kernel.backend, v => lanes::count(v, &self.board, position))
    }

    /// An unbiased guess at the task's seconds: the time of a random piece, times the choices
    /// that led to it.
    pub fn sample(
        &self,
        task: usize,
        kernel: &Kernel,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<f64, Stopped> {
        let (mut position, mut choices) = (self.position(task), 1.0);
        if self.tight {
            return Partial::after(&self.board, position).sample(rng, work);
        }
        while position.rows_left(&self.board) > self.piece_rows {
            let Some(child) = rng.choice(position.children(&self.board)) else {
                return Ok(0.0);
            };
            choices *= position.children(&self.board).len() as f64;
            position = child;
        }
        let start = Instant::now();
        std::hint::black_box(self.count_piece(position, kernel));
        Ok(start.elapsed().as_secs_f64() * choices)
    }
}

/// In proportion to the expected size of the search below a position: the product of the shares
/// of safe squares in the rows where the search still widens. This is part of plan version 1.
fn openness(board: &OpenSquares, position: Position) -> u64 {
    let rows_left = position.rows_left(board);
    (0..rows_left * 2 / 3).fold(1 << 56, |product, distance| {
        product * u64::from(position.safe_squares_below(board, distance).count_ones())
            / rows_left as u64
    })
}

/// The subproblems: every way to fill the first two rows, or all of a smaller board.
///
/// With `mirrored`, only one of each mirror pair is kept: the first queen is in the left half, or
/// it is in the middle column and the second queen is. No position is its own image.
fn two_rows(board: &OpenSquares, mirrored: bool) -> Vec<Position> {
    let size = board.size();
    let start = Position::start(board);
    if size < 2 {
        return start.descendants(board, size);
    }
    let mut subproblems = Vec::new();
    for first in start.choices(board) {
        let after_first = start.place(first);
        for second in after_first.choices(board) {
            if !mirrored || (first, second) < (size - 1 - first, size - 1 - second) {
                subproblems.push(after_first.place(second));
            }
        }
    }
    subproblems
}

#[cfg(test)]
mod tests;
