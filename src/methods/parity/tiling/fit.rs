//! Forecasts the bytes of a tile, to tell when it is too large for its allotment.
//!
//! The panels take what a team shares. Each thread has half of its own bytes for streams, and half
//! for matrices.

use super::tiler::Tiler;
use super::{Cut, Joinable};
use crate::JoinKind;
use crate::engine::Settings;
use crate::methods::parity::join::{Cells, MAX_CLASSES, Room, Wanted};

/// A placement in a tree, in the draft of a tree, and in the list for the draft with its halves.
const TREE_BYTES: usize = 8 + 2;
const DRAFT_BYTES: usize = 12;
const LIST_BYTES: usize = 8 + 8;
/// A key of 12 bytes, the halves that it is made from, and its copies on the way down a tree.
const STREAM_BYTES: usize = 48;

/// In so many `classes`. The forecast is a mean, and outer rows and columns hold more.
/// A wider margin would cut more tiles, and a narrower one throw away more lists that outgrow it.
fn placements(classes: usize, class_size: f64) -> usize {
    (1.5 * classes as f64 * class_size) as usize
}

/// The fewest that a tile can be joined in: room for two classes of each list.
pub fn least_bytes(sides: &[Wanted]) -> usize {
    let of_side = |side: &Wanted| {
        let [panel, stream] = side.class_sizes.map(|size| placements(2, size));
        (2 * panel * (TREE_BYTES + DRAFT_BYTES + LIST_BYTES)).max(4 * stream * STREAM_BYTES)
    };
    let for_matrices = 4 * 3 * Cells::bytes_for(2, 2);
    sides.iter().map(of_side).fold(for_matrices, usize::max)
}

/// The bytes that a tile is expected to use.
struct Footprint {
    /// Those of all sides.
    panels: usize,
    /// These two are of each thread.
    stream: usize,
    matrices: usize,
}

impl Tiler<'_> {
    /// The bytes for a bundle's cells. Each side has its own, and the sliced join has bytes beside them.
    fn for_a_bundle(&self) -> usize {
        self.settings.allotment.for_a_thread / 2 / (2 * self.joins.len())
    }

    fn bundle_sets(&self, side: &Wanted, join: JoinKind) -> usize {
        (join.bundle_sets(side.class_counts(), self.for_a_bundle())).min(side.row_sets())
    }

    /// What a side needs for each placement of one set of rows, while its last trees are built.
    fn placement_bytes(&self, side: &Wanted, join: JoinKind) -> usize {
        let sets = self.bundle_sets(side, join);
        let builders = (self.settings.allotment.team()).min(side.row_sets().div_ceil(sets));
        side.row_sets() * TREE_BYTES + builders * (sets * DRAFT_BYTES + LIST_BYTES)
    }

    fn panel_bytes(&self, side: &Wanted, join: JoinKind) -> usize {
        placements(side.classes[0].len(), side.class_sizes[0]) * self.placement_bytes(side, join)
    }

    fn expected(&self, sides: &[Wanted]) -> Footprint {
        let [rows, columns] = sides[0].class_counts();
        let mut panels = 0;
        let mut keys = 0;
        let mut matrices = 1;
        for (side, &join) in sides.iter().zip(&self.joins) {
            panels += self.panel_bytes(side, join);
            keys = keys.max(placements(side.classes[1].len(), side.class_sizes[1]));
            matrices += join.held_matrices(side.row_sets(), self.bundle_sets(side, join));
        }
        Footprint {
            panels,
            stream: keys * STREAM_BYTES,
            matrices: matrices * Cells::bytes_for(rows, columns),
        }
    }

    /// The parts of a tile that is expected not to fit.
    pub fn cut<T: Joinable>(&self, tile: &T, sides: &[Wanted]) -> Option<Vec<T>> {
        let allotment = self.settings.allotment;
        let bytes = self.expected(sides);
        if is_too_wide(sides, self.settings) || bytes.stream > allotment.for_a_thread / 2 {
            tile.cut(Cut::Classes)
        } else if bytes.panels > allotment.for_a_task || bytes.matrices > allotment.for_a_thread / 2
        {
            tile.cut(Cut::Rows)
        } else {
            None
        }
    }

    /// The bytes that the panels of earlier tiles may go on holding while those of these sides are built.
    pub fn for_kept_panels(&self, sides: &[Wanted]) -> usize {
        (self.settings.allotment.for_a_task).saturating_sub(self.expected(sides).panels)
    }

    /// What side number `at` may have, while other panels hold so many `kept` bytes.
    pub fn room(&self, tile: &impl Joinable, sides: &[Wanted], at: usize, kept: usize) -> Room {
        let bundle = self.for_a_bundle();
        if tile.cut(Cut::Classes).is_none() {
            // A run starts only with the memory for several classes, and this is one.
            return Room {
                panels: usize::MAX,
                stream: usize::MAX,
                bundle,
            };
        }
        let allotment = self.settings.allotment;
        let side = &sides[at];
        // A side may have what the other is not expected to need, and an eighth in any case, or it
        // would be cut down to single classes.
        let others = kept + self.expected(sides).panels - self.panel_bytes(side, self.joins[at]);
        let bytes = allotment.for_a_task - others.min(allotment.for_a_task / 8 * 7);
        Room {
            panels: bytes / self.placement_bytes(side, self.joins[at]) * side.row_sets(),
            stream: allotment.for_a_thread / 2 / STREAM_BYTES,
            bundle,
        }
    }

    /// The bytes that the largest part of a tile is expected to use.
    pub fn peak(&self, tile: &impl Joinable) -> usize {
        let sides = tile.sides();
        if let Some(last) = self.cut(tile, &sides).and_then(|mut parts| parts.pop()) {
            return self.peak(&last);
        }
        let bytes = self.expected(&sides);
        bytes.panels + self.settings.allotment.team() * (bytes.stream + bytes.matrices)
    }
}

/// Whether a side has more classes than a join takes.
pub fn is_too_wide(sides: &[Wanted], settings: &Settings) -> bool {
    let most = settings.tuning.max_classes.min(MAX_CLASSES);
    (sides.iter().flat_map(Wanted::class_counts)).any(|classes| classes > most)
}
