//! Finds the data among the lines of a text, and how it is laid out: in rows, in a list or sideways.

use super::line::{Cell, Line};
use super::number::Value;
use super::{Grid, Hints, MAX_CELLS, Role, grouping, header, terms};
use crate::cli::human;
use std::collections::HashMap;

const MAX_LINE_BYTES: usize = 100_000;

pub(super) fn grid(text: &str, hints: Hints) -> Result<Grid, String> {
    let oeis = text.lines().any(|line| line.starts_with("%S "));
    let (mut lines, mut wordy, mut cells, mut offset) = (Vec::new(), Vec::new(), 0, None);
    for (number, text) in (1..).zip(text.lines()) {
        let text = if oeis {
            // The OEIS's own format has the terms on %S, %T and %U, and the first n on %O.
            offset = offset.or_else(|| {
                pattern!(r"^%O +(?:A\d+ +)?(\d{1,9})\b").captures(text)?[1]
                    .parse()
                    .ok()
            });
            pattern!(r"^%[STU] +(?:A\d+ +)?")
                .find(text)
                .map_or("", |start| &text[start.end()..])
        } else {
            text
        };
        if text.trim().is_empty() || is_comment(text) {
            continue;
        }
        if text.len() > MAX_LINE_BYTES {
            return Err(format!(
                "line {number} is longer than {MAX_LINE_BYTES} characters"
            ));
        }
        if text.contains(|character: char| character.is_ascii_digit()) {
            let found =
                Line::pairs(number, text).unwrap_or_else(|| vec![Line::split(number, text)]);
            cells += found
                .iter()
                .map(|line| line.cells.len().max(1))
                .sum::<usize>();
            lines.extend(found);
        } else {
            cells += 1;
            wordy.push((number, text));
        }
        if cells > MAX_CELLS {
            return Err(format!(
                "line {number}: the file has more than {MAX_CELLS} cells"
            ));
        }
    }
    if let Some((grid, above)) = sideways(&lines) {
        return beside_sideways(grid, above);
    }

    let (mut rows, notes) = select_data(lines)?;
    let Some(first) = rows.first().map(|row| row.number) else {
        return Ok(Grid::default());
    };
    let above: Vec<&str> = text.lines().take(first - 1).collect();
    let cites = |sequence| above.iter().any(|line| line.contains(sequence));
    let of_fundamentals = cites("A002562") && !cites("A000170");
    if let Some(terms) = terms::find(&rows, hints, oeis) {
        let named = above
            .iter()
            .rev()
            .find(|line| !line.trim().is_empty())
            .is_some_and(|line| header::names_fundamental_alone(line));
        return Ok(Grid {
            header: (named || of_fundamentals).then(|| vec!["fundamental".into()]),
            rows: terms::with_gaps(terms, &wordy)?,
            offset,
            notes,
        });
    }
    drop_padding(&mut rows);
    header::refuse_second(&wordy, first..rows[rows.len() - 1].number)?;
    let b_file = of_fundamentals && rows.iter().all(|row| row.cells.len() == 2);
    let header = header::find(&above, &rows)
        .or_else(|| b_file.then(|| vec!["n".into(), "fundamental".into()]));
    grouping::join_thousands(
        &mut rows,
        hints
            .columns
            .map(<[Role]>::len)
            .or(header.as_ref().map(Vec::len)),
    )?;
    Ok(Grid {
        header,
        rows,
        offset,
        notes,
    })
}

fn is_comment(text: &str) -> bool {
    pattern!(r#"^[\s"]*(#|//|%|<!--|-- |sep=)"#).is_match(text)
}

/// What the rows of one table have in common before their first number.
fn opening(line: &Line) -> Option<String> {
    let first = line.cells.iter().position(Cell::has_digits)?;
    let named = line.cells[..first]
        .iter()
        .filter(|cell| cell.value == Value::Text)
        .count();
    Some(match line.lead.as_str() {
        _ if named > 0 => format!("{named} cells"),
        "n" | "q" | "a" | "size" | "queens" | "-" | "*" => String::new(),
        lead => lead.into(),
    })
}

/// Keeps the lines of data. Any other line with a number in it is named, or is an error if it
/// stands among the rows.
fn select_data(lines: Vec<Line>) -> Result<(Vec<Line>, Vec<String>), String> {
    let starts_with_count = |line: &Line| {
        line.cells
            .iter()
            .find(|cell| cell.has_digits())
            .is_some_and(|cell| cell.count().is_some())
    };
    let has_count = |line: &Line| line.cells.iter().any(|cell| cell.count().is_some());
    // A title may start with a number, but then only words follow.
    let is_title = |line: &Line| {
        !line.delimited
            && line.cells.len() == 1
            && pattern!(r"\d\W*[a-zA-Z]{2}").is_match(&line.text)
    };
    let mut openings: HashMap<String, usize> = HashMap::new();
    for opening in lines
        .iter()
        .filter(|line| has_count(line) && !is_title(line))
        .filter_map(opening)
    {
        *openings.entry(opening).or_default() += 1;
    }
    // Rows open with their n, unless more of them share some other opening.
    let plain = openings.get("").copied().unwrap_or(0);
    let is_list = |line: &&Line| {
        line.cells
            .iter()
            .filter(|cell| cell.count().is_some())
            .count()
            >= 6
    };
    let commonest = openings
        .into_iter()
        .map(|(opening, count)| (count, opening))
        .max()
        .filter(|&(count, _)| count > plain.max(1));
    let usual = commonest.map(|(_, opening)| opening).or_else(|| {
        lines
            .iter()
            .find(is_list)
            .filter(|_| plain == 0)
            .and_then(opening)
    });
    let is_data = |line: &Line| {
        has_count(line)
            && !is_title(line)
            && opening(line).is_some_and(|opening| {
                (opening.is_empty() && (starts_with_count(line) || line.cells.len() > 1))
                    || Some(opening) == usual
            })
    };

    let (mut rows, mut others): (Vec<Line>, Vec<Line>) = lines.into_iter().partition(is_data);
    others.extend(take_captions(&mut rows));
    others.sort_by_key(|line| line.number);
    let among_rows =
        rows.first().map_or(0, |row| row.number)..rows.last().map_or(0, |row| row.number);
    let mut notes = Vec::new();
    for line in others
        .iter()
        .filter(|line| line.cells.iter().any(Cell::has_digits))
    {
        let (number, text) = (line.number, human::excerpt(line.text.trim()));
        if among_rows.contains(&number)
            && !pattern!(r"(?i)^\W*(page|table|note|source)\b").is_match(&line.text)
        {
            return Err(format!(
                "line {number}: {text} is not a row like the others; mend it, or start it with # to skip it"
            ));
        }
        notes.push(skipped(line));
    }
    Ok((rows, notes))
}

fn skipped(line: &Line) -> String {
    format!(
        "line {} is not a row of the table, and was skipped: {}",
        line.number,
        human::excerpt(line.text.trim())
    )
}

/// Removes a first or last line such as `Queens 1 to 10`, if no other has a word after its first number.
fn take_captions(rows: &mut Vec<Line>) -> Vec<Line> {
    let is_prose =
        |row: &Line| !row.delimited && pattern!(r"^\D*\d+ [a-zA-Z]{2,}\D* \d").is_match(&row.text);
    let prose: Vec<usize> = (0..rows.len())
        .filter(|&index| is_prose(&rows[index]))
        .collect();
    if 2 * prose.len() >= rows.len()
        || prose
            .iter()
            .any(|&index| index != 0 && index != rows.len() - 1)
    {
        return Vec::new();
    }
    prose
        .into_iter()
        .rev()
        .map(|index| rows.remove(index))
        .collect()
}

/// Accounts for the lines above a sideways table.
fn beside_sideways(mut grid: Grid, above: &[Line]) -> Result<Grid, String> {
    for line in above {
        if line.lead.is_empty() && line.cells.iter().filter_map(Cell::count).count() > 1 {
            return Err(format!(
                "line {} is a row, but a sideways table follows; give each table a file of its own",
                line.number
            ));
        }
        grid.notes.push(skipped(line));
    }
    Ok(grid)
}

/// The table turned upright and the lines above it, if its first long line counts up through the sizes.
fn sideways(lines: &[Line]) -> Option<(Grid, &[Line])> {
    let values = |line: &Line| {
        line.cells
            .iter()
            .skip_while(|cell| !cell.has_digits())
            .cloned()
            .collect::<Vec<_>>()
    };
    let at = lines.iter().position(|line| values(line).len() >= 4)?;
    let sizes: Vec<u128> = values(&lines[at])
        .iter()
        .filter(|cell| !cell.text.is_empty())
        .map(|cell| cell.count()?.value())
        .collect::<Option<_>>()?;
    let series = &lines[at..];
    let fits = series.len() > 1
        && series.len() < 8
        && series
            .iter()
            .all(|line| values(line).len() == values(&lines[at]).len());
    if !fits
        || !sizes
            .windows(2)
            .all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
    {
        return None;
    }
    let name = |line: &Line| {
        line.cells
            .iter()
            .take_while(|cell| !cell.has_digits())
            .fold(line.lead.clone(), |name, cell| name + &cell.text)
    };
    let columns: Vec<Vec<Cell>> = series.iter().map(values).collect();
    let rows = (0..sizes.len()).map(|index| {
        Line::of(
            series[1].number,
            columns.iter().map(|column| column[index].clone()).collect(),
        )
    });
    let grid = Grid {
        header: Some(series.iter().map(name).collect()),
        rows: rows.collect(),
        ..Grid::default()
    };
    Some((grid, &lines[..at]))
}

/// Tabs are often repeated to line columns up. Then the empty cells between them are no columns.
fn drop_padding(rows: &mut [Line]) {
    let places = |row: &Line| {
        row.cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.text.is_empty())
            .map(|(place, _)| place)
            .collect::<Vec<_>>()
    };
    let first = places(&rows[0]);
    let shifted = rows
        .iter()
        .map(places)
        .any(|places| places.len() == first.len() && places != first);
    let mixed = rows.iter().any(|row| row.delimited != rows[0].delimited);
    if mixed || (shifted && rows.iter().any(|row| row.text.contains('\t'))) {
        for row in rows {
            row.cells.retain(|cell| !cell.text.is_empty());
            row.delimited = false;
        }
    }
}
