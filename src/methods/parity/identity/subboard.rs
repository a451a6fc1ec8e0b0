//! The four sub-boards, each the squares with one parity of row and one of column.
//!
//! Rows and columns here count within the sub-board, so a set of them has at most 16 members.
//! A placement's *diagonals* are a mask over its colour's diagonals: rising ones in the low 32
//! bits, falling ones in the high 32.

use crate::problem::bits;
use crate::problem::board::OpenSquares;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubBoard {
    /// That of the whole board.
    pub whole_size: usize,
    pub row_parity: usize,
    pub column_parity: usize,
    /// The open columns of each row.
    pub open: Vec<u32>,
    pub width: usize,
}

impl SubBoard {
    pub fn new(board: &OpenSquares, row_parity: usize, column_parity: usize) -> SubBoard {
        let narrow = |&open: &u32| {
            bits::members(open)
                .filter(|column| column % 2 == column_parity)
                .fold(0, |set, column| set | 1 << (column / 2))
        };
        SubBoard {
            whole_size: board.size(),
            row_parity,
            column_parity,
            open: board
                .rows
                .iter()
                .skip(row_parity)
                .step_by(2)
                .map(narrow)
                .collect(),
            width: (board.size() + 1 - column_parity) / 2,
        }
    }

    /// The rows that this sub-board's queens take when black's take `black`.
    pub fn own_rows(&self, black: u32) -> u32 {
        self.own(black, self.open.len())
    }

    /// The columns that this sub-board's queens take when black's take `black`.
    pub fn own_columns(&self, black: u32) -> u32 {
        self.own(black, self.width)
    }

    fn own(&self, black: u32, lines: usize) -> u32 {
        if self.row_parity == self.column_parity {
            black
        } else {
            bits::first(lines) ^ black
        }
    }

    /// The bit numbers of the two diagonals through a square.
    pub fn diagonals_through(&self, row: usize, column: usize) -> [u8; 2] {
        let row = 2 * row + self.row_parity;
        let column = 2 * column + self.column_parity;
        [
            (row + column) / 2,
            32 + (row + self.whole_size - 1 - column) / 2,
        ]
        .map(|bit| bit as u8)
    }

    pub fn mask_of(&self, row: usize, column: usize) -> u64 {
        let [rising, falling] = self.diagonals_through(row, column);
        1 << rising | 1 << falling
    }

    /// A bit that is no diagonal of this colour, even at n = 32.
    pub fn unused_diagonal(&self) -> u8 {
        if self.row_parity == self.column_parity {
            63
        } else {
            31
        }
    }

    /// The rows with an open square.
    pub fn live_rows(&self) -> u32 {
        let rows = self.open.iter().enumerate();
        rows.fold(0, |set, (row, &open)| set | u32::from(open != 0) << row)
    }

    /// The columns with an open square.
    pub fn live_columns(&self) -> u32 {
        self.open.iter().fold(0, |set, open| set | open)
    }
}

/// A square is black when its row plus its column is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Black = 0,
    White = 1,
}

impl Colour {
    /// Swaps a pair for white. Black's even rows have the even columns, and white's the odd ones.
    /// So this turns a pair for even and odd columns into one for even and odd rows, and back.
    #[inline(always)]
    pub fn orient<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        if self == Colour::Black {
            [first, second]
        } else {
            [second, first]
        }
    }
}

/// The four sub-boards, named by the parity of their rows and then of their columns.
pub struct SubBoards {
    pub even_even: SubBoard,
    pub even_odd: SubBoard,
    pub odd_even: SubBoard,
    pub odd_odd: SubBoard,
}

impl SubBoards {
    pub fn new(board: &OpenSquares) -> SubBoards {
        SubBoards {
            even_even: SubBoard::new(board, 0, 0),
            even_odd: SubBoard::new(board, 0, 1),
            odd_even: SubBoard::new(board, 1, 0),
            odd_odd: SubBoard::new(board, 1, 1),
        }
    }

    /// A colour's sub-board on even rows, and the one on odd rows.
    pub fn of(&self, colour: Colour) -> [&SubBoard; 2] {
        match colour {
            Colour::Black => [&self.even_even, &self.odd_odd],
            Colour::White => [&self.even_odd, &self.odd_even],
        }
    }
}
