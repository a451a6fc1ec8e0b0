//! A bounded search for boards with few free rows, whose solutions can be too rare for swaps to find.
//!
//! It fills the row with the fewest safe squares first, and starts afresh when it is stuck.

use super::Puzzle;
use crate::Square;
use fastrand::Rng;
use std::collections::HashSet;

/// A set of free columns, by their places in the list of those.
type Columns = u128;
pub const MOST_FREE_ROWS: usize = Columns::BITS as usize;

/// The rows that the first attempt may update. Each further one may do an eighth more.
const FIRST_STEPS: usize = 10_000;
const MOST_STEPS: usize = 3_000_000;

struct Search {
    columns: Vec<usize>,
    placed: Vec<Square>,
    steps_left: usize,
    rng: Rng,
}

/// The queens of the free rows, unless the effort runs out. The fixed ones must be at peace.
pub fn search(puzzle: &Puzzle) -> Option<Vec<Square>> {
    let diagonals = |Square { row, column }| [row + column, 3 * puzzle.size + row - column];
    let taken = HashSet::<usize>::from_iter(puzzle.queens.iter().copied().flat_map(diagonals));
    let columns = Vec::from_iter(puzzle.free_lines(|queen| queen.column));
    let safe_in = |row| {
        let is_safe = |square| {
            !puzzle.is_blocked(square) && !diagonals(square).iter().any(|it| taken.contains(it))
        };
        let safe = (0..columns.len()).filter(|&at| is_safe(Square::new(row, columns[at])));
        (row, safe.fold(0, |set, at| set | 1 << at))
    };
    let rows = Vec::from_iter(puzzle.free_lines(|queen| queen.row).map(safe_in));
    let mut search = Search {
        columns,
        placed: Vec::new(),
        steps_left: 0,
        rng: puzzle.rng(),
    };
    let attempts = std::iter::successors(Some(FIRST_STEPS), |steps| Some(steps + steps / 8));
    for steps in attempts.take_while(|&steps| steps <= MOST_STEPS) {
        search.steps_left = steps;
        if search.fill(&rows) {
            return Some(search.placed);
        } else if search.steps_left > 0 {
            // It has seen everything.
            break;
        }
    }
    None
}

impl Search {
    /// Each row comes with its safe columns.
    fn fill(&mut self, rows: &[(usize, Columns)]) -> bool {
        let Some(&(row, safe)) = rows.iter().min_by_key(|row| row.1.count_ones()) else {
            return true;
        };
        let reached = rows.iter().fold(0, |set, row| set | row.1);
        if (reached.count_ones() as usize) < rows.len() {
            return false;
        }
        let width = self.columns.len();
        let first = self.rng.u32(..width as u32) as usize;
        for at in (first..width)
            .chain(0..first)
            .filter(|at| safe >> at & 1 == 1)
        {
            self.steps_left = self.steps_left.saturating_sub(rows.len());
            if self.steps_left == 0 {
                return false;
            }
            let queen = Square::new(row, self.columns[at]);
            let others = rows.iter().filter(|other| other.0 != row);
            let rest = Vec::from_iter(
                others.map(|&(row, safe)| (row, safe & !(1 << at | self.on_diagonals(queen, row)))),
            );
            self.placed.push(queen);
            if self.fill(&rest) {
                return true;
            }
            self.placed.pop();
        }
        false
    }

    fn on_diagonals(&self, queen: Square, row: usize) -> Columns {
        let distance = queen.row.abs_diff(row);
        let attacked = queen
            .column
            .checked_sub(distance)
            .into_iter()
            .chain([queen.column + distance]);
        let places = attacked.filter_map(|column| self.columns.binary_search(&column).ok());
        places.fold(0, |set, at| set | 1 << at)
    }
}
