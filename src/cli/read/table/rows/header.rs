//! Finds the names of the columns above the rows.

use super::super::cells::{Line, Value, fields};
use super::super::names::{Meaning, meaning};
use crate::cli::human;

/// The other lines above some rows, and those rows.
type Section<'a> = (&'a [Line], Vec<Line>);

/// A section for each header.
pub fn sections(others: &[Line], rows: Vec<Line>) -> Result<Vec<Section<'_>>, String> {
    let (mut sections, mut start) = (Vec::<Section>::new(), 0);
    for row in rows {
        let end = others.partition_point(|line| line.number < row.number);
        let above = &others[std::mem::replace(&mut start, end)..end];
        let is_headed = || find(above, std::slice::from_ref(&row)).is_some();
        let Some((first, rows)) = sections.last_mut().filter(|_| !is_headed()) else {
            sections.push((above, vec![row]));
            continue;
        };
        let is_new_title = |line: &&Line| {
            let is_of_counts = matches!(meaning(&line.text), Meaning::Total | Meaning::Fundamental);
            is_of_counts
                && line.comment.is_none()
                && !first.iter().take(20).any(|title| title.text == line.text)
        };
        if let Some(title) = above.iter().find(is_new_title) {
            let text = human::excerpt(title.text.trim());
            refuse!(
                title.number,
                "{text} seems to head another table; give that a file of its own, or start the line with #"
            );
        }
        rows.push(row);
    }
    Ok(sections)
}

/// Whether the lines above cite the fundamental sequence, or name it over a list of `terms`.
pub fn of_fundamentals(above: &[Line], terms: bool) -> bool {
    let cites = |sequence| above.iter().any(|line| line.text.contains(sequence));
    let is_name = |line: &Line| {
        meaning(&line.text) == Meaning::Fundamental && line.text.split_whitespace().count() <= 2
    };
    (cites("A002562") && !cites("A000170")) || (terms && above.last().is_some_and(is_name))
}

/// The names in the nearest line of words that fits the rows. One of units may come between.
pub fn find(above: &[Line], rows: &[Line]) -> Option<Vec<String>> {
    let is_wordy =
        |line: &&Line| line.text.contains(char::is_alphabetic) && !line.text.contains("\\hline");
    let mut candidates = above.iter().rev().filter(is_wordy).take(2);
    let b_file = || {
        (of_fundamentals(above, false) && rows[0].cells.len() == 2)
            .then(|| vec!["n".into(), "fundamental".into()])
    };
    candidates
        .find_map(|line| names(&line.text, rows))
        .or_else(b_file)
}

fn names(text: &str, rows: &[Line]) -> Option<Vec<String>> {
    let columns = rows.iter().map(|row| row.cells.len()).min()?;
    let is_size = |name: &String| meaning(name) == Meaning::Size;
    let mut delimiters = rows[0].delimiter.into_iter().chain(*b"|;\t&,");
    if let Some(delimiter) = delimiters.find(|&mark| text.trim().contains(char::from(mark))) {
        let mut names: Vec<String> = fields(text, delimiter)?
            .into_iter()
            .map(|cell| cell.text)
            .collect();
        names.retain(|name| rows[0].delimiter.is_some() || !name.is_empty());
        // A title with a comma in it has some other number of parts, or names no size.
        let fits = match names.iter().position(is_size) {
            Some(at) => rows[0]
                .cells
                .get(at)
                .is_some_and(|cell| delimiter != b',' || cell.value != Value::Text),
            None => {
                names.len() == columns
                    && (delimiter != b',' || !text.contains(", "))
                    && names.iter().any(|name| meaning(name).is_count())
            }
        };
        return (fits && names.iter().filter(|name| !name.is_empty()).count() > 1).then_some(names);
    }
    let by_gaps = Vec::from_iter(pattern!(r"\s\s+").split(text.trim()).map(String::from));
    if by_gaps.len() == columns && by_gaps.iter().any(is_size) {
        return Some(by_gaps);
    }
    // The words of one name are put together.
    let phrase = pattern!(
        r"(?i)(?:(?:board )?size n\b|board size|(?:number|no\.?|#) of \S+|(?:total|all|unique|fundamental) (?:count|solutions?|number)\b|\S*\w\S*)(?: [(\[][^)\]]*[)\]])?"
    );
    let names = Vec::from_iter(phrase.find_iter(text).map(|name| name.as_str().to_owned()));
    let fits = names.iter().rposition(|name| meaning(name).is_count())? < columns;
    (fits && (is_size(&names[0]) || (names.len() == columns && names.iter().any(is_size))))
        .then_some(names)
}
