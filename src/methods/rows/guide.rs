//! Brings the [exact search](crate::methods::exact) to the positions of a constrained board.
//!
//! Row by row, a search finds out late that a line far below has no square left. The exact search
//! costs more per step, and pays when constraints leave few squares.

use super::forecast_v1;
use super::search::Position;
use crate::CancelToken;
use crate::engine::{Stopped, Work};
use crate::methods::exact::{Grid, Halt, Node, Preference, Search, TURN};
use crate::problem::board::OpenSquares;

/// With this few free rows left, trying them in order is quicker than asking: on a tight board, and
/// on another. There a question also has a limit of steps, and is left open after that.
const PLAIN_ROWS_IF_TIGHT: usize = 10;
const PLAIN_ROWS: usize = 17;
const MOST_STEPS: u64 = 100 * TURN;

#[derive(Clone, Debug)]
pub(crate) struct Guide {
    board: OpenSquares,
    search: Search,
    /// Whether the exact search is expected to beat the one by rows.
    pub is_tight: bool,
    /// The solution that [`Guide::leads_on`] has seen last, if it has seen any.
    witness: Vec<u8>,
}

impl Guide {
    /// An empty board needs no guide.
    pub fn of(board: &OpenSquares) -> Option<Guide> {
        if board.is_unconstrained() {
            return None;
        }
        let [exact, by_rows] = forecast_v1::expected_nanos(board);
        Some(Guide::new(board, exact < by_rows))
    }

    pub fn new(board: &OpenSquares, is_tight: bool) -> Guide {
        let lines = || Vec::from_iter(0..board.size());
        let grid = Grid::new(lines(), lines(), |at| {
            board.rows[at.row] >> at.column & 1 == 1
        });
        Guide {
            board: board.clone(),
            search: Search::new(grid, Preference::First),
            is_tight,
            witness: Vec::new(),
        }
    }

    fn node(&self, position: Position) -> Node {
        let first_row = position.row();
        let safe_in = |row| position.safe_squares_below(&self.board, row - first_row);
        let grid = self.search.grid();
        Node::of_masks(grid, first_row, position.free_columns, safe_in)
    }

    /// The ways to complete `position`.
    pub fn count(&self, position: Position, work: &Work) -> Result<u128, Stopped> {
        self.search.count(self.node(position), work)
    }

    /// An unbiased guess at the seconds of that count.
    pub fn sample(&self, position: Position, rng: &mut fastrand::Rng) -> f64 {
        self.search.guess(self.node(position), TURN, rng).seconds
    }

    /// It is worth asking about the positions with fewer filled rows than this.
    pub fn reach(&self) -> usize {
        let plain_rows = match self.is_tight {
            true => PLAIN_ROWS_IF_TIGHT,
            false => PLAIN_ROWS,
        };
        let rows = 0..self.board.size();
        let mut free_rows = rows.filter(|&row| self.board.rows[row].count_ones() != 1);
        free_rows.nth_back(plain_rows).map_or(0, |row| row + 1)
    }

    /// Whether a solution may lie below `position`, whose queens are in the first of `columns`.
    /// After a cancellation the answer is no.
    #[cold]
    pub fn leads_on(&mut self, position: Position, columns: &[u8], cancel: &CancelToken) -> bool {
        let filled = &columns[..position.row()];
        if !self.witness.is_empty() && self.witness.starts_with(filled) {
            return true;
        }
        self.search.restart(&self.node(position));
        let steps = if self.is_tight { u64::MAX } else { MOST_STEPS };
        match self.search.advance(steps, cancel) {
            Halt::Solution => {}
            Halt::Exhausted => return false,
            Halt::Paused => return !cancel.is_cancelled(),
        }
        let rest = self.search.queens().map(|queen| queen.column as u8);
        self.witness = filled.iter().copied().chain(rest).collect();
        true
    }
}
