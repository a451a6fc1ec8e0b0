//! Lines such as `n = 8: 92 solutions (12 unique) in 3 ms`, where a word claims each number.

use super::number::Number;
use super::refusal;
use super::text::has_digit;
use super::tokens::{self, Kind, Spaces, Token};
use super::words::Meaning;
use anyhow::Result;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Size,
    Total,
    Fundamental,
    /// A total or a fundamental count.
    Distinct,
    /// A number without any word.
    Alone,
    /// `Solution 3`, or `3.`
    BoardNumber,
    /// `Answer: 3` is a board's number if a board follows, and otherwise a total.
    Answer,
    Time,
    Unclaimed,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub subject: Subject,
    pub number: Number,
    /// Where it stands. For an unclaimed number, that includes the word beside it.
    pub span: Range<usize>,
}

/// The claims of a line, without its times. If it names one size, that comes first.
pub fn read(line: u64, text: &str) -> Result<Vec<Claim>> {
    let mut claims = claims(text, Spaces::MayGroupThousands);
    claims.retain(|claim| claim.subject != Subject::Time);
    let is_stray = |claim: &&Claim| match claim.subject {
        Subject::Size | Subject::BoardNumber => claim.number.size().is_none(),
        subject => subject == Subject::Unclaimed,
    };
    if let Some(stray) = claims.iter().find(is_stray) {
        return Err(refusal::number(line, text, stray.span.clone()));
    }
    let sizes = claims.iter().filter(|it| it.subject == Subject::Size);
    if sizes.count() == 1 {
        claims.sort_by_key(|claim| claim.subject != Subject::Size);
    }
    Ok(claims)
}

/// Whether a text has a number, or a word in the place of one.
pub fn has_number(text: &str) -> bool {
    has_digit(text) || !claims(text, Spaces::PartNumbers).is_empty()
}

/// Every number of a line, in its order.
pub fn claims(text: &str, spaces: Spaces) -> Vec<Claim> {
    let tokens = tokens::split(text, spaces);
    let mut claims: Vec<Claim> = Vec::new();
    // The first token that no earlier number has used.
    let mut free = 0;
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[free.min(at)..at], &tokens[at + 1..]);
        let written = &text[token.span.clone()];
        let (subject, used) = match token.kind {
            Kind::Word(None) if is_in_place_of_count(before, written) => (Subject::Unclaimed, 0),
            Kind::Word(_) | Kind::Joiner | Kind::Break => continue,
            Kind::Clock => (Subject::Time, 0),
            Kind::Unreadable => (Subject::Unclaimed, 0),
            Kind::Size(_) => (
                Subject::Size,
                words_of(after, |it| it == Meaning::Board).min(1),
            ),
            Kind::Number(_) => named(text, before, after)
                .unwrap_or_else(|| (unnamed(text, &tokens, free..at, claims.last()), 0)),
        };
        claims.push(Claim {
            subject,
            number: match &token.kind {
                Kind::Number(number) | Kind::Size(number) => number.clone(),
                _ => Number::Inexact(written.chars().take(40).collect()),
            },
            span: match subject {
                Subject::Unclaimed => with_word(before, token, after),
                _ => token.span.clone(),
            },
        });
        free = at + 1 + used;
    }
    claims
}

/// As in `Total: two`, `"count": null` and `Solution: None`.
fn is_in_place_of_count(before: &[Token], word: &str) -> bool {
    let [.., name, link] = before else {
        return false;
    };
    let is_null = word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("null");
    let is_name = |it: Meaning| it.is_count() || (it == Meaning::Board && is_null);
    link.kind == Kind::Joiner && name.meaning().is_some_and(is_name)
}

/// What the words around a number make of it, and how many of those `after` it that takes.
fn named(text: &str, before: &[Token], after: &[Token]) -> Option<(Subject, usize)> {
    let right = name_after(text, after);
    let Some((left, is_joined)) = name_before(before) else {
        return right;
    };
    let Some((subject, used)) = right else {
        return Some((left, 0));
    };
    let takes_right = match (left, subject) {
        (Subject::Time, Subject::Time) => true,
        // In `size 8 solutions 92`, the word is the name of the next number.
        _ if starts_with_number(&after[used..]) => false,
        _ if !is_joined => true,
        // A count is never skipped as a time or as a board's number.
        (Subject::Time | Subject::Answer, _) => true,
        (Subject::Total, Subject::Fundamental | Subject::Distinct) => true,
        _ => false,
    };
    match (left, subject) {
        (Subject::Fundamental | Subject::Distinct, Subject::Total) => Some((left, 0)),
        _ if takes_right => right,
        _ => Some((left, 0)),
    }
}

/// What the words before a number name, and whether `=` or `:` joins them to it.
fn name_before(before: &[Token]) -> Option<(Subject, bool)> {
    let is_link = |it: &&Token| it.kind == Kind::Joiner || it.meaning() == Some(Meaning::Filler);
    let (links, words) = (before.iter().rev(), before.iter().rev());
    let is_joined = links.take_while(is_link).any(|it| it.kind == Kind::Joiner);
    let words = words.skip_while(is_link).map_while(Token::meaning);
    let subject = match (words.clone().next()?, words.max()?) {
        (Meaning::Size, _) => Subject::Size,
        (Meaning::Time, _) => Subject::Time,
        (Meaning::Unit, _) if is_joined => Subject::Time,
        (Meaning::Unit | Meaning::ShortUnit, _) => return None,
        (_, Meaning::Board) if is_joined => Subject::Answer,
        (_, Meaning::Board) => Subject::BoardNumber,
        (_, strongest) => count_subject(strongest),
    };
    Some((subject, is_joined))
}

fn name_after(text: &str, after: &[Token]) -> Option<(Subject, usize)> {
    let first = after.first()?;
    match first.meaning()? {
        unit if unit.is_unit() => Some((Subject::Time, 1)),
        Meaning::Size => Some((Subject::Size, 1)),
        // As in `Solution 3 found`.
        _ if text[first.span.clone()].eq_ignore_ascii_case("found") => None,
        _ => {
            let mut used = words_of(after, |meaning| meaning >= Meaning::Board);
            used -= usize::from(used > 1 && starts_with_number(&after[used..]));
            let strongest = after[..used].iter().filter_map(Token::meaning).max()?;
            Some((count_subject(strongest), used))
        }
    }
}

/// What a number is that no word claims. `gap` holds the tokens since the `last` number.
fn unnamed(text: &str, tokens: &[Token], gap: Range<usize>, last: Option<&Claim>) -> Subject {
    let span = &tokens[gap.end].span;
    let is_word = |token: &Token| matches!(token.kind, Kind::Word(_));
    let is_link = |token: &Token| !is_word(token) || token.meaning() == Some(Meaning::Filler);
    let is_company =
        |token: &&Token| !matches!(token.kind, Kind::Joiner | Kind::Break | Kind::Clock);
    if last.is_some_and(|last| last.subject == Subject::Size) && tokens[gap].iter().all(is_link) {
        Subject::Total
    } else if tokens.iter().filter(is_company).nth(1).is_some() {
        Subject::Unclaimed
    } else if text[span.end..].starts_with(['.', ':', ')']) || text[..span.start].ends_with('#') {
        Subject::BoardNumber
    } else {
        Subject::Alone
    }
}

fn count_subject(meaning: Meaning) -> Subject {
    match meaning {
        Meaning::Fundamental => Subject::Fundamental,
        Meaning::Distinct => Subject::Distinct,
        _ => Subject::Total,
    }
}

/// How many of the first tokens are words with such a meaning.
fn words_of(tokens: &[Token], is_such: impl Fn(Meaning) -> bool) -> usize {
    let meanings = tokens.iter().map_while(Token::meaning);
    meanings.take_while(|&meaning| is_such(meaning)).count()
}

fn starts_with_number(tokens: &[Token]) -> bool {
    let next = tokens.iter().find(|token| token.kind != Kind::Joiner);
    next.is_some_and(|token| matches!(token.kind, Kind::Number(_)))
}

/// The span of a token, with a word that is joined to it or an unknown one beside it.
fn with_word(before: &[Token], token: &Token, after: &[Token]) -> Range<usize> {
    let is_unknown = |token: &Token| token.kind == Kind::Word(None);
    let Range { start, end } = token.span;
    match (before, after) {
        ([.., word, link], _) if link.kind == Kind::Joiner => word.span.start..end,
        (_, [word, ..]) if is_unknown(word) => start..word.span.end,
        ([.., word], _) if is_unknown(word) => word.span.start..end,
        _ => start..end,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(text: &str) -> Result<String> {
        let claims = read(1, text)?.into_iter();
        Ok(Vec::from_iter(claims.map(|it| format!("{:?} {}", it.subject, it.number))).join(", "))
    }

    #[test]
    fn each_number_is_claimed_by_the_word_beside_it() {
        for text in [
            "n = 12: 14200 solutions in 3 ms",
            "N=12 solutions=14,200 time=0.2",
            "12 queens: 14,200",
            "12 queens => 14 200 solutions",
            "Q(12) = 14200",
            "12x12 board has 14200 valid solutions",
            "size 12 solutions 14200",
            "Number of solutions for n = 12 is 14200.",
            "There are 14200 solutions for the 12-queens problem",
            "[2026-03-01 09:15:08.296] n=12,14200 (took 0m1.5s)",
            "\"n\": 12, \"total_solutions\": 14200, \"elapsed (sec)\": 3",
            "Board size 12, at this time 14200 solution(s) found",
        ] {
            assert_eq!(said(text).unwrap(), "Size 12, Total 14200", "{text}");
        }
        for (text, claims) in [
            ("Total: 92 (12 unique)", "Total 92, Fundamental 12"),
            ("92 solutions unique: 12", "Total 92, Fundamental 12"),
            ("Total: 12 unique solutions", "Fundamental 12"),
            ("Found 12 distinct solutions", "Distinct 12"),
            ("Total: >92", "Total >92"),
            ("count=-1", "Total -1"),
            ("n = 3: no solutions", "Size 3, Total 0"),
            ("There is no valid solution", "Total 0"),
            ("Valid: True", ""),
            ("--- Solution #3 ---", "BoardNumber 3"),
            ("3.", "BoardNumber 3"),
            ("Answer: 3", "Answer 3"),
            ("Answer: 3 solutions", "Total 3"),
            ("3.0", "Alone 3"),
            ("Total time: 00:01:02.5", ""),
        ] {
            assert_eq!(said(text).unwrap(), claims, "{text}");
        }
    }

    #[test]
    fn a_number_that_no_word_claims_is_refused() {
        for (text, stray) in [
            ("Found 92 solutions using 4 threads", "'4 threads'"),
            ("should find 92 solutions, finds 1", "'finds 1'"),
            ("Total nodes: 2057", "'nodes: 2057'"),
            ("3 ms 93", "'93'"),
            ("Total: 92k", "'Total: 92k'"),
            ("Total: None in 3 ms", "'Total: None'"),
            ("Solution: null", "'Solution: null'"),
            ("8x9", "'8x9'"),
            ("n = 8.5", "'8.5'"),
            ("Total: ٩٢", "٩'"),
        ] {
            let message = said(text).unwrap_err().to_string();
            assert!(message.contains(stray), "{message}");
        }
    }
}
