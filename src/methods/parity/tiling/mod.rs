//! Cuts a tile until its parts fit the memory, and joins them.
//!
//! [`tiler`] does that. [`probe`] chooses the joins, [`fit`] tells what fits, and [`sample`] guesses times.

mod fit;
mod joinable;
mod kept;
mod probe;
pub mod sample;
mod tiler;

pub use fit::{is_too_wide, least_bytes};
pub use joinable::{Cut, Joinable};
pub use tiler::{peak_bytes, seconds, sum};

#[cfg(test)]
mod tests;
