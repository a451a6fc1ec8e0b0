//! Decides what each column holds, and takes n and the counts from it.

use super::cells::{Cell, Value};
use super::{Listed, Role, Row, Sheet, Table, Told};
use crate::cli::human::excerpt;
use crate::cli::read::number::Number;
use crate::cli::read::refusal;
use crate::cli::read::text::has_digit;
use crate::cli::read::words::{self, Meaning};
use anyhow::{Context, Result, ensure};

/// What the name of a column says that it holds. Only a time is skipped for its name.
pub fn name(text: &str) -> Option<Role> {
    let has_word = |word| words::split(text).any(|it| it.eq_ignore_ascii_case(word));
    // `total time` is a time, but `count at run time` is a count.
    let others = words::split(text).filter(|word| !word.eq_ignore_ascii_case("total"));
    let meanings = Vec::from_iter(others.map(Meaning::of));
    let has = |meaning| meanings.contains(&Some(meaning));
    let fits_size = [Meaning::Size, Meaning::Board, Meaning::Filler].map(Some);
    let is_size = has(Meaning::Size) && meanings.iter().all(|it| fits_size.contains(it));
    match meanings.iter().flatten().max() {
        Some(Meaning::Fundamental) => Some(Role::Fundamental),
        Some(Meaning::Distinct) => Some(Role::Distinct),
        Some(Meaning::Total) => Some(Role::Total),
        _ if has(Meaning::Time) || has(Meaning::Unit) || text.ends_with(" (s)") => Some(Role::Skip),
        // Such a column is judged anyway. By its name, it also fails if it has no number at all.
        _ if has_word("total") || has_word("got") => Some(Role::Total),
        _ => (is_size && !has_digit(text)).then_some(Role::N),
    }
}

pub fn table(sheets: Vec<Sheet>, told: Told) -> Result<Table> {
    let mut table = Table::default();
    for sheet in sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
        let columns = columns(sheet);
        let roles = (told.columns).map_or_else(|| roles(sheet, &columns), <[Role]>::to_vec);
        for cells in &sheet.rows {
            let cells = Vec::from_iter(columns.iter().map_while(|it| cells.get(it.index)));
            if !cells.is_empty() {
                table.rows.push(row(&cells, &roles, told)?);
            }
        }
        table.roles = roles;
    }
    Ok(table)
}

/// A column, and how many of its cells are of each kind.
#[derive(Default)]
struct Column {
    index: usize,
    name: Option<Role>,
    filled: usize,
    with_digits: usize,
    /// Without zeros, which a measure has too.
    wholes: usize,
    measures: usize,
}

/// The columns that have a name or a cell. Tabs and margins leave others.
fn columns(sheet: &Sheet) -> Vec<Column> {
    let names = sheet.names.as_deref().unwrap_or_default();
    let width = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns = Vec::from_iter((0..width.max(names.len())).map(|index| Column {
        index,
        name: names.get(index).copied().flatten(),
        ..Column::default()
    }));
    for cells in &sheet.rows {
        for (column, cell) in columns.iter_mut().zip(cells) {
            column.filled += usize::from(!cell.text.is_empty());
            column.with_digits += usize::from(!matches!(cell.value, Value::Blank | Value::Words));
            match cell.value {
                Value::Time | Value::Number(Number::Fraction(_)) => column.measures += 1,
                Value::Number(Number::Whole(0)) | Value::Blank | Value::Words => {}
                _ => column.wholes += 1,
            }
        }
    }
    columns.retain(|column| column.name.is_some() || column.filled > 0);
    columns
}

fn roles(sheet: &Sheet, columns: &[Column]) -> Vec<Role> {
    let named_n = columns.iter().position(|it| it.name == Some(Role::N));
    let role = |(place, column): (usize, &Column)| match column.name {
        _ if place == named_n.unwrap_or(0) => Role::N,
        Some(role) if role != Role::N => role,
        // One slip such as `352.5` does not make a measure of a column of counts.
        _ if column.with_digits == 0 || column.measures > column.wholes => Role::Skip,
        _ if sheet.names.is_none() && place == 2 && columns[1].with_digits > 0 => Role::Fundamental,
        _ => Role::Total,
    };
    columns.iter().enumerate().map(role).collect()
}

fn row(cells: &[&Cell], roles: &[Role], told: Told) -> Result<Row> {
    let line = cells[0].line;
    let mut size = None;
    let mut counts = Vec::new();
    for (column, (cell, &role)) in cells.iter().zip(roles).enumerate() {
        match (role, &cell.value) {
            (Role::N, Value::Number(number) | Value::Size(number)) if number.size().is_some() => {
                size = number.size();
            }
            (Role::Skip, _) if told.columns.is_some() => {}
            (Role::Skip, Value::Number(_) | Value::Time | Value::Words) => {}
            (_, Value::Blank) if role != Role::N => {}
            (_, Value::Number(number)) if role != Role::N => counts.push(Listed {
                line: cell.line,
                column,
                role,
                number: number.clone(),
            }),
            _ => return Err(misfit(cell, roles, column)),
        }
    }
    ensure!(
        cells.len() > 1,
        "line {line}: it has no count; write ? if there is none"
    );
    Ok(Row {
        line,
        size: size
            .with_context(|| format!("line {line}: it has no n; --columns names its column"))?,
        has_gap: counts.len() < roles.iter().filter(|role| role.is_count()).count(),
        counts,
    })
}

fn misfit(cell: &Cell, roles: &[Role], column: usize) -> anyhow::Error {
    let mut others = roles.to_vec();
    others[column] = Role::Skip;
    let skip = format!(
        "if its column has none, say --columns {}",
        Role::list(&others)
    );
    let (what, advice) = match roles[column] {
        Role::N => (
            "size",
            "--columns names the column of n, and --ignore REGEX leaves a line out",
        ),
        _ if others.iter().any(|role| role.is_count()) => ("count", &*skip),
        _ => (
            "count",
            "write ? if there is none, or remove a remark with --ignore REGEX",
        ),
    };
    let why = format!("{} is no {what}", excerpt(&cell.text));
    refusal::advised(cell.line, &cell.text, why, advice)
}
