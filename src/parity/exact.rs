//! One term of the identity in the plainest way, with counters that cannot overflow.
//! It takes over where a 16-bit cell saturates, and the tests compare the kernels with it.

use super::subboard::{Colour, Quadrants, SubBoard};
use crate::bits;
use crate::work::{Stopped, Work};

/// The rows and columns of the black queens, each as `[even, odd]`.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub rows: [u32; 2],
    pub columns: [u32; 2],
}

impl Term {
    /// The solutions with exactly these black rows and columns.
    pub fn solutions(self, boards: &Quadrants, work: &Work) -> Result<u128, Stopped> {
        Ok(self.join(boards, Colour::Black, work)? * self.join(boards, Colour::White, work)?)
    }

    /// The pairs of placements of one colour that share no diagonal.
    pub fn join(self, boards: &Quadrants, colour: Colour, work: &Work) -> Result<u128, Stopped> {
        let [first, second] = [0, 1].map(|row_parity| {
            let board = boards.of(colour)[row_parity];
            let columns = self.columns[(row_parity + colour as usize) % 2];
            let mut class = Vec::new();
            place(
                board,
                board.own_rows(self.rows[row_parity]),
                board.own_columns(columns),
                0,
                &mut class,
            );
            class
        });
        first.iter().try_fold(0, |pairs, a| {
            work.check()?;
            Ok(pairs + second.iter().filter(|&b| a & b == 0).count() as u128)
        })
    }
}

fn place(board: &SubBoard, rows: u32, columns: u32, diagonals: u64, class: &mut Vec<u64>) {
    let Some(row) = bits::members(rows).next() else {
        return class.push(diagonals);
    };
    for column in bits::members(columns & board.open[row]) {
        let mask = board.mask_of(row, column);
        if diagonals & mask == 0 {
            place(
                board,
                rows ^ 1 << row,
                columns ^ 1 << column,
                diagonals | mask,
                class,
            );
        }
    }
}
