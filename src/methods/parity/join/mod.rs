//! Turns the joins that a tile wants into matrices.
//!
//! A [`Side`] builds its panels once. Then each [`Stream`] is taken down a panel's trees by [`walk`].
//! At each leaf, [`lookup`] finds the matches of its [`keys`], and one of three joins counts them:
//! [`dense`], [`sliced`] or [`sparse`]. All else that differs between them is in [`policy`].

mod catalogue;
mod cells;
mod counters;
mod dense;
mod keys;
mod lookup;
mod matrix;
mod panel;
mod policy;
mod reach;
mod side;
mod sliced;
mod spare;
mod sparse;
mod stream;
mod tally;
mod transpose;
mod walk;
mod wanted;

pub use cells::{BATCH_UNITS, Cells};
pub use matrix::{Digits, Matrix};
pub use panel::{Panels, Room};
pub use side::{Join, Side};
pub use spare::Spare;
pub use transpose::BLOCK;
pub use wanted::{MAX_CLASSES, Pairing, RowSet, Wanted};

#[cfg(test)]
mod tests;
