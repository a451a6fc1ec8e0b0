//! Lists the placements on given rows, and stores them bit-sliced for a panel.

mod central;
mod classes;
mod draft;
mod list;
mod pieces;
mod plane;
#[cfg(test)]
mod tests;
mod tree;

pub use central::Central;
pub use classes::Classes;
pub use draft::Draft;
pub use list::{List, Lister};
pub use pieces::{MAX_GROUPS, Piece, Pieces};
pub use plane::Plane;
pub use tree::{Leaf, Node, Skipping, Tree};

#[cfg(test)]
pub use pieces::MAX_GROUP_ROWS;

use crate::engine::Stopped;

/// Why a listing did not end.
#[derive(Debug)]
pub enum Interruption {
    Stopped,
    /// It outgrew its share of memory, so the tile has to be cut.
    OutOfRoom,
}

impl From<Stopped> for Interruption {
    fn from(_: Stopped) -> Interruption {
        Interruption::Stopped
    }
}
