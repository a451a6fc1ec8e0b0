//! Errors about text that cannot be accounted for, with the `--ignore` that gets past it.

use crate::cli::human::{excerpt, shell_word};
use anyhow::{Error, anyhow};
use std::fmt::Display;
use std::ops::Range;

/// The longest text that a message turns into a pattern.
const MOST_BYTES: usize = 80;

/// About the number in `span`, which no word claims.
pub fn number(line: u64, text: &str, span: Range<usize>) -> Error {
    let stray = &text[span];
    let why = format!("{} is no size, total, board or time", excerpt(stray));
    if stray.len() > MOST_BYTES || !stray.contains(char::is_alphabetic) {
        return self::line(line, text, why);
    }
    let escaped = regex_lite::escape(stray);
    let pattern = pattern!(r"\d+").replace_all(&escaped, r"\d+");
    with_advice(line, stray, why, &pattern)
}

/// About a whole line, or a part of one that stands beside a list.
pub fn line(line: u64, text: &str, why: impl Display) -> Error {
    let text = text.trim();
    let pattern = match text.len() {
        ..=MOST_BYTES => regex_lite::escape(text).replace('\t', r"\t"),
        _ => return with_advice(line, text, why, "REGEX"),
    };
    // Without its bounds, `2` would match in every board.
    let pattern = match text.contains(char::is_alphabetic) {
        true => pattern,
        false => format!(r"^\s*{pattern}\s*$"),
    };
    with_advice(line, text, why, &pattern)
}

fn with_advice(line: u64, text: &str, why: impl Display, pattern: &str) -> Error {
    let advice = format!(
        "if it does not matter, say --ignore {}",
        shell_word(pattern)
    );
    advised(line, text, why, advice)
}

/// An error with some `advice`, unless the cause may be a byte that could not be decoded.
pub fn advised(line: u64, text: &str, why: impl Display, advice: impl Display) -> Error {
    match text.contains(char::REPLACEMENT_CHARACTER) {
        true => anyhow!("line {line}: {why}; save the file as UTF-8"),
        false => anyhow!("line {line}: {why}; {advice}"),
    }
}
