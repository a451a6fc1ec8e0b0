//! Parses the values of arguments. Each error is the end of a sentence that names the value.

use nqueens::{MAX_QUEENS, MAX_SIZE, MAX_SYMMETRIC_SIZE, MAX_THREADS, Square};
use regex::Regex;
use std::num::IntErrorKind;
use std::ops::RangeInclusive;

/// One size, or a range of them. A range is printed as rows even if it has one member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sizes {
    One(usize),
    Range(RangeInclusive<usize>),
}

pub fn within(text: &str, what: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let limits = || format!("{what} runs from {} to {}", range.start(), range.end());
    match text.trim().parse::<i128>() {
        Ok(number) => usize::try_from(number)
            .ok()
            .filter(|number| range.contains(number))
            .ok_or_else(limits),
        Err(error)
            if matches!(
                error.kind(),
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow
            ) =>
        {
            Err(limits())
        }
        Err(_) => Err(format!("{what} must be a whole number")),
    }
}

pub fn size(text: &str) -> Result<usize, String> {
    within(text, "n", 0..=MAX_SIZE)
}

/// What to do about a board that is too large to count or to list.
pub const FIND_ADVICE: &str = "`nqueens find` gives one solution of a larger board";

/// Why an empty board is too large.
pub fn limits_of_an_empty_board() -> String {
    format!(
        "on an empty board n runs from 0 to {MAX_SIZE}, or to {MAX_SYMMETRIC_SIZE} with --symmetric; {FIND_ADVICE}"
    )
}

/// The size of a board to count or to list. Whether it may be above [`MAX_SIZE`] is seen later.
pub fn board_size(text: &str) -> Result<usize, String> {
    large_size(text).or_else(|_| size(text))
}

pub fn large_size(text: &str) -> Result<usize, String> {
    within(text, "n", 0..=MAX_QUEENS)
}

pub fn sizes(text: &str) -> Result<Sizes, String> {
    let Some((first, last)) = text.split_once("..") else {
        return board_size(text).map(Sizes::One);
    };
    match (
        board_size(first)?,
        board_size(last.strip_prefix('=').unwrap_or(last))?,
    ) {
        (first, last) if first > last => {
            Err(format!("the range is reversed: write {last}..{first}"))
        }
        (_, last) if last > MAX_SYMMETRIC_SIZE => Err(format!(
            "a range ends at n = {MAX_SYMMETRIC_SIZE}, and {}",
            limits_of_an_empty_board()
        )),
        (first, last) => Ok(Sizes::Range(first..=last)),
    }
}

pub fn threads(text: &str) -> Result<usize, String> {
    within(text, "the number of threads", 1..=MAX_THREADS)
}

pub fn plan(text: &str) -> Result<u32, String> {
    within(text, "the plan", 1..=nqueens::LATEST_PLAN as usize).map(|version| version as u32)
}

/// What picks the sample of an audit.
#[derive(Clone, Copy)]
pub enum Seed {
    Number(u64),
    Digest,
}

pub fn seed(text: &str) -> Result<Seed, String> {
    match text {
        "digest" => Ok(Seed::Digest),
        _ => (text.parse().map(Seed::Number))
            .map_err(|_| format!("write `digest`, or a whole number from 0 to {}", u64::MAX)),
    }
}

pub fn task(text: &str) -> Result<usize, String> {
    within(text, "the task", 0..=u32::MAX as usize)
}

pub fn positive(text: &str) -> Result<usize, String> {
    within(text, "the number", 1..=u32::MAX as usize)
}

/// Bytes, with K, M, G or T as powers of 1,024, as Slurm has them. `MB` and `MiB` mean the same.
pub fn bytes(text: &str) -> Result<u64, String> {
    let parsed = parse_size::Config::new()
        .with_binary()
        .parse_size(text.trim());
    parsed.map_err(|_| "write a size such as 512M or 4G".into())
}

/// `ROW,COL` from 0 at the top left, or a chess square with `a1` at the bottom left.
pub fn square(text: &str, size: usize) -> Result<Square, String> {
    let text = text.trim().trim_start_matches('(').trim_end_matches(')');
    let number = |text: &str| {
        text.trim()
            .parse::<i128>()
            .map_err(|_| "write ROW,COL, such as 0,3, or a chess square, such as b4")
    };
    let (row, column, corners) = match text.split_once(',') {
        Some((row, column)) => (
            number(row)?,
            number(column)?,
            "rows and columns count from 0",
        ),
        None => {
            let rank = number(
                text.strip_prefix(|first: char| first.is_ascii_alphabetic())
                    .unwrap_or_default(),
            )?;
            if size > 26 {
                return Err("chess squares end at n = 26: write ROW,COL".into());
            }
            let file = text.as_bytes()[0].to_ascii_lowercase() - b'a';
            (
                (size as i128).saturating_sub(rank),
                file.into(),
                "a1 is at the bottom left",
            )
        }
    };
    let on_board = |line: i128| usize::try_from(line).ok().filter(|&line| line < size);
    let square = on_board(row)
        .zip(on_board(column))
        .map(|(row, column)| Square::new(row, column));
    square.ok_or_else(|| format!("the square is off the {size} x {size} board ({corners})"))
}

/// The mark of a queen or of a blocked square in a grid.
pub fn mark(text: &str) -> Result<char, String> {
    match text.parse::<char>() {
        Ok('Q' | 'q') => Err("Q is always a queen".into()),
        Ok(mark) if !mark.is_whitespace() => Ok(mark),
        _ => Err(format!(
            "give one visible character, such as {}",
            super::shell::word("*")
        )),
    }
}

pub fn pattern(text: &str) -> Result<Regex, String> {
    Regex::new(text).map_err(|why| {
        // The lines above the reason point into the pattern.
        let why = why.to_string();
        let reason = why.rsplit("error: ").next().unwrap_or_default();
        format!("it is no regular expression: {reason}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_of_memory() {
        for (text, value) in [
            ("4096", 4096),
            ("2k", 2048),
            ("1.5 GiB", 3 << 29),
            ("64MB", 64 << 20),
            ("10B", 10),
        ] {
            assert_eq!(bytes(text), Ok(value));
        }
        for text in ["", "M", "-1G", "4X", "lots", "inf"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn squares_in_both_notations() {
        assert_eq!(square("b4", 8), Ok(Square::new(4, 1)));
        assert_eq!(square("Z26", 26), Ok(Square::new(0, 25)));
        assert_eq!(square("(0, 3)", 8), Ok(Square::new(0, 3)));
        for text in ["8,0", "-1,0", "a0", "a9", "i1", "", "3", "é1", "1,2,3"] {
            assert!(square(text, 8).is_err(), "{text}");
        }
        assert!(square("a1", 27).is_err());
    }
}
