//! Compares one row with what is known of its n.

use super::mismatch;
use crate::cli::known::source;
use crate::cli::read::table::{Number, Row};
use nqueens::{Count, Published};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    Unknown,
}

/// All that is known of one n: a file's row, a count by each method, and the published value.
pub struct Check<'a> {
    pub size: usize,
    pub row: Option<&'a Row>,
    pub counts: &'a [Count],
    pub published: Option<Published>,
    /// Whether one fault of the whole file has been named, so that a row needs no hint.
    pub is_explained: bool,
}

impl Check<'_> {
    /// What the row is compared with: its name, the total and the fundamental count.
    pub fn reference(&self) -> Option<(&'static str, u128, Option<u128>)> {
        let recomputed = self
            .counts
            .first()
            .map(|count| ("recomputed", count.total, count.fundamental));
        recomputed.or(self
            .published
            .map(|known| (source(known), known.total, known.fundamental)))
    }

    /// Each listed number with its name and its true value, where that is known.
    pub fn claims(&self) -> Vec<(&'static str, &Number, Option<u128>)> {
        let (Some(row), reference) = (self.row, self.reference()) else {
            return Vec::new();
        };
        let kinds = [
            ("the total", &row.totals, reference.map(|known| known.1)),
            (
                "the fundamental count",
                &row.fundamentals,
                reference.and_then(|known| known.2),
            ),
        ];
        let mut claims = Vec::new();
        for (what, listed, truth) in kinds {
            // A wrong one comes first, to be shown. Those that agree are as one.
            let mut listed: Vec<&Number> = listed.iter().collect();
            listed.sort_by_key(|number| (number.value() == truth, number.to_string()));
            listed.dedup();
            let right = usize::from(listed.len() > 1 && listed[listed.len() - 1].value() == truth);
            claims.extend(
                listed[..listed.len() - right]
                    .iter()
                    .map(|&number| (what, number, truth)),
            );
        }
        claims
    }

    pub fn faults(&self) -> Vec<String> {
        let size = self.size;
        let mut faults = Vec::new();
        for count in self.counts {
            let (name, expected) = self
                .published
                .map_or(("first method's", self.counts[0].total), |known| {
                    (source(known), known.total)
                });
            if count.total != expected {
                faults.push(format!(
                    "{} gives {} for n = {size}, but the {name} value is {expected}",
                    count.stats.method, count.total
                ));
            }
        }
        for (what, listed, truth) in self.claims() {
            if let Some(truth) = truth.filter(|&truth| listed.value() != Some(truth)) {
                let line = self.row.map_or(0, |row| row.line);
                faults.push(format!(
                    "line {line} has {listed} as {what} for n = {size}, not {truth}: {}",
                    mismatch::describe(listed, truth, size, !self.is_explained)
                ));
            }
        }
        faults
    }

    pub fn verdict(&self) -> Verdict {
        let confirmed = match self.row {
            Some(row) => {
                !row.has_gap && self.claims().first().is_some_and(|claim| claim.2.is_some())
            }
            None => self.published.is_some(),
        };
        match (self.faults().is_empty(), confirmed) {
            (false, _) => Verdict::Wrong,
            (true, true) => Verdict::Right,
            (true, false) => Verdict::Unknown,
        }
    }
}
