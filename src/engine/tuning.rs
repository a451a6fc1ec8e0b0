//! The path that a task of `parity` takes through the code. An audit takes another than the count did.

use crate::JoinKind;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The depth of the skipping trees.
    pub max_depth: usize,
    /// The keys, of all streams, that must come to a node for its branches to be worth building.
    pub branch_keys: f64,
    /// Whether classes that can have no match are listed as empty.
    pub drops_hopeless: bool,
    /// The classes of a tile.
    pub max_classes: usize,
    pub joins: Joins,
    /// Whether plan 1 makes its panels of the odd rows, or `None` for the faster way.
    pub flips: Option<bool>,
    /// The values from which a byte counter and a cell count as saturated.
    pub counter_limit: u8,
    pub cell_limit: u16,
}

/// How the join of each side is chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Joins {
    Fastest,
    /// Any but the fastest.
    Others,
    All(JoinKind),
}

impl Tuning {
    /// No tree is deeper.
    pub const MAX_DEPTH: usize = 24;

    pub const FASTEST: Tuning = Tuning {
        max_depth: Tuning::MAX_DEPTH,
        branch_keys: 500.0,
        drops_hopeless: true,
        max_classes: usize::MAX,
        joins: Joins::Fastest,
        flips: None,
        counter_limit: u8::MAX,
        cell_limit: u16::MAX,
    };

    /// For audits: other joins or other panels, and so other trees, and on large boards other tiles.
    pub const OTHER: Tuning = Tuning {
        drops_hopeless: false,
        max_classes: 448,
        joins: Joins::Others,
        flips: Some(false),
        ..Tuning::FASTEST
    };

    /// For the portable audit: every pair is tested, densely, in tiles of another size.
    pub const PLAIN: Tuning = Tuning {
        max_depth: 0,
        drops_hopeless: false,
        max_classes: 200,
        joins: Joins::All(JoinKind::Dense),
        flips: Some(false),
        ..Tuning::FASTEST
    };
}
