//! The public API, as another program would use it.

mod checklist;
mod counting;
#[path = "../common/naive.rs"]
mod naive;

use nqueens::{Board, Square};
