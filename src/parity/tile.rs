//! A box of terms, and how it is cut in two.

use super::level::{Kept, Level};
use super::subboard::Colour;
use crate::work::Stopped;
use std::ops::Range;

/// A class's number takes 10 bits of a sparse panel's tag, and its set of even rows the other 6.
pub(super) const CLASS_BITS: u32 = 10;
pub(super) const MAX_CLASSES: usize = 1 << CLASS_BITS;

/// Why a tile has no sum.
#[derive(Debug)]
pub(super) enum Interruption {
    Stopped,
    /// A list outgrew its estimate and its share of memory. The tile has to be cut.
    OutOfRoom,
}

impl From<Stopped> for Interruption {
    fn from(_: Stopped) -> Interruption {
        Interruption::Stopped
    }
}

/// A range of each of a level's four lists.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub even_rows: Range<usize>,
    pub odd_rows: Range<usize>,
    pub even_columns: Range<usize>,
    pub odd_columns: Range<usize>,
}

/// The part of `range` that is kept.
pub(super) fn kept_part(range: &Range<usize>, kept: Kept) -> Range<usize> {
    range.start..kept.end.clamp(range.start, range.end)
}

impl Tile {
    /// The smallest tile with the same kept terms, if there are any.
    pub fn trimmed(mut self, level: &Level) -> Option<Tile> {
        // Later sets of even rows keep all that earlier ones do.
        self.even_rows.start = self
            .even_rows
            .clone()
            .find(|&rows| self.terms_of(level, rows) > 0)?;
        let last = &level.terms[self.even_rows.end - 1];
        self.odd_rows = kept_part(&self.odd_rows, last.odd_rows);
        self.even_columns = kept_part(&self.even_columns, last.even_columns);
        self.odd_columns = kept_part(&self.odd_columns, last.odd_columns);
        Some(self)
    }

    /// How many terms are kept for one set of even rows.
    pub fn terms_of(&self, level: &Level, even_rows: usize) -> u64 {
        let terms = &level.terms[even_rows];
        [
            (&self.odd_rows, terms.odd_rows),
            (&self.even_columns, terms.even_columns),
            (&self.odd_columns, terms.odd_columns),
        ]
        .map(|(range, kept)| kept_part(range, kept).len() as u64)
        .iter()
        .product()
    }

    pub fn terms(&self, level: &Level) -> u64 {
        self.even_rows
            .clone()
            .map(|rows| self.terms_of(level, rows))
            .sum()
    }

    /// The classes of a colour's panel, and those of its stream.
    pub fn classes(&self, colour: Colour) -> [Range<usize>; 2] {
        colour.orient([self.even_columns.clone(), self.odd_columns.clone()])
    }

    /// Cuts one side in two, unless the tile is down to one class and one set of even rows.
    /// Cutting the even rows shortens no stream, so the classes go first where `by_class` asks.
    pub fn halves(&self, by_class: bool) -> Option<[Tile; 2]> {
        let widest = self.even_columns.len().max(self.odd_columns.len());
        let side: fn(&mut Tile) -> &mut Range<usize> =
            if self.even_rows.len() > 1 && !(by_class && widest > 1) {
                |tile| &mut tile.even_rows
            } else if self.even_columns.len() == widest {
                |tile| &mut tile.even_columns
            } else {
                |tile| &mut tile.odd_columns
            };
        let (mut first, mut second) = (self.clone(), self.clone());
        let Range { start, end } = *side(&mut first);
        let middle = start.midpoint(end);
        (side(&mut first).end, side(&mut second).start) = (middle, middle);
        (middle > start).then_some([first, second])
    }
}
