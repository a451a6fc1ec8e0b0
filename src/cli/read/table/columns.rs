//! Decides what each column holds, and takes n and the counts from it.

use super::cells::{Cell, Value};
use super::{Listed, Role, Row, Sheet, Table, Told};
use crate::cli::human::excerpt;
use crate::cli::read::number::Number;
use crate::cli::read::refusal;
use crate::cli::read::words::Meaning;
use anyhow::{Result, ensure};

pub fn table(sheets: Vec<Sheet>, told: Told) -> Result<Table> {
    let mut table = Table::default();
    for sheet in sheets.iter().filter(|sheet| !sheet.rows.is_empty()) {
        let columns = columns(sheet);
        let roles = match told.columns {
            Some(roles) => roles.to_vec(),
            None => roles(sheet, &columns),
        };
        for cells in &sheet.rows {
            let cells = Vec::from_iter(columns.iter().map_while(|&column| cells.get(column)));
            if !cells.is_empty() {
                table
                    .rows
                    .push(row(&cells, &roles, told.columns.is_some())?);
            }
        }
        table.roles = roles;
    }
    Ok(table)
}

/// The columns that have a name or a cell. Tabs and margins leave others.
fn columns(sheet: &Sheet) -> Vec<usize> {
    let mut is_used = Vec::from_iter(sheet.names.iter().flatten().map(Option::is_some));
    for cells in &sheet.rows {
        is_used.resize(is_used.len().max(cells.len()), false);
        for (is_used, cell) in is_used.iter_mut().zip(cells) {
            *is_used |= !cell.text.is_empty();
        }
    }
    (0..is_used.len())
        .filter(|&column| is_used[column])
        .collect()
}

fn roles(sheet: &Sheet, columns: &[usize]) -> Vec<Role> {
    let name = |column: usize| *sheet.names.as_ref()?.get(column)?;
    // How many cells of each column are whole numbers, and how many are times or fractions.
    let mut tallies = vec![[0usize; 2]; columns.last().map_or(0, |last| last + 1)];
    let mut has_digits = vec![false; tallies.len()];
    for cells in &sheet.rows {
        for (column, cell) in cells.iter().enumerate().take(tallies.len()) {
            has_digits[column] |= !matches!(cell.value, Value::Blank | Value::Words);
            match cell.value {
                Value::Time | Value::Number(Number::Fraction(_)) => tallies[column][1] += 1,
                Value::Number(Number::Whole(0)) | Value::Blank | Value::Words => {}
                _ => tallies[column][0] += 1,
            }
        }
    }
    let named_n = columns
        .iter()
        .position(|&column| name(column) == Some(Meaning::Size));
    let role = |(place, &column): (usize, &usize)| match (name(column), tallies[column]) {
        _ if place == named_n.unwrap_or(0) => Role::N,
        (Some(Meaning::Time), _) => Role::Skip,
        (Some(Meaning::Total), _) => Role::Total,
        (Some(Meaning::Distinct), _) => Role::Distinct,
        (Some(Meaning::Fundamental), _) => Role::Fundamental,
        _ if !has_digits[column] => Role::Skip,
        // One slip such as `352.5` does not make a measure of a column of counts.
        (_, [wholes, measures]) if measures > wholes => Role::Skip,
        _ if sheet.names.is_none() && place == 2 && has_digits[columns[1]] => Role::Fundamental,
        _ => Role::Total,
    };
    columns.iter().enumerate().map(role).collect()
}

fn row(cells: &[&Cell], roles: &[Role], are_told: bool) -> Result<Row> {
    let line = cells[0].line;
    let mut size = None;
    let mut counts = Vec::new();
    for (column, (cell, &role)) in cells.iter().zip(roles).enumerate() {
        match (role, &cell.value) {
            (Role::N, Value::Number(number) | Value::Size(number)) if number.size().is_some() => {
                size = number.size();
            }
            (Role::N, _) => {
                let why = format!("{} is no size", excerpt(&cell.text));
                let advice =
                    "--columns names the column of n, and --ignore REGEX leaves a line out";
                return Err(refusal::advised(cell.line, &cell.text, why, advice));
            }
            (Role::Skip, Value::Other | Value::Size(_)) if !are_told => {
                return Err(no_count(cell, roles, column));
            }
            (Role::Skip, _) | (_, Value::Blank) => {}
            (_, Value::Number(number)) => counts.push(Listed {
                line: cell.line,
                column,
                role,
                number: number.clone(),
            }),
            _ => return Err(no_count(cell, roles, column)),
        }
    }
    ensure!(
        cells.len() > 1,
        "line {line}: the row has no count; write ? if there is none"
    );
    let Some(size) = size else {
        anyhow::bail!("line {line}: the row has no n; --columns names its column");
    };
    let columns_of_counts = roles
        .iter()
        .filter(|role| !matches!(role, Role::N | Role::Skip));
    Ok(Row {
        line,
        size,
        has_gap: counts.len() < columns_of_counts.count(),
        counts,
    })
}

fn no_count(cell: &Cell, roles: &[Role], column: usize) -> anyhow::Error {
    let why = format!("{} is no count", excerpt(&cell.text));
    let mut others = roles.to_vec();
    others[column] = Role::Skip;
    let advice = match others
        .iter()
        .any(|role| !matches!(role, Role::N | Role::Skip))
    {
        true => format!(
            "if its column has none, say --columns {}",
            Role::list(&others)
        ),
        false => "write ? if there is none, or remove a remark with --ignore REGEX".into(),
    };
    refusal::advised(cell.line, &cell.text, why, advice)
}
