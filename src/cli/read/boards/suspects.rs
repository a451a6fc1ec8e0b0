//! Lines that look like a board and could not be read as one. None of them is passed over.

use super::marks::has_queen;
use crate::cli::choices::BoardForm;
use crate::cli::human::excerpt;
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::doubts::Doubts;
use crate::cli::read::statement::ITEM;

const MOST_OF_A_FORM: usize = 11;

/// Each with the form that it resembles, if it is of no concern in a listing of another.
#[derive(Default)]
pub struct Suspects(Vec<(Option<BoardForm>, u64, String)>);

impl Suspects {
    pub fn add(&mut self, form: Option<BoardForm>, line: u64, text: &str) {
        if self.0.iter().filter(|it| it.0 == form).count() < MOST_OF_A_FORM {
            self.0.push((form, line, excerpt(text.trim())));
        }
    }

    /// Takes note of a statement if it resembles a board.
    pub fn examine(&mut self, line: u64, text: &str, claims: &[Claim]) {
        let is_loose = |it: &&Claim| it.role == Role::Unknown;
        let loose = || claims.iter().filter(is_loose);
        let is_small = |it: &&Claim| it.size().is_some_and(|number| number < 100);
        let is_item = |it: &Claim| match it.number {
            Some(_) => it.name.starts_with(ITEM) && !it.text.contains('.'),
            None => !it.is_numeric || it.text.contains(','),
        };
        let starts_with_number = claims.first().is_some_and(|it| {
            is_loose(&it)
                && is_small(&it)
                && text
                    .trim_start_matches([' ', '\t', '['])
                    .strip_prefix(&it.text)
                    .is_some_and(|rest| !pattern!(r"^-[[:alpha:]]").is_match(rest))
        });
        let squares = pattern!(
            r"(?i)\(\d+ ?, ?\d+\)|\b(?:row|queen)\W*\d+\D+\bcol|\b[a-z]\d\d?\W+[a-z]\d\d?\b"
        );
        let null = pattern!(r#"(?i)(?:col|queen|pos|row|grid)\w*["' ]*[:=]\s*(?:null|none)"#);
        let has_words = text.contains(char::is_alphabetic);
        let is_series =
            (text.starts_with('[') || claims.len() < 4) && loose().all(|it| it.text.contains('.'));
        let banner = pattern!(
            r"(?ix) copyright | \d\.\d+[.-]\d | \bv\d+\.\d
            | \b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*\x20+\d+,?\x20+\d{4}"
        );
        let form = match () {
            _ if has_queen(text)
                || null.is_match(text)
                || (!has_words && loose().count() > 1 && !is_series) =>
            {
                None
            }
            _ if loose().filter(|it| is_item(it) && is_small(it)).count() > 2 => None,
            _ if pattern!(r"(?:\b[a-z]\d\d?\W+){4}").is_match(text) => None,
            // A version or a date has a few numbers side by side, as the stump of a list has.
            _ if banner.is_match(text) && !starts_with_number => return,
            _ if squares.is_match(text) => Some(BoardForm::Squares),
            _ if loose().any(is_item)
                || starts_with_number
                || loose().filter(is_small).count() > 2 =>
            {
                Some(BoardForm::Columns)
            }
            _ => return,
        };
        self.add(form, line, text);
    }

    /// `form` is that of the listing, if it has a board.
    pub fn report(self, form: Option<BoardForm>, doubts: &mut Doubts) {
        for (like, line, text) in self.0 {
            if like.is_none() || form.is_none() || like == form {
                doubts.add(line, format_args!("{text} looks like a board, and is none"));
            }
        }
    }
}
