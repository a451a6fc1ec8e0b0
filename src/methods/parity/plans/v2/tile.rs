//! The joins that some of plan 2's terms want, and how they are cut along families.

use super::shapes::Axis;
use super::sides::Tile;
use super::terms::Terms;
use crate::methods::parity::identity::ONE;
use crate::methods::parity::join::{Pairing, RowSet, Wanted};
use std::ops::Range;

impl Tile<'_> {
    pub fn term_count(&self) -> u64 {
        self.terms.kept(self.level)
    }

    pub fn sides(&self) -> Vec<Wanted<'_>> {
        let wanted = |([rows, columns], class_size): ([Axis; 2], u128)| {
            let row_set = |&rows: &u32| RowSet {
                rows,
                class_ends: [usize::MAX; 2],
            };
            let cohort = |[even, _]: &[Range<usize>; 2]| {
                rows.sets[0][even.clone()].iter().map(row_set).collect()
            };
            let pairing = |index: usize| Pairing {
                cohort: index / 3,
                range: index % 3,
                streams: rows.rectangles[index / 3][1].clone(),
                classes: columns.rectangles[index % 3][1].clone(),
            };
            Wanted {
                level: self.level.queens[0],
                boards: self.boards,
                class_sizes: [class_size as f64 / ONE as f64; 2],
                cohorts: rows.rectangles.iter().map(cohort).collect(),
                ranges: columns
                    .rectangles
                    .iter()
                    .map(|[even, _]| even.clone())
                    .collect(),
                pairings: (0..9).map(pairing).collect(),
                streams: rows.sets[1].clone(),
                classes: columns.sets,
                shares_streams: true,
            }
        };
        self.axes()
            .into_iter()
            .zip(self.level.class_sizes)
            .map(wanted)
            .collect()
    }

    /// Smaller tiles with the same sum, that need no join from outside, unless it is as small as can be.
    pub fn cut(&self, by_class: bool) -> Option<Vec<Self>> {
        let Tile { level, terms, .. } = self;
        let halves = |families: &Range<usize>| {
            let middle = families.start.midpoint(families.end);
            (families.len() > 1).then_some([families.start..middle, middle..families.end])
        };
        let with_columns = |columns| Terms {
            columns,
            ..terms.clone()
        };
        let [even, odd] = terms.columns.clone();
        let parts = match (
            halves(&terms.odd_rows).filter(|_| !by_class),
            halves(&even),
            halves(&odd),
        ) {
            (Some(rows), ..) => rows
                .map(|odd_rows| Terms {
                    odd_rows,
                    ..terms.clone()
                })
                .into(),
            // The quarter that is left out is the other colour's half of the terms of its opposite.
            (_, Some([low, high]), _) if terms.holds_both_colours(level) => Vec::from(
                [
                    [low.clone(), low.clone()],
                    [high.clone(), low],
                    [high.clone(), high],
                ]
                .map(with_columns),
            ),
            (_, Some(parts), _) if even.len() > odd.len() => {
                parts.map(|even| with_columns([even, odd.clone()])).into()
            }
            (_, _, Some(parts)) => parts.map(|odd| with_columns([even.clone(), odd])).into(),
            _ => return None,
        };
        Some(
            parts
                .into_iter()
                .map(|terms| Tile { terms, ..*self })
                .collect(),
        )
    }
}
