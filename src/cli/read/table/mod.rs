//! Reads a file of counts into records. `docs/tables.md` lists the forms.
//!
//! A stretch of lines is [`json`], a list of [`terms`], or a table, whose [`layout`] cuts it into
//! [`cells`] for its [`columns`]. Any other line is a statement.

mod cells;
mod columns;
mod header;
mod json;
mod layout;
mod sideways;
mod terms;

use super::asides::is_aside;
use super::claim::{Record, Role};
use super::doubts::Doubts;
use super::statement;
use super::text::{Line, Text};
use anyhow::{Result, ensure};
use json::Json;
use layout::Layout;

/// With a row for each n, no table comes near this.
const MOST_NUMBERS: usize = 500_000;

pub const FORMS: &str = "`verify` reads rows of n and a count, lines such as `n = 8: 92 solutions`, lists of terms and JSON, and `nqueens check` reads boards";

/// What the user has said about the file.
#[derive(Clone, Copy, Default)]
pub struct Told<'a> {
    pub columns: Option<&'a [Role]>,
    pub first_n: Option<usize>,
}

#[derive(Default)]
pub struct Table {
    pub records: Vec<Record>,
    pub doubts: Doubts,
    claims: usize,
}

impl Table {
    fn push(&mut self, record: Record) -> Result<()> {
        // Words and empty cells are claims too, until their column is known to have no count.
        self.claims += record.len();
        let has_room = self.claims <= 2 * MOST_NUMBERS;
        ensure!(has_room, "it has more than {} cells", 2 * MOST_NUMBERS);
        self.records
            .extend(Some(record).filter(|it| !it.is_empty()));
        Ok(())
    }

    fn push_statement(&mut self, line: &Line, above: Option<&Line>) -> Result<()> {
        let mut claims = statement::claims(line.number, &line.text);
        statement::name_by_heading(&mut claims, above.map_or("", |it| &it.text));
        // Numbers without any word may be a row in a form that is not read.
        if claims.len() > 1 && !line.text.contains(char::is_alphabetic) {
            let loose = claims
                .iter_mut()
                .skip(1)
                .filter(|it| it.role == Role::Unknown);
            loose.for_each(|claim| claim.role = Role::Doubtful);
        }
        (statement::records(claims).into_iter()).try_for_each(|record| self.push(record))
    }

    /// Whether the last size that was stated has no count yet.
    fn is_waiting(&self) -> bool {
        let claims = self.records.iter().rev().take(8);
        let mut claims = claims.flat_map(|record| record.iter().rev());
        let last =
            claims.find(|it| it.role.is_count() || matches!(it.role, Role::Size | Role::Hint));
        last.is_some_and(|claim| !claim.role.is_count())
    }
}

pub fn read(text: &mut Text, told: Told) -> Result<Table> {
    let lines = lines(text)?;
    let mut table = Table::default();
    let mut json = Json::new(&lines);
    let mut layout = None;
    let mut at = 0;
    while at < lines.len() {
        let is_output = !is_aside(&lines[at].text);
        let mut length = 0;
        if is_output {
            length = json.read(at, told, &mut table)?;
        }
        if is_output && length == 0 {
            length = Layout::read(&mut layout, &lines, at, told, &mut table)?;
        }
        if length == 0 {
            table.push_statement(&lines[at], lines[..at].last())?;
        }
        at += length.max(1);
    }
    Ok(table)
}

/// The lines of a file that are neither empty nor rules.
fn lines(text: &mut Text) -> Result<Vec<Line>> {
    text.limit_to_table();
    text.refuse_notebook()?;
    let mut lines = Vec::new();
    let mut numbers = 0;
    let mut is_parted = false;
    while let Some((number, text)) = text.line()? {
        let is_kept = |sign: char| sign.is_alphanumeric() || "[]{}".contains(sign);
        let is_latex_rule = pattern!(r"^\s*\\(?:hline|\w+rule)\s*$").is_match(&text);
        if !text.contains(is_kept) || is_latex_rule {
            is_parted |= text.trim().is_empty();
            continue;
        }
        let runs = text.split(|sign: char| !sign.is_numeric());
        numbers += runs.filter(|run| !run.is_empty()).count().max(1);
        ensure!(
            numbers <= MOST_NUMBERS,
            "it has more than {MOST_NUMBERS} numbers or lines"
        );
        lines.push(Line {
            number,
            text: text.replace(['│', '┃', '║', '┆'], "|"),
            is_parted: std::mem::take(&mut is_parted),
        });
    }
    Ok(lines)
}
