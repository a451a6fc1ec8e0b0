//! How tasks are computed. Nothing here changes a task's sum.

use super::simd::Backend;
use super::{Allotment, Tuning};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub backend: Backend,
    /// Whether `rows` and a symmetric count take their plain searches over those in vector lanes.
    pub plain_search: bool,
    pub tuning: Tuning,
    pub allotment: Allotment,
}

impl Settings {
    pub fn new(backend: Backend, allotment: Allotment) -> Settings {
        Settings {
            backend,
            plain_search: matches!(backend, Backend::Scalar),
            tuning: Tuning::FASTEST,
            allotment,
        }
    }
}
