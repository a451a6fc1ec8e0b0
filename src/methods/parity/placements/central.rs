//! The 16 longest diagonals of each direction: the ones worth skipping by.

use crate::methods::parity::identity::SubBoard;
use crate::problem::bits;

#[derive(Clone, Copy)]
pub struct Central {
    first: usize,
}

impl Central {
    pub fn new(board: &SubBoard) -> Central {
        Central {
            first: board.whole_size.saturating_sub(16) / 2,
        }
    }

    /// The central ones among a placement's diagonals.
    #[inline(always)]
    pub fn of(self, diagonals: u64) -> u32 {
        let shifted = diagonals >> self.first;
        (shifted & 0xffff | shifted >> 16 & 0xffff_0000) as u32
    }

    /// The bit of central diagonal number `index` in a placement's diagonals.
    pub fn bit(self, index: usize) -> usize {
        self.first + index % 16 + index / 16 * 32
    }

    /// How many open squares lie on each.
    pub fn lengths(self, board: &SubBoard) -> [u32; 32] {
        let mut lengths = [0; 32];
        for (row, &open) in board.open.iter().enumerate() {
            for column in bits::members(open) {
                for diagonal in bits::members(self.of(board.mask_of(row, column))) {
                    lengths[diagonal] += 1;
                }
            }
        }
        lengths
    }
}
