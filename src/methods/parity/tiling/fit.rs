//! Forecasts the bytes of a tile, to tell when it is too large for its allotment.
//!
//! The panels take what a team shares. Each thread has half of its own bytes for streams, and half
//! for matrices.

use super::tiler::Tiler;
use super::{Cut, Extent, Joinable};
use crate::methods::parity::join::{Cells, MAX_CLASSES, Room};

/// A placement in a tree, in the draft of a tree, and in the list for the draft with its halves.
const TREE_BYTES: usize = 8 + 2;
const DRAFT_BYTES: usize = 12;
const LIST_BYTES: usize = 8 + 8;
/// A key of 12 bytes, the halves that it is made from, and its copies on the way down a tree.
const STREAM_BYTES: usize = 48;

/// The forecast is a mean, and outer rows and columns hold more.
fn placements(extent: &Extent, role: usize) -> usize {
    (1.5 * extent.classes[role] as f64 * extent.class_sizes[role]) as usize
}

/// The fewest that a tile can be joined in: room for two classes of each list.
pub fn least_bytes(tile: &impl Joinable) -> usize {
    let smallest = |extent| Extent {
        classes: [2, 2],
        ..extent
    };
    let extents = Vec::from_iter(tile.extents().into_iter().map(smallest));
    let in_two = |role| (extents.iter()).fold(0, |most, it| placements(it, role).max(most));
    (2 * in_two(0) * (TREE_BYTES + DRAFT_BYTES + LIST_BYTES))
        .max(4 * in_two(1) * STREAM_BYTES)
        .max(4 * 3 * Cells::bytes_for(2, 2))
}

impl Tiler<'_> {
    fn for_panels(&self) -> usize {
        self.settings.allotment.for_a_task
    }

    fn half_of_a_thread(&self) -> usize {
        self.settings.allotment.for_a_thread / 2
    }

    /// The bytes for a bundle's cells. Each side has its own, and the sliced join has bytes beside them.
    fn for_a_bundle(&self) -> usize {
        self.half_of_a_thread() / (2 * self.joins.len())
    }

    fn bundle_sets(&self, extent: &Extent, side: usize) -> usize {
        self.joins[side]
            .bundle_sets(extent.classes, self.for_a_bundle())
            .min(extent.row_sets)
    }

    /// What a side needs for each placement of one set of rows, while its last trees are built.
    fn panel_bytes(&self, extent: &Extent, side: usize) -> usize {
        let sets = self.bundle_sets(extent, side);
        let team = self.settings.allotment.team();
        let builders = team.min(extent.row_sets.div_ceil(sets));
        extent.row_sets * TREE_BYTES + builders * (sets * DRAFT_BYTES + LIST_BYTES)
    }

    /// The memory for each side's panels, and for a thread's streams and its matrices.
    fn expected(&self, extents: &[Extent]) -> (Vec<usize>, usize, usize) {
        let sides = || extents.iter().enumerate();
        let panels =
            sides().map(|(side, extent)| placements(extent, 0) * self.panel_bytes(extent, side));
        let keys = extents.iter().map(|extent| placements(extent, 1)).max();
        let matrices = sides().map(|(side, extent)| {
            self.joins[side].held_matrices(extent.row_sets, self.bundle_sets(extent, side))
        });
        let [rows, columns] = extents[0].classes;
        (
            panels.collect(),
            keys.unwrap_or(0) * STREAM_BYTES,
            (1 + matrices.sum::<usize>()) * Cells::bytes_for(rows, columns),
        )
    }

    /// The parts of a tile that is expected not to fit.
    pub fn cut<T: Joinable>(&self, tile: &T) -> Option<Vec<T>> {
        let extents = tile.extents();
        let (panels, stream, matrices) = self.expected(&extents);
        let widest = extents.iter().flat_map(|extent| extent.classes).max();
        let max_classes = self.settings.tuning.max_classes.min(MAX_CLASSES);
        if widest > Some(max_classes) || stream > self.half_of_a_thread() {
            tile.cut(Cut::Classes)
        } else if panels.iter().sum::<usize>() > self.for_panels()
            || matrices > self.half_of_a_thread()
        {
            tile.cut(Cut::Rows)
        } else {
            None
        }
    }

    /// The bytes that the panels of earlier tiles may go on holding while this one's are built.
    pub fn for_kept_panels(&self, tile: &impl Joinable) -> usize {
        let (panels, ..) = self.expected(&tile.extents());
        self.for_panels().saturating_sub(panels.iter().sum())
    }

    /// What a side may have, while other panels hold so many `kept` bytes.
    pub fn room(&self, tile: &impl Joinable, side: usize, kept: usize) -> Room {
        let extents = tile.extents();
        let bundle = self.for_a_bundle();
        if tile.cut(Cut::Classes).is_none() {
            // A run starts only with the memory for several classes, and this is one.
            return Room {
                panels: usize::MAX,
                stream: usize::MAX,
                bundle,
            };
        }
        let (panels, ..) = self.expected(&extents);
        // A side may have what the other is not expected to need, but for a margin.
        let others = kept + panels.iter().sum::<usize>() - panels[side];
        let bytes = self
            .for_panels()
            .saturating_sub(others.min(self.for_panels() / 8 * 7));
        Room {
            panels: bytes / self.panel_bytes(&extents[side], side) * extents[side].row_sets,
            stream: self.half_of_a_thread() / STREAM_BYTES,
            bundle,
        }
    }

    /// The bytes that the largest part of a tile is expected to use.
    pub fn peak(&self, tile: &impl Joinable) -> usize {
        if let Some(last) = self.cut(tile).and_then(|mut parts| parts.pop()) {
            return self.peak(&last);
        }
        let (panels, stream, matrices) = self.expected(&tile.extents());
        panels.iter().sum::<usize>() + self.settings.allotment.team() * (stream + matrices)
    }
}
