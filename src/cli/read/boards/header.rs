//! A header such as `id,row1,row2,row3,row4,time`, which shows where a table has its boards.

use super::lists;
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::number::Number;
use crate::cli::read::text::has_digit;
use std::ops::Range;

pub struct Header {
    delimiter: char,
    columns: Vec<(String, Role)>,
    /// Those of them that make up a board.
    queens: Range<usize>,
}

impl Header {
    /// It has at least four columns of queens side by side, and some other column.
    pub fn parse(text: &str) -> Option<Header> {
        let queen = pattern!(r"(?i)^(?:r|row|c|col|column|q|queen)[ _]?\d+$");
        let delimiter = text.chars().find(|sign| ",;\t".contains(*sign));
        let delimiter = delimiter.filter(|_| text.contains(char::is_alphabetic))?;
        let names = cells(text, delimiter);
        let first = names.iter().position(|name| queen.is_match(name))?;
        let run = names[first..].iter().take_while(|it| queen.is_match(it));
        let queens = first..first + run.count();
        let numbered = names.iter().filter(|name| has_digit(name)).count();
        let is_header = (4..names.len()).contains(&queens.len()) && numbered == queens.len();
        is_header.then(|| Header {
            delimiter,
            columns: Vec::from_iter(names.iter().map(|&name| (name.into(), role(name)))),
            queens,
        })
    }

    /// Whether a line has the cells of a row, or only numbers, and so may not be passed over.
    pub fn fits(&self, text: &str) -> bool {
        let cells = text.split(self.delimiter).count();
        has_digit(text)
            && (cells >= self.columns.len() || (cells > 1 && lists::numbers(text).is_some()))
    }

    /// What a row of the table claims beside its board, and that board's list of columns.
    pub fn read(&self, line: u64, text: &str) -> Option<(Vec<Claim>, String)> {
        let cells = cells(text, self.delimiter);
        let board = cells.get(self.queens.start..self.queens.end.min(cells.len()))?;
        let board = board.join(",").trim_end_matches(',').to_owned();
        // Only a column of sizes explains a board that is narrower than its header.
        let has_sizes = self.columns.iter().any(|column| column.1 == Role::Size);
        let least = if has_sizes { 2 } else { self.queens.len() };
        if cells.len() > self.columns.len() || lists::numbers(&board)?.len() < least {
            return None;
        }
        let mut claims = Vec::new();
        for (at, (cell, (name, role))) in cells.iter().zip(&self.columns).enumerate() {
            match Number::parse(cell) {
                _ if self.queens.contains(&at) || cell.is_empty() => {}
                None if matches!(role, Role::BoardNumber | Role::Size | Role::Total) => {
                    return None;
                }
                None if !has_digit(cell) => {}
                number => claims.push(Claim {
                    is_numeric: true,
                    ..Claim::new(line, *role, name, number, cell)
                }),
            }
        }
        Some((claims, board))
    }
}

/// Without the empty ones at the end.
fn cells(text: &str, delimiter: char) -> Vec<&str> {
    let cells = text.trim_end_matches([delimiter, ' ']).split(delimiter);
    Vec::from_iter(cells.map(|cell| cell.trim_matches([' ', '"'])))
}

fn role(name: &str) -> Role {
    let number =
        pattern!(r"(?i)^(?:#|id|index|no\.?|number|sol(?:ution)?[ _]?(?:id|no|number|#)?)?$");
    let plain = pattern!(r"(?i)^(?:n|(?:board[ _]?)?size|total|(?:total[ _]?)?solutions)$");
    match Role::of(name) {
        _ if number.is_match(name) => Role::BoardNumber,
        role @ (Role::Time | Role::Measure | Role::Unknown) => role,
        role if plain.is_match(name) => role,
        // Beside one board, `count`, `unique` and `orbit_size` may be about that board alone.
        _ => Role::Doubtful,
    }
}
