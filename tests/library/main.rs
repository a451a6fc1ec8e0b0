//! The public API, as another program would use it.

mod checklist;
mod completing;
mod conveniences;
mod counting;
mod finding;
mod layers;
#[path = "../common/naive.rs"]
mod naive;
mod splitting;
mod tallies;
mod threads;

use nqueens::{Board, Square};
