//! How a thread's memory is shared out, and when a tile is too large for it.

use super::{Cut, Extent, Tile};
use crate::engine::Settings;
use crate::parity::join::{Cells, MAX_CLASSES, Room};

/// A placement on its way into a tree, its bits in a leaf, and its tag.
const PANEL_BYTES: usize = 10 + 8 + 2;
/// A key of 12 bytes, its sorted copy, and its copies on the way down a tree.
const STREAM_BYTES: usize = 64;

/// Half of the memory goes to panels, a quarter to streams and a quarter to matrices.
pub struct Budget {
    /// Whether the fuller colour takes the sparse join.
    pub sparse: bool,
    max_classes: usize,
    memory: usize,
}

/// Room for two classes of each list.
pub fn least_bytes(extents: &[Extent]) -> usize {
    let smallest = |&extent: &Extent| Extent {
        row_sets: 1,
        classes: [2, 2],
        ..extent
    };
    let [panels, stream, matrices] =
        expected_bytes(&Vec::from_iter(extents.iter().map(smallest)), false);
    (2 * panels).max(4 * stream).max(4 * matrices)
}

/// The memory for a tile's panels, for its streams and for its matrices.
fn expected_bytes(extents: &[Extent], sparse: bool) -> [usize; 3] {
    let longest = |half: usize| {
        let placements = |extent: &Extent| extent.classes[half] as f64 * extent.class_sizes[half];
        // The forecast is a mean, and outer rows and columns hold more.
        1.5 * extents.iter().map(placements).fold(0.0, f64::max)
    };
    let Extent {
        row_sets, classes, ..
    } = extents[0];
    let matrices = 3 + if sparse { 2 * row_sets } else { 0 };
    [
        (longest(0) * (row_sets * large_sides(extents, sparse) * PANEL_BYTES) as f64) as usize,
        (longest(1) * STREAM_BYTES as f64) as usize,
        matrices * Cells::bytes_for(classes[0], classes[1]),
    ]
}

/// The emptier colour of a sparse level is small beside the fuller.
fn large_sides(extents: &[Extent], sparse: bool) -> usize {
    if sparse { 1 } else { extents.len() }
}

impl Budget {
    pub fn new(sparse: bool, memory: usize, settings: &Settings) -> Budget {
        Budget {
            sparse,
            max_classes: settings.tuning.max_classes.min(MAX_CLASSES),
            memory,
        }
    }

    /// The parts of a tile that is expected not to fit.
    pub fn cut<T: Tile>(&self, tile: &T) -> Option<Vec<T>> {
        let extents = tile.extents();
        let [panels, stream, matrices] = expected_bytes(&extents, self.sparse);
        let is_too_wide = (extents[0].classes.iter()).any(|&classes| classes > self.max_classes);
        if is_too_wide || stream > self.memory / 4 {
            tile.cut(Cut::Classes)
        } else if panels > self.memory / 2 || matrices > self.memory / 4 {
            tile.cut(Cut::Rows)
        } else {
            None
        }
    }

    pub fn room(&self, tile: &impl Tile) -> Room {
        match tile.cut(Cut::Classes) {
            Some(_) => Room {
                panels: self.memory / 2 / large_sides(&tile.extents(), self.sparse) / PANEL_BYTES,
                stream: self.memory / 4 / STREAM_BYTES,
            },
            // A run starts only with the memory for several classes, and this is one.
            None => Room {
                panels: usize::MAX,
                stream: usize::MAX,
            },
        }
    }

    /// The bytes that the largest part of a tile is expected to use.
    pub fn peak(&self, tile: &impl Tile) -> usize {
        match self.cut(tile).and_then(|mut parts| parts.pop()) {
            Some(last) => self.peak(&last),
            None => expected_bytes(&tile.extents(), self.sparse).iter().sum(),
        }
    }
}
