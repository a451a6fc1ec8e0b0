//! Tables with a line of sizes above lines of counts, in any number of blocks.
//! A report with n on one line and its count on another is such a block, of one column.

use super::super::cells::{Cell, Line};
use super::super::names::Meaning;

/// The cells from the first number on. Those of a series all have its name.
fn series(line: &Line) -> Line {
    let is_value = |cell: &Cell| line.comment.is_none() && (cell.has_digits() || cell.text == "?");
    let first = line.cells.iter().position(is_value);
    let (names, cells) = line.cells.split_at(first.unwrap_or(line.cells.len()));
    let mut cells = cells.to_vec();
    while cells.pop_if(|cell| !cell.is_filled()).is_some() {}
    if !cells.is_empty() && !cells[1..].iter().any(Cell::is_named) {
        let name = String::from_iter(names.iter().map(|cell| &*cell.text)) + &cells[0].label;
        cells.iter_mut().for_each(|cell| cell.name(&name));
    }
    Line::of(line.number, cells)
}

fn are_sizes(line: &Line) -> bool {
    let (sizes, length) = (
        line.values(),
        line.tally(|cell| cell.meaning != Meaning::Other),
    );
    let rises_by = |most: usize| sizes.is_sorted_by(|a, b| a < b && b - a <= most as u128);
    let is_named = length > 0 && line.tally(Cell::is_size) == length && rises_by(length - 1);
    sizes.len() == length && (is_named || (length >= 4 && rises_by(1)))
}

/// Takes the blocks out of the lines, and returns them as rows of labelled cells.
pub fn take(lines: &mut Vec<Line>) -> Vec<Line> {
    let (all, mut rows, mut taken) = (
        Vec::from_iter(lines.iter().map(series)),
        Vec::new(),
        Vec::new(),
    );
    for block in all
        .chunk_by(|_, next| !are_sizes(next))
        .filter(|block| are_sizes(&block[0]))
    {
        let size = |size: &u128| Line::of(0, vec![Cell::new(&format!("n={size}"))]);
        let (mut turned, mut used) = (
            Vec::from_iter(block[0].values().iter().map(size)),
            vec![block[0].number],
        );
        let width = turned.len();
        for line in block[1..].iter().filter(|line| !line.cells.is_empty()) {
            let (length, named) = (line.cells.len(), line.tally(Cell::is_named));
            let is_drawing = named == 0
                && length > 3
                && line.tally(|cell| cell.value() > Some(length as u128)) == 0;
            let is_report = width == 1 && named == length && line.tally(Cell::is_size) == 0;
            if !(width == 1 && (is_drawing || line.cells[0].label == "index" && length == 1)) {
                if length != width && !is_report {
                    break;
                }
                for (column, cell) in line.cells.iter().enumerate() {
                    let row = &mut turned[column % width];
                    let may_count = cell.meaning == Meaning::Unknown && (named == 0 || width > 1);
                    row.cells.push(cell.clone());
                    if row.number == 0 && (may_count || cell.meaning.is_count()) {
                        row.number = line.number;
                    }
                }
            }
            used.push(line.number);
        }
        if turned.iter().all(|row| row.number > 0) {
            rows.extend(turned);
            taken.extend(used);
        }
    }
    lines.retain(|line| taken.binary_search(&line.number).is_err());
    rows
}
