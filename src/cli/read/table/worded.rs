//! Tables whose numbers stand among words: statements, or rows that all have the same words.

use super::cells::{Cell, Value};
use super::{Listed, Role, Row, Sheet, Table, Told, columns};
use crate::cli::read::refusal;
use crate::cli::read::statement::{self, Claim, Subject};
use crate::cli::read::text::Line;
use crate::cli::read::tokens::Spaces;
use crate::cli::read::words::{self, Meaning};
use anyhow::{Result, bail, ensure};

pub fn table(lines: &[Line], told: Told) -> Result<Table> {
    statements(lines, told).or_else(|why| match with_same_words(lines, told) {
        Some(sheet) => columns::table(vec![sheet], told),
        None => Err(why),
    })
}

/// Each count belongs to the last size before it.
pub fn statements(lines: &[Line], told: Told) -> Result<Table> {
    let why = "it has no columns for --columns to name";
    ensure!(told.columns.is_none(), why);
    let mut table = Table::default();
    // The line that has named a size, until a count follows.
    let mut waiting: Option<&Line> = None;
    for whole @ &Line {
        number: line,
        ref text,
    } in lines
    {
        for claim in statement::read(line, text)? {
            let size = claim.number.size().unwrap_or_default();
            match (
                role(claim.subject).unwrap_or(Role::Total),
                table.rows.last_mut(),
            ) {
                _ if claim.subject == Subject::BoardNumber => {
                    bail!(refusal::number(line, text, claim.span))
                }
                (Role::N, Some(row)) if waiting.is_some() && row.size == size => row.line = line,
                (Role::N, _) => {
                    refuse_without_count(waiting.replace(whole))?;
                    table.rows.push(Row {
                        line,
                        size,
                        ..Row::default()
                    });
                }
                (_, None) => bail!(refusal::line(line, text, "has no size before it")),
                (role, Some(row)) => {
                    waiting = None;
                    let number = claim.number;
                    row.counts.push(Listed {
                        line,
                        column: 0,
                        role,
                        number,
                    });
                }
            }
        }
    }
    refuse_without_count(waiting).map(|()| table)
}

fn refuse_without_count(waiting: Option<&Line>) -> Result<()> {
    let fault = "names a size, but no count follows";
    waiting.map_or(Ok(()), |it| Err(refusal::line(it.number, &it.text, fault)))
}

/// Rows such as `8 Damen => 92 Lösungen`, whose words serve as their header.
fn with_same_words(lines: &[Line], told: Told) -> Option<Sheet> {
    let mut sheet = Sheet::default();
    let mut first_words = None;
    for line in lines {
        let claims = statement::claims(&line.text, Spaces::PartNumbers).into_iter();
        // A time stamp before n is no column.
        let claims = Vec::from_iter(claims.skip_while(|it| it.subject == Subject::Time));
        if claims.is_empty() {
            continue;
        }
        let names = Vec::from_iter(claims.iter().map(|claim| role(claim.subject)));
        let words = words_of(&line.text);
        let is_same = *first_words.get_or_insert_with(|| words.clone()) == words
            && *sheet.names.get_or_insert_with(|| names.clone()) == names;
        if !is_same || words.is_empty() || names.len() < 2 {
            return None;
        }
        let cell = |Claim { number, .. }| Cell {
            line: line.number,
            text: number.to_string(),
            value: Value::Number(number),
        };
        sheet.rows.push(claims.into_iter().map(cell).collect());
    }
    (sheet.rows.len() > 1 || told.columns.is_some()).then_some(sheet)
}

fn role(subject: Subject) -> Option<Role> {
    match subject {
        Subject::Size => Some(Role::N),
        Subject::Total | Subject::Answer => Some(Role::Total),
        Subject::Distinct => Some(Role::Distinct),
        Subject::Fundamental => Some(Role::Fundamental),
        Subject::Time => Some(Role::Skip),
        Subject::Alone | Subject::BoardNumber | Subject::Unclaimed => None,
    }
}

/// Without units and plurals, which change with their numbers. An arrow counts as a word.
fn words_of(text: &str) -> Vec<String> {
    let words = words::split(text).filter(|word| !Meaning::of(word).is_some_and(Meaning::is_unit));
    let words = words.chain(text.matches(['=', '>', '→']));
    Vec::from_iter(words.map(|word| word.to_lowercase().trim_end_matches('s').into()))
}
