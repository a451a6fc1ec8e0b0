//! What each of the three joins needs of its trees and of the memory.

use super::Cells;
use super::counters::{MAX_ROWS, TAG_SCALE};
use super::wanted::CLASS_BITS;
use crate::JoinKind;

impl JoinKind {
    /// Whether each byte of a leaf must hold placements of only one class.
    pub(super) fn keeps_classes_apart(self) -> bool {
        self == JoinKind::Dense
    }

    /// Whether its matches wait in a list until their matrix is asked for.
    pub(super) fn lists_its_matches(self) -> bool {
        self == JoinKind::Sparse
    }

    /// The most sets of rows in a bundle, whose matrices have one shape and at most `bytes` together.
    pub(in crate::methods::parity) fn bundle_sets(
        self,
        [rows, columns]: [usize; 2],
        bytes: usize,
    ) -> usize {
        let most_rows = match self {
            JoinKind::Dense => 600,
            JoinKind::Sliced => MAX_ROWS.min(6000),
            JoinKind::Sparse => return 1 << (u16::BITS - CLASS_BITS),
        };
        let fitting = bytes / Cells::bytes_for(rows, columns).max(1);
        (most_rows / rows.max(1)).min(fitting).max(1)
    }

    /// The memory that a thread needs for its matches, counted in matrices.
    pub(in crate::methods::parity) fn held_matrices(
        self,
        row_sets: usize,
        bundle_sets: usize,
    ) -> usize {
        match self.lists_its_matches() {
            true => 1 + 2 * row_sets,
            false => bundle_sets,
        }
    }

    /// What a tree notes with a placement, to say where its matches go. That is a `row` of the
    /// bundle's matrices, one below the other, which is also the row of a `class` in the matrix of a `set`.
    pub(super) fn tag(self, row: usize, set: usize, class: usize) -> u16 {
        let tag = match self {
            JoinKind::Dense => row,
            JoinKind::Sliced => row * TAG_SCALE,
            JoinKind::Sparse => set << CLASS_BITS | class,
        };
        tag.try_into().expect("a bundle is small enough")
    }
}
