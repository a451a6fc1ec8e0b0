//! Tables that are a bare list of terms, without a column of n.

use super::super::Hints;
use super::super::cells::{Cell, Line, Value};

/// The terms, one to a row, if the data is a bare list of them.
pub fn find(rows: &[Line], others: &[Line], hints: Hints) -> Result<Option<Vec<Line>>, String> {
    let (first, told) = (&rows[0], hints.first_n.is_some() || hints.columns.is_some());
    let width = first.tally(Cell::is_filled);
    let whole = |row: &Line| Cell::new(row.text.trim_matches(|sign| " \t,;|[]{}".contains(sign)));
    let alone = Vec::from_iter(rows.iter().map(|row| whole(row).is_count()));
    let mostly_alone = 2 * alone.iter().filter(|&&alone| alone).count() > rows.len();
    let firsts = Vec::from_iter(rows.iter().filter_map(|row| row.values().first().copied()));
    let steps = firsts.windows(2).filter(|two| two[0].abs_diff(two[1]) == 1);
    let is_even = rows.iter().all(|row| row.tally(Cell::is_filled) == width);
    let are_sizes = is_even && firsts.iter().all(|&size| size <= 32);
    let numbered = rows.len() > 1 && (are_sizes || 2 * steps.count() + 1 >= rows.len());
    let is_long =
        told || first.is_array || width >= 6 || (width >= 4 && firsts.first() == Some(&1));
    let is_no_term = |cell: &Cell| matches!(cell.value, Value::Measure | Value::Text);

    let mut terms: Vec<(usize, Cell)> = Vec::new();
    if hints.columns.is_some_and(|columns| columns.len() > 1) || first.is_statement() {
        return Ok(None);
    } else if mostly_alone && (width == 1 || (told && !numbered)) {
        terms.extend(rows.iter().map(|row| (row.number, whole(row))));
    } else if is_long && !numbered && (first.is_array || first.tally(is_no_term) == 0) {
        for row in rows {
            if row.cells[0].is_size() || row.cells[1..].iter().any(Cell::is_named) {
                refuse!(
                    row.number,
                    "it has terms inside a sentence; put them on a line of their own"
                );
            }
            // An empty cell between two terms is a gap, unless tabs pad them.
            let end = row.cells.iter().rposition(Cell::is_filled).unwrap_or(0);
            let cells = row.cells[..=end]
                .iter()
                .skip_while(|cell| !cell.is_filled());
            let cells = cells.filter(|cell| cell.is_filled() || row.delimiter != Some(b'\t'));
            terms.extend(cells.map(|cell| (row.number, cell.clone())));
        }
    } else {
        return Ok(None);
    }
    // A line such as `?` or `timeout` stands for a term, so that no later one shifts.
    for line in others.iter().filter(|line| line.comment.is_none()) {
        let (cell, among_terms) = (whole(line), first.number..rows[rows.len() - 1].number);
        let is_gap = cell.text.contains(char::is_alphabetic) || cell.value == Value::Blank;
        if is_gap && cell.is_filled() && among_terms.contains(&line.number) {
            terms.push((line.number, cell));
        }
    }
    terms.sort_by_key(|term| term.0);
    let row = |(line, term)| Line::of(line, vec![term]);
    Ok(Some(terms.into_iter().map(row).collect()))
}
