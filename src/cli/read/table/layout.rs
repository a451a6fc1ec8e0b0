//! Finds the titles, the headers and the rows of a table, upright or sideways.

use super::cells::{self, Cell, DELIMITERS, Value};
use super::{MOST_NUMBERS, Names, Role, Sheet, Told, columns};
use crate::cli::human::{excerpt, plural};
use crate::cli::read::refusal;
use crate::cli::read::statement::{self, Claim, Subject};
use crate::cli::read::text::{Line, has_digit};
use crate::cli::read::tokens::Spaces;
use anyhow::{Result, bail, ensure};

/// A header stands within so many lines above its first row.
const HEADER_REACH: usize = 6;

/// How the rows of one table are written.
struct Layout {
    delimiter: char,
    width: usize,
    /// The index of the header's line, and its names.
    header: Option<(usize, Names)>,
    is_sideways: bool,
}

/// The tables in the lines, or `None` if no line is a row of numbers.
pub fn sheets(lines: &[Line], told: Told) -> Result<Option<Vec<Sheet>>> {
    let found = |at| Some((at, layout_at(lines, 0, at, told)?));
    let Some((first_row, mut layout)) = (0..lines.len()).find_map(found) else {
        return Ok(None);
    };
    let start = match &layout.header {
        Some((header, _)) => header + 1,
        None if layout.is_sideways => first_row,
        None => 0,
    };
    let titles = &lines[..start - usize::from(layout.header.is_some())];
    if let Some(line) = titles.iter().find(|line| !is_title(&line.text)) {
        let fault = "holds a row or a total above the header";
        bail!(refusal::line(line.number, &line.text, fault));
    }
    let mut sheets = vec![layout.sheet()];
    let mut after_row = first_row + 1;
    for (at, line) in lines.iter().enumerate().skip(start) {
        let is_time = |claim: &Claim| claim.subject == Subject::Time;
        let claims = statement::claims(&line.text, Spaces::PartNumbers);
        let cells = cells::split(line, layout.delimiter);
        if claims.iter().all(is_time) && !cells.first().is_some_and(Cell::is_number) {
            continue;
        }
        if at > after_row
            && let Some(next) = layout_at(lines, after_row, at, told).filter(Layout::is_named)
        {
            layout = next;
            sheets.push(layout.sheet());
        }
        after_row = after_row.max(at + 1);
        let last = sheets.len() - 1;
        match layout.is_sideways {
            true => add_sideways(&mut sheets, line, &layout)?,
            false => sheets[last].rows.push(layout.row(line, told)?),
        }
    }
    Ok(Some(sheets))
}

/// The layout, if the line `at` can be a first row. Its header may stand from the line `top` on.
fn layout_at(lines: &[Line], top: usize, at: usize, told: Told) -> Option<Layout> {
    let line = Some(&lines[at]).filter(|line| has_digit(&line.text))?;
    let mut delimiters = DELIMITERS.into_iter().filter(|&it| line.text.contains(it));
    delimiters.find_map(|delimiter| {
        let cells = cells::split(line, delimiter);
        let is_value = |cell: &&Cell| match cell.value {
            Value::Size(_) => !cell.text.contains(['=', ':', ' ']) || delimiter == '|',
            Value::Blank => !cell.text.is_empty(),
            Value::Number(_) | Value::Time => true,
            Value::Words | Value::Other => false,
        };
        if cells.iter().filter(is_value).count() < 2 || !cells.iter().any(Cell::is_number) {
            return None;
        }
        let mut layout = Layout {
            delimiter,
            width: cells.len(),
            header: None,
            is_sideways: false,
        };
        let (name, values) = name_and_values(&cells, delimiter);
        if name == Some(Role::N) {
            // Numbers behind `n` are sizes if the next row has a name too, and otherwise a header.
            let next = lines[at + 1..].iter().find(|line| has_digit(&line.text))?;
            let is_named = !cells::split(next, delimiter).first()?.is_number();
            layout.is_sideways = is_named && values.iter().all(Cell::is_number);
            return layout.is_sideways.then_some(layout);
        }
        let above = (top..at).rev().take(HEADER_REACH);
        let headers = above.filter_map(|at| Some((at, layout.names(&lines[at], told)?)));
        let headers = Vec::from_iter(headers);
        let with_n = headers.iter().find(|it| it.1.contains(&Some(Role::N)));
        layout.header = with_n.or(headers.first()).cloned();
        // Words and numbers may as well be a statement.
        let is_loose = matches!(delimiter, ' ' | ':');
        let has = |value| cells.iter().any(|cell| cell.value == value);
        let is_clean = !(has(Value::Other) || is_loose && has(Value::Words));
        let is_told = told.columns.is_some() && !is_loose;
        (is_clean || with_n.is_some() || is_told).then_some(layout)
    })
}

impl Layout {
    fn sheet(&self) -> Sheet {
        Sheet {
            names: self.header.as_ref().map(|header| header.1.clone()),
            rows: Vec::new(),
        }
    }

    fn is_named(&self) -> bool {
        let mut names = self.header.iter().flat_map(|header| &header.1);
        self.is_sideways || names.any(Option::is_some)
    }

    /// The names of the columns, if the line can be their header.
    fn names(&self, line: &Line, told: Told) -> Option<Names> {
        let mut cells = cells::split(line, self.delimiter);
        let aligned = cells::split_at_gaps(line);
        if self.delimiter == ' ' && cells.len() != self.width && aligned.len() == self.width {
            cells = aligned;
        }
        let mut names = Vec::from_iter(cells.iter().map(|cell| columns::name(&cell.text)));
        let has_n = names.contains(&Some(Role::N));
        let may_have_digits = told.columns.is_some() || cells.iter().all(|it| is_title(&it.text));
        let has_words = cells.iter().any(|it| it.text.contains(char::is_alphabetic));
        if !has_words || has_digit(&line.text) && !(has_n && may_have_digits) {
            return None;
        } else if self.delimiter != ' ' {
            return (names.len() > 1 && (has_n || names.len() >= self.width)).then_some(names);
        }
        // `board size`, `unique solutions` and `days hh:mm` are one name each.
        while names.len() > self.width && names.len() <= 4 * self.width.min(64) {
            let second = (1..names.len()).find(|&at| match [names[at - 1], names[at]] {
                [None, Some(Role::N)] => at == 1,
                [Some(first), Some(Role::Total)] => first.is_count(),
                pair => pair == [Some(Role::Skip); 2],
            })?;
            let name = names.remove(second);
            names[second - 1] = names[second - 1].or(name);
        }
        (names.len() == self.width).then_some(names)
    }

    fn row(&self, line: &Line, told: Told) -> Result<Vec<Cell>> {
        let width = self.header.as_ref().map_or(self.width, |it| it.1.len());
        let is_spaced = self.delimiter == ' ';
        let mut cells = cells::split(line, self.delimiter);
        if cells.len() != width && matches!(self.delimiter, ' ' | '\t') {
            // Thousands may be grouped with one space, and an editor may have expanded a tab.
            let others = [cells::split_at_gaps(line), cells::split(line, ' ')];
            let is_row = |cells: &Vec<Cell>| cells.len() == width && cells[0].is_number();
            cells = others.into_iter().find(is_row).unwrap_or(cells);
        }
        if cells.len() == 1 && line.text.contains(self.delimiter) && !is_spaced {
            cells.push(Cell::new(line.number, ""));
        }
        // Between spaces, a missing cell would put the next one into its column.
        let is_short = cells.len() < if is_spaced { width } else { 2 };
        let is_long = cells.iter().skip(width).any(|cell| has_digit(&cell.text));
        let values = cells.iter().filter(|cell| cell.value != Value::Words);
        let is_prose = values.count() <= usize::from(is_spaced);
        if !(is_short || is_prose || (is_long && told.columns.is_none())) {
            return Ok(cells);
        }
        let fault = format!("is no row of {}", plural(width, "cell"));
        if is_long && cells.iter().all(Cell::is_number) {
            let why = format!("{} {fault}", excerpt(line.text.trim()));
            bail!(
                "line {}: {why}; --columns names those that matter",
                line.number
            );
        }
        Err(refusal::line(line.number, &line.text, fault))
    }
}

/// What the start of a sideways row names, and its other cells.
fn name_and_values(cells: &[Cell], delimiter: char) -> (Option<Role>, &[Cell]) {
    let is_word = |cell: &&Cell| cell.value == Value::Words && cell.text != "=";
    let length = match delimiter {
        ' ' => cells.iter().take_while(is_word).count(),
        _ => usize::from(cells.first().is_some_and(|cell| !cell.is_number())),
    };
    let name = Vec::from_iter(cells[..length].iter().map(|cell| &*cell.text)).join(" ");
    (columns::name(&name), &cells[length..])
}

/// Each line of a sideways table is a column, and a line of sizes starts another block.
fn add_sideways(sheets: &mut Vec<Sheet>, line: &Line, layout: &Layout) -> Result<()> {
    let cells = cells::split(line, layout.delimiter);
    let (name, values) = name_and_values(&cells, layout.delimiter);
    if name == Some(Role::N) {
        sheets.push(Sheet::default());
    }
    let last = sheets.len() - 1;
    let sheet = &mut sheets[last];
    if sheet.rows.is_empty() {
        sheet.rows.resize(values.len(), Vec::new());
    }
    let sizes = sheet.rows.len();
    let is_short = values.len() < sizes && (layout.delimiter == ' ' || values.is_empty());
    let is_named = values.len() < cells.len() && is_title(&cells[0].text);
    if !is_named || is_short || values.len() > sizes {
        let fault = format!("is no name with {}", plural(sizes, "cell"));
        bail!(refusal::line(line.number, &line.text, fault));
    }
    let names = sheet.names.get_or_insert_default();
    names.push(name);
    let has_room = names.len() * sizes <= MOST_NUMBERS;
    ensure!(has_room, "it has more than {MOST_NUMBERS} cells");
    let blank = Cell::new(line.number, "");
    for (at, row) in sheet.rows.iter_mut().enumerate() {
        row.push(values.get(at).unwrap_or(&blank).clone());
    }
    Ok(())
}

/// Whether a text holds neither a total nor a row, which starts with a number and has another.
fn is_title(text: &str) -> bool {
    use Subject::{BoardNumber, Size, Time, Unclaimed};
    let mut claims = statement::claims(text, Spaces::PartNumbers);
    let starts_with_time = claims.first().is_some_and(|claim| claim.subject == Time);
    claims.retain(|claim| claim.subject != Time);
    let starts_row = pattern!(r"^\W*\d+[\s,;|&:]+\W?\d").is_match(text)
        || (claims.len() > 1 && pattern!(r"^\W*\d").is_match(text));
    let is_count = |claim: &Claim| !matches!(claim.subject, Size | BoardNumber | Unclaimed);
    (starts_with_time || !starts_row) && !claims.iter().any(is_count)
}
