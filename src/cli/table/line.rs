//! Cuts one line of text into cells.

use super::header::{Meaning, meaning};
use super::number::{self, Number, Value};

#[derive(Clone, Debug)]
pub struct Cell {
    pub text: String,
    pub value: Value,
    /// The `key` of `key=value`.
    pub label: Option<String>,
    /// Only one space or one comma comes before it, as between the thousands of a number.
    pub close: bool,
}

impl Cell {
    pub fn new(text: &str) -> Cell {
        Cell {
            text: text.trim().into(),
            value: number::parse(text),
            label: None,
            close: false,
        }
    }

    pub fn count(&self) -> Option<&Number> {
        if let Value::Count(number) = &self.value {
            Some(number)
        } else {
            None
        }
    }

    pub fn has_digits(&self) -> bool {
        matches!(self.value, Value::Count(_) | Value::Measure)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub number: usize,
    pub text: String,
    pub cells: Vec<Cell>,
    /// Without a delimiter, words are no cells. These are the ones before the first number.
    pub lead: String,
    pub delimited: bool,
}

impl Line {
    pub fn of(number: usize, cells: Vec<Cell>) -> Line {
        Line {
            number,
            cells,
            delimited: true,
            ..Line::default()
        }
    }

    /// A row for each pair, if the line is a list of them: `{4: 2, 5: 10}`, `[(4, 2), (5, 10)]`.
    pub fn pairs(number: usize, text: &str) -> Option<Vec<Line>> {
        const PAIR: &str = r"(?:\(\d+, *\d+\)|(?:[a-zA-Z]\(\d+\)|\d+) *[:=] *\d+)";
        let list = pattern!(&format!(
            r"^\s*(?:\w+ *= *[\[{{]|[\[{{])? *{PAIR}(?:[,;] +{PAIR})+[\s,;.\]}}]*$"
        ));
        let row = |found: regex_lite::Captures| {
            Line::of(number, vec![Cell::new(&found[1]), Cell::new(&found[2])])
        };
        let rows = || {
            pattern!(r"\b(\d+)(?:,|\)? *[:=]) *(\d+)")
                .captures_iter(text)
                .map(row)
                .collect()
        };
        list.is_match(text).then(rows)
    }

    pub fn split(number: usize, text: &str) -> Line {
        let text = plain(text);
        // Delimiters may be mixed with spaces, as in `Q(8) = 92; 0.1 s`.
        let holds_several = |cell: &Cell| {
            cell.count().is_none()
                && words(&cell.text)
                    .0
                    .iter()
                    .any(|cell| cell.count().is_some())
                && cell.text.contains([' ', '='])
        };
        let cells = delimiter(&text).map(|delimiter| fields(&text, delimiter));
        match cells.filter(|cells| {
            !cells
                .iter()
                .filter(|cell| !cell.text.is_empty())
                .take(2)
                .any(holds_several)
        }) {
            Some(cells) => Line {
                text,
                ..Line::of(number, cells)
            },
            None => {
                let (cells, lead) = words(&text);
                Line {
                    number,
                    text,
                    cells,
                    lead,
                    delimited: false,
                }
            }
        }
    }
}

/// Without a trailing comment or ellipsis, and with ordinary spaces.
fn plain(text: &str) -> String {
    let text = pattern!(r"\s(#|//)\s.*$|\(list;.*$|(\.\.\.|…)[\s)\]}]*$|\\\\\s*(\\hline)?\s*$")
        .replace(text, "");
    text.chars()
        .map(|character| {
            if character != '\t' && character.is_whitespace() {
                ' '
            } else {
                character
            }
        })
        .collect()
}

pub fn delimiter(text: &str) -> Option<u8> {
    let unquoted = pattern!(r#""[^"]*""#).replace_all(text, "0");
    let between_cells = |mark: char| {
        if mark == '\t' {
            unquoted.trim_start_matches(' ').contains(mark)
        } else {
            unquoted.contains(mark)
        }
    };
    let strong = ['|', ';', '\t', '&']
        .into_iter()
        .find(|&mark| between_cells(mark));
    // A comma after n separates cells. Later ones may group thousands.
    let comma = || {
        pattern!(r"^[^\d,]*(\d+\)? *)?,|^[^ ,]*,")
            .is_match(&unquoted)
            .then_some(',')
    };
    strong.or_else(comma).map(|mark| mark as u8)
}

pub fn fields(text: &str, delimiter: u8) -> Vec<Cell> {
    let text = text.trim_matches(|character| " [](){}".contains(character));
    // The reader sees a quote only at the very start of a field.
    let tight = pattern!(r#"([,;|\t]) +""#).replace_all(text, "$1\"");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(256)
        .from_reader(tight.as_bytes());
    let record = reader
        .records()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    let commas_may_group = delimiter == b',' && !text.contains('"');
    let spaced = commas_may_group && text.contains(", ");
    let mut cells: Vec<Cell> = Vec::new();
    for field in &record {
        let close = commas_may_group && !field.starts_with(' ');
        // In `724, 2,680` the spaces tell the two kinds of comma apart.
        match cells
            .last_mut()
            .filter(|_| spaced && close)
            .map(|last| (Cell::new(&format!("{},{field}", last.text)), last))
        {
            Some((joined, last)) if joined.count().is_some() && field.trim().len() == 3 => {
                *last = joined
            }
            _ => cells.push(Cell {
                close,
                ..Cell::new(field)
            }),
        }
    }
    cells
}

/// The numbers among the words of a line, and the words before the first.
fn words(text: &str) -> (Vec<Cell>, String) {
    let text = pattern!(r"(\d) ?(?:[x×] ?10\^)").replace_all(text, "${1}e");
    let text = pattern!(r"(\d) [x×] (\d)").replace_all(&text, "${1}x$2");
    let (mut cells, mut lead, mut label, mut end) = (Vec::<Cell>::new(), String::new(), None, 0);
    let is_unit = |word: &str| {
        pattern!(r"(?i)^([mnuµμ]?s|m?secs?|(milli|micro|nano)?seconds?|min(ute)?s?|h|hours?|days?|years?|[kmg]i?b|%|threads?|cores?|nodes)$").is_match(word)
    };
    // A colon stays in a word only between digits, as in a time.
    for found in
        pattern!(r#"(?:\d+(?::\d\d)+(?:[.,]\d+)?\b|[^\s=:;|&"()\[\]{}>→]+)"#).find_iter(&text)
    {
        let word = found.as_str().trim_end_matches([',', '.']);
        let mut cell = Cell {
            close: &text[end..found.start()] == " " && !text[..end].ends_with([',', '.']),
            ..Cell::new(word)
        };
        let after = text[found.end()..].trim_start();
        end = found.end();
        let is_arrow = after.starts_with('>') || word.is_empty();
        let is_separator = is_arrow || (word == "-" && cells.len() == 1 && !after.is_empty());
        if cell.has_digits() || (cell.value == Value::Blank && !cells.is_empty() && !is_separator) {
            cell.label = label.take();
            cells.push(cell);
            continue;
        }
        let follows = |last: &Cell| text[..found.start()].trim_end().ends_with(&last.text);
        // In `8 queens: 92 solutions`, each word names the number before it.
        let names_last = || match meaning(word) {
            Meaning::Size => !after.starts_with('='),
            Meaning::Solutions => {
                !after.starts_with(|next: char| next.is_ascii_digit() || "=:".contains(next))
            }
            _ => false,
        };
        if let Some(last) = cells
            .last_mut()
            .filter(|last| last.label.is_none() && follows(last) && names_last())
        {
            last.label = Some(word.to_owned());
            continue;
        }
        label = after.starts_with(['=', ':']).then(|| word.to_owned());
        match cells.last_mut() {
            None => lead += &format!("{} ", word.to_lowercase()),
            Some(last) if label.is_none() && cell.close && is_unit(word) => {
                last.value = Value::Measure;
                last.text += &format!(" {word}");
            }
            Some(_) => {}
        }
    }
    // `8:92` reads as a time unless it starts the line.
    if let Some((size, count)) = cells
        .first()
        .and_then(|first| first.text.split_once(':'))
        .filter(|_| cells.len() == 1)
    {
        cells = vec![Cell::new(size), Cell::new(count)];
    }
    (cells, lead.trim().into())
}
