//! Tells the columns apart: as the user says, else by their names, else by their shape.

use super::header::{Meaning, meaning};
use super::line::Cell;
use super::number::{Value, could_be_decimal};
use super::{Grid, Hints, Role};
use std::collections::BTreeSet;

type Column<'a> = [Option<&'a Cell>];

const SETTLE: &str = "say what they hold with --columns, as in --columns n,total,skip";

pub(super) fn roles(grid: &mut Grid, hints: Hints) -> Result<Vec<Role>, String> {
    let width = grid
        .rows
        .iter()
        .map(|row| row.cells.len())
        .max()
        .unwrap_or(0);
    let columns: Vec<Vec<Option<&Cell>>> = (0..width)
        .map(|index| grid.rows.iter().map(|row| row.cells.get(index)).collect())
        .collect();
    // Empty columns come from a table's border or a spreadsheet's margin, and nobody counts them.
    let filled: Vec<usize> = (0..width)
        .filter(|&index| {
            columns[index]
                .iter()
                .flatten()
                .any(|cell| !cell.text.is_empty())
        })
        .collect();
    let mut roles = vec![Role::Skip; width];
    if let Some(given) = hints.columns {
        check_given(given, filled.len())?;
        filled
            .iter()
            .zip(given)
            .for_each(|(&index, &role)| roles[index] = role);
        return Ok(roles);
    }

    // A list or a data frame numbers its rows, and gives that column no name.
    let numbered = width > 2 && columns[..2].iter().all(|column| counts_up(column));
    let name = |index: usize| match &grid.header {
        Some(header) if !numbered || header.len() >= width => header.get(index).cloned(),
        _ if numbered && index == 0 => Some("index".into()),
        Some(header) => header.get(index - 1).cloned(),
        None => grid.rows[0].cells.get(index)?.label.clone(),
    };
    let meanings: Vec<Meaning> = (0..width)
        .map(|index| name(index).map_or(Meaning::Unknown, |name| meaning(&name)))
        .collect();
    let named = |wanted: Meaning| {
        filled
            .iter()
            .copied()
            .filter(|&index| meanings[index] == wanted)
            .collect::<Vec<_>>()
    };
    if let [only] = filled[..] {
        roles[only] = if meanings[only] == Meaning::Fundamental {
            Role::Fundamental
        } else {
            Role::Total
        };
        return Ok(roles);
    }
    let starts_rows = |&index: &usize| {
        index >= usize::from(numbered)
            && columns[index]
                .iter()
                .flatten()
                .any(|cell| cell.count().is_some())
    };
    let size = match named(Meaning::Size)[..] {
        [] => filled.iter().copied().find(starts_rows).filter(|&first| {
            !matches!(meanings[first], Meaning::Total | Meaning::Fundamental)
                || grid.header.is_none()
        }),
        [only] => Some(only),
        [first, second, ..] => {
            return Err(format!(
                "columns {} and {} both look like n; {SETTLE}",
                place(&filled, first),
                place(&filled, second)
            ));
        }
    };
    let mut unknown = named(Meaning::Unknown);
    unknown.retain(|&index| Some(index) != size);
    let mut counts: Vec<usize> = unknown
        .iter()
        .copied()
        .filter(|&index| holds_counts(&columns[index], false))
        .collect();
    let mut solutions = named(Meaning::Solutions);
    solutions.retain(|&index| Some(index) != size);
    if counts.is_empty() && solutions.is_empty() && named(Meaning::Total).is_empty() {
        counts.extend(
            unknown
                .iter()
                .copied()
                .filter(|&index| holds_counts(&columns[index], true)),
        );
        counts.extend(
            unknown
                .first()
                .filter(|_| counts.is_empty() && named(Meaning::Fundamental).is_empty()),
        );
    }

    let ambiguous = |choices: &[usize], what: &str| {
        let places: Vec<String> = BTreeSet::from_iter(choices)
            .into_iter()
            .map(|&index| place(&filled, index).to_string())
            .collect();
        format!(
            "columns {} could each be the {what}, and neither names nor shape tell which; {SETTLE}",
            places.join(" and ")
        )
    };
    // Columns that agree in every row, such as a computed and a published one, are as good as one.
    let same = |a: usize, b: usize| {
        columns[a]
            .iter()
            .zip(&columns[b])
            .all(|(a, b)| a.map(|cell| &cell.value) == b.map(|cell| &cell.value))
    };
    let one_of = |choices: &[usize], what: &str| match choices {
        [first, others @ ..] if !others.iter().all(|&other| same(*first, other)) => {
            Err(ambiguous(choices, what))
        }
        _ => Ok(choices.first().copied()),
    };
    let (mut total, mut fundamental) = (
        one_of(&named(Meaning::Total), "total")?,
        one_of(&named(Meaning::Fundamental), "fundamental count")?,
    );
    let open: Vec<usize> = solutions.iter().chain(&counts).copied().collect();
    if fundamental.is_none() {
        let totals = total.map_or(open.clone(), |total| vec![total]);
        let pairs = open
            .iter()
            .flat_map(|&small| totals.iter().map(move |&large| (small, large)));
        let (smaller, larger): (Vec<_>, Vec<_>) = pairs
            .filter(|&(small, large)| is_fundamental_and_total(&columns[small], &columns[large]))
            .unzip();
        total = total.or(one_of(&larger, "total")?);
        fundamental = one_of(&smaller, "fundamental count")?;
    }
    if total.is_none() {
        let beside_fundamental = |&index: &usize| {
            fundamental
                .is_none_or(|small| is_fundamental_and_total(&columns[small], &columns[index]))
        };
        counts.retain(beside_fundamental);
        total = one_of(
            if solutions.is_empty() {
                &counts
            } else {
                &solutions
            },
            "total",
        )?;
    }
    if total.or(fundamental).is_none() {
        return Err(format!(
            "no column looks like a count of solutions; {SETTLE}"
        ));
    }
    // A column that is named as a count must not go unchecked just because it is far off.
    let taken = || total.into_iter().chain(fundamental);
    let left_out = |&&index: &&usize| {
        holds_counts(&columns[index], false) && !taken().any(|other| same(index, other))
    };
    if let Some(&index) = solutions.iter().find(left_out) {
        return Err(format!(
            "column {} is named like a count, but has the shape of neither kind; {SETTLE}",
            place(&filled, index)
        ));
    }
    for (index, role) in [
        (size, Role::N),
        (total, Role::Total),
        (fundamental, Role::Fundamental),
    ] {
        index.into_iter().for_each(|index| roles[index] = role);
    }
    if filled.len() > 2 || total.is_none() {
        let names: Vec<String> = filled
            .iter()
            .map(|&index| format!("{:?}", roles[index]).to_lowercase())
            .collect();
        grid.notes
            .push(format!("read as --columns {}", names.join(",")));
    }
    Ok(roles)
}

fn counts_up(column: &Column) -> bool {
    let value = |cell: Option<&Cell>| cell?.count()?.value();
    let steps_up =
        |pair: &[Option<&Cell>]| Some(value(pair[0])?.checked_add(1)? == value(pair[1])?);
    column.len() > 2 && column.windows(2).all(|pair| steps_up(pair) == Some(true))
}

/// A column's number as a person would count it.
fn place(filled: &[usize], index: usize) -> usize {
    filled.partition_point(|&other| other <= index)
}

fn check_given(given: &[Role], columns: usize) -> Result<(), String> {
    let times = |role| given.iter().filter(|&&found| found == role).count();
    if [Role::N, Role::Total, Role::Fundamental]
        .into_iter()
        .any(|role| times(role) > 1)
    {
        Err("--columns may name each of n, total and fundamental only once".into())
    } else if times(Role::Total) + times(Role::Fundamental) == 0 {
        Err("--columns must name a total or a fundamental count".into())
    } else if given
        .iter()
        .rposition(|&role| role != Role::Skip)
        .is_some_and(|last| last >= columns)
    {
        Err(format!(
            "--columns names {} columns, but the rows have {columns}",
            given.len()
        ))
    } else {
        Ok(())
    }
}

/// Whether a column has more counts than anything else. Zeros say little, since times start there
/// too. `2.680` counts only if `lenient`.
fn holds_counts(column: &Column, lenient: bool) -> bool {
    let cells = || column.iter().flatten();
    let counts = cells()
        .filter(|cell| {
            cell.count().is_some_and(|count| {
                lenient || (count.value() != Some(0) && !could_be_decimal(&cell.text))
            })
        })
        .count();
    counts
        > cells()
            .filter(|cell| matches!(cell.value, Value::Measure | Value::Text))
            .count()
}

/// Whether two columns have the shape of a fundamental count and its total in most rows. A family
/// has 2, 4 or 8 boards, and among many families nearly all have 8.
pub(super) fn is_fundamental_and_total(small: &Column, large: &Column) -> bool {
    let value = |cell: &Option<&Cell>| cell.and_then(Cell::count)?.value();
    let pairs: Vec<(u128, u128)> = small
        .iter()
        .map(value)
        .zip(large.iter().map(value))
        .filter_map(|(a, b)| a.zip(b))
        .filter(|&(a, b)| a.max(b) > 1)
        .collect();
    let fits = |&&(families, boards): &&(u128, u128)| {
        // The slack above 8 lets rounded numbers through.
        let ratio = boards as f64 / families as f64;
        (if families < 12 { 2.0 } else { 7.0 }..=8.1).contains(&ratio)
    };
    pairs.iter().filter(fits).count() * 2 > pairs.len()
}
