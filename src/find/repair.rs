//! A local search, after Sosič and Gu (1994).
//!
//! The free rows hold a permutation of the free columns, so only diagonals and blocked squares can
//! be at fault. A greedy start leaves a few dozen faults at any size, and swaps of two rows mend them.

use super::Puzzle;
use crate::Square;
use fastrand::Rng;

/// The random columns that a row tries at the start, before it settles for a bad one.
const FIRST_TRIES: usize = 64;

/// The most swaps and rows that are looked at, beside some passes over a large board.
const MOST_STEPS: u64 = 100_000_000;
const PASSES: u64 = 16;

/// What cannot move weighs more than a queen that can, or queens would rest on it.
const FIXED_WEIGHT: u32 = 2;

struct Search<'a> {
    puzzle: &'a Puzzle,
    /// The queens that can move, as row and column.
    free: Vec<[u32; 2]>,
    /// The weight on each rising diagonal, and then on each falling one. It is at most 2 n.
    load: Vec<u32>,
    rng: Rng,
}

/// A solution, unless the effort runs out. The fixed queens must be at peace.
pub fn search(puzzle: &Puzzle) -> Option<Vec<u32>> {
    let mut search = Search::new(puzzle);
    search.place_greedily();
    let rows = search.free.len() as u64;
    if !search.repair(MOST_STEPS.min(rows.saturating_pow(3).saturating_mul(100)) + PASSES * rows) {
        return None;
    }
    drop(search.load);
    let square = |[row, column]: [u32; 2]| Square::new(row as usize, column as usize);
    Some(puzzle.completed_by(search.free.into_iter().map(square)))
}

impl Search<'_> {
    /// Only the fixed queens weigh on their diagonals yet.
    fn new(puzzle: &Puzzle) -> Search<'_> {
        let mut free = Vec::with_capacity(puzzle.size - puzzle.queens.len());
        let squares =
            (puzzle.free_lines(|queen| queen.row)).zip(puzzle.free_lines(|queen| queen.column));
        free.extend(squares.map(|(row, column)| [row as u32, column as u32]));
        let mut search = Search {
            puzzle,
            free,
            load: vec![0; 4 * puzzle.size],
            rng: puzzle.rng(),
        };
        for queen in &puzzle.queens {
            let diagonals = search.diagonals([queen.row as u32, queen.column as u32]);
            diagonals
                .into_iter()
                .for_each(|diagonal| search.load[diagonal] = FIXED_WEIGHT);
        }
        search
    }

    fn diagonals(&self, square: [u32; 2]) -> [usize; 2] {
        let [row, column] = square.map(|line| line as usize);
        [row + column, 3 * self.puzzle.size + row - column]
    }

    /// The faults that a queen would add there.
    fn faults_at(&self, square @ [row, column]: [u32; 2]) -> u32 {
        let is_blocked = self
            .puzzle
            .is_blocked(Square::new(row as usize, column as usize));
        let [rising, falling] = self.diagonals(square);
        self.load[rising] + self.load[falling] + FIXED_WEIGHT * u32::from(is_blocked)
    }

    /// Returns the faults that it adds.
    fn put(&mut self, square: [u32; 2]) -> u32 {
        let faults = self.faults_at(square);
        self.diagonals(square)
            .into_iter()
            .for_each(|diagonal| self.load[diagonal] += 1);
        faults
    }

    /// Returns the faults that go with it.
    fn lift(&mut self, square: [u32; 2]) -> u32 {
        self.diagonals(square)
            .into_iter()
            .for_each(|diagonal| self.load[diagonal] -= 1);
        self.faults_at(square)
    }

    /// One of the free queens from `first` on. In 32 bits, so that a seed means the same everywhere.
    fn any_from(&mut self, first: usize) -> usize {
        self.rng.u32(first as u32..self.free.len() as u32) as usize
    }

    fn swap_columns(&mut self, a: usize, b: usize) {
        (self.free[a][1], self.free[b][1]) = (self.free[b][1], self.free[a][1]);
    }

    fn place_greedily(&mut self) {
        for queen in 0..self.free.len() {
            for _ in 0..FIRST_TRIES {
                let other = self.any_from(queen);
                self.swap_columns(queen, other);
                if self.faults_at(self.free[queen]) == 0 {
                    break;
                }
            }
            self.put(self.free[queen]);
        }
    }

    /// Swaps the columns of two queens on the board. Returns the change in faults.
    fn swap(&mut self, a: usize, b: usize) -> i64 {
        let before = self.lift(self.free[a]) + self.lift(self.free[b]);
        self.swap_columns(a, b);
        i64::from(self.put(self.free[a]) + self.put(self.free[b])) - i64::from(before)
    }

    /// Whether all faults are mended within about so many steps.
    fn repair(&mut self, most_steps: u64) -> bool {
        let mut steps = 0;
        loop {
            let mut is_solved = true;
            for queen in 0..self.free.len() {
                // It weighs on its own two diagonals.
                if self.faults_at(self.free[queen]) > 2 {
                    if steps > most_steps {
                        return false;
                    }
                    steps += self.move_queen(queen);
                    is_solved = false;
                }
            }
            if is_solved {
                return true;
            }
            steps += self.free.len() as u64;
        }
    }

    /// Makes the first swap that helps. Failing that, the least harmful one leaves the dead end, if
    /// it is harmless or by chance. Returns the swaps that it tried.
    fn move_queen(&mut self, queen: usize) -> u64 {
        let (first, mut tried, mut best) = (self.any_from(0), 0, (i64::MAX, queen));
        for other in (first..self.free.len())
            .chain(0..first)
            .filter(|&other| other != queen)
        {
            tried += 1;
            let change = self.swap(queen, other);
            if change < 0 {
                return tried;
            }
            self.swap(queen, other);
            if change < best.0 {
                best = (change, other);
            }
        }
        if best.1 != queen && (best.0 == 0 || self.rng.u8(..8) == 0) {
            self.swap(queen, best.1);
        }
        tried
    }
}
