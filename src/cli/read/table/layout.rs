//! Finds the rows of a table, and tells them from the text around and between them.

use super::cells::{self, Cell, DELIMITERS, Value, is_loose};
use super::columns::{self, Column};
use super::{Table, Told, header, sideways, terms};
use crate::cli::human::{excerpt, plural};
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::statement;
use crate::cli::read::text::{Line, has_digit, is_comment};
use anyhow::Result;

/// The first row stands within so many lines below its header.
const HEADER_REACH: usize = 3;

/// How the rows of one table are written.
pub struct Layout {
    delimiter: char,
    columns: Vec<Column>,
    /// The index of its last row so far, or of its header.
    last: usize,
    has_rows: bool,
}

impl Layout {
    /// Reads from the line `at`, if it is no statement. Returns how many lines that takes.
    /// `current` is the layout of the last table, which may go on.
    pub fn read(
        current: &mut Option<Layout>,
        lines: &[Line],
        at: usize,
        told: Told,
        table: &mut Table,
    ) -> Result<usize> {
        let line = &lines[at];
        let is_below = current
            .as_ref()
            .is_some_and(|it| it.last + 1 == at && !line.is_parted);
        if !is_below && is_grouped_total(lines, at, table) {
            return Ok(0);
        } else if !current.as_ref().is_some_and(|it| it.has_row(line)) {
            if is_statement(line) {
                return Ok(0);
            }
            let length = sideways::read(&lines[at..], told, table)?;
            if length > 0 {
                *current = None;
                return Ok(length);
            }
            // A line of units may stand between a header and its rows.
            let has_counts = |it: &Layout| it.columns.iter().any(|column| column.role.is_count());
            let is_units = is_below
                && current
                    .as_ref()
                    .is_some_and(|it| !it.has_rows && has_counts(it));
            let headed = Layout::under_header(lines, at, told)
                .filter(|it| !is_units || has_counts(it) && it.is_named());
            if let Some(layout) = headed.filter(|it| !is_below || it.is_named()) {
                *current = Some(layout);
                let claims = statement::claims(line.number, &line.text);
                return table.push(statement::as_remarks(claims)).map(|()| 1);
            }
            let next = lines.get(at + 1).filter(|next| !next.is_parted);
            let is_above = current
                .as_ref()
                .zip(next)
                .is_some_and(|(it, next)| it.has_row(next));
            if !current
                .as_ref()
                .is_some_and(|it| (is_below || is_above) && it.has_shape(line))
            {
                let length = terms::read(lines, at, told, table)?;
                let below = || {
                    Layout::bare(next.filter(|_| !is_above)?, at, told)
                        .filter(|it| it.has_row(line) || it.has_shape(line))
                };
                match Layout::bare(line, at, told).or_else(below) {
                    Some(layout) if length == 0 => *current = Some(layout),
                    _ => return Ok(length),
                }
            }
        }
        current
            .iter_mut()
            .try_for_each(|it| it.push_row(line, at, told, table))?;
        Ok(1)
    }

    fn new(delimiter: char, names: &[String], row: &[Cell], last: usize, told: Told) -> Layout {
        let columns = columns::of(names, row, told);
        Layout {
            delimiter,
            columns,
            last,
            has_rows: false,
        }
    }

    fn under_header(lines: &[Line], at: usize, told: Told) -> Option<Layout> {
        let mut below = lines[at + 1..].iter().take(HEADER_REACH);
        let row = below.find(|line| has_digit(&line.text) && !is_comment(&line.text))?;
        DELIMITERS.into_iter().find_map(|delimiter| {
            let names = header::names(&lines[at], row, delimiter, told)?;
            let mut cells = cells::split(row, delimiter);
            if delimiter == ' ' && cells.len() != names.len() {
                cells = cells::split_at_gaps(row);
            }
            Some(Layout::new(delimiter, &names, &cells, at, told))
        })
    }

    /// The layout of a first row that has no header.
    fn bare(line: &Line, at: usize, told: Told) -> Option<Layout> {
        if !has_digit(&line.text) || is_comment(&line.text) {
            return None;
        }
        let is_aligned = line.text.trim().contains("\t\t");
        let is_used = |&it: &char| cells::has_delimiter(line, it) && !(it == '\t' && is_aligned);
        DELIMITERS
            .into_iter()
            .filter(is_used)
            .find_map(|delimiter| {
                let mut cells = cells::split_trimmed(line, delimiter);
                // Words and numbers may as well be a statement.
                if is_loose(delimiter)
                    && let Some(words) = cells
                        .iter()
                        .position(|it| !it.is_value() && it.value != Value::Blank)
                {
                    cells.truncate(words);
                }
                let is_size = |cell: &&Cell| cell.is_size(delimiter);
                let first = cells.iter().position(|it| it.is_number() || is_size(&it))?;
                let is_clean = cells.iter().all(|it| {
                    it.value != Value::Other && (it.value != Value::Size || is_size(&it))
                });
                let is_row = cells.iter().filter(|it| it.is_value()).count() > 1
                    && cells.iter().filter(is_size).count() < 2
                    && cells.iter().any(Cell::is_number)
                    && (first == 0 || !is_loose(delimiter))
                    && (told.columns.is_some() || (is_clean && !cells[first].is_fraction()));
                is_row.then(|| Layout::new(delimiter, &[], &cells, at, told))
            })
    }

    fn is_named(&self) -> bool {
        let roles = || self.columns.iter().map(|column| column.role);
        !roles().any(|role| role == Role::Alone)
            && roles().any(|it| it.is_count() || it == Role::Size || it == Role::Time)
    }

    /// Thousands may be grouped with one space, and an editor may have expanded a tab.
    fn cells(&self, line: &Line) -> Vec<Cell> {
        let cells = cells::split(line, self.delimiter);
        if cells.len() == self.columns.len() || !matches!(self.delimiter, ' ' | '\t') {
            return cells;
        }
        let others = [cells::split_at_gaps(line), cells::split(line, ' ')];
        let fits = |cells: &Vec<Cell>| cells.len() == self.columns.len();
        others.into_iter().find(fits).unwrap_or(cells)
    }

    /// Whether the cell of n is a number, or in a table without n that of the first count.
    fn has_key(&self, cells: &[Cell]) -> bool {
        let place = |test: fn(Role) -> bool| self.columns.iter().position(|it| test(it.role));
        let key = place(|role| role == Role::Size).or(place(Role::is_count));
        (cells.get(key.unwrap_or(0))).is_some_and(|it| it.is_number() || it.is_size(self.delimiter))
    }

    fn is_delimited(&self, line: &Line) -> bool {
        !is_loose(self.delimiter) && line.text.contains(self.delimiter)
    }

    /// Whether a line surely is a row.
    fn has_row(&self, line: &Line) -> bool {
        let cells = self.cells(line);
        let values = cells.iter().filter(|cell| cell.is_value()).count();
        let is_full =
            cells.len() == self.columns.len() || (values == cells.len() && self.is_named());
        let fits = self.is_delimited(line) || (values > 1 && is_full);
        fits && self.has_key(&cells) && !is_comment(&line.text)
    }

    /// Whether a line beside the rows may be one that is damaged.
    fn has_shape(&self, line: &Line) -> bool {
        let (mut cells, width) = (self.cells(line), self.columns.len());
        while cells.len() > width && cells.pop_if(|it| it.text.is_empty()).is_some() {}
        let claims = statement::claims(line.number, &line.text);
        let first = claims.first().map_or(Role::Unknown, |claim| claim.role);
        let is_nameless = matches!(first, Role::Unknown | Role::Alone | Role::BoardNumber);
        let is_short = |cell: &Cell| cell.text.split(' ').count() < 4;
        let is_count = |(column, cell): (&Column, &Cell)| match &cell.value {
            Value::Number(number) => column.role.may_be_count() && number.whole().is_some(),
            Value::Words => {
                column.role.is_count()
                    && is_short(cell)
                    && self.is_delimited(line)
                    && claims.is_empty()
            }
            _ => false,
        };
        let has_count = cells.len() == width && self.columns.iter().zip(&cells).any(is_count);
        !is_comment(&line.text)
            && match self.has_key(&cells) {
                true => is_nameless || (first == Role::Measure && cells.len() <= width),
                false => is_nameless && has_count,
            }
    }

    fn push_row(&mut self, line: &Line, at: usize, told: Told, table: &mut Table) -> Result<()> {
        (self.last, self.has_rows) = (at, true);
        let (cells, width) = (self.cells(line), self.columns.len());
        // A stray delimiter shifts the cells, as in `11,2,680`, and between spaces so does a missing cell.
        let is_long = told.columns.is_none() && cells.get(width).is_some_and(Cell::is_number);
        if is_long || (self.delimiter == ' ' && cells.len() < width) {
            let why = format!(
                "{} is no row of {}",
                excerpt(line.text.trim()),
                plural(width, "cell")
            );
            table.doubts.add(line.number, why);
            return Ok(());
        }
        table.push(columns::record(&self.columns, &cells, told))
    }
}

/// Whether words name both a size and a count, as in `N=8 sols=93`. That is never a header.
fn is_statement(line: &Line) -> bool {
    let claims = statement::claims(line.number, &line.text);
    let is_count = |it: &Claim| it.role.is_count() && it.role != Role::Alone;
    claims.iter().any(|it| it.role == Role::Size) && claims.iter().any(is_count)
}

/// Under `n = 16`, the line `14,772,512` is a total and no row.
fn is_grouped_total(lines: &[Line], at: usize, table: &Table) -> bool {
    let grouped = pattern!(r"^\s*\d{1,3}(?:[, ]\d{3})+(?: +[[:alpha:]].*|\s*)$");
    let is_above_row = lines
        .get(at + 1)
        .is_some_and(|it| pattern!(r"^\s*\d+[, ]\d+\s*$").is_match(&it.text));
    table.is_waiting() && grouped.is_match(&lines[at].text) && !is_above_row
}
