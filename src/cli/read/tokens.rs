//! Cuts a line of words and numbers into tokens.

use super::number::{BOUNDS, Number};
use super::words::Meaning;
use std::ops::Range;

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
    let mut earlier = tokens
        .iter()
        .rev()
        .take(4)
        .skip_while(|it| it.kind == Kind::Joiner);
    let is_name = earlier.next().and_then(Token::meaning) == Some(Meaning::Size);
    is_name
        && !earlier
            .next()
            .is_some_and(|it| matches!(it.kind, Kind::Number(_)))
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
    if word.eq_ignore_ascii_case("no") && pattern!("(?i)^ +solution").is_match(rest) {
        return (Kind::Number(Number::Whole(0)), end);
    }
    if let Some(not_a_number) = Number::parse(word) {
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
    let bytes = text.as_bytes();
    let digits_at = |at: usize| {
        bytes[at..]
            .iter()
            .take_while(|it| it.is_ascii_digit())
            .count()
    };
    let Some(first) = text.find(char::is_numeric).filter(|&at| digits_at(at) > 0) else {
        return (
            Kind::Unreadable,
            text.chars().next().map_or(1, char::len_utf8),
        );
    };
    let mut end = first + digits_at(first);
    if let [b':' | b'-' | b'/' | b'.', b'0'..=b'9', ..] = bytes[end..]
        && let Some(clock) = pattern!(CLOCK).find(text)
    {
        return (Kind::Clock, clock.end());
    }
    if text[end..].trim_start().starts_with(['x', 'X', '×'])
        && let Some(sides) = pattern!(r"^(\d+) ?[xX×] ?(\d+)").captures(text)
    {
        let size = Number::parse(&sides[1]).filter(|_| sides[1] == sides[2]);
        return (size.map_or(Kind::Unreadable, Kind::Size), sides[0].len());
    }
    while let Some(mark) = text[end..].chars().next() {
        let mut next = end + mark.len_utf8();
        next += usize::from(matches!(bytes[end..], [b'e' | b'E', b'+' | b'-', ..]));
        let goes_on = match mark {
            '.' | '\'' | '’' | '_' | 'e' | 'E' => true,
            ',' => may_group,
            ' ' => may_group && spaces == Spaces::MayGroupThousands && digits_at(next) == 3,
            _ => false,
        };
        if !goes_on || digits_at(next) == 0 {
            break;
        }
        end = next + digits_at(next);
    }
    // `92k` and `92+` are not 92.
    let rest = &text[end..];
    let is_altered = rest.starts_with(['+', '%'])
        || (rest.starts_with(is_letter) && word(rest).0 == Kind::Word(None));
    let number = Number::parse(&text[..end]).filter(|_| !is_altered);
    (number.map_or(Kind::Unreadable, Kind::Number), end)
}

/// `12:30` is none, since it may be a size and its count.
const CLOCK: &str = r"(?x)^(?:
    (?: \d{4}[-/]\d\d[-/]\d\d | \d\d?[./]\d\d?[./]\d{4} )
        (?: [T\x20]\d\d?(?::[0-5]\d)+ (?:\.\d+)? (?:Z|[-+]\d\d:?\d\d)? )?
  | \d+ (?::[0-5]\d){2,} (?:\.\d+)?
  | \d+ :[0-5]\d \.\d+ )\b";
