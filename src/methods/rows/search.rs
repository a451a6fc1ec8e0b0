//! The plain bitmask search: the reference that everything else is checked against.

use crate::problem::bits::{self, Members};
use crate::problem::board::OpenSquares;

/// Queens on the top rows, as what they leave of the next row. Bit c stands for column c.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub free_columns: u32,
    /// The squares attacked along diagonals that run down to the right, and down to the left.
    pub rightward: u32,
    pub leftward: u32,
    row: u32,
}

impl Position {
    pub fn start(board: &OpenSquares) -> Position {
        Position {
            free_columns: bits::first(board.size()),
            rightward: 0,
            leftward: 0,
            row: 0,
        }
    }

    /// The next row to fill.
    #[inline(always)]
    pub fn row(self) -> usize {
        self.row as usize
    }

    pub fn rows_left(self, board: &OpenSquares) -> usize {
        board.size() - self.row()
    }

    /// The squares of the next row that can take a queen. A full board has none.
    #[inline(always)]
    pub fn safe_squares(self, board: &OpenSquares) -> u32 {
        let open = board.rows.get(self.row()).copied().unwrap_or(0);
        open & self.free_columns & !(self.rightward | self.leftward)
    }

    /// The same for the row `distance` below the next.
    pub fn safe_squares_below(self, board: &OpenSquares, distance: usize) -> u32 {
        board.rows[self.row() + distance]
            & self.free_columns
            & !(self.rightward << distance | self.leftward >> distance)
    }

    #[inline(always)]
    pub fn choices(self, board: &OpenSquares) -> Members {
        bits::members(self.safe_squares(board))
    }

    #[inline(always)]
    pub fn place(self, column: usize) -> Position {
        self.place_bit(1 << column)
    }

    #[inline(always)]
    fn place_bit(self, queen: u32) -> Position {
        Position {
            free_columns: self.free_columns ^ queen,
            rightward: (self.rightward | queen) << 1,
            leftward: (self.leftward | queen) >> 1,
            row: self.row + 1,
        }
    }

    pub fn children(self, board: &OpenSquares) -> impl ExactSizeIterator<Item = Position> + use<> {
        self.choices(board).map(move |column| self.place(column))
    }

    /// Every way to go on until `rows` rows are filled, in ascending order of columns.
    pub fn descendants(self, board: &OpenSquares, rows: usize) -> Vec<Position> {
        (self.row()..rows).fold(vec![self], |positions, _| {
            positions
                .into_iter()
                .flat_map(|position| position.children(board))
                .collect()
        })
    }

    pub fn count_descendants(self, board: &OpenSquares, rows: usize) -> usize {
        match rows - self.row() {
            0 => 1,
            1 => self.choices(board).len(),
            _ => self
                .children(board)
                .map(|child| child.count_descendants(board, rows))
                .sum(),
        }
    }
}

/// The ways to complete `position`.
pub(super) fn count(board: &OpenSquares, position: Position) -> u64 {
    complete(
        &board.rows[position.row()..],
        position.free_columns,
        position.rightward,
        position.leftward,
    )
}

/// `open` holds the open squares of each row that is left.
fn complete(open: &[u32], free_columns: u32, rightward: u32, leftward: u32) -> u64 {
    let Some((this_row, later_rows)) = open.split_first() else {
        return 1;
    };
    let mut safe = this_row & free_columns & !(rightward | leftward);
    let mut solutions: u64 = 0;
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        let below = complete(
            later_rows,
            free_columns ^ queen,
            (rightward | queen) << 1,
            (leftward | queen) >> 1,
        );
        solutions = solutions
            .checked_add(below)
            .expect("a subtree has fewer than 2^41 solutions");
    }
    solutions
}
