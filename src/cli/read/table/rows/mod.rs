//! The second stage: finds the data among the lines, in whichever way it is laid out.
//! Every other line with a number is named, and is an error if it could have been a row.

mod header;
mod json;
mod oeis;
mod select;
mod sideways;
mod terms;
mod thousands;

use super::Hints;
use super::cells::{self, Cell, Line};

/// Rows of cells in columns, before it is known what each column is.
#[derive(Default)]
pub struct Grid {
    /// Empty where there is none.
    pub header: Vec<String>,
    pub rows: Vec<Line>,
    /// The n of the first row, if the file says so outside its rows.
    pub offset: Option<usize>,
}

impl Grid {
    fn new(header: Vec<String>, rows: Vec<Line>) -> Grid {
        let mut grid = Grid::default();
        (grid.header, grid.rows) = (header, rows);
        grid
    }

    /// Rows that name their own numbers. Those that name them alike are one table.
    fn of_labelled(mut rows: Vec<Line>) -> Vec<Grid> {
        let kinds = |row: &Line| Vec::from_iter(row.cells.iter().map(|cell| cell.meaning as u8));
        rows.sort_by_cached_key(kinds);
        let tables = rows.chunk_by(|a, b| kinds(a) == kinds(b));
        Vec::from_iter(tables.map(|rows| Grid::new(labels(&rows[0]), rows.to_vec())))
    }
}

fn labels(row: &Line) -> Vec<String> {
    row.cells.iter().map(|cell| cell.label.clone()).collect()
}

/// The tables in a text, of which most have one, and notes on the lines that were skipped.
pub fn grids(text: &str, hints: Hints) -> Result<(Vec<Grid>, Vec<String>), String> {
    let entries = oeis::grids(text);
    if !entries.is_empty() {
        return Ok((entries, Vec::new()));
    } else if let Some(rows) = json::rows(text)? {
        return Ok((Grid::of_labelled(rows), Vec::new()));
    }
    let mut lines = cells::lines(text)?;
    // On a page of the OEIS, the terms end here.
    lines.truncate(
        (lines.iter())
            .take_while(|line| line.text.trim() != "OFFSET")
            .count(),
    );
    select::drop_prose_and_code(&mut lines);
    let mut named = sideways::take(&mut lines);
    let rows = select::take_rows(&mut lines);
    named.extend(lines.extract_if(.., |line| line.is_statement() && line.comment.is_none()));
    let notes = select::account_for(&lines, [&rows, &named])?;
    let mut grids = Grid::of_labelled(named);
    for (above, mut rows) in header::sections(&lines, rows)? {
        if let Some(terms) = terms::find(&rows, &lines, hints)? {
            let name = header::of_fundamentals(above, true).then(|| "fundamental".into());
            let mut grid = Grid::new(Vec::from_iter(name), terms);
            grid.offset = rows[..1].iter().chain(above).find_map(|line| line.first_n);
            grids.push(grid);
            continue;
        }
        drop_padding(&mut rows);
        let header = header::find(above, &rows);
        let columns = hints.columns.map(<[_]>::len);
        thousands::join(&mut rows, columns.or(header.as_ref().map(Vec::len)))?;
        match header {
            None if rows.iter().all(Line::is_statement) => grids.extend(Grid::of_labelled(rows)),
            _ => grids.push(Grid::new(header.unwrap_or(labels(&rows[0])), rows)),
        }
    }
    Ok((grids, notes))
}

/// Tabs are often repeated to line columns up. Then the empty cells between them are no columns.
fn drop_padding(rows: &mut [Line]) {
    let filled = |row: &Line| Vec::from_iter(row.cells.iter().map(Cell::is_filled));
    let (first, delimiter) = (&rows[0], rows[0].delimiter);
    let is_shifted = |row: &Line| {
        row.tally(Cell::is_filled) == first.tally(Cell::is_filled) && filled(row) != filled(first)
    };
    if (rows.iter())
        .any(|row| row.delimiter != delimiter || (delimiter == Some(b'\t') && is_shifted(row)))
    {
        for row in rows {
            row.cells.retain(Cell::is_filled);
            row.delimiter = None;
        }
    }
}
