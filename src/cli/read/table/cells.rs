//! Cuts a line of a table into cells.

use crate::cli::read::number::Number;
use crate::cli::read::statement::{self, Subject};
use crate::cli::read::text::{Line, has_digit};
use crate::cli::read::tokens::Spaces;
use crate::cli::read::words::Meaning;

/// In the order in which they are tried. A comma or a space may also group thousands.
pub const DELIMITERS: [char; 7] = ['\t', '|', '&', ';', ',', ' ', ':'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Number),
    /// `8x8` or `n=8`.
    Size(Number),
    Time,
    /// Empty, or a sign that the file has no count.
    Blank,
    /// Text without a digit.
    Words,
    /// Text with a digit.
    Other,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub line: u64,
    pub text: String,
    pub value: Value,
}

impl Cell {
    pub fn new(line: u64, text: &str) -> Cell {
        // Emphasis, LaTeX, and a spreadsheet's marks for text.
        let bare = text.trim_matches([' ', '\t', '*', '`', '$', '"', '\'', '=']);
        let bare = bare.replace("{,}", ",").replace("\\,", ",");
        let value = match Number::parse(&bare) {
            Some(number) => Value::Number(number),
            None if matches!(&*bare, "" | "?" | "-" | "–" | "—") && text.trim() != "=" => {
                Value::Blank
            }
            None if !has_digit(&bare) => Value::Words,
            None => match &statement::claims(&bare, Spaces::MayGroupThousands)[..] {
                [only] if only.subject == Subject::Size => Value::Size(only.number.clone()),
                claims if claims.iter().all(|it| it.subject == Subject::Time) => Value::Time,
                _ => Value::Other,
            },
        };
        let text = text.trim().into();
        Cell { line, text, value }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.value, Value::Number(_))
    }
}

/// The cells of a line, without the empty ones at its end.
pub fn split(line: &Line, delimiter: char) -> Vec<Cell> {
    let text = line.text.trim_matches(' ');
    // The frame of Markdown, and the end of a row in LaTeX.
    let text = match delimiter {
        '|' => text.strip_prefix('|').unwrap_or(text),
        '&' => text
            .trim_end_matches("\\hline")
            .trim_end_matches([' ', '\\']),
        _ => text,
    };
    let mut texts = match delimiter {
        ' ' => at_spaces(text),
        _ if text.contains('"') && text.contains(delimiter) => quoted(text, delimiter),
        _ => text.split(delimiter).map(String::from).collect(),
    };
    while texts.pop_if(|text| text.trim().is_empty()).is_some() {}
    Vec::from_iter(texts.iter().map(|text| Cell::new(line.number, text)))
}

/// The cells of a line whose columns are aligned with tabs or with two spaces or more.
pub fn split_at_gaps(line: &Line) -> Vec<Cell> {
    let texts = line.text.split('\t').flat_map(|text| text.split("  "));
    let texts = texts.map(str::trim).filter(|text| !text.is_empty());
    Vec::from_iter(texts.map(|text| Cell::new(line.number, text.trim_end_matches(':'))))
}

/// A unit stays with its number, and a word in brackets with its name.
fn at_spaces(text: &str) -> Vec<String> {
    let mut texts: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_unit =
            |last: &str| has_digit(last) && Meaning::of(word).is_some_and(Meaning::is_unit);
        match texts.last_mut() {
            Some(last) if is_unit(last) || word.starts_with(['(', '[']) => last.extend([" ", word]),
            _ if word == ":" => {}
            _ => texts.push(word.trim_end_matches([':', ',']).into()),
        }
    }
    texts
}

fn quoted(text: &str, delimiter: char) -> Vec<String> {
    // The reader knows a quote only directly behind the delimiter.
    let text = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter as u8);
    match reader.from_reader(text.as_bytes()).records().next() {
        Some(Ok(record)) => record.iter().map(String::from).collect(),
        _ => vec![text.clone()],
    }
}
