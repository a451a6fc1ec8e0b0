//! How a thread's memory is shared out, and when a tile is too large for it.

use super::cells::Cells;
use super::forecast::Forecast;
use super::subboard::Colour;
use super::tile::Tile;

/// A placement on its way into a panel, its bits in a leaf, and its tag.
const PANEL_BYTES: usize = 10 + 8 + 2;
/// A record of 12 bytes, its sorted copy, and its copies on the way down a tree.
const STREAM_BYTES: usize = 64;

/// The most placements that all panels of a colour may hold, and that one stream may.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub panels: usize,
    pub stream: usize,
    /// What a sparse panel reserves at once. Growing step by step would leave holes in the heap.
    pub reserved: usize,
}

/// Half of the memory goes to panels, a quarter to streams and a quarter to matrices.
pub(super) struct Budget<'a> {
    pub forecast: &'a Forecast,
    pub sparse: bool,
    pub max_classes: usize,
    /// The bytes for a task's panels and one thread's buffers, without the fixed ones.
    pub memory: usize,
}

/// The stack, queues and tables of a thread, which no tiling can shrink.
pub(super) fn fixed_bytes(size: usize) -> usize {
    // From n = 23 a table can have thousands of pieces.
    if size < 23 { 1 << 19 } else { 4 << 20 }
}

impl Budget<'_> {
    /// The halves of a tile that is expected not to fit.
    pub fn cut(&self, tile: &Tile) -> Option<[Tile; 2]> {
        let [panels, stream, matrices] = self.expected_bytes(tile);
        let classes = tile.even_columns.len().max(tile.odd_columns.len());
        if classes > self.max_classes || stream > self.memory / 4 {
            tile.halves(true)
        } else if panels > self.memory / 2 || matrices > self.memory / 4 {
            tile.halves(false)
        } else {
            None
        }
    }

    /// The memory for the tile's panels, for its streams and for its matrices.
    pub fn expected_bytes(&self, tile: &Tile) -> [usize; 3] {
        let longest = |side: usize| {
            let expected = |colour| {
                self.forecast
                    .placements(colour, side, tile.classes(colour)[side].len())
            };
            // The forecast is a mean, and outer rows and columns hold more.
            expected(Colour::Black)
                .max(expected(Colour::White))
                .saturating_mul(3)
                / 2
        };
        let matrices = 3 + if self.sparse {
            2 * tile.even_rows.len()
        } else {
            0
        };
        [
            longest(0).saturating_mul(tile.even_rows.len() * self.large_colours() * PANEL_BYTES),
            longest(1).saturating_mul(STREAM_BYTES),
            matrices.saturating_mul(Cells::bytes_for(
                tile.even_columns.len(),
                tile.odd_columns.len(),
            )),
        ]
    }

    pub fn room(&self, tile: &Tile) -> Room {
        if tile.halves(true).is_none() {
            // A run starts only with the memory for several classes, and this is one.
            return Room {
                panels: usize::MAX,
                stream: usize::MAX,
                reserved: 0,
            };
        }
        Room {
            panels: self.memory / 2 / self.large_colours() / PANEL_BYTES,
            stream: self.memory / 4 / STREAM_BYTES,
            reserved: 2 * self.expected_bytes(tile)[0] / PANEL_BYTES,
        }
    }

    /// The emptier colour of a sparse level is small beside the fuller.
    fn large_colours(&self) -> usize {
        if self.sparse { 1 } else { 2 }
    }
}
