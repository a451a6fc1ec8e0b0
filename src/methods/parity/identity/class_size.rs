//! How many placements there are, foreseen before listing any.
//!
//! The costs of every plan rest on it. So it uses integers alone, and is frozen with them.

use super::SubBoard;
use crate::problem::bits;

/// In fixed point.
pub const ONE: u128 = 1 << 20;

pub fn binomial(of: usize, choose: usize) -> u128 {
    (0..choose as u128).fold(1, |ways, taken| ways * (of as u128 - taken) / (taken + 1))
}

/// The mean number of placements on one of black's row sets, in fixed point. It takes the attacks
/// between pairs of queens, and the closed squares, to be independent.
pub fn mean_placements(board: &SubBoard, row_sets: &[u32], queens: usize) -> u128 {
    let live = u128::from(board.live_columns().count_ones());
    let with_open_columns = |&black: &u32| {
        bits::members(board.own_rows(black))
            .enumerate()
            .fold(ONE, |ways, (placed, row)| {
                ways * (live - placed as u128) * u128::from(board.open[row].count_ones()) / live
            })
    };
    let mut ways = row_sets.iter().map(with_open_columns).sum::<u128>() / row_sets.len() as u128;
    if queens > 1 {
        // Of the pairs of squares in different rows and columns, these share no diagonal.
        let width = board.width as u128;
        let pairs = 3 * width * (width - 1);
        let peaceful = pairs - 2 * (2 * width - 1);
        for _ in 0..binomial(queens, 2) {
            ways = ways * peaceful / pairs;
        }
    }
    ways
}
