//! Reads a table of counts, as people publish them. `docs/tables.md` lists the forms.
//!
//! Nothing here knows a true count, so no reading can be chosen because it passes.

/// A regular expression, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}

mod columns;
mod grouping;
mod header;
mod json;
mod layout;
mod line;
mod number;
mod terms;

pub use number::Number;

use super::human;
use line::{Cell, Line};
use nqueens::MAX_SIZE;
use number::Value;

/// Bounds the memory that a file can take.
const MAX_CELLS: usize = 500_000;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Role {
    #[value(alias = "size")]
    N,
    #[value(aliases = ["count", "all"])]
    Total,
    #[value(alias = "unique")]
    Fundamental,
    #[value(aliases = ["time", "ignore", "-", "_"])]
    Skip,
}

/// What the user has said about the file.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    pub columns: Option<&'a [Role]>,
    pub first_n: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub size: usize,
    pub total: Option<Number>,
    pub fundamental: Option<Number>,
}

#[derive(Debug, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// What was passed over or had to be inferred, for the user to see.
    pub notes: Vec<String>,
}

/// Lines of data in columns, before it is known what each column is.
#[derive(Default)]
struct Grid {
    header: Option<Vec<String>>,
    rows: Vec<Line>,
    /// The n of the first row, if the file says so outside its rows.
    offset: Option<usize>,
    notes: Vec<String>,
}

/// The rows of a table. An error names the line, and the option that would settle any doubt.
pub fn read(text: &str, hints: Hints) -> Result<Table, String> {
    let mut grid = match json::grid(text)? {
        Some(grid) => grid,
        None => layout::grid(text, hints)?,
    };
    if grid.rows.is_empty() {
        return Err("there are no rows of n and a count in it".into());
    }
    let roles = columns::roles(&mut grid, hints)?;
    let column = |role| roles.iter().position(|&found| found == role);
    let count = |row: &Line, role| {
        column(role)
            .and_then(|column| row.cells.get(column))
            .map_or(Ok(None), |cell| count_in(cell, row.number))
    };

    let mut rows = Vec::new();
    for row in &grid.rows {
        let size =
            column(Role::N).map_or(Ok(0), |column| size_in(row.cells.get(column), row.number))?;
        rows.push(Row {
            line: row.number,
            size,
            total: count(row, Role::Total)?,
            fundamental: count(row, Role::Fundamental)?,
        });
    }
    if rows
        .iter()
        .all(|row| row.total.is_none() && row.fundamental.is_none())
    {
        return Err("none of its rows has a count".into());
    }
    let is_swapped = |row: &&Row| {
        let total = row.total.as_ref().and_then(Number::value);
        row.size > MAX_SIZE && total.is_some_and(|total| (1..=MAX_SIZE as u128).contains(&total))
    };
    if let Some(row) = rows
        .iter()
        .find(is_swapped)
        .filter(|_| hints.columns.is_none())
    {
        return Err(format!(
            "line {}: the count seems to come before n; say so with --columns total,n",
            row.line
        ));
    }
    if column(Role::N).is_none() {
        let is_one = |row: &Row| {
            row.total
                .as_ref()
                .or(row.fundamental.as_ref())
                .is_some_and(|count| count.value() == Some(1))
        };
        let from_zero = matches!(&rows[..], [first, second, ..] if is_one(first) && is_one(second));
        let first = hints
            .first_n
            .or(grid.offset)
            .unwrap_or(usize::from(!from_zero));
        rows.iter_mut()
            .zip(first..)
            .for_each(|(row, size)| row.size = size);
        grid.notes.push(format!(
            "read as a list of terms from n = {first}; --first-n sets another start"
        ));
    } else if hints.first_n.is_some() {
        return Err("--first-n is for a list of terms, and this file has a column of n; --columns says otherwise".into());
    }
    Ok(Table {
        rows,
        notes: grid.notes,
    })
}

fn size_in(cell: Option<&Cell>, line: usize) -> Result<usize, String> {
    let size = cell
        .and_then(Cell::count)
        .and_then(Number::value)
        .and_then(|size| usize::try_from(size).ok());
    size.ok_or_else(|| {
        format!(
            "line {line}: {} is not a board size",
            human::excerpt(cell.map_or("", |cell| &cell.text))
        )
    })
}

fn count_in(cell: &Cell, line: usize) -> Result<Option<Number>, String> {
    match &cell.value {
        Value::Count(number) => Ok(Some(number.clone())),
        Value::Blank => Ok(None),
        Value::Measure | Value::Text => number::faulty(&cell.text).map(Some).ok_or_else(|| {
            format!(
                "line {line}: {} is not a count; mend it, or write ? for an unknown one",
                human::excerpt(&cell.text)
            )
        }),
    }
}

#[cfg(test)]
mod tests;
