//! One row of a grid.

use super::Told;
use super::lists;
use super::marks::{self, BLANK};
use crate::cli::read::number::Number;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone, Default)]
pub struct Row {
    pub marks: Vec<char>,
    /// What parts the marks, if anything does.
    pub delimiter: Option<char>,
    /// The number that it has in the margin.
    pub label: Option<usize>,
}

impl Row {
    pub fn is_uniform(&self) -> bool {
        self.marks.iter().all(|&mark| mark == self.marks[0])
    }
}

/// The rows that a text draws: one, or those of a list such as `[".Q..", "...Q"]`.
pub fn parse(text: &str, told: &Told) -> Option<Vec<Row>> {
    if is_frame(text) {
        return None;
    }
    if let Some(row) = one_row(text, told) {
        return Some(vec![row]);
    }
    let items = lists::inside(text).unwrap_or(text);
    let items = items.trim().trim_end_matches(',');
    let items = match items.contains(',') {
        true => Vec::from_iter(items.split(',')),
        false => Vec::from_iter(items.split_whitespace()),
    };
    let row = |item: &&str| one_row(unquoted(item), told).filter(|row| row.label.is_none());
    let rows = items.iter().map(row).collect::<Option<Vec<_>>>()?;
    let is_square = rows.iter().all(|row| row.marks.len() == rows.len());
    let is_drawn = rows.iter().all(|row| row.marks.len() > 3) && !rows.iter().all(Row::is_uniform);
    (rows.len() > 1 && (is_square || is_drawn)).then_some(rows)
}

/// The rows that a short line would draw without the words at its start or at its end.
pub fn beside_words(text: &str, told: &Told) -> Vec<Row> {
    let gaps = text.match_indices([' ', '\t']).filter(|_| text.len() < 500);
    let parts = gaps.flat_map(|(at, _)| [&text[..at], &text[at + 1..]]);
    let rows = parts.filter_map(|part| parse(part, told)).flatten();
    rows.filter(|row| row.marks.len() > 3).collect()
}

/// Whether the text is a line of a frame, or the letters of the files.
fn is_frame(text: &str) -> bool {
    let is_line = |sign| "+-= |".contains(sign) || ('\u{2500}'..='\u{257f}').contains(&sign);
    let is_corner = |sign| is_line(sign) && !"-= ".contains(sign) && !BARS.contains(&sign);
    let letters = || text.chars().filter(|sign| sign.is_alphanumeric());
    let are_files = letters().count() > 1
        && (letters().zip('a'..='z')).all(|(letter, file)| letter.eq_ignore_ascii_case(&file))
        && letters().count() <= 26;
    are_files || (text.contains(is_corner) && text.chars().all(is_line))
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

fn one_row(text: &str, told: &Told) -> Option<Row> {
    let (mut cells, mut delimiter) = split(text);
    let is_binary = |cell: &&str| matches!(cell_mark(cell, told), Some('0' | '1'));
    let mut label = None;
    if cells.len() > 1 && !cells.iter().all(is_binary) {
        label = take_label(&mut cells, told);
    }
    // A label, a frame or an indent may hold the whole row as one cell.
    if let [only] = cells[..] {
        (cells, delimiter) = split(unquoted(only));
    }
    let marks: Vec<char> = match cells[..] {
        [only] => {
            let marks = unquoted(only).replace('…', "...");
            marks.chars().map(|sign| marks::plain(sign, told)).collect()
        }
        _ => Option::from_iter(cells.iter().map(|cell| cell_mark(cell, told)))?,
    };
    let is_number = delimiter.is_none() && Number::parse(text.trim()).is_some();
    let is_row = are_marks(&marks, is_number, told) && (label.is_none() || marks.len() > 1);
    is_row.then_some(Row {
        marks,
        delimiter,
        label,
    })
}

fn split(text: &str) -> (Vec<&str>, Option<char>) {
    let text = text.trim_matches(' ');
    let bare = lists::inside(text).unwrap_or(text);
    if bare.contains(']') {
        let cells = bare.split(']').map(str::trim_start);
        let cells = cells.map(|cell| cell.trim_start_matches('['));
        return (cells.collect(), Some(']'));
    }
    let mut delimiters = BARS.into_iter().chain([',', ';', '\t']);
    let Some(delimiter) = delimiters.find(|&delimiter| bare.contains(delimiter)) else {
        let cells = Vec::from_iter(bare.split_whitespace());
        let delimiter = (cells.len() > 1).then_some(' ');
        return (cells, delimiter);
    };
    let is_bar = BARS.contains(&delimiter);
    let cells = bare.split(|sign| sign == delimiter || (is_bar && BARS.contains(&sign)));
    let mut cells = Vec::from_iter(cells.map(str::trim));
    // An empty cell at an end is a square only if no other mark is free, as in a spreadsheet.
    let is_free = |cell: &&&str| !matches!(unquoted(cell), "" | "Q" | "q" | "X" | "x");
    let free = cells.iter().filter(is_free).flat_map(|it| it.chars());
    let free = free.count();
    if is_bar {
        cells.pop_if(|cell| cell.is_empty());
        cells.drain(..usize::from(cells[0].is_empty()));
    } else if 2 * free >= cells.len() {
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells.drain(..cells.iter().take_while(|cell| cell.is_empty()).count());
    }
    (cells, Some(delimiter))
}

/// Removes the number in the left margin, and its copy in the right one.
fn take_label(cells: &mut Vec<&str>, told: &Told) -> Option<usize> {
    let start = usize::from(cells[0].eq_ignore_ascii_case("row"));
    let written = cells[start].trim_end_matches(':');
    let label = written.parse().ok().filter(|_| !written.starts_with('+'))?;
    let rest = &cells[start + 1..];
    // In `1 . . .` and `0 Q 0 0`, the digit is a mark.
    let may_be_queen = !told.is_puzzle || told.queen_mark == Some('1');
    let is_alone = rest.len() > 1 && rest.iter().all(|cell| *cell == rest[0]);
    let is_among_zeros =
        rest.contains(&"0") && (cells[0] == "0" || (cells[0] == "1" && told.is_puzzle));
    if is_among_zeros || (cells[0] == "1" && may_be_queen && is_alone) {
        return None;
    }
    cells.drain(..=start);
    cells.pop_if(|last| *last == written);
    Some(label)
}

fn cell_mark(cell: &str, told: &Told) -> Option<char> {
    let cell = unquoted(cell).trim();
    match &*cell.to_lowercase() {
        "" => Some(BLANK),
        "0." | "0.0" | "false" => Some('0'),
        "1." | "1.0" | "true" => Some('1'),
        "___" => Some('_'),
        "_q_" => Some('Q'),
        _ => cell.parse().ok().map(|sign| marks::plain(sign, told)),
    }
}

/// Whether these can be the squares of a row, and are no word or number.
fn are_marks(marks: &[char], is_number: bool, told: &Told) -> bool {
    let is_named = |mark: char| "QXoO".contains(mark) || Some(mark) == told.queen_mark;
    let mut kinds = marks.to_vec();
    kinds.sort_unstable();
    kinds.dedup();
    let is_binary = kinds.iter().all(|mark| matches!(mark, '0' | '1'));
    kinds.retain(|&mark| !is_named(mark));
    let letters = kinds.iter().filter(|mark| mark.is_alphabetic()).count();
    let digits = kinds.iter().filter(|mark| mark.is_numeric()).count();
    let is_wide = marks.len() >= 4;
    let is_fit = |mark: &char| matches!(mark, '0' | '1') || !(mark.is_numeric() || *mark == ':');
    let fits_digits = kinds.iter().all(is_fit)
        && kinds.len() <= 2
        && (is_binary || !is_number)
        && (is_wide || (told.is_puzzle && marks.len() > 1 && !is_number));
    !marks.is_empty()
        && kinds.len() <= 3
        && (letters == 0 || (letters == 1 && is_wide && kinds.len() > 1))
        && (digits == 0 || fits_digits)
}
