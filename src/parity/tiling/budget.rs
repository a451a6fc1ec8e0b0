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
    /// The stack, queues and tables of a thread, which no tiling can shrink.
    fixed: usize,
    /// The other bytes.
    memory: usize,
}

fn fixed_bytes(size: usize) -> usize {
    // From n = 23 a table can have thousands of pieces.
    if size < 23 { 1 << 19 } else { 4 << 20 }
}

/// The fewest bytes that a thread can work in, and the most that it has a use for.
pub fn least_and_most<T: Tile>(size: usize, largest: impl Iterator<Item = T>) -> [usize; 2] {
    let needed = |tile: T| {
        // Room for two classes of each list.
        let smallest = |extent| Extent {
            row_sets: 1,
            classes: [2, 2],
            ..extent
        };
        let extents = Vec::from_iter(tile.extents().into_iter().map(smallest));
        let [panels, stream, matrices] = expected_bytes(&extents, false);
        (2 * panels).max(4 * stream).max(4 * matrices)
    };
    let least = fixed_bytes(size) + largest.map(needed).max().unwrap_or(0);
    // More memory makes deeper trees, which small boards have little use for.
    [
        least,
        least.max(if size <= 22 { 96 << 20 } else { 768 << 20 }),
    ]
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
        (longest(0) * (row_sets * large_sides(sparse) * PANEL_BYTES) as f64) as usize,
        (longest(1) * STREAM_BYTES as f64) as usize,
        matrices * Cells::bytes_for(classes[0], classes[1]),
    ]
}

/// The emptier colour of a sparse level is small beside the fuller.
fn large_sides(sparse: bool) -> usize {
    if sparse { 1 } else { 2 }
}

impl Budget {
    pub fn new(size: usize, sparse: bool, settings: &Settings) -> Budget {
        Budget {
            sparse,
            max_classes: settings.tuning.max_classes.min(MAX_CLASSES),
            fixed: fixed_bytes(size),
            memory: settings.memory.saturating_sub(fixed_bytes(size)),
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
                panels: self.memory / 2 / large_sides(self.sparse) / PANEL_BYTES,
                stream: self.memory / 4 / STREAM_BYTES,
            },
            // A run starts only with the memory for several classes, and this is one.
            None => Room {
                panels: usize::MAX,
                stream: usize::MAX,
            },
        }
    }

    /// The bytes that a thread is expected to use for the largest part of any of these tiles.
    pub fn peak<T: Tile>(&self, tiles: impl Iterator<Item = T>) -> usize {
        let peak = |mut tile: T| {
            while let Some(last) = self.cut(&tile).and_then(|mut parts| parts.pop()) {
                tile = last;
            }
            expected_bytes(&tile.extents(), self.sparse).iter().sum()
        };
        self.fixed + tiles.map(peak).max().unwrap_or(0)
    }
}
