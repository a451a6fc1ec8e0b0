//! The program, as a user runs it.

mod bench;
mod boards;
mod check;
mod common;
mod count;
mod evidence;
mod find;
mod large;
mod limits;
mod memory;
#[allow(dead_code)]
#[path = "../common/naive.rs"]
mod naive;
mod plans;
mod print;
mod records;
mod resume;
mod shards;
mod signals;
mod slurm;
mod split;
mod squares;
mod stored;
mod symmetric;
mod terminal;
mod verify;
mod windows;

use nqueens::{Board, Square};
