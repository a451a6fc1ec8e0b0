//! Sums a tile of plan 1. Each stream passes the panels of both colours.

use super::sides::Tile;
use crate::engine::{Phase, Stopped, Work};
use crate::methods::parity::identity::Term;
use crate::methods::parity::join::{Cells, Matrix, Side, Spare};
use crate::methods::parity::placements::Interruption;

/// About each side's part of the time. It only smooths the progress.
const SIDE_SHARES: [f64; 2] = [0.8, 0.2];

/// The tile's weighted sum, which is `share` of the task.
pub fn of_tile(
    tile: &Tile,
    sides: [&Side; 2],
    share: f64,
    work: &Work,
) -> Result<u128, Interruption> {
    let term_share = share / tile.terms.kept(tile.level) as f64;
    let [_, streams] = tile.rows();
    let of_stream = |stream| of_stream(tile, sides, stream, term_share, work);
    Ok(work.spread(streams.len(), of_stream)?.iter().sum())
}

/// The units of one stream: one for each set of rows in the panels.
fn of_stream(
    tile: &Tile,
    sides: [&Side; 2],
    stream: usize,
    term_share: f64,
    work: &Work,
) -> Result<u128, Interruption> {
    let [sets, streams] = tile.rows();
    let rows = |unit| tile.flip([sets.start + unit, streams.start + stream]);
    let kept = |unit| tile.terms.kept_in_unit(tile.level, rows(unit));
    let share = term_share * (0..sets.len()).map(kept).sum::<u64>() as f64;
    let streams = [
        sides[0].stream(stream, work)?,
        sides[1].stream(stream, work)?,
    ];
    let [mut fuller, mut emptier] = [0, 1].map(|at| {
        let pairing = &sides[at].wanted.pairings[stream];
        sides[at].join(pairing, &streams[at], share * SIDE_SHARES[at], work)
    });
    let cell_limit = sides[0].settings.tuning.cell_limit;
    work.phase(Phase::Join, || {
        let mut sum = 0;
        for unit in (0..sets.len()).filter(|&unit| kept(unit) > 0) {
            // Where the colour with more queens has no match, the other is not needed.
            let first = fuller.matrix(unit)?;
            if !first.is_zero() {
                let matrices = [first, emptier.matrix(unit)?];
                sum += of_unit(tile, rows(unit), matrices, cell_limit, work)?;
            }
        }
        Ok(sum)
    })
}

/// The identity: it multiplies the two cells of each term, and the term's weight.
fn of_unit(
    tile: &Tile,
    rows: [usize; 2],
    matrices: [Matrix; 2],
    cell_limit: u16,
    work: &Work,
) -> Result<u128, Stopped> {
    let colours = tile.colours();
    let matrices = [0, 1].map(|at| matrices[at].corner(tile.kept_classes(colours[at], rows[0])));
    // First the one with a row for each `P`, then the one with a row for each `Q`.
    let matrices = tile.by_role(colours[0], matrices);
    match matrices.iter().any(|matrix| matrix.may_reach(cell_limit)) {
        false => Ok(weighted_dot(tile, rows, matrices)),
        true => term_by_term(tile, rows, matrices, cell_limit, work),
    }
}

/// A weight depends only on which sets are tied, and those come last on each axis.
fn weighted_dot(
    tile: &Tile,
    [even_rows, odd_rows]: [usize; 2],
    [by_even, by_odd]: [Matrix; 2],
) -> u128 {
    let kept = &tile.level.kept[even_rows];
    let mut turned = Spare::<Cells>::take();
    let by_odd = turned.transpose_of(&by_odd, &by_even);
    let by_tie = kept.even_columns.untied_and_tied(&tile.terms.even_columns);
    let [_, tied_columns] = kept.odd_columns.untied_and_tied(&tile.terms.odd_columns);
    let mut sum = 0;
    for (even_columns, weights) in by_tie
        .into_iter()
        .zip(kept.weights[kept.odd_rows.tie(odd_rows)])
    {
        let tied = by_even.dot_from(&by_odd, even_columns.clone(), tied_columns.start);
        let parts = [by_even.dot(&by_odd, even_columns) - tied, tied];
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
    [by_even, by_odd]: [Matrix; 2],
    cell_limit: u16,
    work: &Work,
) -> Result<u128, Stopped> {
    let mut sum = 0;
    for (row, even) in (0..by_even.rows).zip(terms.even_columns.clone()) {
        for (column, odd) in (0..by_even.columns).zip(terms.odd_columns.clone()) {
            let cells = [by_even.cell(row, column), by_odd.cell(column, row)];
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
