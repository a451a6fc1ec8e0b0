//! The joins that some of plan 1's terms want, and how they are cut in two.

use super::forecast::Forecast;
use super::level::Level;
use super::terms::Terms;
use crate::engine::Work;
use crate::parity::identity::{Colour, ONE, SubBoards};
use crate::parity::join::{Pairing, RowSet, Side, Wanted};
use crate::parity::placements::Interruption;
use crate::parity::tiling::{self, Cut, Extent};
use std::ops::Range;

#[derive(Clone)]
pub struct Tile<'a> {
    pub(super) boards: &'a SubBoards,
    pub(super) level: &'a Level,
    pub(super) forecast: &'a Forecast,
    pub(super) terms: Terms,
}

impl Tile<'_> {
    /// The colour of each side.
    pub(super) fn colours(&self) -> [Colour; 2] {
        self.forecast
            .fuller()
            .orient([Colour::Black, Colour::White])
    }

    fn class_sizes(&self, colour: Colour) -> [f64; 2] {
        (self.forecast.class_sizes(colour)).map(|size| size as f64 / ONE as f64)
    }

    /// The classes of a colour's panels and of its streams.
    fn classes(&self, colour: Colour) -> [Range<usize>; 2] {
        colour.orient([
            self.terms.even_columns.clone(),
            self.terms.odd_columns.clone(),
        ])
    }
}

impl tiling::Tile for Tile<'_> {
    fn terms(&self) -> u64 {
        self.terms.kept(self.level)
    }

    fn extents(&self) -> Vec<Extent> {
        let extent = |colour| Extent {
            row_sets: self.terms.even_rows.len(),
            classes: self.classes(colour).map(|classes| classes.len()),
            class_sizes: self.class_sizes(colour),
        };
        self.colours().map(extent).into()
    }

    fn wanted(&self, side: usize) -> Wanted<'_> {
        let (Tile { level, terms, .. }, colour) = (self, self.colours()[side]);
        let (boards, ranges) = (self.boards.of(colour), self.classes(colour));
        let lists = colour.orient([&level.even_columns, &level.odd_columns]);
        let classes = |half: usize| {
            let own = |&black: &u32| boards[half].own_columns(black);
            lists[half][ranges[half].clone()].iter().map(own).collect()
        };
        let row_set = |rows: usize| {
            let kept = colour.orient([level.kept[rows].even_columns, level.kept[rows].odd_columns]);
            RowSet {
                rows: boards[0].own_rows(level.even_rows[rows]),
                class_ends: [0, 1].map(|half| kept[half].part_of(&ranges[half]).len()),
            }
        };
        let streams = level.odd_rows[terms.odd_rows.clone()].iter();
        Wanted {
            level: level.even_rows[0].count_ones() as usize,
            boards,
            classes: [0, 1].map(classes),
            class_sizes: self.class_sizes(colour),
            groups: vec![terms.even_rows.clone().map(row_set).collect()],
            ranges: Vec::from_iter(std::iter::once(0..ranges[0].len())),
            streams: streams.map(|&black| boards[1].own_rows(black)).collect(),
            pairings: vec![Pairing {
                group: 0,
                range: 0,
                streams: 0..terms.odd_rows.len(),
                classes: 0..ranges[1].len(),
            }],
        }
    }

    fn cut(&self, cut: Cut) -> Option<Vec<Self>> {
        let terms = &self.terms;
        let classes = [terms.even_columns.len(), terms.odd_columns.len()];
        let side: fn(&mut Terms) -> &mut Range<usize> =
            match cut.side(terms.even_rows.len(), classes) {
                None => |terms| &mut terms.even_rows,
                Some(0) => |terms| &mut terms.even_columns,
                Some(_) => |terms| &mut terms.odd_columns,
            };
        let (mut first, mut second) = (terms.clone(), terms.clone());
        let Range { start, end } = *side(&mut first);
        let middle = start.midpoint(end);
        (side(&mut first).end, side(&mut second).start) = (middle, middle);
        let tile = |terms: Terms| {
            Some(Tile {
                terms: terms.trimmed(self.level)?,
                ..*self
            })
        };
        (middle > start).then(|| [first, second].into_iter().filter_map(tile).collect())
    }

    fn sum(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption> {
        super::sum::of_tile(self, [&sides[0], &sides[1]], share, work)
    }
}
