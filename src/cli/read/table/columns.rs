//! Gives each column a role, and makes a record of a row's cells.

use super::Told;
use super::cells::{Cell, Value};
use crate::cli::read::claim::{Claim, Record, Role};
use crate::cli::read::statement;
use crate::cli::read::words::Meaning;

pub struct Column {
    pub name: String,
    pub role: Role,
}

impl Column {
    pub fn named(name: &str) -> Column {
        let role = match Role::of(name) {
            Role::Hint => Role::Size,
            Role::Answer => Role::Total,
            role => role,
        };
        let name = name.into();
        Column { name, role }
    }

    /// What a cell claims. Its own words or unit go before the column's name.
    pub fn claims(&self, cell: &Cell) -> Vec<Claim> {
        let claim = |number| Claim::new(cell.line, self.role, &self.name, number, &cell.text);
        let mut claims = match &cell.value {
            Value::Number(number) => return vec![claim(Some(number.clone()))],
            _ if self.role == Role::Waived => return Vec::new(),
            Value::Words if is_approval(&cell.text) => return Vec::new(),
            Value::Blank | Value::Words => Vec::new(),
            _ => statement::claims(cell.line, &cell.text),
        };
        let is_judged = self.role.may_be_count() || self.role == Role::Size;
        let is_nameless =
            |it: &&mut Claim| matches!(it.role, Role::Unknown | Role::Alone | Role::BoardNumber);
        let most =
            1 + usize::from(!is_judged && pattern!(r"±|\+/?-|^[\d. ]+$").is_match(&cell.text));
        for nameless in claims.iter_mut().filter(is_nameless).take(most) {
            (nameless.role, nameless.name) = (self.role, claim(None).name);
        }
        let is_like =
            |it: &Claim| it.role == self.role || it.role.is_count() && self.role.is_count();
        if is_judged && !claims.iter().any(is_like) {
            claims.push(claim(None));
        }
        for skipped in claims.iter_mut().filter(|_| cell.value == Value::Measure) {
            skipped.name = claim(None).name;
        }
        claims
    }
}

/// Such as `OK` or a tick, in a column `result`.
fn is_approval(text: &str) -> bool {
    let word = text.trim_matches(|sign| "✓✔✅ ".contains(sign));
    word.is_empty() || word.eq_ignore_ascii_case("passed") || Meaning::of(word) == Meaning::Approval
}

/// The columns under a header, which may be empty, given their first row.
pub fn of(names: &[String], first_row: &[Cell], told: Told) -> Vec<Column> {
    let width = if names.is_empty() {
        first_row.len()
    } else {
        names.len()
    };
    let name = |at: usize| names.get(at).filter(|name| !name.is_empty());
    let mut columns = Vec::from_iter((0..width).map(|at| match name(at) {
        Some(name) => Column::named(name),
        None => Column {
            name: format!("column {}", at + 1),
            role: Role::Unknown,
        },
    }));
    let value = |at: usize| first_row.get(at).map_or(&Value::Blank, |cell| &cell.value);
    if let Some(told) = told.columns {
        // Margins and tabs leave columns that nobody counts.
        let is_filled =
            |at| name(at).is_some() || first_row.get(at).is_some_and(|it| !it.text.is_empty());
        let mut roles = told.iter().copied();
        for (at, column) in columns.iter_mut().enumerate() {
            column.role = is_filled(at)
                .then(|| roles.next())
                .flatten()
                .unwrap_or(Role::Waived);
        }
        return columns;
    }
    let is_bare = columns.iter().all(|it| it.role == Role::Unknown);
    let is_size = |at: &usize| match columns[*at].role {
        Role::Unknown if is_bare => matches!(value(*at), Value::Number(_) | Value::Size),
        role => role == Role::Size,
    };
    let plain = (0..width).find(|&at| columns[at].name.eq_ignore_ascii_case("n"));
    let size = plain.or((0..width).find(is_size));
    let size = size.or_else(|| (0..width).find(|&at| *value(at) == Value::Size));
    for (at, column) in columns.iter_mut().enumerate() {
        column.role = match column.role {
            _ if Some(at) == size => Role::Size,
            Role::Size => Role::Unknown,
            // The index that pandas and R write.
            Role::Unknown if at == 0 && name(at).is_none() && !is_bare => Role::Measure,
            Role::Unknown if is_bare && matches!(value(at), Value::Number(_)) => Role::Alone,
            Role::Unknown if is_bare && width == 2 => Role::Alone,
            role => role,
        };
    }
    columns
}

/// Cells beyond the columns are a remark, and claim what their own words say.
pub fn record(columns: &[Column], cells: &[Cell], told: Told) -> Record {
    let missing = Cell::new(cells.first().map_or(0, |cell| cell.line), "(no cell)");
    let padded = cells.iter().chain(std::iter::repeat(&missing));
    let claims = columns
        .iter()
        .zip(padded)
        .map(|(column, cell)| column.claims(cell));
    let mut record = Vec::from_iter(claims.flatten());
    if cells.len() > columns.len() && told.columns.is_none() {
        let remark = Vec::from_iter(cells[columns.len()..].iter().map(|cell| &*cell.text));
        let mut claims = statement::claims(cells[0].line, &remark.join(" "));
        for claim in claims
            .iter_mut()
            .filter(|it| matches!(it.role, Role::Alone | Role::BoardNumber))
        {
            claim.role = Role::Unknown;
        }
        record.extend(claims);
    }
    record.sort_by_key(|claim| {
        (
            claim.role != Role::Size,
            claim.role == Role::Size && claim.name != "n",
        )
    });
    // A second size in a row is part of a remark.
    for claim in record.iter_mut().skip(1).filter(|it| it.role == Role::Size) {
        claim.role = Role::Remark;
    }
    record
}
