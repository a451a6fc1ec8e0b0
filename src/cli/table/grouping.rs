//! Decides whether a space or a comma separates thousands or columns, from the shape of the file.
//!
//! `10 92 724` may be two counts or one. Only one reading gives all rows the same number of columns.

use super::columns::is_fundamental_and_total;
use super::line::{Cell, Line};

/// The cells of a row, with each run that could be one number in a group of its own.
fn groups(row: &Line) -> Vec<&[Cell]> {
    let digits = |cell: &Cell| {
        cell.text
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then_some(cell.text.len())
    };
    let n_at = row.cells.iter().position(Cell::has_digits).unwrap_or(0);
    let (mut groups, mut start) = (Vec::new(), 0);
    for at in 1..=row.cells.len() {
        let first = &row.cells[start];
        let opens =
            start != n_at && matches!(digits(first), Some(1..=3)) && !first.text.starts_with('0');
        if !(opens
            && row
                .cells
                .get(at)
                .is_some_and(|cell| cell.close && digits(cell) == Some(3)))
        {
            groups.push(&row.cells[start..at]);
            start = at;
        }
    }
    groups
}

fn joined(group: &[Cell]) -> Cell {
    match group {
        [cell] => cell.clone(),
        _ => Cell {
            label: group[0].label.clone(),
            ..Cell::new(
                &group
                    .iter()
                    .map(|cell| cell.text.as_str())
                    .collect::<String>(),
            )
        },
    }
}

/// Every run is one number.
fn all_joined(row: &Line) -> Vec<Cell> {
    groups(row).into_iter().map(joined).collect()
}

/// A row that is one column short has a fundamental count and a total in one run. Those two
/// differ by at most a digit in length, so the run is cut in the middle.
fn joined_as_pair(row: &Line, columns: usize) -> Vec<Cell> {
    let mut groups = groups(row);
    let length = |cells: &[Cell]| cells.iter().map(|cell| cell.text.len()).sum::<usize>();
    let cut = |(index, group): (usize, &&[Cell])| {
        Some((
            index,
            (1..group.len())
                .find(|&at| length(&group[..at]).abs_diff(length(&group[at..])) <= 1)?,
        ))
    };
    if let Some((index, at)) = groups
        .iter()
        .enumerate()
        .find_map(cut)
        .filter(|_| groups.len() + 1 == columns)
    {
        let (first, second) = groups[index].split_at(at);
        groups.splice(index..=index, [first, second]);
    }
    groups.into_iter().map(joined).collect()
}

/// Joins the thousands of each number. `columns` is how many the header or the user has named.
pub fn join_thousands(rows: &mut [Line], columns: Option<usize>) -> Result<(), String> {
    let Some(doubtful) = rows.iter().find(|row| groups(row).len() < row.cells.len()) else {
        return Ok(());
    };
    let ungrouped =
        |cell: &Cell| cell.text.len() > 4 && cell.text.bytes().all(|byte| byte.is_ascii_digit());
    let width = |cells: &Vec<Cell>| cells.iter().filter(|cell| cell.has_digits()).count();
    let even = |reading: &[Vec<Cell>]| {
        reading
            .iter()
            .all(|cells| width(cells) == width(&reading[0]))
    };
    let apart: Vec<Vec<Cell>> = rows.iter().map(|row| row.cells.clone()).collect();
    let together: Vec<Vec<Cell>> = rows.iter().map(all_joined).collect();
    let most = together.iter().map(Vec::len).max().unwrap_or(0);
    let paired: Vec<Vec<Cell>> = rows
        .iter()
        .map(|row| {
            joined_as_pair(
                row,
                columns.filter(|&named| named == most + 1).unwrap_or(most),
            )
        })
        .collect();
    let some_ungrouped = apart.iter().flatten().any(ungrouped);
    let column = |index: usize| {
        rows.iter()
            .map(|row| row.cells.get(index))
            .collect::<Vec<_>>()
    };

    let reading = match (even(&apart), even(&together)) {
        (true, false) => apart,
        (true, true) if columns == Some(together[0].len()) => together,
        (true, true) if some_ungrouped || columns == Some(apart[0].len()) => apart,
        (true, true)
            if is_fundamental_and_total(&column(1), &column(2))
                || is_fundamental_and_total(&column(2), &column(1)) =>
        {
            apart
        }
        // In `13: 73 712`, the columns are set apart by something else than the thousands are.
        (true, true)
            if rows
                .iter()
                .all(|row| row.cells.get(1).is_some_and(|cell| !cell.close)) =>
        {
            together
        }
        (false, _) if even(&paired) => paired,
        (false, true) => together,
        (false, false) if some_ungrouped => apart,
        (false, false)
            if rows
                .iter()
                .all(|row| row.cells.get(1).is_none_or(|cell| !cell.close)) =>
        {
            together
        }
        _ => {
            return Err(format!(
                "line {}: cannot tell whether its groups of three digits are thousands or columns; name the columns with --columns, or separate them with tabs",
                doubtful.number
            ));
        }
    };
    rows.iter_mut()
        .zip(reading)
        .for_each(|(row, cells)| row.cells = cells);
    Ok(())
}
