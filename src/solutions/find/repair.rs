//! A local search, after Sosič and Gu (1994).
//!
//! The free rows hold a permutation of the free columns, so only diagonals and blocked squares can
//! be at fault. A greedy start leaves a few dozen faults at any size, and swaps of two rows mend them.

use crate::MAX_FREE_ROWS;
use crate::methods::exact::Grid;
use crate::{Puzzle, Square};
use fastrand::Rng;
use std::collections::BTreeSet;

/// The random columns that a row tries at the start, before it settles for a bad one.
const FIRST_TRIES: usize = 64;

/// What cannot move weighs more than a queen that can, or queens would rest on it.
const FIXED_WEIGHT: u32 = 2;

/// Up to this size, a table of the blocked squares is small enough to spare the search for them.
const LARGEST_TABLE: usize = 512;

pub struct Repair<'a> {
    puzzle: &'a Puzzle,
    /// Whether each square is blocked, in reading order. A larger board has no such table.
    table: Vec<bool>,
    /// The queens that can move, as row and column.
    free: Vec<[u32; 2]>,
    /// The weight on each rising diagonal, and then on each falling one. It is at most 2 n.
    load: Vec<u32>,
    /// How many of the free queens the greedy start has put on the board.
    placed: usize,
    /// The queen to look at next, and how many in a row have had no fault.
    next: usize,
    at_peace: usize,
    /// The squares, swaps and queens that have been looked at.
    pub steps: u64,
    pub rng: Rng,
}

fn square([row, column]: [u32; 2]) -> Square {
    Square::new(row as usize, column as usize)
}

impl Repair<'_> {
    /// The fixed queens must be at peace. Only they weigh on their diagonals yet.
    pub fn new(puzzle: &Puzzle, rng: Rng) -> Repair<'_> {
        let mut free = Vec::with_capacity(puzzle.free_count());
        let squares = puzzle.free_rows().zip(puzzle.free_columns());
        free.extend(squares.map(|(row, column)| [row as u32, column as u32]));
        let mut load = vec![0; 4 * puzzle.size];
        for diagonal in puzzle.queens.iter().flat_map(|&it| puzzle.diagonals(it)) {
            load[diagonal] = FIXED_WEIGHT;
        }
        let mut table = Vec::new();
        if puzzle.size <= LARGEST_TABLE {
            table.resize(puzzle.size * puzzle.size, false);
            for square in &puzzle.blocked {
                table[square.row * puzzle.size + square.column] = true;
            }
        }
        Repair {
            puzzle,
            table,
            free,
            load,
            placed: 0,
            next: 0,
            at_peace: 0,
            steps: 0,
            rng,
        }
    }

    /// Goes on to a total of about `until` steps, and tells whether all faults are mended.
    pub fn run(&mut self, until: u64) -> bool {
        while self.at_peace < self.free.len() {
            if self.steps >= until {
                return false;
            }
            if self.placed < self.free.len() {
                self.place_greedily();
                continue;
            }
            self.steps += 1;
            self.at_peace += 1;
            if self.is_at_fault(self.next) {
                self.steps += self.move_queen(self.next);
                self.at_peace = 0;
            }
            self.next += 1;
            if self.next == self.free.len() {
                self.next = 0;
            }
        }
        true
    }

    /// The free queens, where they stand now.
    pub fn into_queens(self) -> impl Iterator<Item = Square> + use<> {
        self.free.into_iter().map(square)
    }

    /// What would be left to solve without the queens that are at fault, and without random others,
    /// so that the exact search has as many free rows as it takes. There must be more than that.
    pub fn remainder(&mut self) -> Option<Grid> {
        let count = self.free.len();
        if self.placed < count {
            return None;
        }
        let at_fault = (0..count).filter(|&queen| self.is_at_fault(queen));
        let mut lifted = BTreeSet::from_iter(at_fault.take(MAX_FREE_ROWS + 1));
        if lifted.len() > MAX_FREE_ROWS {
            return None;
        }
        while lifted.len() < MAX_FREE_ROWS {
            lifted.insert(self.any_from(0));
        }
        let lifted = Vec::from_iter(lifted.into_iter().map(|queen| self.free[queen]));
        let rows = Vec::from_iter(lifted.iter().map(|&queen| square(queen).row));
        let mut columns = Vec::from_iter(lifted.iter().map(|&queen| square(queen).column));
        columns.sort_unstable();
        for &queen in &lifted {
            self.lift(queen);
        }
        let is_open = |at: Square| self.faults_at([at.row as u32, at.column as u32]) == 0;
        let grid = Grid::new(rows, columns, is_open);
        for &queen in &lifted {
            self.put(queen);
        }
        Some(grid)
    }

    fn diagonals(&self, at: [u32; 2]) -> [usize; 2] {
        self.puzzle.diagonals(square(at))
    }

    /// The faults that a queen would add there.
    fn faults_at(&self, at: [u32; 2]) -> u32 {
        let at_square @ Square { row, column } = square(at);
        let is_blocked = match self.table.is_empty() {
            true => self.puzzle.is_blocked(at_square),
            false => self.table[row * self.puzzle.size + column],
        };
        let [rising, falling] = self.diagonals(at);
        self.load[rising] + self.load[falling] + FIXED_WEIGHT * u32::from(is_blocked)
    }

    fn is_at_fault(&self, queen: usize) -> bool {
        // It weighs on its own two diagonals.
        self.faults_at(self.free[queen]) > 2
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
        let queen = self.placed;
        for _ in 0..FIRST_TRIES {
            self.steps += 1;
            let other = self.any_from(queen);
            self.swap_columns(queen, other);
            if self.faults_at(self.free[queen]) == 0 {
                break;
            }
        }
        self.put(self.free[queen]);
        self.placed += 1;
    }

    /// Swaps the columns of two queens on the board. Returns the change in faults.
    fn swap(&mut self, a: usize, b: usize) -> i64 {
        let before = self.lift(self.free[a]) + self.lift(self.free[b]);
        self.swap_columns(a, b);
        i64::from(self.put(self.free[a]) + self.put(self.free[b])) - i64::from(before)
    }

    /// Makes the first swap that helps. Failing that, the least harmful one leaves the dead end, if
    /// it is harmless or by chance. Returns the swaps that it tried.
    fn move_queen(&mut self, queen: usize) -> u64 {
        let first = self.any_from(0);
        let mut tried = 0;
        let mut best = (i64::MAX, queen);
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
