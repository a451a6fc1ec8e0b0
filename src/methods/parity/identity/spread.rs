//! What the sums of squares allow.

use super::Colour;

/// Measured from the centre, a queen has (r + c)^2 + (r - c)^2 = 2 (r^2 + c^2). So `queens` cannot
/// stand on one colour if even its most central diagonals outweigh the outermost rows and columns.
pub fn colour_can_hold(size: usize, colour: Colour, queens: usize) -> bool {
    let outermost = squared_offsets(size, size + 1)
        .into_iter()
        .rev()
        .take(queens)
        .sum();
    least_diagonal_squares(size, colour, queens) <= outermost
}

/// The least sum of (r + c)^2 + (r - c)^2 that `queens` queens on one colour can have.
pub fn least_diagonal_squares(size: usize, colour: Colour, queens: usize) -> usize {
    let central = |parity| {
        squared_offsets(size, parity)
            .into_iter()
            .take(queens)
            .sum::<usize>()
    };
    central(colour as usize) + central(colour as usize + size + 1)
}

/// The squares of the numbers strictly between `-size` and `size` with one parity, ascending.
/// Those with the parity of `size + 1` are also twice each row's distance from the centre.
fn squared_offsets(size: usize, parity: usize) -> Vec<usize> {
    let magnitudes = (parity % 2..size).step_by(2);
    magnitudes
        .flat_map(|offset| std::iter::repeat_n(offset * offset, if offset == 0 { 1 } else { 2 }))
        .collect()
}
