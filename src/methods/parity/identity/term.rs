//! One term of the identity in the plainest way, with counters that cannot overflow.
//! It takes over where a cell saturates, and the tests compare the joins with it.

use super::{Colour, SubBoard, SubBoards};
use crate::engine::{Stopped, Work};
use crate::problem::bits;

/// The rows and columns of the black queens, each as `[even, odd]`.
#[derive(Clone, Copy)]
pub struct Term {
    pub rows: [u32; 2],
    pub columns: [u32; 2],
}

impl Term {
    /// The solutions with exactly these black rows and columns.
    pub fn solutions(self, boards: &SubBoards, work: &Work) -> Result<u128, Stopped> {
        let join = |colour: Colour| {
            let boards = boards.of(colour);
            let columns = colour.orient(self.columns);
            let rows = [0, 1].map(|sub_board| boards[sub_board].own_rows(self.rows[sub_board]));
            let columns = [0, 1].map(|sub_board| boards[sub_board].own_columns(columns[sub_board]));
            plain_join(boards, rows, columns, work)
        };
        Ok(join(Colour::Black)? * join(Colour::White)?)
    }
}

/// The pairs that share no diagonal, of a class on each of a colour's two sub-boards.
pub fn plain_join(
    boards: [&SubBoard; 2],
    rows: [u32; 2],
    columns: [u32; 2],
    work: &Work,
) -> Result<u128, Stopped> {
    let [first, second] =
        [0, 1].map(|sub_board| plain_class(boards[sub_board], rows[sub_board], columns[sub_board]));
    plain_matches(first.iter(), &second, work)
}

/// The diagonals of each placement.
pub fn plain_class(board: &SubBoard, rows: u32, columns: u32) -> Vec<u64> {
    let mut class = Vec::new();
    place(board, rows, columns, 0, &mut class);
    class
}

pub fn plain_matches<'a>(
    mut first: impl Iterator<Item = &'a u64>,
    second: &[u64],
    work: &Work,
) -> Result<u128, Stopped> {
    first.try_fold(0, |pairs, a| {
        work.check()?;
        Ok(pairs + second.iter().filter(|&b| a & b == 0).count() as u128)
    })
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
