//! Sums a tile of plan 1. Each set of odd rows is streamed past the panels of both colours.

use super::terms::Terms;
use super::tile::Tile;
use crate::engine::{Phase, Stopped, Work};
use crate::parity::identity::Term;
use crate::parity::join::{Cells, Matrix, Side, Spare};
use crate::parity::placements::Interruption;
use crate::parity::sum_of_units;

/// About each side's part of the time. It only smooths the progress.
const SIDE_SHARES: [f64; 2] = [0.8, 0.2];

/// The tile's weighted sum, which is `share` of the task.
pub fn of_tile(
    tile: &Tile,
    sides: [&Side; 2],
    share: f64,
    work: &Work,
) -> Result<u128, Interruption> {
    let Tile { level, terms, .. } = tile;
    let (term_share, cell_limit) = (
        share / terms.kept(level) as f64,
        sides[0].settings.tuning.cell_limit,
    );
    let sums = work.spread(terms.odd_rows.len(), |stream| {
        let odd_rows = terms.odd_rows.start + stream;
        let own = Terms {
            odd_rows: odd_rows..odd_rows + 1,
            ..terms.clone()
        };
        let share = term_share * own.kept(level) as f64;
        let streams = [
            sides[0].stream(stream, work)?,
            sides[1].stream(stream, work)?,
        ];
        let mut joins = [0, 1].map(|at| {
            sides[at].join(
                &sides[at].wanted.pairings[0],
                &streams[at],
                share * SIDE_SHARES[at],
                work,
            )
        });
        let rows = |unit| [terms.even_rows.start + unit, odd_rows];
        let units =
            (0..terms.even_rows.len()).filter(|&unit| own.kept_for(level, rows(unit)[0]) > 0);
        let weigh = |unit, matrices: [Matrix; 2]| {
            let matrices = tile.colours()[0].orient(matrices);
            match matrices.iter().any(|matrix| matrix.largest() >= cell_limit) {
                false => Ok(weighted_dot(tile, rows(unit), matrices)),
                true => term_by_term(tile, rows(unit), matrices, cell_limit, work),
            }
        };
        let sum = work.phase(Phase::Join, || sum_of_units(units, joins.each_mut(), weigh));
        Ok::<_, Interruption>(sum?)
    })?;
    Ok(sums.iter().sum())
}

/// A weight depends only on which sets are tied, and those come last on each axis.
fn weighted_dot(
    tile: &Tile,
    [even_rows, odd_rows]: [usize; 2],
    [black, white]: [Matrix; 2],
) -> u128 {
    let (kept, mut turned) = (&tile.level.kept[even_rows], Spare::<Cells>::take());
    // White's panel is `EO`, so its matrix has a row for each `Q`, where black's has one for each `P`.
    let white = turned.transpose_of(&white, &black);
    let by_tie = kept.even_columns.untied_and_tied(&tile.terms.even_columns);
    let [_, tied_columns] = kept.odd_columns.untied_and_tied(&tile.terms.odd_columns);
    let mut sum = 0;
    for (even_columns, weights) in by_tie
        .into_iter()
        .zip(kept.weights[kept.odd_rows.tie(odd_rows)])
    {
        let mut tied = 0;
        for odd_column in tied_columns.clone() {
            let products = black
                .column(odd_column, even_columns.clone())
                .zip(white.column(odd_column, even_columns.clone()));
            tied += products
                .map(|(a, b)| u64::from(a) * u64::from(b))
                .sum::<u64>();
        }
        let parts = [black.dot(&white, even_columns) - tied, tied];
        sum += (0..2)
            .map(|at| u128::from(weights[at]) * u128::from(parts[at]))
            .sum::<u128>();
    }
    sum
}

/// The same where a cell may have saturated. Such a term is counted again, plainly.
fn term_by_term(
    Tile {
        level,
        terms,
        boards,
        ..
    }: &Tile,
    [even_rows, odd_rows]: [usize; 2],
    [black, white]: [Matrix; 2],
    cell_limit: u16,
    work: &Work,
) -> Result<u128, Stopped> {
    let mut sum = 0;
    for (row, even) in (0..black.rows).zip(terms.even_columns.clone()) {
        for (column, odd) in (0..black.columns).zip(terms.odd_columns.clone()) {
            let cells = [black.row(row)[column], white.row(column)[row]];
            let term = Term {
                rows: [level.even_rows[even_rows], level.odd_rows[odd_rows]],
                columns: [level.even_columns[even], level.odd_columns[odd]],
            };
            let solutions = match cells[0].max(cells[1]) < cell_limit {
                true => u128::from(cells[0]) * u128::from(cells[1]),
                false => term.solutions(boards, work)?,
            };
            sum += solutions * u128::from(level.kept[even_rows].weight(odd_rows, even, odd));
        }
    }
    Ok(sum)
}
