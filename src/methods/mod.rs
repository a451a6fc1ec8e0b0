//! The ways to count. Each offers a plan of tasks, and sums one task.
//!
//! [`rows`] and [`parity`] count all solutions, and share no search code. [`symmetric`] counts those
//! that a turn leaves unchanged, and [`exact`] searches boards with few open squares. [`plan`] chooses.

pub(crate) mod exact;
pub(crate) mod parity;
pub(crate) mod plan;
pub(crate) mod rows;
pub(crate) mod symmetric;
