//! Lists the solutions of a board, its symmetric ones, and the completions of a puzzle of any size.

pub(crate) mod completions;
pub(crate) mod solutions;
pub(crate) mod symmetric;
