//! Sums the units of one tile: builds its panels once, then streams each set of odd rows past them.

use super::Tuning;
use super::budget::Room;
use super::cells::Cells;
use super::exact::Term;
use super::join::Joiner;
use super::level::Level;
use super::panel::{Entries, Panel, Skipping};
use super::placements::{Classes, Pieces};
use super::records::Records;
use super::stream::Stream;
use super::subboard::{Colour, Quadrants, SubBoard};
use super::tally::{self, Tally};
use super::tile::{Interruption, Tile, kept_part};
use crate::profile::Phase;
use crate::simd::Vectors;
use crate::work::{Meter, Stopped, Work};
use std::cell::RefCell;
use std::ops::Range;

/// How a tile is to be summed.
pub(super) struct Setting<'a, V> {
    pub v: V,
    pub boards: &'a Quadrants,
    pub level: &'a Level,
    pub tuning: &'a Tuning,
    /// The colour with more queens, and whether it takes the sparse join.
    pub fuller: Colour,
    pub sparse: bool,
    pub work: &'a Work<'a>,
}

/// One colour of a tile. A sparse one has one panel for all sets of even rows, a dense one a panel each.
struct Side<'a> {
    colour: Colour,
    stream_board: &'a SubBoard,
    stream_classes: Classes,
    panels: Vec<Panel>,
}

pub(super) struct Units<'a, V> {
    setting: &'a Setting<'a, V>,
    tile: &'a Tile,
    room: Room,
    fuller: Side<'a>,
    emptier: Side<'a>,
}

#[derive(Default)]
struct Scratch {
    records: [Records; 3],
    joiner: Joiner,
    tally: Tally,
    cells: [Cells; 3],
}

thread_local! {
    /// Fresh buffers would cost more in page faults than a small board does in work.
    /// They go with the run's threads.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl<'a, V: Vectors> Units<'a, V> {
    pub fn new(
        setting: &'a Setting<'a, V>,
        tile: &'a Tile,
        room: Room,
    ) -> Result<Self, Interruption> {
        let side = |colour, sparse| setting.side(tile, colour, sparse, room);
        let fuller = side(setting.fuller, setting.sparse)?;
        let emptier = side(setting.fuller.other(), false)?;
        Ok(Units {
            setting,
            tile,
            room,
            fuller,
            emptier,
        })
    }

    /// The weighted sum of the units with one set of odd rows. Each term is `term_share` of the task.
    pub fn sum(&self, odd_rows: usize, term_share: f64, work: &Work) -> Result<u128, Interruption> {
        let sparse = self.setting.sparse;
        let row = Tile {
            odd_rows: odd_rows..odd_rows + 1,
            ..self.tile.clone()
        };
        SCRATCH.with_borrow_mut(
            |Scratch {
                 records: [unsorted, first, second],
                 joiner,
                 tally,
                 cells,
             }| {
                let (fuller, emptier) = work.phase(Phase::Streams, || {
                    let emptier = self
                        .stream(&self.emptier, odd_rows, unsorted, work)?
                        .sorted(&self.emptier.stream_classes, first);
                    let fuller = self.stream(&self.fuller, odd_rows, unsorted, work)?;
                    let fuller = if sparse {
                        fuller
                    } else {
                        fuller.sorted(&self.fuller.stream_classes, second)
                    };
                    Ok::<_, Interruption>((fuller, emptier))
                })?;
                let mut join = Join {
                    units: self,
                    row: &row,
                    fuller,
                    emptier,
                    joiner,
                    tally,
                    meter: Meter::new(work),
                };
                Ok(work.phase(Phase::Join, || join.sum(cells, term_share))?)
            },
        )
    }

    fn stream<'s>(
        &self,
        side: &'s Side,
        odd_rows: usize,
        records: &'s mut Records,
        work: &Work,
    ) -> Result<Stream<'s>, Interruption> {
        let Setting { v, level, .. } = *self.setting;
        let rows = side.stream_board.own_rows(level.odd_rows[odd_rows]);
        Stream::new(
            v,
            (side.stream_board, rows),
            &side.stream_classes,
            records,
            self.room.stream,
            work,
        )
    }
}

impl<'a, V: Vectors> Setting<'a, V> {
    fn side(
        &self,
        tile: &Tile,
        colour: Colour,
        sparse: bool,
        room: Room,
    ) -> Result<Side<'a>, Interruption> {
        let Setting { v, level, work, .. } = *self;
        let [panel_board, stream_board] = self.boards.of(colour);
        let [panel_range, stream_range] = tile.classes(colour);
        let [panel_sets, stream_sets] = colour.orient([&level.even_columns, &level.odd_columns]);
        let classes = |board: &SubBoard, sets: &[u32]| {
            Classes::new(board.width, sets.iter().map(|&set| board.own_columns(set)))
        };
        let panel_classes = classes(panel_board, &panel_sets[panel_range]);
        let skipping = Skipping {
            central: panel_board.central(),
            stream_use: stream_board.central_lengths(),
            max_depth: self.tuning.max_depth,
        };
        let list = |even_rows: usize, entries: &mut Entries| {
            entries.classes = self.kept_classes(tile, even_rows, colour)[0].len() as u16;
            let rows = panel_board.own_rows(level.even_rows[even_rows]);
            Pieces::new(panel_board, rows).list(v, &panel_classes, entries, work)
        };
        let panel = |index: usize| -> Result<Panel, Interruption> {
            if sparse {
                let mut entries = Entries::new(room.reserved, room.panels);
                for (index, even_rows) in tile.even_rows.clone().enumerate() {
                    entries.first_tag = tally::first_tag(index);
                    list(even_rows, &mut entries)?;
                }
                Ok(Panel::sparse(v, entries.finish(), &skipping, work)?)
            } else {
                let mut entries = Entries::new(0, room.panels / tile.even_rows.len());
                list(tile.even_rows.start + index, &mut entries)?;
                Ok(Panel::dense(
                    v,
                    entries.finish(),
                    panel_classes.count,
                    &skipping,
                    work,
                )?)
            }
        };
        let count = if sparse { 1 } else { tile.even_rows.len() };
        let panels = work.spread(count, |index| work.phase(Phase::Panels, || panel(index)))?;
        Ok(Side {
            colour,
            stream_board,
            stream_classes: classes(stream_board, &stream_sets[stream_range]),
            panels,
        })
    }

    /// The classes of a colour's panel and stream that one set of even rows keeps.
    fn kept_classes(&self, tile: &Tile, even_rows: usize, colour: Colour) -> [Range<usize>; 2] {
        let terms = &self.level.terms[even_rows];
        colour.orient([
            kept_part(&tile.even_columns, terms.even_columns),
            kept_part(&tile.odd_columns, terms.odd_columns),
        ])
    }
}

/// The joins of one set of odd rows with each set of even rows.
struct Join<'a, V> {
    units: &'a Units<'a, V>,
    row: &'a Tile,
    fuller: Stream<'a>,
    emptier: Stream<'a>,
    joiner: &'a mut Joiner,
    tally: &'a mut Tally,
    meter: Meter<'a>,
}

/// A cell of a unit, as its even and odd columns' indices into the level's lists.
type Place = [usize; 2];

impl<V: Vectors> Join<'_, V> {
    /// About the fuller colour's part of the time. It only smooths the progress.
    const FULLER_SHARE: f64 = 0.8;

    /// For each unit, both colours' matrices and then their weighted dot product.
    fn sum(
        &mut self,
        [fuller, emptier, turned]: &mut [Cells; 3],
        term_share: f64,
    ) -> Result<u128, Stopped> {
        let Setting {
            v,
            level,
            fuller: colour,
            sparse,
            ..
        } = *self.units.setting;
        if sparse {
            let shape = |even_rows| {
                self.units
                    .setting
                    .kept_classes(self.row, even_rows, colour)
                    .map(|classes| classes.len())
            };
            self.tally.reset(self.row.even_rows.clone().map(shape));
            let share = term_share * self.row.terms(level) as f64 * Self::FULLER_SHARE;
            self.joiner.sparse(
                v,
                &self.units.fuller.panels[0],
                &self.fuller,
                self.tally,
                (&mut self.meter, share),
            )?;
        }
        let mut sum = 0;
        for even_rows in self
            .row
            .even_rows
            .clone()
            .filter(|&rows| self.row.terms_of(level, rows) > 0)
        {
            let share = term_share * self.row.terms_of(level, even_rows) as f64;
            let (rest, mut saturated) = (share * (1.0 - Self::FULLER_SHARE), Vec::new());
            if !self.fill(fuller, even_rows, colour, &mut saturated, share - rest)? {
                self.meter.advance(rest, 0)?;
                continue;
            }
            self.fill(emptier, even_rows, colour.other(), &mut saturated, rest)?;
            sum += self.recount(even_rows, saturated)?;

            let [black, white] = colour.orient([&*fuller, &*emptier]);
            turned.become_transpose_of(v, white);
            let terms = &level.terms[even_rows];
            let row_cut = terms
                .even_columns
                .first_tied
                .saturating_sub(self.row.even_columns.start);
            let column_cut = terms
                .odd_columns
                .first_tied
                .saturating_sub(self.row.odd_columns.start);
            let parts = black.dot(v, turned, row_cut.min(black.rows), column_cut);
            let weights = terms.weights[terms.odd_rows.tie(self.row.odd_rows.start)];
            for (&part, &weight) in parts.as_flattened().iter().zip(weights.as_flattened()) {
                sum += u128::from(part) * u128::from(weight);
            }
        }
        Ok(sum)
    }

    /// Computes one colour's matrix, and tells whether any pair matched.
    /// Cells that may have saturated are set to zero and added to `saturated`.
    fn fill(
        &mut self,
        cells: &mut Cells,
        even_rows: usize,
        colour: Colour,
        saturated: &mut Vec<Place>,
        share: f64,
    ) -> Result<bool, Stopped> {
        let Units {
            setting,
            fuller,
            emptier,
            ..
        } = self.units;
        let (side, stream) = if colour == fuller.colour {
            (fuller, &self.fuller)
        } else {
            (emptier, &self.emptier)
        };
        let [rows, columns] = setting.kept_classes(self.row, even_rows, colour);
        cells.clear(rows.len(), columns.len());
        let index = even_rows - self.row.even_rows.start;
        if setting.sparse && colour == fuller.colour {
            self.tally.take(index, cells);
        } else {
            self.joiner.dense(
                setting.v,
                &side.panels[index],
                stream,
                cells,
                setting.tuning.counter_limit,
                (&mut self.meter, share),
            )?;
        }
        let largest = cells.largest(setting.v);
        if largest >= setting.tuning.cell_limit {
            for (row, column) in cells
                .reaching(setting.tuning.cell_limit)
                .collect::<Vec<_>>()
            {
                cells.set_zero(row, column);
                let [even, odd] = colour.orient([row, column]);
                saturated.push([
                    self.row.even_columns.start + even,
                    self.row.odd_columns.start + odd,
                ]);
            }
        }
        Ok(largest > 0)
    }

    /// The weighted sum of the terms whose cells saturated.
    fn recount(&self, even_rows: usize, mut places: Vec<Place>) -> Result<u128, Stopped> {
        let Setting {
            level,
            boards,
            work,
            ..
        } = *self.units.setting;
        let odd_rows = self.row.odd_rows.start;
        places.sort_unstable();
        places.dedup();
        places.into_iter().try_fold(0, |sum, [even, odd]| {
            let term = Term {
                rows: [level.even_rows[even_rows], level.odd_rows[odd_rows]],
                columns: [level.even_columns[even], level.odd_columns[odd]],
            };
            Ok(sum
                + term.solutions(boards, work)?
                    * u128::from(level.terms[even_rows].weight(odd_rows, even, odd)))
        })
    }
}
