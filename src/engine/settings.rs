//! How tasks are computed. Nothing here changes a task's sum.

use crate::simd::Backend;

/// No tree of `parity` is deeper.
pub(crate) const MAX_DEPTH: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub backend: Backend,
    /// Whether `rows` takes its plain search over the one in vector lanes.
    pub plain_search: bool,
    pub tuning: Tuning,
    /// The bytes that each thread may use.
    pub memory: usize,
}

impl Settings {
    pub fn new(backend: Backend, memory: usize) -> Settings {
        Settings {
            backend,
            plain_search: matches!(backend, Backend::Scalar),
            tuning: Tuning::FASTEST,
            memory,
        }
    }
}

/// The choices of `parity`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The depth of the skipping trees.
    pub max_depth: usize,
    /// The classes of a tile.
    pub max_classes: usize,
    /// Whether the fuller colour takes the sparse join. `None` leaves it to a probe.
    pub sparse: Option<bool>,
    /// The values from which a byte counter and a cell count as saturated.
    pub counter_limit: u8,
    pub cell_limit: u16,
}

impl Tuning {
    pub const FASTEST: Tuning = Tuning {
        max_depth: MAX_DEPTH,
        max_classes: usize::MAX,
        sparse: None,
        counter_limit: u8::MAX,
        cell_limit: u16::MAX,
    };

    /// For audits: every pair is tested, densely, in tiles of another size.
    pub const PLAIN: Tuning = Tuning {
        max_depth: 0,
        max_classes: 200,
        sparse: Some(false),
        ..Tuning::FASTEST
    };
}
