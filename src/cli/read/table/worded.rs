//! Tables whose numbers stand among words: statements, or rows that all have the same words.

use super::cells::{Cell, Value};
use super::{Listed, Role, Row, Sheet, Table, Told, columns, is_remark};
use crate::cli::human::excerpt;
use crate::cli::read::refusal;
use crate::cli::read::statement::{self, Claim, Subject};
use crate::cli::read::text::Line;
use crate::cli::read::tokens::Spaces;
use crate::cli::read::words::{self, Meaning};
use anyhow::{Result, ensure};

pub fn table(lines: &[Line], told: Told) -> Result<Table> {
    statements(lines, told).or_else(|why| match with_same_words(lines, told)? {
        Some(sheet) => columns::table(vec![sheet], told),
        None => Err(why),
    })
}

/// Each count belongs to the last size before it.
pub fn statements(lines: &[Line], told: Told) -> Result<Table> {
    ensure!(
        told.columns.is_none(),
        "it has no columns for --columns to name"
    );
    let mut rows: Vec<Row> = Vec::new();
    // The line that has named a size, until a count follows.
    let mut waiting: Option<&Line> = None;
    for line in lines {
        if is_remark(line)? {
            continue;
        }
        for Claim {
            subject,
            number,
            span,
        } in statement::read(line.number, &line.text)?
        {
            let role = match subject {
                Subject::Size => {
                    let is_again = rows
                        .last()
                        .is_some_and(|row| Some(row.size) == number.size());
                    match waiting.replace(line) {
                        Some(_) if is_again => drop(rows.pop()),
                        Some(earlier) => return Err(without_count(earlier)),
                        None => {}
                    }
                    rows.extend(number.size().map(|size| Row {
                        line: line.number,
                        size,
                        counts: Vec::new(),
                        has_gap: false,
                    }));
                    continue;
                }
                Subject::Fundamental => Role::Fundamental,
                Subject::Distinct => Role::Distinct,
                Subject::BoardNumber => return Err(refusal::number(line.number, &line.text, span)),
                _ => Role::Total,
            };
            let Some(row) = rows.last_mut() else {
                let why = format!("{} has no size before it", excerpt(line.text.trim()));
                return Err(refusal::line(line.number, &line.text, why));
            };
            waiting = None;
            row.counts.push(Listed {
                line: line.number,
                column: 0,
                role,
                number,
            });
        }
    }
    match waiting {
        Some(line) => Err(without_count(line)),
        None => Ok(Table {
            rows,
            roles: Vec::new(),
        }),
    }
}

fn without_count(line: &Line) -> anyhow::Error {
    let why = format!(
        "{} names a size, but no count follows",
        excerpt(line.text.trim())
    );
    refusal::line(line.number, &line.text, why)
}

/// Rows such as `8 Damen => 92 Lösungen`, whose words serve as their header.
fn with_same_words(lines: &[Line], told: Told) -> Result<Option<Sheet>> {
    let mut sheet = Sheet::default();
    let mut first_words = None;
    for line in lines {
        if is_remark(line)? {
            continue;
        }
        let claims = statement::claims(&line.text, Spaces::PartNumbers);
        if claims.iter().all(|claim| claim.subject == Subject::Time) {
            continue;
        }
        // A time stamp before n is no column.
        let claims = Vec::from_iter(claims.iter().skip_while(|it| it.subject == Subject::Time));
        let names = Vec::from_iter(claims.iter().map(|claim| name(claim.subject)));
        let words = words_of(&line.text);
        let is_same = *first_words.get_or_insert_with(|| words.clone()) == words
            && *sheet.names.get_or_insert_with(|| names.clone()) == names;
        if !is_same || words.is_empty() || names.len() < 2 {
            return Ok(None);
        }
        let cell = |claim: &&Claim| match claim.subject {
            Subject::Time => Cell {
                value: Value::Time,
                ..Cell::new(line.number, "time")
            },
            _ => Cell::new(line.number, &claim.number.to_string()),
        };
        sheet.rows.push(claims.iter().map(cell).collect());
    }
    Ok((sheet.rows.len() > 1 || told.columns.is_some()).then_some(sheet))
}

fn name(subject: Subject) -> Option<Meaning> {
    match subject {
        Subject::Size => Some(Meaning::Size),
        Subject::Total | Subject::Answer => Some(Meaning::Total),
        Subject::Distinct => Some(Meaning::Distinct),
        Subject::Fundamental => Some(Meaning::Fundamental),
        Subject::Time => Some(Meaning::Time),
        Subject::Alone | Subject::BoardNumber | Subject::Unclaimed => None,
    }
}

/// Without units and plurals, which change with their numbers. An arrow counts as a word.
fn words_of(text: &str) -> Vec<String> {
    let words = words::split(text).filter(|word| !Meaning::of(word).is_some_and(Meaning::is_unit));
    let words = words.chain(text.matches(['=', '>', '→']));
    words
        .map(|word| word.to_lowercase().trim_end_matches('s').into())
        .collect()
}
