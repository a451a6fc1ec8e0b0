//! Gives each number of a line its name: the words on one side of it, or else its place.

use super::phrase::{Lead, Phrase};
use super::tokens::{self, Kind, Token};
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::number::Number;
use crate::cli::read::words::Meaning;

/// A number without a word is named by its place on the line, as `number 2`.
const NUMBER: &str = "number";
/// The same, if only a sign stands between it and the number before.
pub const ITEM: &str = "item";

pub fn claims(line: u64, text: &str) -> Vec<Claim> {
    let tokens = tokens::split(text);
    let mut reader = Reader {
        line,
        text,
        tokens: &tokens,
        numbers: tokens.iter().filter(|it| it.is_number()).count(),
        free: 0,
        carried: Phrase::NONE,
        claims: Vec::new(),
    };
    (0..tokens.len()).for_each(|at| reader.take(at));
    reader.settle_prose();
    reader.claims
}

struct Reader<'a> {
    line: u64,
    text: &'a str,
    tokens: &'a [Token],
    /// How many of them are numbers, apart from clocks.
    numbers: usize,
    /// The first token that no earlier number has used.
    free: usize,
    /// In `Time for n = 8: 3`, the name that waits for the second number.
    carried: Phrase<'a>,
    claims: Vec<Claim>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, at: usize) {
        let (token, after) = (&self.tokens[at], &self.tokens[at + 1..]);
        let is_numeric = token.is_number() || matches!(token.kind, Kind::Clock | Kind::Remark(_));
        if !is_numeric && !self.is_in_place_of_count(at) {
            return;
        }
        let is_only = self.numbers == 1 && after.iter().all(|it| it.kind == Kind::Break);
        let is_key = after.first().is_some_and(|it| it.kind == Kind::Joiner);
        let lead = Lead::of(self.text, self.gap(at), is_only, is_key);
        let right = Phrase::after(self.text, after);
        let left = Phrase::of_role(lead.name.text, lead.name.role);
        let name = match &token.kind {
            Kind::Word(_) if left.role.is_count() => left,
            Kind::Word(_) => return,
            Kind::Clock => Phrase::of_role("time", Role::Time),
            Kind::Remark(_) => Phrase::of_role("range", Role::Remark),
            Kind::Ratio if !(right.role.is_count() || left.role.is_count() && lead.is_joined) => {
                Phrase::of_role("ratio", Role::Measure)
            }
            // `16x16 threads` is no board, and `8x8 board` needs no more words.
            Kind::Size(_) if right.role == Role::Measure && right.length == 1 => right,
            Kind::Size(_) => Phrase {
                length: usize::from(right.role == Role::Hint),
                ..Phrase::of_role("size", Role::Size)
            },
            _ if lead.is_joined
                && self.takes_carried(at)
                && matches!(right.role, Role::Unknown) =>
            {
                self.carried
            }
            _ => self.choose(at, left, lead.is_joined, right),
        };
        let written = &self.text[token.span.clone()];
        // Neither `n >= 4` nor the version in `Queens 1.0` states a size.
        let is_bound = written.starts_with(['<', '>', '≤', '≥']);
        let is_version = written.contains('.') && !lead.is_joined && name.text.contains("ueen");
        let role = match name.role {
            Role::Size | Role::Hint if is_bound || is_version => Role::Remark,
            role => role,
        };
        let placed = [NUMBER, ITEM]
            .contains(&name.text)
            .then(|| format!("{} {}", name.text, self.claims.len() + 1));
        let claim = Claim::new(
            self.line,
            role,
            placed.as_deref().unwrap_or(name.text),
            token.number(),
            written,
        );
        self.claims.push(Claim {
            is_numeric,
            ..claim
        });
        self.free = at + 1 + name.length;
        self.carried = match role {
            _ if role.is_count() || name.text == self.carried.text => Phrase::NONE,
            Role::Remark if left.role != Role::Unknown => left,
            _ if lead.spare.role != Role::Unknown => {
                Phrase::of_role(lead.spare.text, lead.spare.role)
            }
            _ if left.role != Role::Unknown && left.text != name.text => left,
            _ => self.carried,
        };
    }

    /// The tokens since the last number and its name.
    fn gap(&self, at: usize) -> &'a [Token] {
        &self.tokens[self.free.min(at)..at]
    }

    /// Whether the words since the last number only go on with the name before that, as in
    /// `Ways to place 8 queens on the board: 92` and `Solutions (2 shown): 92`.
    fn takes_carried(&self, at: usize) -> bool {
        let gap = self.gap(at);
        let mut words = gap
            .iter()
            .rev()
            .take_while(|it| &self.text[it.span.clone()] != ")");
        let is_other = |it: &Token| {
            it.is(Meaning::Measure) || it.is(Meaning::Time) || &self.text[it.span.clone()] == "="
        };
        let is_clause = gap.first().is_some_and(|it| it.is(Meaning::Preposition))
            && gap.iter().all(|it| it.kind != Kind::Break)
            && self
                .tokens
                .get(at + 1)
                .is_none_or(|it| it.kind == Kind::Break);
        let is_named = !matches!(
            self.carried.role,
            Role::Unknown | Role::Hint | Role::Answer | Role::BoardNumber
        );
        is_named
            && gap.iter().any(Token::joins)
            && (is_clause && self.carried.role.is_count() && !gap.iter().any(is_other)
                || !words.any(Token::may_name))
    }

    /// As in `Total: two`, `"count": null` and `Solution: None`.
    fn is_in_place_of_count(&self, at: usize) -> bool {
        let ([.., name, link], [token, after @ ..]) = self.tokens.split_at(at) else {
            return false;
        };
        let word = &self.text[token.span.clone()];
        let is_null = || {
            ["none", "null"]
                .iter()
                .any(|it| word.eq_ignore_ascii_case(it))
        };
        let is_last = match after {
            [_, joiner, ..] if joiner.kind == Kind::Joiner => true,
            [next, ..] => next.kind == Kind::Break || next.is(Meaning::Preposition),
            [] => true,
        };
        link.kind == Kind::Joiner
            && is_last
            && token
                .meaning()
                .is_some_and(|it| !matches!(it, Meaning::Approval | Meaning::Program))
            && !self.text[link.span.end..token.span.start].contains(['(', '['])
            && name
                .meaning()
                .is_some_and(|it| it.is_name() && (it != Meaning::Board || is_null()))
    }

    /// Chooses between the names on both sides of a number.
    fn choose(
        &self,
        at: usize,
        left: Phrase<'a>,
        is_joined: bool,
        mut right: Phrase<'a>,
    ) -> Phrase<'a> {
        use Role::*;
        let is_at = |at: Option<usize>, meaning| {
            at.and_then(|at| self.tokens.get(at))
                .is_some_and(|it| it.is(meaning))
        };
        let has_unit = right.role == Time || is_at(Some(at + 1), Meaning::Amount);
        // In `size 8 solutions 92`, the word names the next number.
        let is_named = (is_joined && !left.text.is_empty())
            || (left.role != Unknown && !is_at(at.checked_sub(1), Meaning::Outcome));
        let names_next = match &self.tokens[at + 1 + right.length..] {
            [next, ..] if next.kind == Kind::Joiner => true,
            [_, unit, ..] if unit.meaning().is_some_and(Meaning::is_unit) => false,
            [next, ..] => next.is_number() && !has_unit,
            [] => false,
        };
        if is_named && names_next {
            right = Phrase::NONE;
        }
        let is_fraction = matches!(self.tokens[at].kind, Kind::Number(Number::Fraction(_)));
        let is_one = matches!(self.tokens[at].kind, Kind::Number(Number::Whole(0 | 1)));
        match (left.role, right.role) {
            (Unknown, Unknown | Hint) => self.by_place(at, left, is_joined, right),
            (Time, Time) => Phrase { length: 1, ..left },
            (_, Time) => right,
            // The `0.012 total` of a shell's timer.
            (_, Total) if is_fraction && right.text == "total" => right.with_role(Time),
            (Total, _)
                if left.text.eq_ignore_ascii_case("results")
                    && self.tokens[at..]
                        .iter()
                        .take(4)
                        .any(|it| it.is(Meaning::Verdict)) =>
            {
                left.with_role(Measure)
            }
            (Size | Hint, Measure) if has_unit => right,
            (Size, _) if is_joined || !right.role.is_count() => left,
            // `first 3 solutions` and `Lab 3 solutions` state no total.
            _ if !is_joined && is_at(at.checked_sub(1), Meaning::Aside) => left,
            (_, Size) => right,
            // `after 876 placements` is an effort, but `92 solution` and `Found 8 things` may be anything.
            (Unknown, Doubtful) if is_at(at.checked_sub(1), Meaning::Preposition) => {
                right.with_role(Measure)
            }
            (Unknown | Measure, Answer) => right.with_role(if is_one { Total } else { Doubtful }),
            (Total, Unknown) if right.length > 0 && !is_joined => right.with_role(Doubtful),
            (Unknown, _) => right,
            (Total | Distinct | Fundamental, Measure | Doubtful | Total) => {
                match Role::of(&format!("{} {}", left.text, right.text)) {
                    role if role == left.role => Phrase {
                        length: right.length,
                        ..left
                    },
                    role => right.with_role(role),
                }
            }
            (_, Total | Fundamental | Distinct) => right,
            _ => left,
        }
    }

    /// What its place makes of a number that no known word names.
    fn by_place(
        &self,
        at: usize,
        left: Phrase<'a>,
        is_joined: bool,
        right: Phrase<'a>,
    ) -> Phrase<'a> {
        let gap = self.gap(at);
        let (before, rest) = self.text.split_at(self.tokens[at].span.start);
        let after = &rest[self.tokens[at].span.len()..];
        let is_bare = right.length == 0 && !gap.iter().any(Token::may_name);
        let is_linked = is_bare && gap.iter().any(Token::joins);
        let is_out_of = gap.len() == 1
            && ["/", " of"]
                .iter()
                .any(|it| before.trim_end().ends_with(it));
        let is_alone = self.numbers == 1 && self.tokens.iter().all(|it| it.meaning().is_none());
        let earlier = self.tokens[..at].iter().rfind(|it| it.kind != Kind::Break);
        let follows_number = earlier.is_some_and(|it| matches!(it.kind, Kind::Number(_)));
        let is_numbering = before.ends_with('#')
            || (at == 0 && (after.starts_with(['.', ')']) || (is_alone && after.starts_with(':'))));
        let (text, role) = match self.claims.last().map(|claim| claim.role) {
            Some(Role::BoardNumber) if is_out_of => ("of", Role::Total),
            Some(Role::Measure) if is_out_of => ("of", Role::Measure),
            Some(Role::Size) if is_bare => (NUMBER, Role::Alone),
            Some(Role::Hint) if is_linked => (NUMBER, Role::Alone),
            _ if is_numbering => (NUMBER, Role::BoardNumber),
            _ if is_alone => (NUMBER, Role::Alone),
            Some(Role::Time | Role::Remark) | None if is_bare => (NUMBER, Role::Unknown),
            _ if right.length == 0 && follows_number => (ITEM, Role::Unknown),
            _ if !left.text.is_empty() && (is_joined || right.length == 0) => return left,
            _ if right.length > 0 => return right.with_role(Role::Unknown),
            _ => (NUMBER, Role::Unknown),
        };
        Phrase::of_role(text, role)
    }

    /// A sentence may mention `solution 2`, or `no solution`, without announcing either.
    fn settle_prose(&mut self) {
        let words = || self.tokens.iter().filter_map(Token::meaning);
        let label = self.tokens.iter().take_while(|it| it.kind != Kind::Joiner);
        let is_prose = (label.filter_map(Token::meaning))
            .any(|it| matches!(it, Meaning::Unknown | Meaning::Measure));
        let has = |role| self.claims.iter().any(|claim| claim.role == role);
        let is_vague = !has(Role::Size) && (words().count() > 6 || has(Role::Remark));
        for claim in &mut self.claims {
            let is_none = claim.count() == Some(0) && claim.text.starts_with(['n', 'N']);
            match claim.role {
                Role::BoardNumber if is_prose => claim.role = Role::Remark,
                Role::Total if is_none && is_vague => claim.role = Role::Doubtful,
                _ => {}
            }
        }
    }
}
