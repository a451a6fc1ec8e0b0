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
    pub fn is_count(self) -> bool {
        !matches!(self, Role::N | Role::Skip)
    }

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

#[derive(Debug, Default)]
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

/// What a header says of each column.
type Names = Vec<Option<Role>>;

/// Rows of cells under one header.
#[derive(Default)]
struct Sheet {
    /// Bare rows have none.
    names: Option<Names>,
    rows: Vec<Vec<Cell>>,
}

/// The lines of a file that are neither empty nor comments.
pub fn lines(text: &mut Text) -> Result<Vec<Line>> {
    text.limit_to_table();
    let mut lines = Vec::new();
    let mut numbers = 0;
    while let Some((number, text)) = text.line()? {
        if !text.trim().is_empty() && !is_comment(&text) {
            if !has_digit(&text) && has_queen(&text) {
                let fault = "has a queen, and `nqueens check` takes boards";
                return Err(refusal::line(number, &text, fault));
            }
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
    let sheets = match json::sheets(lines, told)? {
        None => terms::sheet_of(lines, told)?.map(|sheet| vec![sheet]),
        sheets => sheets,
    };
    let table = match sheets {
        Some(sheets) => columns::table(sheets, told)?,
        None => match layout::sheets(lines, told).transpose() {
            None => worded::table(lines, told)?,
            // Under `n = 16`, the line `14,772,512` is a total and no row.
            Some(sheets) => (sheets.and_then(|sheets| columns::table(sheets, told)))
                .or_else(|why| worded::statements(lines, told).map_err(|_| why))?,
        },
    };
    let has_count = table.rows.iter().any(|row| !row.counts.is_empty());
    ensure!(has_count, "there are no rows of n and a count in it");
    Ok(table)
}
