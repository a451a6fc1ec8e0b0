//! Lists of counts without their n, plain or as entries of the OEIS.

use super::cells::{Cell, Value};
use super::{Role, Sheet, Told, is_remark};
use crate::cli::human::excerpt;
use crate::cli::read::number::Number;
use crate::cli::read::refusal;
use crate::cli::read::text::{Line, has_digit};
use crate::cli::read::words::{self, Meaning};
use anyhow::{Result, bail, ensure};

/// A shorter line is one row of a table.
const LEAST_TERMS: usize = 4;
/// The entry of the OEIS that has the fundamental counts.
pub const FUNDAMENTAL_ENTRY: u128 = 2562;

/// The terms, if the lines hold one list of them or entries of the OEIS.
pub fn sheets(lines: &[Line], told: Told) -> Result<Option<Vec<Sheet>>> {
    let starts_entry = |line: &Line| {
        line.text.starts_with(['%', 'A']) && pattern!(r"^%S A\d+ |^A\d{6} +,").is_match(&line.text)
    };
    if lines.iter().any(starts_entry) {
        return entries(lines, told).map(Some);
    }
    let listed = Vec::from_iter(lines.iter().filter(|line| has_digit(&line.text)));
    let Some((first, last)) = listed.first().zip(listed.last()) else {
        return Ok(None);
    };
    let label_end = first.text.find(char::is_numeric).unwrap_or(0);
    let label = first.text[..label_end].trim_end_matches(|sign| "-−.<>~".contains(sign));
    let texts = || {
        listed.iter().map(|line| {
            (
                line.number,
                line.text.strip_prefix(label).unwrap_or(&line.text),
            )
        })
    };
    let goes_on = |line: &&Line| line.number == last.number || line.text.trim_end().ends_with(',');
    let is_column = listed.len() > 1 && !listed.iter().all(goes_on);
    let terms = match is_column {
        true => Vec::from_iter(listed.iter().map(|line| Cell::new(line.number, &line.text))),
        false => texts().flat_map(|(line, text)| split(line, text)).collect(),
    };
    let above = lines
        .iter()
        .rev()
        .find(|line| line.number < first.number && line.text.contains(char::is_alphabetic));
    // `9,352` is a row, and so is a line under a header.
    let is_row = match is_column {
        true => first.text.trim().contains([',', ' ']),
        false => {
            terms
                .iter()
                .filter(|term| term.line == first.number)
                .count()
                < LEAST_TERMS
                || told.columns.is_some_and(|it| it.contains(&Role::N))
                || above.is_some_and(|line| names_n(&line.text))
        }
    };
    if !terms.iter().all(Cell::is_number) || (is_row && told.first_n.is_none()) {
        return Ok(None);
    }
    lines
        .iter()
        .try_for_each(|line| is_remark(line).map(drop))?;
    let name = words::column_name(label).or_else(|| words::column_name(&above?.text));
    Ok(Some(vec![sheet(terms, name, None, told)?]))
}

fn names_n(header: &str) -> bool {
    let is_n = |word| Meaning::of(word) == Some(Meaning::Size);
    words::split(header).count() >= LEAST_TERMS && words::split(header).take(2).any(is_n)
}

/// The terms of a line, without the brackets and the dots at its end.
pub fn split(line: u64, text: &str) -> Vec<Cell> {
    let text = text
        .trim_matches(' ')
        .trim_end_matches([' ', '\t', ',', ';', '.', '…', ']', ')', '}']);
    // In `724, 2,680` only the comma before a space parts two terms.
    let delimiter = [", ", ";", "\t", ","]
        .into_iter()
        .find(|&it| text.contains(it));
    let texts = match delimiter {
        Some(delimiter) => Vec::from_iter(text.split(delimiter)),
        None => Vec::from_iter(text.split_whitespace()),
    };
    texts.iter().map(|text| Cell::new(line, text)).collect()
}

/// Gives each term its n. The file may have stated the first as its `offset`.
pub fn sheet(
    terms: Vec<Cell>,
    name: Option<Meaning>,
    offset: Option<usize>,
    told: Told,
) -> Result<Sheet> {
    let start = Vec::from_iter(terms.iter().take(2).map(|term| &term.value));
    let begins =
        |values: [i128; 2]| start == values.map(|it| Value::Number(Number::Whole(it))).each_ref();
    let line = terms.first().map_or(1, |term| term.line);
    let first = match told.first_n.or(offset) {
        Some(first) => first,
        None if begins([1, 1]) => 0,
        None if begins([1, 0]) => 1,
        None => bail!(
            "line {line}: say with --first-n which n the first term has, or with --columns that it is a row"
        ),
    };
    ensure!(
        told.columns
            .is_none_or(|roles| roles.len() == 2 && roles[0] == Role::N),
        "line {line}: a list of terms has no columns but --columns n,total or n,fundamental"
    );
    let row = |(size, term): (usize, Cell)| vec![Cell::new(term.line, &size.to_string()), term];
    let name = name.filter(|name| name.is_count()).or(Some(Meaning::Total));
    Ok(Sheet {
        names: Some(vec![Some(Meaning::Size), name]),
        rows: (first..).zip(terms).map(row).collect(),
    })
}

/// The internal form has the terms on `%S`, `%T` and `%U` lines, and the first n on `%O`.
/// Its other lines are prose. The stripped form has a line for each entry.
fn entries(lines: &[Line], told: Told) -> Result<Vec<Sheet>> {
    let mut entries: Vec<(u128, Vec<Cell>, Option<usize>)> = Vec::new();
    for line in lines {
        let Some(field) = pattern!(r"^(?:%(\w) )?A(\d{6})\b *,?(.*)").captures(&line.text) else {
            if is_remark(line)? {
                continue;
            }
            let why = format!(
                "{} is no part of an entry of the OEIS",
                excerpt(line.text.trim())
            );
            return Err(refusal::line(line.number, &line.text, why));
        };
        match (
            field.get(1).map_or("S", |key| key.as_str()),
            entries.last_mut(),
        ) {
            ("S", _) => entries.push((field[2].parse()?, split(line.number, &field[3]), None)),
            ("T" | "U", Some(entry)) => entry.1.extend(split(line.number, &field[3])),
            ("O", Some(entry)) => entry.2 = Some(offset(line.number, &field[3])?),
            ("T" | "U" | "O", None) => {
                bail!("line {}: the entry's %S line must come first", line.number)
            }
            _ => {}
        }
    }
    let sheet = |(number, terms, offset)| {
        let name = (number == FUNDAMENTAL_ENTRY).then_some(Meaning::Fundamental);
        sheet(terms, name, offset, told)
    };
    entries.into_iter().map(sheet).collect()
}

/// The first n, from a field such as `0,5`.
pub fn offset(line: u64, field: &str) -> Result<usize> {
    let parts = pattern!(r#"^[\s"]*(\d+)(?:,\d+)?[\s"]*$"#).captures(field);
    match parts.and_then(|parts| Number::parse(&parts[1])?.size()) {
        Some(size) => Ok(size),
        None => bail!("line {line}: {} is no offset", excerpt(field)),
    }
}
