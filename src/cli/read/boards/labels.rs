//! What stands before a board on its line, such as `Solution 3:`.

use crate::cli::read::claim::Role;
use crate::cli::read::text::has_digit;
use crate::cli::read::words::{self, Meaning};

/// A label ends within so many bytes.
pub const MOST_BYTES: usize = 120;

/// The ways to part a text into a label and the rest.
pub fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let signs = text.char_indices().take_while(|sign| sign.0 < MOST_BYTES);
    let ends = signs.filter_map(|(at, sign)| {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        let is_end = match sign {
            // A clock has no label.
            ':' if before.ends_with(char::is_numeric) && pattern!(r"^\d\d").is_match(after) => {
                false
            }
            ':' | '=' | '?' | '>' | ']' => true,
            '|' => {
                pattern!(r"^\s*\| *\d+ *$").is_match(before) && after.contains(char::is_lowercase)
            }
            '.' | ')' => before.ends_with(char::is_numeric) && after.starts_with(' '),
            // A log may put the time before each line.
            ' ' | '\t' if pattern!(r"^\S*\d\d:\d\d:\d\d\S*$").is_match(before) => true,
            ' ' if pattern!(r"(?i)^\s*queen #?\d+ (?:is )?placed (?:at|in|on)$")
                .is_match(before) =>
            {
                true
            }
            ' ' | '\t' if before.ends_with(char::is_alphabetic) => {
                let word = before.rsplit(' ').next().unwrap_or_default();
                let is_command =
                    word.contains(['/', '.']) || words::meanings(word) == [Meaning::Program];
                !has_digit(before) && !is_command && after.chars().take(3).any(char::is_numeric)
            }
            // As in `No. 1 (0,1)`, `#1 1 3 0 2` and `Solution 1 - 1 3 0 2`.
            ' ' | '\t' => {
                let is_numbered =
                    pattern!(r"^\s*(?:[[:alpha:]#][^\d]*)\d+\s*[-|]?$").is_match(before);
                is_numbered && !after.starts_with([' ', '-', '|'])
            }
            _ => false,
        };
        is_end.then_some(at + 1)
    });
    ends.map(|end| text.split_at(end))
        .filter(|(_, rest)| !rest.trim().is_empty())
}

/// Whether one or two numbers behind it can be a board.
pub fn names_board(label: &str) -> bool {
    has_digit(label) || pattern!(r"(?i)queen|sol|board|answer|result|pos").is_match(label)
}

/// Whether one square behind it can be a queen.
pub fn names_queen(label: &str) -> bool {
    label.to_lowercase().contains("queen") || !label.contains(char::is_alphabetic)
}

/// Whether it names something else that programs list, as `Nodes per depth:` does.
pub fn names_measure(label: &str) -> bool {
    !pattern!(r"(?i)\d|queen|sol|board|pos|col|row|first").is_match(label)
        && matches!(Role::of(label), Role::Measure | Role::Time)
}
