//! How long `rows` is expected to take on a constrained board. This forecast never changes.
//!
//! `--method auto` rests on it, and the shards of a count merge only if they all chose the same
//! method, in whichever release. So it has its own random numbers, and its own model of the exact
//! search: a tree that always branches on the row or column with the fewest safe squares.

use super::search::Position;
use crate::problem::bits;
use crate::problem::board::{MAX_SIZE, OpenSquares, Square};

/// A node of the model takes this many nanoseconds. One of the search by rows takes one.
const MODEL_NANOS: f64 = 80.0;
/// The nodes of each level that are followed.
const PROBES: usize = 400;

/// Rough times of the exact search and of the search by rows.
pub(crate) fn expected_nanos(board: &OpenSquares) -> [f64; 2] {
    let by_rows = level_sizes(Position::start(board), |position| {
        position.children(board).collect()
    });
    let model = level_sizes(Model::start(board), Model::children);
    [
        model.iter().sum::<f64>() * MODEL_NANOS,
        by_rows.iter().sum(),
    ]
}

/// A rough number of solutions.
pub(crate) fn expected_solutions(board: &OpenSquares) -> f64 {
    let sizes = level_sizes(Model::start(board), Model::children);
    sizes.get(board.size()).copied().unwrap_or(0.0)
}

/// Estimates the nodes at each depth of a tree, by following a random sample of each level.
pub(super) fn level_sizes<T: Copy>(root: T, children: impl Fn(&T) -> Vec<T>) -> Vec<f64> {
    let mut random_state = 0;
    let mut sample = vec![root];
    let mut size = 1.0;
    let mut sizes = Vec::new();
    while !sample.is_empty() {
        sizes.push(size);
        let mut next = Vec::from_iter(sample.iter().flat_map(&children));
        size *= next.len() as f64 / sample.len() as f64;
        // Each later node takes the place of a kept one, with the chance that keeps the sample fair.
        for later in PROBES..next.len() {
            let place = random_below(later + 1, &mut random_state);
            if place < PROBES {
                next[place] = next[later];
            }
        }
        next.truncate(PROBES);
        sample = next;
    }
    sizes
}

/// The generator is Wang Yi's wyrand, with the constants of its version 4.2.
fn random_below(end: usize, state: &mut u64) -> usize {
    *state = state.wrapping_add(0x2d35_8dcc_aa6c_78a5);
    let product = u128::from(*state) * u128::from(*state ^ 0x8bb8_4b93_962e_acc9);
    let random = (product >> 64) as u64 ^ product as u64;
    ((u128::from(random) * end as u128) >> 64) as usize
}

/// Queens anywhere, as the squares that they leave safe.
#[derive(Clone, Copy)]
struct Model {
    safe: [u32; MAX_SIZE],
    free_rows: u32,
    free_columns: u32,
}

impl Model {
    fn start(board: &OpenSquares) -> Model {
        Model {
            safe: std::array::from_fn(|row| board.rows.get(row).copied().unwrap_or(0)),
            free_rows: bits::first(board.size()),
            free_columns: bits::first(board.size()),
        }
    }

    fn place(mut self, queen: Square) -> Model {
        let bit = 1u32 << queen.column;
        self.free_rows ^= 1 << queen.row;
        self.free_columns ^= bit;
        for row in bits::members(self.free_rows) {
            let distance = row.abs_diff(queen.row);
            self.safe[row] &= !(bit | bit << distance | bit >> distance);
        }
        self
    }

    /// A child for each square of the tightest line. A column counts only with up to three squares.
    fn children(&self) -> Vec<Model> {
        let rows = || bits::members(self.free_rows);
        let Some(row) = rows().min_by_key(|&row| self.safe[row].count_ones()) else {
            return Vec::new();
        };
        // The columns with more than 0, 1, 2 and 3 squares.
        let mut more_than = [0; 4];
        for row in rows() {
            for count in (1..more_than.len()).rev() {
                more_than[count] |= more_than[count - 1] & self.safe[row];
            }
            more_than[0] |= self.safe[row];
        }
        let tighter_column = (more_than.iter())
            .take(self.safe[row].count_ones() as usize)
            .find_map(|more| bits::members(self.free_columns & !more).next());
        match tighter_column {
            Some(column) => (rows().filter(|&row| self.safe[row] >> column & 1 == 1))
                .map(|row| self.place(Square::new(row, column)))
                .collect(),
            None => bits::members(self.safe[row])
                .map(|column| self.place(Square::new(row, column)))
                .collect(),
        }
    }
}
