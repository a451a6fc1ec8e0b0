//! Cuts a line of words and numbers into tokens.

use super::number::{BOUNDS, Number};
use super::words::Meaning;
use std::ops::Range;

/// No statement is longer, and a list of columns can be far too long to cut into tokens.
const MOST_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Word(Option<Meaning>),
    Number(Number),
    /// `8x8` or `Q(8)`.
    Size(Number),
    /// A date, or the reading of a clock.
    Clock,
    /// Digits that make no number, such as `1,3,0,2`.
    Unreadable,
    /// `=` or `:`.
    Joiner,
    /// A sign that parts a word from a number, such as a comma.
    Break,
}

#[derive(Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

impl Token {
    pub fn meaning(&self) -> Option<Meaning> {
        match self.kind {
            Kind::Word(meaning) => meaning,
            _ => None,
        }
    }
}

/// Whether `9 352` is one number or two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    MayGroupThousands,
    PartNumbers,
}

pub fn split(text: &str, spaces: Spaces) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    while let Some(sign) = text[start..].chars().next() {
        let (before, rest) = text.split_at(start);
        let (kind, length) = match sign {
            _ if text.len() > MOST_BYTES => (Kind::Unreadable, rest.len()),
            _ if is_letter(sign) => word(rest),
            _ if starts_number(before, rest) => number(rest, !names_size(&tokens), spaces),
            '(' if rest.starts_with("(s)") => (Kind::Word(Meaning::of("(s)")), 3),
            '=' | ':' => (Kind::Joiner, 1),
            ' ' | '\t' | '"' | '\'' | '`' | '*' | '_' | '#' | '(' | ')' | '-' | '>' => {
                start += 1;
                continue;
            }
            _ => (Kind::Break, sign.len_utf8()),
        };
        let span = start..start + length;
        start = span.end;
        tokens.push(Token { kind, span });
    }
    tokens
}

/// Whether the next number is a size. In `n = 9 352` and `n=9,352` that ends before the count.
fn names_size(tokens: &[Token]) -> bool {
    let earlier = tokens.iter().rev().take(4);
    let mut earlier = earlier.filter(|it| it.kind != Kind::Joiner);
    let is_number = |token: &Token| matches!(token.kind, Kind::Number(_));
    earlier.next().and_then(Token::meaning) == Some(Meaning::Size)
        && !earlier.next().is_some_and(is_number)
}

/// A byte that could not be decoded is a letter like any other.
fn is_letter(sign: char) -> bool {
    sign == char::REPLACEMENT_CHARACTER || (sign.is_alphabetic() && !sign.is_numeric())
}

fn word(text: &str) -> (Kind, usize) {
    let end_from = |start: usize| {
        let length = text[start..].find(|sign| !is_letter(sign));
        length.map_or(text.len(), |length| start + length)
    };
    let mut end = end_from(0);
    // `N-Queens` is a name and no size, and `non-unique` is not `unique`.
    while text[end..].starts_with('-') && text[end + 1..].starts_with(is_letter) {
        end = end_from(end + 1);
    }
    let (word, rest) = text.split_at(end);
    if matches!(word, "Q" | "q" | "A" | "a")
        && let Some(size) = pattern!(r"^\((\d{1,9})\)").captures(rest)
    {
        let kind = Number::parse(&size[1]).map_or(Kind::Unreadable, Kind::Size);
        return (kind, end + size[0].len());
    }
    let zero = pattern!(r"(?i)^(no|none|zero) +((valid|possible|unique|distinct) +)?solution");
    if word.len() <= 4 && zero.is_match(text) {
        return (Kind::Number(Number::Whole(0)), end);
    } else if let Some(not_a_number) = Number::parse(word) {
        return (Kind::Number(not_a_number), end);
    }
    let ending = match rest.as_bytes() {
        [b'(', b's', b')', ..] => 3,
        [b'.', ..] if word.eq_ignore_ascii_case("no") => 1,
        _ => 0,
    };
    (Kind::Word(Meaning::of(word)), end + ending)
}

fn starts_number(before: &str, text: &str) -> bool {
    let is_digit = |text: &str| text.starts_with(|digit: char| digit.is_ascii_digit());
    if let Some(rest) = text.strip_prefix(BOUNDS) {
        // An arrow or a prompt is no bound.
        let is_arrow = text.starts_with('>') && before.ends_with(['=', '-', '>']);
        return !is_arrow && is_digit(rest.trim_start_matches(['=', ' ']));
    }
    match text.strip_prefix(['-', '−', '.']) {
        Some(rest) => {
            is_digit(rest) && !before.ends_with(|sign: char| sign.is_alphanumeric() || sign == '.')
        }
        None => text.starts_with(char::is_numeric),
    }
}

fn number(text: &str, may_group: bool, spaces: Spaces) -> (Kind, usize) {
    // Most numbers are short and plain, and a listing may have millions of them.
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let ends_here = match text.as_bytes()[digits..] {
        [] | [b':'] | [b':' | b',', b' ', ..] => true,
        [b' ', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => false,
        [b' ', b'0'..=b'9', ..] => true,
        _ => false,
    };
    if let Some(number) = text[..digits].parse().ok().filter(|_| ends_here) {
        return (Kind::Number(Number::Whole(number)), digits);
    } else if let Some(clock) = pattern!(CLOCK).find(text) {
        return (Kind::Clock, clock.end());
    } else if let Some(sides) = pattern!(r"^(\d+) ?[xX×] ?(\d+)").captures(text) {
        let size = Number::parse(&sides[1]).filter(|_| sides[1] == sides[2]);
        return (size.map_or(Kind::Unreadable, Kind::Size), sides[0].len());
    }
    // Without a match of its digits, the first sign is a numeral of another script.
    let extent = match spaces {
        _ if !may_group => pattern!(r"^(?:[^\d\s]?[= ]*\d+(?:(?:[.'’_]|[eE][-+]?)\d+)*|.)"),
        Spaces::PartNumbers => pattern!(r"^(?:[^\d\s]?[= ]*\d+(?:(?:[.,'’_]|[eE][-+]?)\d+)*|.)"),
        _ => pattern!(r"^(?:[^\d\s]?[= ]*\d+(?:(?:[.,'’_]|[eE][-+]?)\d+| \d{3}\b)*|.)"),
    };
    let end = extent.find(text).map_or(text.len(), |found| found.end());
    // `92k` and `92+` are not 92.
    let rest = &text[end..];
    if rest.starts_with(['+', '%']) {
        return (Kind::Unreadable, end + 1);
    } else if rest.starts_with(is_letter)
        && let (Kind::Word(None), length) = word(rest)
    {
        return (Kind::Unreadable, end + length);
    }
    let number = Number::parse(&text[..end]);
    (number.map_or(Kind::Unreadable, Kind::Number), end)
}

/// `12:30` is none, since it may be a size and its count.
const CLOCK: &str = r"(?x)^(?:
    (?: \d{4}[-/]\d\d[-/]\d\d | \d\d?[./]\d\d?[./]\d{4} )
        (?: [T\x20]\d\d?(?::[0-5]\d)+ (?:\.\d+)? (?:Z|[-+]\d\d:?\d\d)? )?
  | \d+ (?::[0-5]\d){2,} (?:\.\d+)?
  | \d+ :[0-5]\d \.\d+ )\b";
