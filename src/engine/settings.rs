//! How tasks are computed. Nothing here changes a task's sum.

use super::Tuning;
use super::simd::Backend;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub backend: Backend,
    /// Whether `rows` and a symmetric count take their plain searches over those in vector lanes.
    pub plain_search: bool,
    pub tuning: Tuning,
    /// The bytes that each task may use, and the threads that share them.
    pub memory: usize,
    pub team: usize,
    /// The bytes that all tasks share besides.
    pub shared_memory: usize,
}

impl Settings {
    pub fn new(backend: Backend, memory: usize) -> Settings {
        Settings {
            backend,
            plain_search: matches!(backend, Backend::Scalar),
            tuning: Tuning::FASTEST,
            memory,
            team: 1,
            shared_memory: 0,
        }
    }
}
