//! Tables in which a line of sizes stands above a line for each series.

use super::cells::{self, Cell, DELIMITERS, Value};
use super::columns::{self, Column};
use super::{Table, Told};
use crate::cli::human::{excerpt, plural};
use crate::cli::read::claim::Role;
use crate::cli::read::statement;
use crate::cli::read::text::{Line, has_digit};
use anyhow::Result;

/// Reads such a table, if the lines start with one. Returns how many lines it has.
pub fn read(lines: &[Line], told: Told, table: &mut Table) -> Result<usize> {
    let [first, second, ..] = lines else {
        return Ok(0);
    };
    let is_start = |&delimiter: &char| {
        cells::has_delimiter(first, delimiter)
            && series(second, delimiter).is_some()
            && series(first, delimiter).is_some_and(|(name, sizes)| {
                sizes.len() > 1 && sizes.iter().all(Cell::is_number) && is_size(&name)
            })
    };
    let Some(delimiter) = DELIMITERS.into_iter().find(is_start) else {
        return Ok(0);
    };
    let mut names = Vec::new();
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    let mut length = 0;
    for line in lines {
        let Some((name, mut values)) = series(line, delimiter) else {
            break;
        };
        if length == 0 {
            rows.resize(values.len(), Vec::new());
        } else if is_size(&name) || (line.is_parted && values.len() != rows.len()) {
            break;
        }
        if values.len() < rows.len() && delimiter != ' ' {
            values = cells::split(line, delimiter).split_off(1);
            values.truncate(rows.len());
        }
        if values.len() == rows.len() {
            table.push(statement::as_remarks(statement::claims(line.number, &name)))?;
            names.push(name);
            rows.iter_mut()
                .zip(values)
                .for_each(|(row, cell)| row.push(cell));
        } else if Column::named(&name).role.may_be_count() {
            let cells = plural(rows.len(), "cell");
            let why = format!("{} is no name with {cells}", excerpt(line.text.trim()));
            table.doubts.add(line.number, why);
        } else {
            break;
        }
        length += 1;
    }
    let columns = columns::of(&names, &rows[0], told);
    (rows.iter()).try_for_each(|row| table.push(columns::record(&columns, row, told)))?;
    Ok(length)
}

/// The arguments of `./queens 8 14` start no table.
fn is_size(name: &str) -> bool {
    Column::named(name).role == Role::Size && !pattern!(r"(?i)[./\\]\w*queen").is_match(name)
}

/// The name that a line starts with, and its other cells.
fn series(line: &Line, delimiter: char) -> Option<(String, Vec<Cell>)> {
    if !has_digit(&line.text) {
        return None;
    }
    let mut cells = cells::split_trimmed(line, delimiter);
    let length = match delimiter {
        ' ' => cells
            .iter()
            .take_while(|it| it.value == Value::Words)
            .count(),
        _ => usize::from(!cells.first()?.is_value()),
    };
    let values = cells.split_off(length);
    let name = Vec::from_iter(cells.iter().map(|cell| &*cell.text)).join(" ");
    let is_statement = delimiter == ' ' && line.text.contains('=') && values.len() < 3;
    (length > 0 && !values.is_empty() && !is_statement).then_some((name, values))
}
