//! Tables that are a bare list of terms, without a column of n.

use super::Hints;
use super::line::{Cell, Line};
use super::number::Value;
use crate::cli::human;

/// The terms, one to a row, if the data is a bare list of them.
pub(super) fn find(rows: &[Line], hints: Hints, certain: bool) -> Option<Vec<Line>> {
    if hints.columns.is_some_and(|columns| columns.len() > 1) {
        return None;
    }
    let filled = |row: &Line| {
        row.cells
            .iter()
            .filter(|cell| !cell.text.is_empty())
            .cloned()
            .collect::<Vec<_>>()
    };
    let (first, told) = (
        filled(&rows[0]),
        hints.first_n.is_some() || hints.columns.is_some(),
    );

    let whole_line = |row: &Line| {
        Cell::new(
            row.text
                .trim_matches(|character| " \t,;|[]".contains(character)),
        )
    };
    let one_each = rows
        .iter()
        .filter(|row| whole_line(row).count().is_some())
        .count()
        * 2
        > rows.len();
    let sizes: Vec<_> = rows
        .iter()
        .filter_map(|row| filled(row).first()?.count()?.value())
        .collect();
    let steps = sizes
        .windows(2)
        .filter(|pair| pair[0].abs_diff(pair[1]) == 1)
        .count();
    let numbered = (steps > 0 && steps * 2 >= rows.len() - 1)
        || (rows.len() > 1
            && sizes.iter().all(|&size| size <= 32)
            && rows.iter().all(|row| filled(row).len() == first.len()));
    if one_each
        && (first.len() == 1 || (told && !numbered))
        && rows
            .iter()
            .skip(1)
            .take(2)
            .all(|row| whole_line(row).count().is_some())
    {
        return Some(
            rows.iter()
                .map(|row| Line::of(row.number, vec![whole_line(row)]))
                .collect(),
        );
    }

    let all_counts = first
        .iter()
        .all(|cell| cell.count().is_some() || cell.value == Value::Blank);
    let long_enough = told || first.len() >= 6 || (first.len() >= 4 && sizes.first() == Some(&1));
    let running = certain || (all_counts && long_enough && !numbered);
    running.then(|| {
        rows.iter()
            .flat_map(|row| {
                with_inner_gaps(row).map(|cell| Line::of(row.number, vec![cell.clone()]))
            })
            .collect()
    })
}

/// Puts in the lines without digits that stand for a term, such as `?`, so that no later term shifts.
pub(super) fn with_gaps(
    mut terms: Vec<Line>,
    wordy: &[(usize, &str)],
) -> Result<Vec<Line>, String> {
    let is_size = |term: &&Line| pattern!(r"(?i)^(n|size) *[=:]").is_match(&term.cells[0].text);
    if let Some(term) = terms.iter().find(is_size) {
        return Err(format!(
            "line {}: {} is a size and no count; put each n on one line with its count",
            term.number,
            human::excerpt(&term.cells[0].text)
        ));
    }
    let among_terms = terms[0].number..terms[terms.len() - 1].number;
    for &(number, text) in wordy {
        let cell = Cell::new(text.trim_matches(|character| " \t,;|".contains(character)));
        let is_word = cell.text.contains(char::is_alphabetic);
        if among_terms.contains(&number)
            && !cell.text.is_empty()
            && (is_word || cell.value == Value::Blank)
        {
            terms.push(Line::of(number, vec![cell]));
        }
    }
    terms.sort_by_key(|term| term.number);
    Ok(terms)
}

/// The cells of a running list. An empty one between two terms is a gap, unless tabs pad them.
fn with_inner_gaps(row: &Line) -> impl Iterator<Item = &Cell> {
    let filled = |cell: &Cell| !cell.text.is_empty();
    let start = row.cells.iter().position(filled).unwrap_or(0);
    let end = row
        .cells
        .iter()
        .rposition(filled)
        .map_or(0, |last| last + 1);
    let padded = row.text.contains('\t');
    row.cells[start..end]
        .iter()
        .filter(move |cell| filled(cell) || !padded)
}
