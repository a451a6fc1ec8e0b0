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
    let has_word = stray.contains(char::is_alphabetic);
    let widen = |escaped: &str| pattern!(r"\d+").replace_all(escaped, r"\d+").into();
    let advice = ignore(if has_word { stray } else { text }, widen);
    advised(line, stray, why, advice)
}

/// About a whole line, or a part of one that stands beside a list, which has this `fault`.
pub fn line(line: u64, text: &str, fault: impl Display) -> Error {
    let why = format!("{} {fault}", excerpt(text.trim()));
    advised(line, text, why, ignore(text, str::to_owned))
}

fn ignore(text: &str, widen: fn(&str) -> String) -> String {
    let escaped = || regex::escape(text.trim()).replace('\t', r"\t");
    let pattern = match text.contains(char::is_alphabetic) {
        _ if text.trim().len() > MOST_BYTES => "REGEX".into(),
        true => widen(&escaped()),
        // Without its bounds, `2` would match in every board.
        false => format!(r"^\s*{}\s*$", escaped()),
    };
    let pattern = shell_word(&pattern);
    format!("if it does not matter, say --ignore {pattern}")
}

/// An error with some `advice`, unless the cause may be a byte that could not be decoded.
pub fn advised(line: u64, text: &str, why: impl Display, advice: impl Display) -> Error {
    match text.contains(char::REPLACEMENT_CHARACTER) {
        true => anyhow!("line {line}: {why}; save the file as UTF-8"),
        false => anyhow!("line {line}: {why}; {advice}"),
    }
}
