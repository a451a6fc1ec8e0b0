//! The words before a number and after it, which may be its name.

use super::tokens::{Kind, Token};
use crate::cli::read::claim::Role;
use crate::cli::read::words::Meaning::{self, *};

const MOST_WORDS_BEFORE: usize = 12;
const MOST_WORDS_AFTER: usize = 4;

/// Some words, and what they would make of a number.
#[derive(Clone, Copy)]
pub struct Phrase<'a> {
    pub text: &'a str,
    pub role: Role,
    /// The number of its tokens.
    pub length: usize,
}

/// What stands before a number.
pub struct Lead<'a> {
    pub name: Phrase<'a>,
    /// Whether `=`, `:` or a verb joins the name to the number.
    pub is_joined: bool,
    /// In `Time for n = 8: 3`, the words before `n`, which name the next number.
    pub spare: Phrase<'a>,
}

impl<'a> Phrase<'a> {
    pub const NONE: Phrase<'a> = Phrase::of_role("", Role::Unknown);

    pub const fn of_role(text: &'a str, role: Role) -> Phrase<'a> {
        Phrase {
            text,
            role,
            length: 0,
        }
    }

    pub fn with_role(self, role: Role) -> Phrase<'a> {
        Phrase { role, ..self }
    }

    fn of(text: &'a str, words: &[Token]) -> Phrase<'a> {
        let (Some(first), Some(last)) = (words.first(), words.last()) else {
            return Phrase::NONE;
        };
        // The dash of an option is part of its name.
        let before = text[..first.span.start].trim_end_matches('-');
        let is_option = before.len() < first.span.start && before.ends_with(' ');
        let text = &text[if is_option {
            before.len()
        } else {
            first.span.start
        }..last.span.end];
        let role = match Role::of(text) {
            _ if words.len() == 1 && last.is(Program) => Role::Hint,
            _ if words.len() == 1 && last.is(Size) && !is_option => Role::Size,
            // The `-n` of `mpirun` and of `head` is no size.
            Role::Size if is_option => Role::Hint,
            Role::Unknown if is_option => Role::Measure,
            role => role,
        };
        let length = words.len();
        Phrase { text, role, length }
    }

    /// The name at the start of the tokens `after` a number.
    pub fn after(text: &'a str, after: &[Token]) -> Phrase<'a> {
        let is_of = |token: &Token| text[token.span.clone()].eq_ignore_ascii_case("of");
        let words = after
            .iter()
            .take(MOST_WORDS_AFTER)
            .take_while(|it| !is_of(it));
        let words = words.map_while(Token::meaning);
        if let [verb, name, ..] = after
            && verb.is(Verb)
            && (name.is(Fundamental) || name.is(Distinct))
        {
            return Phrase::of(text, &after[..2]);
        }
        let words =
            Vec::from_iter(words.take_while(|it| !matches!(it, Verb | Preposition | Verdict)));
        let starts_another = |it: &Meaning| matches!(it, Time | Size | Program) || it.is_unit();
        let length = match words[..] {
            [] | [Outcome | Time | Program, ..] => 0,
            [ShortUnit, Solutions, ..] => 2,
            // As in `9 Segmentation fault (core dumped)`.
            [Unknown, Unknown, Measure, ..] => 1,
            [Unit | ShortUnit, ..] => return Phrase::of(text, &after[..1]).with_role(Role::Time),
            [Size, Aside, ..] => 2,
            [Size | Amount, ..] => 1,
            [first, ..] => {
                let own = words.split(starts_another).next().unwrap_or_default();
                let last = own.iter().rposition(|it| it.is_name());
                let length = last.map_or(usize::from(first == Unknown), |last| last + 1);
                // In `92 solutions unique: 12`, the last word names the next number.
                let is_key = after.get(length).is_some_and(|it| it.kind == Kind::Joiner);
                length - usize::from(is_key && length > 1 && first == Solutions)
            }
        };
        let phrase = Phrase::of(text, &after[..length]);
        // As in `12 solutions up to symmetry`.
        let whole = after
            .iter()
            .take(length + 3)
            .take_while(|it| it.meaning().is_some());
        match phrase.role == Role::Total
            && Phrase::of(text, &after[..whole.count()]).role == Role::Fundamental
        {
            true if after.get(length).is_some_and(|it| !it.is(Fundamental)) => {
                phrase.with_role(Role::Fundamental)
            }
            _ => phrase,
        }
    }
}

impl<'a> Lead<'a> {
    /// The name at the end of the tokens `before` a number. If the number `is_only`, as in
    /// `| Solutions | 92 |`, any sign joins them. If it `is_key`, as in `threads=4: 92`, it has a
    /// short name of its own.
    pub fn of(text: &'a str, before: &[Token], is_only: bool, is_key: bool) -> Lead<'a> {
        let is_only =
            is_only && before.iter().filter_map(Token::meaning).count() <= MOST_WORDS_AFTER;
        let is_link =
            |it: &Token| it.joins() || it.is(Filler) || (is_only && it.kind == Kind::Break);
        let (before, links) = split_off(before, is_link);
        let is_joined = links.iter().any(|it| !it.is(Filler));
        let (earlier, words) = last_words(before);
        let whole = Phrase::of(text, words);
        let is_size =
            pattern!(r"(?i)(?:^n| n|(?:^| )[qaf][(\[]|\b(?:for|of|with|at|on|board) size)$")
                .is_match(whole.text);
        let is_near = |it: &Token| it.is(Filler) || it.meaning().is_some_and(Meaning::is_name);
        let (far, near) = match words {
            [.., limit, _] if limit.is(Aside) => split_off(words, is_near),
            [.., last] if is_size || (last.is(Program) && !is_joined) => {
                words.split_at(words.len() - 1)
            }
            [.., other, last] if other.is(Unknown) && last.is(Count) => {
                words.split_at(words.len() - 2)
            }
            _ if is_joined && !is_key => (&[][..], words),
            _ => split_off(words, is_near),
        };
        let name = match Phrase::of(text, near) {
            name if !is_joined
                && near.last().is_some_and(|it| it.is(Board))
                && name.role != Role::Measure =>
            {
                name.with_role(Role::BoardNumber)
            }
            _ if near.is_empty() => Phrase::of(text, &words[words.len().saturating_sub(1)..]),
            name => name,
        };
        // As in `Solutions (4 threads): 92`.
        let outside = match earlier {
            [outside @ .., bracket] if text[bracket.span.clone()].starts_with(['(', '[']) => {
                last_words(outside).1
            }
            _ => &[],
        };
        let spare = Phrase::of(text, if outside.is_empty() { far } else { outside });
        Lead {
            name,
            is_joined,
            spare,
        }
    }
}

/// The tokens before, and the words at the end.
fn last_words(tokens: &[Token]) -> (&[Token], &[Token]) {
    let words = split_off(tokens, |it| it.meaning().is_some()).1.len();
    tokens.split_at(tokens.len() - words.min(MOST_WORDS_BEFORE))
}

/// The tokens before, and the last ones that pass the test.
fn split_off(tokens: &[Token], test: impl Fn(&Token) -> bool) -> (&[Token], &[Token]) {
    let start = tokens.iter().rposition(|it| !test(it));
    tokens.split_at(start.map_or(0, |at| at + 1))
}
