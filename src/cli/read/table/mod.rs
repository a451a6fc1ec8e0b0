//! Reads a table of counts. `docs/tables.md` lists the forms.
//!
//! Each form becomes a [`Sheet`] of [`cells`], in which [`columns`] finds n and the counts.

mod cells;
mod columns;
mod json;
mod layout;
mod terms;
mod worded;

use super::boards::has_queen;
use super::number::Number;
use super::refusal;
use super::text::{Line, Text, has_digit, is_comment};
use super::words::Meaning;
use crate::cli::human::excerpt;
use anyhow::{Result, ensure};
use cells::Cell;
use clap::ValueEnum;

/// With a row for each n, no table comes near this.
const MOST_NUMBERS: usize = 500_000;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Role {
    /// The size of the board
    N,
    /// The number of solutions
    Total,
    /// The number up to rotation and reflection
    Fundamental,
    /// Anything else
    Skip,
    /// Either count, since authors use the word for both.
    #[value(skip)]
    Distinct,
}

impl Role {
    /// As `--columns` takes them.
    pub fn list(roles: &[Role]) -> String {
        let name = |role: &Role| match role {
            Role::N => "n",
            Role::Total | Role::Distinct => "total",
            Role::Fundamental => "fundamental",
            Role::Skip => "skip",
        };
        Vec::from_iter(roles.iter().map(name)).join(",")
    }
}

/// What the user has said about the file.
#[derive(Clone, Copy, Default)]
pub struct Told<'a> {
    pub columns: Option<&'a [Role]>,
    pub first_n: Option<usize>,
}

#[derive(Debug)]
pub struct Listed {
    pub line: u64,
    /// Its place among the table's [`roles`](Table::roles).
    pub column: usize,
    pub role: Role,
    pub number: Number,
}

#[derive(Debug)]
pub struct Row {
    pub line: u64,
    pub size: usize,
    pub counts: Vec<Listed>,
    /// Whether a column of counts has none here.
    pub has_gap: bool,
}

#[derive(Debug, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// The columns as `--columns` would name them. Statements have none.
    pub roles: Vec<Role>,
}

/// Rows of cells under one header.
#[derive(Default)]
struct Sheet {
    /// What the header says of each column. Bare rows have none.
    names: Option<Vec<Option<Meaning>>>,
    rows: Vec<Vec<Cell>>,
}

/// The lines of a file that are neither empty nor comments.
pub fn lines(text: &mut Text) -> Result<Vec<Line>> {
    text.limit_length();
    let mut lines = Vec::new();
    let mut numbers = 0;
    while let Some((number, text)) = text.line()? {
        if !text.trim().is_empty() && !is_comment(&text) {
            let runs = text.split(|sign: char| !sign.is_numeric());
            numbers += runs.filter(|run| !run.is_empty()).count().max(1);
            ensure!(
                numbers <= MOST_NUMBERS,
                "it has more than {MOST_NUMBERS} numbers or lines"
            );
            let text = text.into_owned();
            lines.push(Line { number, text });
        }
    }
    Ok(lines)
}

pub fn read(lines: &[Line], told: Told) -> Result<Table> {
    let table = if let Some(sheets) = json::sheets(lines, told)? {
        columns::table(sheets, told)?
    } else if let Some(sheets) = terms::sheets(lines, told)? {
        columns::table(sheets, told)?
    } else {
        let in_rows = layout::sheets(lines, told).transpose();
        match in_rows.map(|sheets| columns::table(sheets?, told)) {
            None => worded::table(lines, told)?,
            // Under `n = 16`, the line `14,772,512` is a total and no row.
            Some(table) => table.or_else(|why| worded::statements(lines, told).map_err(|_| why))?,
        }
    };
    let has_count = table.rows.iter().any(|row| !row.counts.is_empty());
    ensure!(has_count, "there are no rows of n and a count in it");
    Ok(table)
}

/// Whether a line is passed over, because it holds no number.
fn is_remark(line: &Line) -> Result<bool> {
    let Line { number, text } = line;
    if !has_digit(text) && has_queen(text) {
        let why = format!(
            "{} has a queen, and `nqueens check` takes boards",
            excerpt(text.trim())
        );
        return Err(refusal::line(*number, text, why));
    }
    Ok(!has_digit(text))
}
