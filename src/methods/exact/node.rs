//! Some queens on a grid, as the squares that they leave safe.
//!
//! A *line* is a row or a column. The rows are numbered first, and then the columns.

use super::grid::{Grid, Set};
use crate::MAX_FREE_ROWS;
use crate::Square;
use std::hint::select_unpredictable;

const MAX_LINES: usize = 2 * MAX_FREE_ROWS;
const _: () = assert!(MAX_LINES <= 1 << u8::BITS);

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The safe squares of each free line. A filled row keeps the square of its queen.
    safe: Vec<Set>,
    tally: Tally,
    /// The part of the whole search that is thought to lie below this node.
    pub share: f64,
}

#[derive(Clone, Copy, Debug)]
struct Tally {
    free_rows: Set,
    free_columns: Set,
    /// The number of safe squares of each free line.
    counts: [u8; MAX_LINES],
    /// The first `waiting` of these lines have come down to one square. No line does so twice.
    forced: [u8; MAX_LINES + 1],
    waiting: usize,
    /// A free line without a square, or `MAX_LINES`.
    dead_line: usize,
}

impl Tally {
    /// Takes 0 or 1 squares off a line's count. It has no branch, since none could be predicted.
    #[inline(always)]
    fn lower(&mut self, line: usize, by: u8) {
        let count = self.counts[line % MAX_LINES] - by;
        self.counts[line % MAX_LINES] = count;
        self.forced[self.waiting] = line as u8;
        self.waiting += usize::from(u8::from(count == 1) & by);
        self.dead_line = select_unpredictable(count == 0 && by == 1, line, self.dead_line);
    }
}

impl Node {
    pub fn root(grid: &Grid) -> Node {
        let mut columns = Set::default();
        (0..grid.size()).for_each(|column| columns.insert(column));
        Node::new(grid, 0, columns, |row| grid.open[row])
    }

    /// The node of a small grid whose rows before `first_row` are filled, from the masks of its free
    /// columns and of each later row's safe squares. It does not know those first queens.
    pub fn of_masks(
        grid: &Grid,
        first_row: usize,
        free_columns: u32,
        safe_in: impl Fn(usize) -> u32,
    ) -> Node {
        Node::new(grid, first_row, free_columns.into(), |row| {
            safe_in(row).into()
        })
    }

    fn new(
        grid: &Grid,
        first_row: usize,
        free_columns: Set,
        safe_in: impl Fn(usize) -> Set,
    ) -> Node {
        let size = grid.size();
        let mut safe = vec![Set::default(); 2 * size];
        let mut tally = Tally {
            free_rows: Set::default(),
            free_columns,
            counts: [1; _],
            forced: [0; _],
            waiting: 0,
            dead_line: MAX_LINES,
        };
        for row in first_row..size {
            tally.free_rows.insert(row);
            safe[row] = safe_in(row);
            for column in safe[row] {
                safe[size + column].insert(row);
                tally.counts[row] += 1;
                tally.counts[size + column] += 1;
            }
        }
        // The counts began at 1, so that lowering them notices the forced lines and the dead ones.
        for line in (first_row..size).chain(free_columns.map(|column| size + column)) {
            tally.lower(line, 1);
        }
        Node {
            safe,
            tally,
            share: 1.0,
        }
    }

    /// As `clone_from`, for a node of the same grid.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Node) {
        self.safe.copy_from_slice(&other.safe);
        self.tally = other.tally;
        self.share = other.share;
    }

    fn size(&self) -> usize {
        self.safe.len() / 2
    }

    /// The safe squares of a free line.
    #[inline]
    pub(super) fn squares(&self, line: usize) -> impl Iterator<Item = Square> + use<> {
        let column = line.checked_sub(self.size());
        self.safe[line].map(move |member| match column {
            None => Square::new(line, member),
            Some(column) => Square::new(member, column),
        })
    }

    /// Their number.
    pub(super) fn count(&self, line: usize) -> usize {
        self.tally.counts[line].into()
    }

    /// The queens of a full grid, but for those that [`Node::of_masks`] did not know.
    pub(super) fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.size()).flat_map(|row| self.squares(row))
    }

    /// Takes a square out of its row and its column, if it is safe. Its row must be free.
    #[inline(always)]
    pub(super) fn strike(&mut self, Square { row, column }: Square) {
        let column_line = self.size() + column;
        let was_safe = u8::from(self.safe[row].contains(column));
        self.safe[row].remove(column);
        self.safe[column_line].remove(row);
        self.tally.lower(row, was_safe);
        self.tally.lower(column_line, was_safe);
    }

    /// Puts a queen on a safe square, unless it is there already.
    #[inline]
    pub(super) fn place(&mut self, grid: &Grid, queen: Square) {
        let size = self.size();
        if !self.tally.free_rows.contains(queen.row) {
            return;
        }
        self.tally.free_rows.remove(queen.row);
        self.tally.free_columns.remove(queen.column);
        let attacked = self.safe[queen.row].and(self.tally.free_columns);
        for diagonal in grid.diagonals_of(queen) {
            for row in diagonal.rows.and(self.tally.free_rows) {
                self.strike(Square::new(row, diagonal.columns[row].into()));
            }
        }
        for column in attacked {
            self.safe[size + column].remove(queen.row);
            self.tally.lower(size + column, 1);
        }
        for row in self.safe[size + queen.column].and(self.tally.free_rows) {
            self.safe[row].remove(queen.column);
            self.tally.lower(row, 1);
        }
        self.safe[queen.row] = Set::default();
        self.safe[queen.row].insert(queen.column);
    }

    /// Fills every line that has a single safe square, and adds those queens to `steps`.
    /// It fails with a line that has none.
    #[inline]
    pub(super) fn settle(&mut self, grid: &Grid, steps: &mut u64) -> Result<(), usize> {
        while self.tally.dead_line == MAX_LINES {
            let Some(last) = self.tally.waiting.checked_sub(1) else {
                return Ok(());
            };
            self.tally.waiting = last;
            // If the line has got its queen meanwhile, this is that queen again.
            if let Some(queen) = self.squares(self.tally.forced[last].into()).next() {
                self.place(grid, queen);
                *steps += 1;
            }
        }
        Err(self.tally.dead_line)
    }

    /// The free line of a settled node with the least product of its spare squares and its `ease`,
    /// unless the grid is full.
    #[inline]
    pub(super) fn tightest(&self, ease: &[u32]) -> Option<usize> {
        let size = self.size();
        let rank = |line: usize| {
            let spare = self.tally.counts[line % MAX_LINES] - 1;
            (u64::from(spare) * u64::from(ease[line])) << u8::BITS | line as u64
        };
        let row = self.tally.free_rows.map(rank).min()?;
        let column = (self.tally.free_columns.map(|column| rank(size + column))).min()?;
        Some(usize::from(row.min(column) as u8))
    }
}
