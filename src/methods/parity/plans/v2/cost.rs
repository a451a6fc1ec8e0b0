//! The expected time of a task.
//!
//! It decides which shard owns the task, so it uses integers alone. A family has outer and central
//! sets alike, so the terms of one level all take about as long.

use super::level::Level;
use super::terms::Terms;
use crate::methods::parity::identity::ONE;

/// About the nanoseconds on one AVX2 core, and at least 1. It was fitted to tasks of every level
/// from n = 20 to 28. Skipping keeps a join's time nearly in proportion to the size of its classes,
/// until they are so large that a tile holds few of them.
pub fn of(level: &Level, terms: &Terms) -> u64 {
    let join = |size: u128| size / 10 + size * size / (120_000 * ONE);
    let per_term = 3 * ONE + level.class_sizes.map(join).iter().sum::<u128>();
    let nanos = u128::from(terms.kept(level)) * per_term / ONE;
    u64::try_from(nanos + 1).unwrap_or(u64::MAX)
}
