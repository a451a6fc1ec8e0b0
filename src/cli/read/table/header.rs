//! Tells whether a line is the header of the rows below it, and what it calls their columns.
//!
//! A sentence that was taken for a header could hide a column of counts, so only a line with the
//! names of a size and a count is one whatever else it has.

use super::Told;
use super::cells::{self, Cell};
use super::columns::Column;
use crate::cli::read::claim::Role;
use crate::cli::read::text::{Line, has_digit, is_comment};
use crate::cli::read::words::{self, Meaning};

/// The names, if `line` is a header of `row` with this delimiter.
pub fn names(line: &Line, row: &Line, delimiter: char, told: Told) -> Option<Vec<String>> {
    // gnuplot and NumPy write a header as a comment.
    let text = line
        .text
        .replacen('#', " ", usize::from(is_comment(&line.text)));
    let line = &Line { text, ..*line };
    let is_aligned = delimiter == '\t' && line.text.trim().contains("\t\t");
    if is_aligned
        || ![line, row]
            .iter()
            .all(|it| cells::has_delimiter(it, delimiter))
    {
        return None;
    }
    let values = cells::split_trimmed(row, delimiter);
    let names = match delimiter {
        ' ' => between_spaces(line, row, values.len())?,
        ':' if !values.iter().all(Cell::is_value) => return None,
        _ => texts(cells::split_trimmed(line, delimiter)),
    };
    let roles = Vec::from_iter(names.iter().map(|name| Column::named(name).role));
    let is_key = |role: &Role| *role == Role::Size || role.is_count();
    let has_values = match roles.iter().any(is_key) {
        true => (roles.iter().zip(&values)).any(|(role, cell)| is_key(role) && cell.is_value()),
        false => values.iter().filter(|cell| cell.is_value()).count() > 1,
    };
    let is_sure = (roles.contains(&Role::Size) && roles.iter().any(|role| role.is_count()))
        || (told.columns.is_some() && !has_digit(names.first()?));
    // `n = 8 92` is a statement, and `queens,8,92` a row.
    let is_statement = pattern!(r"(?i)(?:^|\s)n *[=:] *\d+\W+\d").is_match(&line.text);
    let is_row = names.iter().any(|name| Cell::new(0, name).is_value());
    let is_sentence = match delimiter {
        ',' => line.text.contains(", ") && !row.text.contains(", "),
        ' ' if cells::split_at_gaps(line).len() > 1 || roles.first() == Some(&Role::Size) => false,
        ' ' | ':' => names.len() < 3 || roles.contains(&Role::Unknown),
        _ => false,
    };
    let is_likely = match has_digit(&line.text) {
        true => roles.iter().any(is_key) && !is_row,
        false => names.len() >= values.len() && line.text.contains(char::is_alphabetic),
    };
    let is_header = is_sure || (is_likely && !is_sentence);
    (names.len() > 1 && has_values && is_header && !is_statement).then_some(names)
}

fn texts(cells: Vec<Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.text).collect()
}

/// Spaces also stand within names, so the row must show how many there are.
fn between_spaces(line: &Line, row: &Line, width: usize) -> Option<Vec<String>> {
    let (words, aligned) = (
        texts(cells::split(line, ' ')),
        texts(cells::split_at_gaps(line)),
    );
    // The index that pandas and R print ends to the left of all names.
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let has_margin = indent(line) > indent(row) + row.text.trim_start().find(' ').unwrap_or(0);
    let is_below_index = |names: &&Vec<String>| {
        let has_size = names.iter().any(|name| Role::of(name) == Role::Size);
        has_margin && names.len() + 1 == width && has_size && !has_digit(&names[0])
    };
    if let Some(names) = [&aligned, &words].into_iter().find(is_below_index) {
        return Some([&[String::new()], &names[..]].concat());
    } else if aligned.len() > 1 && [width, cells::split_at_gaps(row).len()].contains(&aligned.len())
    {
        return Some(aligned);
    }
    joined(words, width)
}

/// Joins words into `width` names, as in `board size` and `unique solutions`.
fn joined(mut words: Vec<String>, width: usize) -> Option<Vec<String>> {
    let meaning = |word: &str| {
        let all = words::meanings(word);
        all.iter().rfind(|it| it.is_name()).or(all.last()).copied()
    };
    let is_prose = |word: &String| {
        matches!(meaning(word), Some(Meaning::Preposition | Meaning::Program))
            || Cell::new(0, word).is_value()
    };
    if words.len() > 4 * width.min(64) || words.iter().any(is_prose) {
        return None;
    }
    while words.len() > width {
        let rank = |at: usize| Some((bond(meaning(&words[at - 1])?, meaning(&words[at])?)?, at));
        let (_, second) = (1..words.len()).filter_map(rank).min()?;
        let word = words.remove(second);
        words[second - 1] += &format!(" {word}");
    }
    (words.len() == width).then_some(words)
}

/// Whether two words can be one name. The least value is the surest.
fn bond(first: Meaning, second: Meaning) -> Option<u8> {
    use Meaning::*;
    match (first, second) {
        (Filler, _)
        | (_, Filler | Aside)
        | (Board, Size)
        | (Time | Unit, Time | Unit | ShortUnit) => Some(0),
        (Fundamental | Distinct | Total | Approval, Solutions)
        | (Solutions | Board, Count | Outcome) => Some(1),
        (Unknown, Time | Unit | Measure) => Some(2),
        (Measure | Total, Time | Unit) => Some(3),
        _ => None,
    }
}
