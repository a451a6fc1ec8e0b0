//! Holds the sizes and the counts that a listing states against its boards and the true counts.

use super::assignment::Assignment;
use super::verdict::{Kind, RightTotal, Verdict};
use crate::cli::args::Strictness;
use crate::cli::human::plural;
use crate::cli::judging::parts::{self, Stated};
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::number::Number;
use crate::cli::write::json::Text;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// The different counts of one size. Each takes memory, and no count has so many parts.
const MOST_COUNTS: usize = 10_000;

/// All that a listing has of one size.
#[derive(Default)]
pub struct Section {
    /// The first line that names the size.
    pub named_at: Option<u64>,
    pub boards: usize,
    /// Each different count with the shape of its record, its first claim, and how many there are.
    counts: BTreeMap<(Role, Option<Number>, u64), (Claim, u64)>,
    /// The last of the numbers 1, 2, 3 that have stood alone above each board so far.
    numbering: Option<Claim>,
}

impl Section {
    pub fn state(&mut self, claim: Claim, shape: u64) -> Result<()> {
        let numbered = self.numbering.as_ref().and_then(Claim::size).unwrap_or(0);
        if claim.role == Role::Alone
            && numbered == self.boards
            && claim.size() == Some(numbered + 1)
        {
            self.numbering = Some(claim);
            return Ok(());
        }
        let (line, key) = (claim.line, (claim.role, claim.number.clone(), shape));
        self.counts.entry(key).or_insert((claim, 0)).1 += 1;
        let has_room = self.counts.len() <= MOST_COUNTS;
        ensure!(
            has_room,
            "line {line}: one size has more than {MOST_COUNTS} different counts"
        );
        Ok(())
    }

    pub fn has_counts(&self) -> bool {
        self.numbering.is_some() || self.counts.keys().any(|key| key.0.is_count())
    }

    pub fn is_empty(&self) -> bool {
        self.named_at.is_none() && self.boards == 0 && self.counts.is_empty() && !self.has_counts()
    }

    /// What stood before the size was known. A number without a clear name may have been that size.
    pub fn of_size(mut self, size: usize) -> Section {
        let is_size = |claim: &Claim| {
            matches!(claim.role, Role::Alone | Role::Doubtful) && claim.size() == Some(size)
        };
        let mut claims = self.counts.values().map(|count| &count.0);
        self.named_at = claims.find(|it| is_size(it)).map(|it| it.line);
        self.counts.retain(|_, (claim, _)| !is_size(claim));
        self
    }
}

pub struct Totals<'a> {
    assignment: &'a Assignment<'a>,
    strictness: &'a Strictness,
    verdict: &'a mut Verdict,
    /// Which of the two counts the series named `distinct` has turned out to be.
    distinct: Option<Role>,
}

impl<'a> Totals<'a> {
    pub fn new(
        assignment: &'a Assignment,
        strictness: &'a Strictness,
        verdict: &'a mut Verdict,
    ) -> Totals<'a> {
        Totals {
            assignment,
            strictness,
            verdict,
            distinct: None,
        }
    }

    pub fn judge(&mut self, size: usize, section: &Section) -> Result<()> {
        // The sizes 2 and 3 have no solution to show, and 0 is how people end a program.
        let is_idle = section.boards == 0 && !section.has_counts() && !matches!(size, 0 | 2 | 3);
        if let Some(line) = section.named_at.filter(|_| is_idle) {
            let why = format!("line {line} names n = {size}, but no board or total has that size");
            // It may be a title or a mistyped input, unless boards are owed.
            match self.assignment.all {
                true => self.verdict.add(Kind::Size, Some(line), why),
                false => self.verdict.account.doubts.add(0, why),
            }
        }
        // Unless it numbers the last board, it is a total like any other.
        let numbering = section.numbering.iter().map(|claim| (claim, 0, 1));
        let counts = section
            .counts
            .iter()
            .map(|(key, (claim, times))| (claim, key.2, *times));
        let mut counts = Vec::from_iter(counts.chain(numbering));
        counts.sort_by_key(|count| count.0.line);
        let is_of_boards =
            |claim: &Claim| section.boards > 0 && claim.size() == Some(section.boards);
        // A puzzle's completions are counted only if some number needs them.
        let total = match counts.iter().all(|count| is_of_boards(count.0)) {
            true => self.assignment.published(size),
            false => self.assignment.solutions(size)?,
        };
        let totals = counts
            .iter()
            .filter(|it| it.0.role.is_count() && it.0.role != Role::Fundamental);
        let stated = totals.map(|&(claim, shape, times)| Stated::new(claim, shape, times));
        let stated = Vec::from_iter(stated);
        let has_parts = total.is_some_and(|total| parts::add_up(&stated, total));
        for (claim, _, times) in counts {
            self.verdict.counts += times as usize;
            if !(has_parts
                && claim.role.is_count()
                && claim.role != Role::Fundamental
                && claim.count() != total)
            {
                self.judge_count(claim, size, section.boards, total);
            }
        }
        Ok(())
    }

    fn judge_count(&mut self, claim: &Claim, size: usize, boards: usize, total: Option<u128>) {
        let Assignment {
            fundamental: is_by_family,
            ..
        } = *self.assignment;
        let published = nqueens::published(size).filter(|_| !self.assignment.has_puzzle());
        let fundamental = published.and_then(|it| it.fundamental);
        let is = |count: Option<u128>| count.is_some() && count == claim.count();
        let role = match claim.role {
            Role::Distinct if is(fundamental) == is(total) => Role::Total,
            Role::Distinct if is(total) => *self.distinct.get_or_insert(Role::Total),
            Role::Distinct => *self.distinct.get_or_insert(Role::Fundamental),
            role => role,
        };
        let (what, truth) = match role {
            Role::Fundamental => ("fundamental count", fundamental),
            _ => ("total", total),
        };
        let may_be_of_boards = boards > 0 && (is_by_family || role != Role::Fundamental);
        let plain_total = published
            .map(|it| it.total)
            .filter(|_| role != Role::Fundamental);
        let (line, number) = (
            claim.line,
            claim.number.as_ref().map_or("?".into(), Number::to_string),
        );
        let listed = plural(boards, "board");
        let but = match (truth, claim.count()) {
            _ if may_be_of_boards && is(Some(boards as u128)) => return,
            (_, Some(count)) if is(truth) || is(plain_total) => {
                let (n, count) = (size, Text(count));
                let is_new = |it: &RightTotal| (it.n, it.count.0) != (n, count.0);
                if self.verdict.right_totals.iter().rev().take(2).all(is_new) {
                    self.verdict
                        .right_totals
                        .push(RightTotal { n, count, what });
                }
                return;
            }
            _ if role == Role::Doubtful => {
                self.verdict.counts -= 1;
                self.verdict.account.admits(claim, self.strictness);
                return;
            }
            (Some(truth), _) if may_be_of_boards => {
                format!("the listing has {listed}, and the true {what} is {truth}")
            }
            (Some(truth), _) => format!("the true {what} is {truth}"),
            (None, _) => {
                let why = format_args!(
                    "the {what} of n = {size} is not known, so {number} cannot be judged"
                );
                return self.verdict.account.doubts.add(line, why);
            }
        };
        let why = format!("line {line} states a {what} of {number}, but {but}");
        self.verdict.wrong_totals += 1;
        self.verdict.add(Kind::Total, Some(line), why);
    }
}
