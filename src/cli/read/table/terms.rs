//! Lists of counts without their n, plain or as an entry of the OEIS.

use super::cells::Cell;
use super::{Role, Sheet, Told, columns};
use crate::cli::read::refusal;
use crate::cli::read::statement::has_number;
use crate::cli::read::text::Line;
use crate::cli::read::words;
use anyhow::{Result, bail, ensure};

/// A shorter line is one row of a table.
const LEAST_TERMS: usize = 4;
/// The entry of the OEIS that has the fundamental counts.
const FUNDAMENTAL_ENTRY: &str = "A002562";

/// The terms, if the lines hold one list of them or an entry of the OEIS.
pub fn sheet_of(lines: &[Line], told: Told) -> Result<Option<Sheet>> {
    let listed = Vec::from_iter(lines.iter().filter(|line| has_number(&line.text)));
    let Some((last, earlier)) = listed.split_last() else {
        return Ok(None);
    };
    let first = listed[0];
    if pattern!(r"^%\w A\d{6}\b|^A\d{6} +,").is_match(&last.text) {
        return entry(&listed, told).map(Some);
    }
    let label_end = first.text.find(char::is_numeric).unwrap_or(0);
    let label = first.text[..label_end].trim_end_matches(|sign| "-−.<>~".contains(sign));
    let is_column = (earlier.iter()).any(|line| !line.text.trim_end().ends_with(','));
    let mut terms = Vec::new();
    for Line { number, text } in &listed {
        match is_column {
            true => terms.push(Cell::new(*number, text)),
            false => terms.extend(split(*number, text.strip_prefix(label).unwrap_or(text))),
        }
    }
    let above = lines.iter().take_while(|line| line.number < first.number);
    let above = above.filter(|line| line.text.contains(char::is_alphabetic));
    let above = above.last().map_or("", |line| &line.text);
    let is_n = |word| columns::name(word) == Some(Role::N);
    // `9,352` is a row, and so is a line under a header.
    let is_row = match is_column {
        true => first.text.trim().contains([',', ' ']),
        false => {
            (terms.get(LEAST_TERMS - 1)).is_none_or(|term| term.line != first.number)
                || told.columns.is_some()
                || words::split(above).count() >= LEAST_TERMS
                    && words::split(above).take(2).any(is_n)
        }
    };
    let is_list = terms.iter().all(Cell::is_number) && !has_number(label);
    if !is_list || (is_row && told.first_n.is_none()) {
        return Ok(None);
    }
    let name = columns::name(label).or(columns::name(above));
    sheet(terms, name, None, told).map(Some)
}

/// The terms of a line, without the brackets and the dots at its end.
fn split(line: u64, text: &str) -> Vec<Cell> {
    let text = text.trim_end_matches([' ', '\t', ',', ';', '.', '…', ']', ')', '}']);
    // In `724, 2,680` only the comma before a space parts two terms.
    let mut delimiters = [", ", ";", "\t", ","].into_iter();
    let texts = match delimiters.find(|&it| text.contains(it)) {
        Some(delimiter) => Vec::from_iter(text.split(delimiter)),
        None => Vec::from_iter(text.split_whitespace()),
    };
    texts.iter().map(|text| Cell::new(line, text)).collect()
}

/// Gives each term its n. The file may have stated the first as its `offset`.
pub fn sheet(
    terms: Vec<Cell>,
    name: Option<Role>,
    offset: Option<usize>,
    told: Told,
) -> Result<Sheet> {
    let line = terms.first().map_or(1, |term| term.line);
    let start = Vec::from_iter(terms.iter().take(2).map(|term| &*term.text));
    let first = match (told.first_n.or(offset), &start[..]) {
        (Some(first), _) => first,
        (None, ["1", "1"]) => 0,
        (None, ["1", "0"]) => 1,
        _ => bail!(
            "line {line}: say with --first-n which n the first term has, or with --columns that it is a row"
        ),
    };
    ensure!(
        matches!(told.columns, None | Some([Role::N, _])),
        "line {line}: a list of terms has no columns but --columns n,total or n,fundamental"
    );
    let row = |(size, term): (usize, Cell)| vec![Cell::new(term.line, &size.to_string()), term];
    let name = name.filter(|name| name.is_count()).or(Some(Role::Total));
    Ok(Sheet {
        names: Some(vec![Some(Role::N), name]),
        rows: (first..).zip(terms).map(row).collect(),
    })
}

/// The internal form has the terms on `%S`, `%T` and `%U` lines, and the first n on `%O`.
/// Its other lines are prose. The stripped form is one line.
fn entry(lines: &[&Line], told: Told) -> Result<Sheet> {
    let (mut terms, mut name, mut offset) = (Vec::new(), None, None);
    for &Line { number, text } in lines {
        let stray = || refusal::line(*number, text, "is no part of one entry of the OEIS");
        let field = pattern!(r"^(?:%(\w) )?(A\d{6})\b *,?(.*)").captures(text);
        let field = field.ok_or_else(stray)?;
        name = name.or((&field[2] == FUNDAMENTAL_ENTRY).then_some(Role::Fundamental));
        match field.get(1).map_or("S", |key| key.as_str()) {
            "S" if !terms.is_empty() => return Err(stray()),
            "S" | "T" | "U" => terms.extend(split(*number, &field[3])),
            "O" => {
                let first = pattern!(r"^(\d{1,4})(?:,\d+)?\s*$").captures(&field[3]);
                offset = Some(first.ok_or_else(stray)?[1].parse()?);
            }
            _ => {}
        }
    }
    sheet(terms, name, offset, told)
}
