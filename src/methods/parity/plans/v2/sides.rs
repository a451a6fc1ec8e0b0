//! A tile of plan 2, and the rows and columns that each of its sides joins.

use super::level::Level;
use super::shapes::Axis;
use super::terms::Terms;
use crate::methods::parity::identity::SubBoard;

pub struct Tile<'a> {
    pub(super) boards: [&'a SubBoard; 2],
    pub(super) level: &'a Level,
    pub(super) terms: Terms,
}

impl Tile<'_> {
    /// The rows and the columns of each side: black's, and white's unless they are the same.
    pub(super) fn axes(&self) -> Vec<[Axis; 2]> {
        let Tile { level, terms, .. } = self;
        let rows = terms.row_sets(level);
        let columns = terms.column_sets(level);
        let axes = |[rows, columns]: [[Vec<u32>; 2]; 2]| {
            [
                Axis::from_far_end(level.width, rows),
                Axis::new(level.width, columns),
            ]
        };
        let mut sides = vec![axes([rows, columns].map(|sets| sets.map(Vec::from)))];
        if !terms.holds_both_colours(level) {
            // A family holds its reversals, so the mirror only swaps the lists of columns.
            let white = |sets: &[u32]| sets.iter().map(|&set| level.white_rows(set)).collect();
            sides.push(axes(
                [rows, [columns[1], columns[0]]].map(|sets| sets.map(white)),
            ));
        }
        sides
    }
}
