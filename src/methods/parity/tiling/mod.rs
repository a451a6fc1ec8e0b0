//! Cuts a tile until its parts fit the memory, and joins them.
//!
//! [`tiler`] does that. [`probe`] chooses the joins, [`budget`] tells what fits, and [`sample`] guesses times.

mod budget;
mod joinable;
mod kept;
mod probe;
pub mod sample;
mod tiler;

pub use budget::least_bytes;
pub use joinable::{Cut, Extent, Joinable};
pub use tiler::{peak_bytes, seconds, sum};

#[cfg(test)]
mod tests;
