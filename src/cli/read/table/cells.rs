//! Cuts a line of a table into cells.

use crate::cli::read::claim::{self, Role};
use crate::cli::read::number::Number;
use crate::cli::read::statement;
use crate::cli::read::text::{Line, has_digit};
use crate::cli::read::words::Meaning;

/// In the order in which they are tried. A comma or a space may also group thousands.
pub const DELIMITERS: [char; 7] = ['\t', '|', '&', ';', ',', ' ', ':'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Number),
    /// `8x8` or `n=8`.
    Size,
    /// `3 ms` or `1.87x`.
    Measure,
    /// Empty, or a sign that the file has no count.
    Blank,
    /// Text without a number.
    Words,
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
        // Emphasis, and a spreadsheet's marks for text.
        let bare = text.trim_matches([' ', '\t', '*', '`', '$', '"', '\'', '=']);
        let value = match Number::parse(bare) {
            Some(number) => Value::Number(number),
            None if claim::is_blank(bare) => Value::Blank,
            None if !has_digit(bare) => Value::Words,
            None => match &statement::claims(line, bare)[..] {
                [] => Value::Words,
                [only] if only.role == Role::Size => Value::Size,
                [only] if only.name == "ratio" => Value::Measure,
                claims if claims.iter().all(|it| it.role == Role::Time) => Value::Measure,
                _ => Value::Other,
            },
        };
        let text = bare.into();
        Cell { line, text, value }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.value, Value::Number(_))
    }

    pub fn is_fraction(&self) -> bool {
        matches!(self.value, Value::Number(Number::Fraction(_)))
    }

    /// Whether it is the size of a row. A line with `n=8` is a statement, unless it has a frame.
    pub fn is_size(&self, delimiter: char) -> bool {
        self.value == Value::Size && (delimiter == '|' || !self.text.contains(['=', ':', ' ']))
    }

    /// Whether it is one number, with or without a unit.
    pub fn is_value(&self) -> bool {
        matches!(self.value, Value::Number(_) | Value::Size | Value::Measure)
    }
}

/// Whether sentences have it too.
pub fn is_loose(delimiter: char) -> bool {
    matches!(delimiter, ' ' | ':')
}

pub fn has_delimiter(line: &Line, delimiter: char) -> bool {
    match delimiter {
        ' ' => line.text.trim().contains([' ', '\t']),
        ':' if pattern!(r"\d:\d\d:\d").is_match(&line.text) => false,
        _ => line.text.contains(delimiter),
    }
}

pub fn split(line: &Line, delimiter: char) -> Vec<Cell> {
    let text = line.text.trim_matches(' ');
    if delimiter == ':' && !has_delimiter(line, ':') {
        return vec![Cell::new(line.number, text)];
    }
    let latex = pattern!(r"\\[a-z]+\b|\\\\|[{}$]");
    let text = match delimiter {
        '|' => text.strip_prefix('|').unwrap_or(text).into(),
        '&' => {
            let text = text.replace("\\,", ",").replace("\\times", "x");
            latex.replace_all(&text, "").replace('\\', "")
        }
        _ => text.into(),
    };
    let texts = match delimiter {
        ' ' => at_spaces(&text),
        _ if text.contains('"') && text.contains(delimiter) => quoted(&text, delimiter),
        _ => text.split(delimiter).map(String::from).collect(),
    };
    Vec::from_iter(texts.iter().map(|text| Cell::new(line.number, text)))
}

/// The same, without the empty cells at its end.
pub fn split_trimmed(line: &Line, delimiter: char) -> Vec<Cell> {
    let mut cells = split(line, delimiter);
    while cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
    cells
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
        let is_unit = |last: &str| {
            let meaning = Meaning::of(word.trim_end_matches([')', ',']));
            has_digit(last) && (meaning.is_unit() || meaning == Meaning::Amount || word == "%")
        };
        let is_remark = word.starts_with(['(', '[']);
        match texts.last_mut() {
            Some(last) if !has_digit(word) && (is_unit(last) || is_remark && !has_digit(last)) => {
                last.extend([" ", word])
            }
            _ if matches!(word, ":" | "=" | "->" | "=>" | "→") => {}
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
