//! Holds the sizes and the counts that a listing states against its boards and the true counts.

use super::assignment::Assignment;
use super::verdict::{Kind, RightTotal, Verdict};
use crate::cli::human::plural;
use crate::cli::read::number::Number;
use crate::cli::read::statement::Subject;
use crate::cli::write::json::Text;
use anyhow::{Result, bail};
use std::collections::BTreeMap;

/// Only a few different counts can be right, so with this many a listing has failed anyway.
const MOST_COUNTS: usize = 100;

/// All that a listing has of one size.
#[derive(Default)]
pub struct Section {
    /// The first line that names the size.
    pub named_at: Option<u64>,
    pub boards: usize,
    /// Each different count, with its first line.
    counts: BTreeMap<(Subject, Number), u64>,
}

impl Section {
    pub fn state(&mut self, line: u64, subject: Subject, number: Number) {
        if self.counts.len() < MOST_COUNTS {
            self.counts.entry((subject, number)).or_insert(line);
        }
    }

    pub fn has_counts(&self) -> bool {
        !self.counts.is_empty()
    }

    /// Takes over what stood before the size was known. A number alone may have been that size.
    pub fn absorb(&mut self, mut earlier: Section, size: usize) {
        let alone = (Subject::Alone, Number::Whole(size as i128));
        earlier.counts.remove(&alone);
        self.boards += earlier.boards;
        for ((subject, number), line) in earlier.counts {
            self.state(line, subject, number);
        }
    }

    pub fn judge(&self, size: usize, assignment: &Assignment, verdict: &mut Verdict) -> Result<()> {
        // The sizes 2 and 3 have no solution to show.
        let is_idle = self.boards == 0 && self.counts.is_empty() && !matches!(size, 2 | 3);
        if let Some(line) = self.named_at.filter(|_| is_idle) {
            let why = format!("line {line} names n = {size}, but no board or total has that size");
            verdict.add(Kind::Size, Some(line), why);
        }
        let mut counts = Vec::from_iter(&self.counts);
        counts.sort_by_key(|count| count.1);
        let published = nqueens::published(size).filter(|_| !assignment.has_puzzle());
        for (&(subject, ref number), &line) in counts {
            let is = |count: Option<u128>| count.is_some() && count == number.count();
            let is_fundamental = subject == Subject::Fundamental;
            let may_be_of_boards = self.boards > 0 && (assignment.fundamental || !is_fundamental);
            if may_be_of_boards && is(Some(self.boards as u128)) {
                continue;
            }
            // Without --size, `Total: 2` under one board says that a board was lost.
            let is_of_all = self.boards == 0 || assignment.size.is_some();
            let (what, truth) = match subject {
                Subject::Fundamental => {
                    ("fundamental count", published.and_then(|it| it.fundamental))
                }
                _ if is_of_all => ("total", assignment.solutions(size)?),
                _ => ("total", None),
            };
            let other = published.and_then(|known| match subject {
                Subject::Total | Subject::Distinct if assignment.fundamental => Some(known.total),
                Subject::Distinct => known.fundamental,
                _ => None,
            });
            if let Some(count) = number.count().filter(|_| is(truth) || is(other)) {
                let (n, count) = (size, Text(count));
                verdict.right_totals.push(RightTotal { n, count, what });
                continue;
            }
            let boards = plural(self.boards, "board");
            let but = match (truth, may_be_of_boards) {
                (Some(truth), false) => format!("the true {what} is {truth}"),
                (Some(truth), true) => {
                    format!("the listing has {boards}, and the true {what} is {truth}")
                }
                (None, true) => format!("the listing has {boards}"),
                (None, false) => bail!(
                    "line {line}: the {what} of n = {size} is not known, so {number} cannot be judged"
                ),
            };
            let why = format!("line {line} states a {what} of {number}, but {but}");
            verdict.wrong_totals += 1;
            verdict.add(Kind::Total, Some(line), why);
        }
        Ok(())
    }
}
