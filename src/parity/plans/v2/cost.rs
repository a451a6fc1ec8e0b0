//! The expected time of a task.

use super::level::Level;
use super::terms::Terms;
use crate::parity::identity::ONE;

pub fn of(level: &Level, terms: &Terms) -> u64 {
    let effort = |size: u128| size * (size * ONE).isqrt() / ONE;
    let per_term = ONE + level.class_sizes.map(effort).iter().sum::<u128>() / 100;
    (u128::from(terms.kept(level)) * per_term / ONE) as u64 + 1
}
