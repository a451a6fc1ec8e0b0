//! Sums a tile of plan 2 from its stored matrices.
//!
//! The two cells of a term lie at unrelated places, but at the same places in every unit. So a
//! *batch* of units is laid side by side, and one look-up serves a whole vector of terms.

use super::level::Level;
use super::shapes::Axis;
use super::sides::Tile;
use super::store::Store;
use crate::engine::{Phase, Stopped, Work, locked};
use crate::methods::parity::identity::plain_join;
use crate::methods::parity::join::{BATCH_UNITS, Cells, Matrix, Spare};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// The most threads that sum one tile at once. Each holds a batch of matrices, and more of those
/// would leave too little memory for the stores.
pub fn summers(team: usize) -> usize {
    // The threads of another team may help.
    (2 * team).min(4)
}

/// Units with one weight, as black's even and odd rows.
struct Batch<'a> {
    units: &'a [[u32; 2]],
    ties: usize,
}

/// The cells for a batch of each colour, that no summer is using. The task's leader keeps them.
#[derive(Default)]
struct IdleCells(Mutex<Vec<[Cells; 2]>>);

/// The places of the last tile's terms, which do not depend on the odd rows.
#[derive(Default)]
struct KeptPlaces {
    /// The queens on a sub-board, the family of even rows, and the columns.
    key: (usize, usize, [Range<usize>; 2]),
    places: Arc<[Vec<[u32; 2]>; 3]>,
}

/// One colour's stored joins.
struct Reader<'a> {
    store: &'a Store<'a>,
    rows: &'a Axis,
    /// Turns black's sets into this colour's own.
    flip: u32,
    cells: &'a mut Cells,
}

impl Reader<'_> {
    /// It has a row for each cell, and a column for each unit.
    fn matrix(&mut self, batch: &Batch) -> Matrix<'_> {
        let stored = |unit: &[u32; 2]| {
            let image = self.rows.image(unit.map(|set| set ^ self.flip));
            let first = self.rows.rectangles[image.rectangle][0].start;
            self.store
                .matrix(image.rectangle, image.at[0] - first, image.at[1])
        };
        let matrices = Vec::from_iter(batch.units.iter().map(stored));
        let cells = matrices[0].low.len();
        self.cells
            .batch_of(matrices.iter().copied(), cells, self.store.settings.backend)
    }
}

/// The tile's weighted sum, which is `share` of the task.
pub fn of_tile(tile: &Tile, stores: &[Store], share: f64, work: &Work) -> Result<u128, Stopped> {
    let Tile { level, terms, .. } = tile;
    let axes = tile.axes();
    let sides = [0, axes.len() - 1];
    let [even_rows, odd_rows] = terms.row_sets(level);
    let units = |odd_rows: &[u32]| {
        let kept = even_rows.iter().filter(|&&even| terms.keeps(level, even));
        Vec::from_iter(kept.flat_map(|&even| odd_rows.iter().map(move |&odd| [even, odd])))
    };
    let by_ties =
        <[_; 2]>::from(odd_rows.split_at(terms.untied(level, &terms.odd_rows))).map(units);
    let batches = |ties: usize| {
        by_ties[ties]
            .chunks(BATCH_UNITS)
            .map(move |units| Batch { units, ties })
    };
    let batches = Vec::from_iter((0..2).flat_map(batches));

    let columns = sides.map(|side| &axes[side][1]);
    let places = work.with_kept(|kept: &mut KeptPlaces| {
        let key = (level.queens[0], terms.even_rows, terms.columns.clone());
        if kept.key != key {
            let list = || Ok(work.phase(Phase::Sum, || places(tile, columns)));
            kept.places = Arc::new(work.as_one_part(list)?);
            kept.key = key;
        }
        Ok(kept.places.clone())
    })?;
    let cell_limit = stores[0].settings.tuning.cell_limit;
    let of_batch = |batch: &Batch, [black, white]: &mut [Reader; 2]| {
        // Where black has no match, white is not needed.
        let black = black.matrix(batch);
        if black.is_zero() {
            return Ok(0);
        }
        let white = white.matrix(batch);
        if black.may_reach(cell_limit) || white.may_reach(cell_limit) {
            return term_by_term(tile, batch, columns, [black, white], cell_limit, work);
        }
        let part = |ties: usize| {
            u128::from(level.weight(batch.ties + ties))
                * u128::from(black.paired_dot(&white, &places[ties]))
        };
        Ok((0..3).map(part).sum())
    };
    let idle = Spare::<IdleCells>::take();
    let idle = &idle.0;
    let summers = summers(stores[0].settings.allotment.team()).min(batches.len());
    let sums = work.spread(summers, |summer| {
        let mut cells = locked(idle).pop().unwrap_or_default();
        let [black, white] = cells.each_mut();
        let mut readers = [(0, black), (1, white)].map(|(colour, cells)| Reader {
            store: &stores[sides[colour]],
            rows: &axes[sides[colour]][0],
            flip: [0, level.white_rows(0)][colour],
            cells,
        });
        let mut sum = 0;
        for batch in batches.iter().skip(summer).step_by(summers) {
            work.check()?;
            work.advance(share / batches.len() as f64);
            sum += work.phase(Phase::Sum, || of_batch(batch, &mut readers))?;
        }
        locked(idle).push(cells);
        Ok(sum)
    })?;
    Ok(sums.iter().sum())
}

/// Black's even and odd columns in each term of a unit, and how many of them are tied.
fn columns_and_ties<'a>(
    Tile { level, terms, .. }: &Tile<'a>,
) -> impl Iterator<Item = ([u32; 2], usize)> + use<'a> {
    let [even, odd] = terms.column_sets(level);
    let untied = terms
        .columns
        .each_ref()
        .map(|families| terms.untied(level, families));
    (0..even.len()).flat_map(move |row| {
        let ties = move |column| usize::from(row >= untied[0]) + usize::from(column >= untied[1]);
        (0..odd.len()).map(move |column| ([even[row], odd[column]], ties(column)))
    })
}

/// The numbers of a term's black and white cell.
fn cells(level: &Level, axes: [&Axis; 2], columns: [u32; 2]) -> [u32; 2] {
    let own = [columns, level.white_columns(columns)];
    [0, 1].map(|colour| axes[colour].number(axes[colour].image(own[colour])) as u32)
}

/// The cells of all terms of a unit, by their ties.
fn places(tile: &Tile, axes: [&Axis; 2]) -> [Vec<[u32; 2]>; 3] {
    let mut places = [const { Vec::new() }; 3];
    columns_and_ties(tile)
        .for_each(|(columns, ties)| places[ties].push(cells(tile.level, axes, columns)));
    places
}

/// The sum of a batch in which a cell may have saturated. Such a join is counted again, plainly.
fn term_by_term(
    tile: &Tile,
    batch: &Batch,
    axes: [&Axis; 2],
    matrices: [Matrix; 2],
    cell_limit: u16,
    work: &Work,
) -> Result<u128, Stopped> {
    let level = tile.level;
    let mut sum = 0;
    for (columns, ties) in columns_and_ties(tile) {
        let cells = cells(level, axes, columns);
        for (unit, &rows) in batch.units.iter().enumerate() {
            let join = |colour: usize, rows, columns| match matrices[colour]
                .cell(cells[colour] as usize, unit)
            {
                matches if matches < cell_limit => Ok(matches.into()),
                _ => plain_join(tile.boards, rows, columns, work),
            };
            let white = join(
                1,
                rows.map(|set| level.white_rows(set)),
                level.white_columns(columns),
            )?;
            sum += u128::from(level.weight(batch.ties + ties)) * join(0, rows, columns)? * white;
        }
    }
    Ok(sum)
}
