//! An *opening* is a way to put peaceful queens on the top rows, written as their columns.

use super::Position;
use super::forecast_v1::level_sizes;
use crate::problem::board::OpenSquares;

/// Calls `visit` with each opening of up to so many `rows`, in ascending order, until it fails.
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
    if row == columns.len() {
        return Ok(());
    }
    position.choices(board).try_for_each(|column| {
        columns[row] = column as u8;
        below(board, position.place(column), columns, visit)
    })
}

/// Roughly how many visits that makes.
pub(crate) fn rough_openings(board: &OpenSquares, rows: usize) -> f64 {
    let children = |position: &Position| position.children(board).collect();
    let sizes = level_sizes(Position::start(board), children);
    sizes.iter().take(rows + 1).sum()
}
