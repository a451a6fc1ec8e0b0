//! What a tile tells of itself, so that it can be cut to fit and joined.

use crate::engine::Work;
use crate::methods::parity::join::{Side, Wanted};
use crate::methods::parity::placements::Interruption;

/// A tile of plan 1, or some of the cells that plan 2 stores.
pub trait Joinable: Sized + Sync {
    fn terms(&self) -> u64;

    /// The joins that it wants, the fuller colour's first.
    fn sides(&self) -> Vec<Wanted<'_>>;

    /// The same terms, with the rows of the streams for panels and those of the panels for streams.
    fn flipped(&self) -> Option<Self> {
        None
    }

    /// Smaller tiles with the same terms, unless it is as small as can be.
    fn cut(&self, cut: Cut) -> Option<Vec<Self>>;

    /// Joins its sides and uses the matrices, which is `share` of the task. The results of its parts
    /// add up to its own.
    fn join(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption>;
}

/// Where a tile is best cut. Cutting the rows shortens no stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    Rows,
    Classes,
}

impl Cut {
    /// Which list of classes to halve, or `None` for the sets of rows.
    pub fn list(self, row_sets: usize, classes: [usize; 2]) -> Option<usize> {
        let by_rows = row_sets > 1 && (self == Cut::Rows || classes == [1, 1]);
        (!by_rows).then_some(usize::from(classes[1] > classes[0]))
    }
}
