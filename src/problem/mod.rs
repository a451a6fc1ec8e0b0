//! What a caller asks for: a board, a puzzle or a symmetric count, the options, and the errors.

pub(crate) mod bits;
pub(crate) mod board;
pub(crate) mod error;
pub(crate) mod options;
pub(crate) mod puzzle;
pub(crate) mod rules;
pub(crate) mod symmetric;
