//! An *opening* is a way to put peaceful queens on the top rows, written as their columns.

use super::Position;
use super::forecast_v1::level_sizes;
use crate::problem::board::OpenSquares;

/// Calls `visit` with each opening of up to so many `rows`, in ascending order, until it fails.
/// It goes no further where the rest of those rows plainly cannot be filled.
pub(crate) fn each_opening<E>(
    board: &OpenSquares,
    rows: usize,
    visit: &mut impl FnMut(&[u8], Position) -> Result<(), E>,
) -> Result<(), E> {
    below(board, Position::start(board), &mut vec![0; rows], visit)
}

fn below<E>(
    board: &OpenSquares,
    position: Position,
    columns: &mut [u8],
    visit: &mut impl FnMut(&[u8], Position) -> Result<(), E>,
) -> Result<(), E> {
    let row = position.row();
    visit(&columns[..row], position)?;
    if row == columns.len() || !has_room(board, position, columns.len() - row) {
        return Ok(());
    }
    position.choices(board).try_for_each(|column| {
        columns[row] = column as u8;
        below(board, position.place(column), columns, visit)
    })
}

/// Whether each of the next `rows` has a safe square, no two of them have only the same one, and the
/// last few always have enough columns together.
fn has_room(board: &OpenSquares, position: Position, rows: usize) -> bool {
    let (mut all, mut forced) = (0, 0);
    (0..rows).rev().all(|distance| {
        let own = position.safe_squares_below(board, distance);
        let has_square = own & !forced != 0;
        all |= own;
        forced |= if own.is_power_of_two() { own } else { 0 };
        has_square && all.count_ones() as usize >= rows - distance
    })
}

/// Roughly the most visits that [`each_opening`] makes.
pub(crate) fn rough_openings(board: &OpenSquares, rows: usize) -> f64 {
    let children = |position: &Position| position.children(board).collect();
    let sizes = level_sizes(Position::start(board), children);
    sizes.iter().take(rows + 1).sum()
}
