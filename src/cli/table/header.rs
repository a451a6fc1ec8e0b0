//! Finds a table's header, and what its names mean.

use super::line::{self, Line};
use crate::cli::human;
use std::collections::HashSet;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Size,
    Total,
    Fundamental,
    /// Some count of solutions. Authors use "distinct" for either kind.
    Solutions,
    /// A time or the like.
    Other,
    Unknown,
}

pub fn meaning(name: &str) -> Meaning {
    let name = name
        .to_lowercase()
        .replace(['_', '*', '`', '$', '"', '#'], " ")
        .replace("per board", "");
    let name = name.trim_matches(|character| " :.".contains(character));
    if pattern!(r"time|\) ?/|\b([mnuµ]?s|m?secs?|(milli|micro|nano)?seconds|minutes|hours|days|year|date|cpu|wall|elapsed|duration|speed\w*|ratio|nodes|threads|cores|memory|index|per)\b").is_match(name) {
        Meaning::Other
    } else if pattern!(r"^(n|\(n\)|(board ?)?size|board|order|n?[ -]?queens|(number|no\.?) of queens|n ?[x×] ?n)( ?\(.*\)| n)?$").is_match(name) {
        Meaning::Size
    } else if pattern!(r"non-?unique").is_match(name) {
        Meaning::Total
    } else if pattern!(r"\bfund|uniq|inequivalent|canonical|isomorphic|modulo|up to|essentially|a002562|^u\(n\)").is_match(name) {
        Meaning::Fundamental
    } else if pattern!(r"(total|\ball\b).*sol|sol.*(total|\ball\b)|^(n |count )?(total|all)( ?(count|number|no|boards))?( ?\(.*\))?$|a000170|^q\(n\)").is_match(name) {
        Meaning::Total
    } else if pattern!(r"count|solution|distinct|number|value|result|computed|expected|actual|^a\(n\)").is_match(name) {
        Meaning::Solutions
    } else {
        Meaning::Unknown
    }
}

/// Whether the line above a list of terms is a column's name that says they are fundamental counts.
pub fn names_fundamental_alone(line: &str) -> bool {
    meaning(line) == Meaning::Fundamental && line.split_whitespace().count() <= 2
}

/// A header among the rows starts another table, whose columns may differ. A repeated one does not.
pub fn refuse_second(wordy: &[(usize, &str)], among_rows: Range<usize>) -> Result<(), String> {
    let names = |text: &str| {
        text.to_lowercase()
            .replace(|character: char| !character.is_alphabetic(), "")
    };
    let above: HashSet<String> = wordy
        .iter()
        .filter(|line| line.0 < among_rows.start)
        .map(|line| names(line.1))
        .collect();
    for &(number, text) in wordy.iter().filter(|line| among_rows.contains(&line.0)) {
        let names = names(text);
        let of_counts = ["total", "uniq", "fund", "distinct", "solution", "count"];
        if of_counts.iter().any(|word| names.contains(word)) && !above.contains(&names) {
            return Err(format!(
                "line {number}: {} seems to head another table; give that a file of its own, or start the line with #",
                human::excerpt(text.trim())
            ));
        }
    }
    Ok(())
}

/// The names of the columns, from the nearest line of words above the rows, if it fits them.
pub fn find(above: &[&str], rows: &[Line]) -> Option<Vec<String>> {
    let text = above.iter().rev().find(|line| {
        line.contains(char::is_alphabetic) && !line.trim_start().starts_with("\\hline")
    })?;
    let text = text.trim_start_matches(['#', '%', '/']);
    let columns = rows.iter().map(|row| row.cells.len()).min()?;
    let counts_solutions = |name: &String| {
        matches!(
            meaning(name),
            Meaning::Total | Meaning::Fundamental | Meaning::Solutions
        )
    };
    let is_size = |name: &String| meaning(name) == Meaning::Size;

    if let Some(delimiter) = line::delimiter(text) {
        let mut names: Vec<String> = line::fields(text, delimiter)
            .into_iter()
            .map(|cell| cell.text)
            .collect();
        names.retain(|name| rows[0].delimited || !name.is_empty());
        // A title with a comma in it has some other number of parts, or names no size.
        let filled = names.iter().filter(|name| !name.is_empty()).count();
        let fits = filled > 1
            && (names.iter().any(is_size) || (names.len() == columns && delimiter != b','));
        let in_place = |(index, name): (usize, &String)| {
            !is_size(name)
                || rows[0]
                    .cells
                    .get(index)
                    .is_some_and(|cell| cell.has_digits())
        };
        return (fits && names.iter().enumerate().all(in_place)).then_some(names);
    }
    let by_gaps: Vec<String> = pattern!(r"\s\s+")
        .split(text.trim())
        .map(String::from)
        .collect();
    if by_gaps.len() == columns && by_gaps.iter().any(is_size) {
        return Some(by_gaps);
    }
    let names = phrases(text);
    let fits = names
        .iter()
        .rposition(counts_solutions)
        .is_some_and(|last| last < columns);
    (fits && (is_size(&names[0]) || (names.len() == columns && names.iter().any(is_size))))
        .then_some(names)
}

/// The words of a header, with those that belong to one name put together.
fn phrases(text: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for word in text
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphanumeric))
    {
        let continues = |last: &str| {
            let qualified = matches!(meaning(last), Meaning::Total | Meaning::Fundamental)
                && !last.contains(' ')
                && meaning(word) == Meaning::Solutions;
            let one_size = meaning(last) == Meaning::Size && meaning(word) == Meaning::Size;
            word.starts_with(['(', '['])
                || word == "of"
                || last.ends_with(" of")
                || one_size
                || (qualified && !word.eq_ignore_ascii_case("distinct"))
        };
        match names.last_mut() {
            Some(last) if continues(last) => *last += &format!(" {word}"),
            _ => names.push(word.into()),
        }
    }
    names
}
