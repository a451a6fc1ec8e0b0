//! A tile of plan 1, and which of its colours, rows and columns make the panels and the streams.

use super::forecast::Forecast;
use super::level::Level;
use super::terms::Terms;
use crate::methods::parity::identity::{Colour, ONE, SubBoards};
use std::ops::Range;

#[derive(Clone)]
pub struct Tile<'a> {
    pub(super) boards: &'a SubBoards,
    pub(super) level: &'a Level,
    pub(super) forecast: &'a Forecast,
    pub(super) terms: Terms,
    /// Whether the odd rows make the panels, and the even ones the streams.
    pub(super) is_flipped: bool,
}

impl Tile<'_> {
    /// The colour of each side.
    pub(super) fn colours(&self) -> [Colour; 2] {
        self.forecast
            .fuller()
            .orient([Colour::Black, Colour::White])
    }

    /// Turns a pair for the even and the odd rows into one for panels and streams, and back.
    pub(super) fn flip<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        match self.is_flipped {
            false => [first, second],
            true => [second, first],
        }
    }

    /// The same for a pair for a colour's even and odd columns.
    pub(super) fn by_role<T>(&self, colour: Colour, columns: [T; 2]) -> [T; 2] {
        self.flip(colour.orient(columns))
    }

    /// The sets of rows of the panels and of the streams.
    pub(super) fn rows(&self) -> [Range<usize>; 2] {
        self.flip([self.terms.even_rows.clone(), self.terms.odd_rows.clone()])
    }

    /// The classes of a colour's panels and of its streams.
    pub(super) fn classes(&self, colour: Colour) -> [Range<usize>; 2] {
        let terms = &self.terms;
        self.by_role(
            colour,
            [terms.even_columns.clone(), terms.odd_columns.clone()],
        )
    }

    /// How many of those one set of even rows keeps.
    pub(super) fn kept_classes(&self, colour: Colour, even_rows: usize) -> [usize; 2] {
        let kept = &self.level.kept[even_rows];
        let terms = &self.terms;
        let parts = [
            kept.even_columns.part_of(&terms.even_columns),
            kept.odd_columns.part_of(&terms.odd_columns),
        ];
        self.by_role(colour, parts.map(|part| part.len()))
    }

    pub(super) fn class_sizes(&self, colour: Colour) -> [f64; 2] {
        (self.flip(self.forecast.class_sizes(colour))).map(|size| size as f64 / ONE as f64)
    }
}
