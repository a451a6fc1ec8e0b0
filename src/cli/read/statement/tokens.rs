//! Cuts a line of words and numbers into tokens.

use crate::cli::read::number::{BOUNDS, Number};
use crate::cli::read::words::{self, Meaning};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With the meaning of its last part, if it is one like `total_solutions`.
    Word(Meaning),
    Number(Number),
    /// `8x8` or `8-queens`.
    Size(Number),
    /// The `4..12` of `n = 4..12`, with its first number, an address, or a leading `[1 of 2]`.
    Remark(Option<Number>),
    /// A date, or the reading of a clock.
    Clock,
    /// `1.87x` or `93%`.
    Ratio,
    /// Digits that make no number, such as `92k`.
    Unreadable,
    /// `=`, `:`, `?` or an arrow.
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
            Kind::Word(meaning) => Some(meaning),
            _ => None,
        }
    }

    pub fn is(&self, meaning: Meaning) -> bool {
        self.kind == Kind::Word(meaning)
    }

    /// Whether it is a word that names a number, or might if it were known.
    pub fn may_name(&self) -> bool {
        self.is(Meaning::Unknown) || self.meaning().is_some_and(Meaning::is_name)
    }

    pub fn joins(&self) -> bool {
        self.kind == Kind::Joiner || self.is(Meaning::Verb)
    }

    /// Whether it has digits, and is no clock or remark.
    pub fn is_number(&self) -> bool {
        matches!(
            self.kind,
            Kind::Number(_) | Kind::Size(_) | Kind::Ratio | Kind::Unreadable
        )
    }

    pub fn number(&self) -> Option<Number> {
        match &self.kind {
            Kind::Number(number) | Kind::Size(number) => Some(number.clone()),
            Kind::Remark(first) => first.clone(),
            _ => None,
        }
    }
}

pub fn split(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    // The bracket that closes a remark of words, which belongs to the name before it.
    let mut closing = None;
    while let Some(sign) = text[start..].chars().next() {
        let (before, rest) = text.split_at(start);
        let (kind, length) = match sign {
            _ if is_letter(sign) => word(before, rest),
            _ if starts_number(before, rest) => number(before, rest, &tokens),
            '(' | '[' if remark_length(&tokens, rest) > 0 => {
                (Some(Kind::Remark(None)), remark_length(&tokens, rest))
            }
            '(' | '[' => {
                let end = rest
                    .bytes()
                    .take(40)
                    .position(|it| b")]0123456789".contains(&it));
                closing = end.filter(|&end| !rest.as_bytes()[end].is_ascii_digit());
                closing = closing.map(|end| start + end);
                (closing.is_none().then_some(Kind::Break), 1)
            }
            '=' | ':' | '?' | '→' => (Some(Kind::Joiner), sign.len_utf8()),
            '>' if before.ends_with('-') => (Some(Kind::Joiner), 1),
            // A wide gap parts two names.
            ' ' | '\t' if pattern!(r"^(?:  |\t)[ \t]{0,80}[[:alpha:]]").is_match(rest) => {
                let is_between = tokens.last().is_some_and(|it| it.meaning().is_some());
                (is_between.then_some(Kind::Break), 1)
            }
            ' ' | '\t' | '"' | '\'' | '`' | '*' | '_' | '#' | '-' | '>' | '$' => (None, 1),
            _ => (
                (closing != Some(start)).then_some(Kind::Break),
                sign.len_utf8(),
            ),
        };
        let span = start..start + length;
        start = span.end;
        tokens.extend(kind.map(|kind| Token { kind, span }));
    }
    tokens
}

/// The length of the `[1]` or `[3/10]` that starts a line, or of the remark in `Size (4-20): 8`.
fn remark_length(earlier: &[Token], text: &str) -> usize {
    let remark = match earlier.last() {
        None => pattern!(r"^(\[ *\d+(?:/| of ) *\d+\])|^(\[ *\d+\]) +\S"),
        Some(it) if it.is(Meaning::Size) => {
            pattern!(r"^(\([^()\d]{0,40}\d[^()]{0,40}\)) *[:?] *\d")
        }
        Some(_) => return 0,
    };
    let parts = remark.captures(text);
    parts
        .and_then(|it| it.get(1).or(it.get(2)))
        .map_or(0, |it| it.end())
}

/// A byte that could not be decoded is a letter like any other.
fn is_letter(sign: char) -> bool {
    sign == char::REPLACEMENT_CHARACTER || (sign.is_alphabetic() && !sign.is_numeric())
}

/// A word takes in the digits of `cs201`, `gcc-12`, `v0.1.0` and `main.go:21`.
fn word(before: &str, text: &str) -> (Option<Kind>, usize) {
    let mut end = 0;
    while let Some(sign) = text[end..].chars().next() {
        let (word, next) = (&text[..end], &text[end + sign.len_utf8()..]);
        let is_ascii = word.ends_with(|it: char| it.is_ascii());
        let goes_on = match sign {
            '0'..='9' | '_' => is_ascii,
            '-' | '.' | '/' | '\\' | '@' if next.starts_with(is_letter) => true,
            // But `Total-92` and `No.1` have a number.
            '-' | '.' | '/' | '\\' => {
                starts_with_digit(next) && Meaning::of(word) == Meaning::Unknown
            }
            ':' => starts_with_digit(next) && pattern!(r"\.[a-z]{1,4}(?::\d+)?$").is_match(word),
            _ => is_letter(sign),
        };
        if !goes_on {
            break;
        }
        end += sign.len_utf8();
    }
    let (word, rest) = text.split_at(end);
    let zero = pattern!(r"(?i)^(no|none|zero) +((valid|possible|unique|distinct) +)?solution");
    if word.len() <= 4 && zero.is_match(text) {
        return (Some(Kind::Number(Number::Whole(0))), end);
    } else if word.eq_ignore_ascii_case("nan") {
        return (Number::parse(word).map(Kind::Number), end);
    }
    let is_path = word.contains(['.', '\\']) || before.ends_with(['/', '\\']);
    let is_key = rest.trim_start_matches([' ', '"']).starts_with([':', '=']);
    let is_call = rest.starts_with(['(', '['])
        && pattern!(r"^(?:\((?:-?\d|NaN)|\[\d+\] *[=:])").is_match(rest);
    let index = rest
        .starts_with('[')
        .then(|| pattern!(r"^\[\d+\]").find(rest))
        .flatten();
    let is_solver = || pattern!(r"(?i)^[qaf]$|queen|solve|count.|solutions").is_match(word);
    let (meaning, ending) = match words::meanings(word).last() {
        _ if is_call && end == 1 && is_solver() => (Meaning::Size, 1),
        _ if end == 1 && is_solver() && rest.starts_with("(n)") => (Meaning::Solutions, 3),
        _ if is_call && is_solver() => (Meaning::Program, 1),
        // The digits of `test[3]` belong to it.
        last if index.is_some()
            && !matches!(
                last,
                Some(Meaning::Solutions | Meaning::Count | Meaning::Total)
            ) =>
        {
            (Meaning::Unknown, index.map_or(0, |it| it.end()))
        }
        _ if is_path && !is_key => (Meaning::Program, 0),
        Some(Meaning::Board) if rest.starts_with("(s)") => (Meaning::Solutions, 3),
        // The stop of `No.` and `Soln.` ends no sentence.
        Some(&it @ (Meaning::Filler | Meaning::Board)) if end <= 4 && rest.starts_with('.') => {
            (it, 1)
        }
        last => (last.copied().unwrap_or(Meaning::Unknown), 0),
    };
    (Some(Kind::Word(meaning)), end + ending)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|digit: char| digit.is_ascii_digit())
}

fn starts_number(before: &str, text: &str) -> bool {
    if let Some(rest) = text.strip_prefix(BOUNDS) {
        // An arrow or a prompt is no bound.
        let is_arrow = before.is_empty() || before.ends_with(['=', '-', '>']);
        let is_prompt = text.starts_with("> ") && !before.ends_with(' ');
        let is_bound = !(text.starts_with('>') && (is_arrow || is_prompt));
        return is_bound && starts_with_digit(rest.trim_start_matches(['=', ' ']));
    }
    match text.strip_prefix(['-', '−', '.']) {
        Some(rest) => {
            let is_joined = |sign: char| sign.is_alphanumeric() || sign == '.' || sign == '-';
            starts_with_digit(rest) && !before.ends_with(is_joined)
        }
        None => text.starts_with(char::is_numeric),
    }
}

fn number(before: &str, text: &str, earlier: &[Token]) -> (Option<Kind>, usize) {
    // Most numbers are short and plain, and a listing may have millions of them.
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let plain = text[..digits].parse().ok().map(Number::Whole);
    if plain.is_some() && matches!(&text[digits..], "" | ":") {
        return (plain.map(Kind::Number), digits);
    }
    let near = || earlier.iter().rev().take(4);
    let is_near_size = near().any(|token| token.is(Meaning::Size));
    let range = pattern!(r"^\d{1,2}(?: ?(?:\.\.[.=]?|…|to|through) ?|[-–]| and | or )\d{1,2}\b");
    // MATLAB, R and Julia write a range with a colon.
    let with_colon = pattern!(r"^\d{1,2}(?::[0-3]?\d){1,2}\b").find(text);
    let is_argument = before.ends_with('(') && near().take(1).any(|it| it.is(Meaning::Program));
    let range = (range.find(text).filter(|_| is_near_size)).or(with_colon.filter(|_| is_argument));
    let is_assigned = is_near_size && (before.ends_with(" = ") || before.ends_with(" in "));
    let square = pattern!(r"^([1-9]\d*)(?:(?: ?(?:[xX×*]|\\times) ?| by )(\d+)|-(?i)queens?\b)");
    if let Some(clock) = pattern!(CLOCK).find(text) {
        return (Some(Kind::Clock), clock.end());
    } else if let Some(address) = pattern!(r"^0x[[:xdigit:]]{12,}").find(text) {
        return (Some(Kind::Remark(None)), address.end());
    } else if let Some(range) = range {
        return (Some(Kind::Remark(plain)), range.end());
    } else if let Some(either) = with_colon.filter(|_| is_assigned) {
        // `n = 4:12` may as well be a size and its count.
        return (Some(Kind::Unreadable), either.end());
    } else if let Some(sides) = square.captures(text) {
        let size = plain.filter(|_| sides.get(2).is_none_or(|it| it.as_str() == &sides[1]));
        return (
            Some(size.map_or(Kind::Unreadable, Kind::Size)),
            sides[0].len(),
        );
    }
    // In `n = 9 352` and `n=9,352`, the size ends before the count.
    let mut names = near().filter(|it| it.kind != Kind::Joiner);
    let is_size = names.next().is_some_and(|it| it.is(Meaning::Size))
        && !names
            .next()
            .is_some_and(|it| matches!(it.kind, Kind::Number(_)));
    // Without a match of its digits, the first sign is a numeral of another script.
    let extent = match is_size {
        true => pattern!(r"^(?:[^\d\s]?[= ]*\d+(?:(?:[.'’_]|[eE][-+]?)\d+)*|.)"),
        false => pattern!(r"^(?:[^\d\s]?[= ]*\d+(?:(?:[.,'’_]|[eE][-+]?)\d+| \d{3}\b)*|.)"),
    };
    let end = extent.find(text).map_or(text.len(), |found| found.end());
    let (written, rest) = text.split_at(end);
    let has_suffix = rest.starts_with(|sign: char| sign.is_ascii_alphabetic());
    let suffix = has_suffix.then(|| word("", rest));
    let (kind, length) = match (Number::parse(written), suffix) {
        _ if rest.starts_with(['%', '×']) => (Kind::Ratio, 1 + usize::from(rest.starts_with('×'))),
        (_, Some((_, 1))) if rest.starts_with(['x', 'X']) => (Kind::Ratio, 1),
        // `92k` and `92+` are not 92.
        (_, Some((Some(Kind::Word(Meaning::Unknown)), length))) => (Kind::Unreadable, length),
        _ if rest.starts_with('+') => (Kind::Unreadable, 1),
        (Some(number), _) => (Kind::Number(number), 0),
        // A version has no number.
        (None, _) if written.matches('.').count() > 1 => (Kind::Word(Meaning::Unknown), 0),
        (None, _) => (Kind::Unreadable, 0),
    };
    (Some(kind), end + length)
}

/// `12:30` is none, since it may be a size and its count.
const CLOCK: &str = r"(?x)^(?:
    (?: \d{4}[-/]\d\d[-/]\d\d | \d\d?[./]\d\d?[./]\d{4} )
        (?: [T\x20]\d\d?(?::[0-5]\d)+ (?:[.,]\d+)? (?:Z|[-+]\d\d:?\d\d)? )?
  | \d+ (?::[0-5]\d){2,} (?:[.,]\d+)?
  | \d+ :[0-5]\d \.\d+
  | (?:\d+[hm]){1,2} \d+ (?:[.,]\d+)? [ms] )\b";
