//! The joins that some of plan 1's terms want, and how they are cut in two.

use super::fixed_bytes;
use super::sides::Tile;
use super::terms::Terms;
use crate::engine::{Needs, Work};
use crate::methods::parity::identity::Colour;
use crate::methods::parity::join::{Pairing, RowSet, Side, Wanted};
use crate::methods::parity::placements::Interruption;
use crate::methods::parity::tiling::{Cut, Joinable};
use std::ops::Range;

impl Tile<'_> {
    /// It has a pairing for each stream.
    fn wanted(&self, colour: Colour) -> Wanted<'_> {
        let level = self.level;
        let boards = self.flip(self.boards.of(colour));
        let ranges = self.classes(colour);
        let lists = self.by_role(colour, [&level.even_columns, &level.odd_columns]);
        let classes = |role: usize| {
            let own = |&black: &u32| boards[role].own_columns(black);
            lists[role][ranges[role].clone()].iter().map(own).collect()
        };
        let [sets, streams] = self.rows();
        let row_lists = self.flip([&level.even_rows, &level.odd_rows]);
        let own_rows = |role: usize, rows: usize| boards[role].own_rows(row_lists[role][rows]);
        let class_ends = |role: usize, rows: usize| match role == usize::from(self.is_flipped) {
            true => self.kept_classes(colour, rows),
            false => ranges.each_ref().map(Range::len),
        };
        let row_set = |rows| RowSet {
            rows: own_rows(0, rows),
            class_ends: class_ends(0, rows),
        };
        let pairing = |(stream, rows)| Pairing {
            cohort: 0,
            range: 0,
            streams: stream..stream + 1,
            classes: 0..class_ends(1, rows)[1],
        };
        Wanted {
            level: level.even_rows[0].count_ones() as usize,
            boards,
            classes: [0, 1].map(classes),
            class_sizes: self.class_sizes(colour),
            cohorts: vec![sets.map(row_set).collect()],
            ranges: Vec::from_iter(std::iter::once(0..ranges[0].len())),
            streams: streams.clone().map(|rows| own_rows(1, rows)).collect(),
            pairings: streams.enumerate().map(pairing).collect(),
            // Each passes two or three tasks, which would not repay the fresh memory.
            shares_streams: false,
        }
    }
}

impl Joinable for Tile<'_> {
    fn terms(&self) -> u64 {
        self.terms.kept(self.level)
    }

    fn sides(&self) -> Vec<Wanted<'_>> {
        self.colours().map(|colour| self.wanted(colour)).into()
    }

    fn flipped(&self) -> Option<Self> {
        Some(Tile {
            is_flipped: !self.is_flipped,
            ..self.clone()
        })
    }

    fn cut(&self, cut: Cut) -> Option<Vec<Self>> {
        let terms = &self.terms;
        let classes = [terms.even_columns.len(), terms.odd_columns.len()];
        let halved: fn(&mut Terms) -> &mut Range<usize> =
            match cut.list(self.rows()[0].len(), classes) {
                None if self.is_flipped => |terms| &mut terms.odd_rows,
                None => |terms| &mut terms.even_rows,
                Some(0) => |terms| &mut terms.even_columns,
                Some(_) => |terms| &mut terms.odd_columns,
            };
        let mut first = terms.clone();
        let mut second = terms.clone();
        let Range { start, end } = *halved(&mut first);
        let middle = start.midpoint(end);
        (halved(&mut first).end, halved(&mut second).start) = (middle, middle);
        let tile = |terms: Terms| {
            Some(Tile {
                terms: terms.trimmed(self.level)?,
                ..*self
            })
        };
        (middle > start).then(|| [first, second].into_iter().filter_map(tile).collect())
    }

    fn join(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption> {
        super::sum::of_tile(self, [&sides[0], &sides[1]], share, work)
    }
}

/// What a task has a use for, if the smallest tiles take `least` bytes.
///
/// More bytes make larger tiles and so deeper trees, which small boards do not need. A larger team
/// saves memory, but a task of a large board spends so long on a few trees that it keeps only a few
/// threads busy.
pub fn needs(size: usize, least: usize) -> Needs {
    let (task_mebibytes, thread_mebibytes, team) = match size {
        ..=19 => (32, 24, 1..=16),
        20..=22 => (64, 24, 2..=16),
        23..=28 => (512, 256, 4..=8),
        _ => (1280, 512, 4..=8),
    };
    let fixed = fixed_bytes(size);
    Needs {
        least: fixed + least,
        fixed,
        reserved: 0,
        for_a_task: (fixed + least).max(task_mebibytes << 20),
        for_a_thread: thread_mebibytes << 20,
        for_a_run: 0,
        team,
    }
}
