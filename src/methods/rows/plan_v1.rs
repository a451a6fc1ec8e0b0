//! Plan 1 of `rows`: which positions are tasks, their weight and their costs. It never changes.

use super::Position;
use crate::problem::board::OpenSquares;

/// The plan lists positions of up to this many rows, and finds the tasks below them on demand.
const STEM_ROWS: usize = 3;

/// The positions that the plan lists, and the rows that a task fixes.
fn stems(board: &OpenSquares, mirrored: bool) -> (Vec<Position>, usize) {
    let size = board.size();
    let deeper =
        |stems: Vec<Position>| stems.iter().flat_map(|stem| stem.children(board)).collect();
    let mut stems = two_rows(board, mirrored);
    let mut rows = size.min(2);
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

pub struct RowsPlan {
    pub board: OpenSquares,
    /// 2 where the mirror images are left out.
    pub weight: u128,
    stems: Vec<Stem>,
    pub task_rows: usize,
    task_count: usize,
}

impl RowsPlan {
    pub fn new(board: &OpenSquares) -> RowsPlan {
        let mirrored = board.is_unconstrained() && board.size() > 1;
        let (positions, task_rows) = stems(board, mirrored);
        let mut task_count = 0;
        let stem = |position: Position| {
            let first_task = task_count;
            let tasks = position.count_descendants(board, task_rows);
            task_count += tasks;
            Stem {
                position,
                first_task,
                task_cost: 1 + openness(board, position) / tasks.max(1) as u64,
            }
        };
        RowsPlan {
            board: board.clone(),
            weight: if mirrored { 2 } else { 1 },
            stems: positions.into_iter().map(stem).collect(),
            task_rows,
            task_count,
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

    pub fn position(&self, task: usize) -> Position {
        let stem = self.stem(task);
        stem.position.descendants(&self.board, self.task_rows)[task - stem.first_task]
    }
}

/// In proportion to the expected size of the search below a position: the product of the shares
/// of safe squares in the rows where the search still widens.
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
pub fn two_rows(board: &OpenSquares, mirrored: bool) -> Vec<Position> {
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
