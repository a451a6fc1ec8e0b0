//! One file per command.

pub mod audit;
pub mod bench;
pub mod check;
pub mod count;
pub mod estimate;
pub mod find;
pub mod manual;
pub mod merge;
pub mod print;
pub mod split;
pub mod squares;
pub mod verify;
