//! Lists of counts without their n, plain or as an entry of the OEIS.

use super::cells::Cell;
use super::columns::Column;
use super::{Table, Told};
use crate::cli::read::asides::is_aside;
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::number::Number;
use crate::cli::read::statement;
use crate::cli::read::text::{Line, has_digit, is_comment};
use anyhow::{Result, ensure};

/// A shorter line is one row of a table.
pub const LEAST_TERMS: usize = 4;
/// The entry of the OEIS that has the fundamental counts.
const FUNDAMENTAL_ENTRY: &str = "A002562";

/// Reads the terms that start on the line `at`, if any do. Returns how many lines they take.
pub fn read(lines: &[Line], at: usize, told: Told, table: &mut Table) -> Result<usize> {
    let (above, lines) = (lines[..at].last(), &lines[at..]);
    if pattern!(r"^%\w A\d{6}\b|^A\d{6} +,").is_match(&lines[0].text) {
        return entry(lines, told, table);
    } else if !has_digit(&lines[0].text) || is_comment(&lines[0].text) {
        return Ok(0);
    }
    let Some((label, terms, length)) = column(lines, told).or_else(|| list(lines, told)) else {
        return Ok(0);
    };
    // `n = 4..12` gives the first n, but after `n = 8` the numbers are of that size.
    let claims = statement::claims(lines[0].number, label);
    let sizes = Vec::from_iter(claims.iter().filter(|it| it.role == Role::Size));
    let range = claims.iter().find(|it| it.name == "range");
    let name = [label, above.map_or("", |it| &it.text)]
        .into_iter()
        .find(|it| it.contains(char::is_alphabetic));
    let name = name
        .filter(|name| claims.is_empty() || !has_digit(name) || range.is_some())
        .unwrap_or_default();
    if sizes.len() == 1
        || claims
            .iter()
            .any(|it| it.role.is_count() && it.role != Role::Alone)
        || (!Role::of(label).may_be_count() && claims.is_empty())
    {
        return Ok(0);
    }
    let first = range.or(sizes.first().copied()).and_then(Claim::size);
    table.push(statement::as_remarks(claims.clone()))?;
    push(&terms, name, first, told, table).map(|()| length)
}

/// One term on each line. Words between them do not end the list.
fn column(lines: &[Line], told: Told) -> Option<(&'static str, Vec<Cell>, usize)> {
    // `9,352` is a row, and `0.25` a time.
    let first = Cell::new(0, &lines[0].text);
    let is_row = first.text.contains([',', ' ']) && told.first_n.is_none();
    if is_row || !first.is_number() || (first.text.contains('.') && !first.text.ends_with(".0")) {
        return None;
    }
    let (mut terms, mut length) = (Vec::new(), 0);
    for (at, line) in lines.iter().enumerate() {
        let cell = Cell::new(line.number, &line.text);
        if cell.is_number() && !is_aside(&line.text) {
            terms.push(cell);
            length = at + 1;
        } else if has_digit(&line.text) || at > length || cell.text.ends_with([':', '=']) {
            break;
        }
    }
    let least = if told.first_n.is_some() { 1 } else { 3 };
    (terms.len() >= least).then_some(("", terms, length))
}

/// A label and the terms behind it, which go on as long as a line ends in a comma.
fn list<'a>(lines: &'a [Line], told: Told) -> Option<(&'a str, Vec<Cell>, usize)> {
    let first = &lines[0];
    let start = pattern!(r"^.*(?:[[:alpha:]] |[:=\[({])[\s\[({]*").find(&first.text);
    let label = start.map_or("", |it| it.as_str());
    let goes_on = |line: &&Line| line.text.trim_end().ends_with(',');
    let mut terms = split(first.number, &first.text[label.len()..]);
    let least = if told.first_n.is_some() {
        2
    } else {
        LEAST_TERMS
    };
    let is_term = |cell: &Cell| cell.is_number() && !cell.is_fraction();
    if terms.len() < least
        || !terms.iter().all(Cell::is_number)
        || !terms.iter().take(2).all(is_term)
    {
        return None;
    }
    let mut length = 1;
    while let Some(next) = lines.get(length).filter(|_| goes_on(&&lines[length - 1])) {
        let more = split(next.number, &next.text);
        if !more.first().is_some_and(Cell::is_number) {
            break;
        }
        terms.extend(more);
        length += 1;
    }
    // Without a label, it may be the first row of a table.
    let next = lines.get(length).map(|line| split(line.number, &line.text));
    let is_row = label.is_empty()
        && length == 1
        && told.first_n.is_none()
        && (told.columns.is_some()
            || !terms.iter().all(is_term)
            || next.is_some_and(|it| it.len() > 1 && it[0].is_number()));
    (!is_row).then_some((label, terms, length))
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

/// Gives each term its n. The file may have stated the `first`.
pub fn push(
    terms: &[Cell],
    name: &str,
    first: Option<usize>,
    told: Told,
    table: &mut Table,
) -> Result<()> {
    let line = terms.first().map_or(1, |term| term.line);
    let start = Vec::from_iter(terms.iter().take(2).map(|term| &*term.text));
    let first = match (told.first_n.or(first), &start[..]) {
        (Some(first), _) => first,
        (None, ["1", "1"]) => 0,
        (None, ["1", "0"]) => 1,
        _ => {
            let why =
                "--first-n must say which n the first term has, or --columns that it is a row";
            table.doubts.add(line, why);
            return Ok(());
        }
    };
    ensure!(
        matches!(told.columns, None | Some([Role::Size, _])),
        "line {line}: a list of terms has no columns but --columns n,total or n,fundamental"
    );
    let role = match (told.columns, Role::of(name)) {
        (Some(&[_, role]), _) => role,
        (_, role @ (Role::Fundamental | Role::Distinct)) => role,
        _ => Role::Total,
    };
    let column = Column {
        name: "terms".into(),
        role,
    };
    (first..).zip(terms).try_for_each(|(size, term)| {
        let size = Some(Number::Whole(size as i128));
        let size = Claim::new(term.line, Role::Size, "n", size, "n");
        table.push([vec![size], column.claims(term)].concat())
    })
}

/// The internal form has the terms on `%S`, `%T` and `%U` lines, and the first n on `%O`.
/// Its other lines are prose. The stripped form is one line.
fn entry(lines: &[Line], told: Told, table: &mut Table) -> Result<usize> {
    let (mut terms, mut name, mut first, mut length) = (Vec::new(), "", None, 0);
    let field = pattern!(r"^(?:%(\w) )?(A\d{6})\b *,?(.*)");
    for (line, field) in lines
        .iter()
        .map_while(|it| Some((it.number, field.captures(&it.text)?)))
    {
        if &field[2] == FUNDAMENTAL_ENTRY {
            name = "fundamental";
        }
        let offset = pattern!(r"^(\d{1,4})(?:,\d+)?\s*$").captures(&field[3]);
        match (field.get(1).map_or("S", |key| key.as_str()), offset) {
            ("S", _) if !terms.is_empty() => {
                table.doubts.add(line, "a second entry of the OEIS starts")
            }
            ("S" | "T" | "U", _) => terms.extend(split(line, &field[3])),
            ("O", Some(offset)) => first = Some(offset[1].parse()?),
            ("O", None) => table.doubts.add(line, "the entry's offset is no n"),
            _ => table.push(statement::as_remarks(statement::claims(line, &field[3])))?,
        }
        length += 1;
    }
    push(&terms, name, first, told, table).map(|()| length)
}
