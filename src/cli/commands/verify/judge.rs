//! Compares one row with what is known of its n.

use super::mismatch;
use super::rows::Row;
use crate::cli::known::source;
use crate::cli::read::claim::Role;
use crate::cli::read::number::Number;
use nqueens::{Count, published};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    /// The file has no count here.
    Absent,
    /// Nothing is known that the count could be compared with.
    Unjudged,
}

/// A listed number, and its true value where that is known.
pub struct Compared<'a> {
    pub line: u64,
    pub role: Role,
    pub listed: &'a Number,
    pub truth: Option<u128>,
}

impl Compared<'_> {
    pub fn is_right(&self) -> Option<bool> {
        Some(self.listed.count() == Some(self.truth?))
    }
}

/// All that is known of one n: a file's row, a count by each method, and the published value.
#[derive(Default)]
pub struct Check<'a> {
    pub size: usize,
    pub row: Option<&'a Row>,
    pub counts: &'a [Count],
    /// Whether one fault of the whole file has been named, so that a row needs no hint.
    pub is_explained: bool,
}

impl<'a> Check<'a> {
    /// The name of what the row is compared with.
    pub fn reference(&self) -> Option<&'static str> {
        match self.counts {
            [_, ..] if self.row.is_some() => Some("recomputed"),
            _ => published(self.size).map(source),
        }
    }

    pub fn truth(&self, role: Role) -> Option<u128> {
        match (self.counts.first(), role) {
            (Some(count), Role::Total) => Some(count.total),
            (Some(count), _) => count.fundamental,
            (None, Role::Total) => Some(published(self.size)?.total),
            (None, _) => published(self.size)?.fundamental,
        }
    }

    /// Totals come first. Numbers that agree are as one, and a wrong one hides a right one.
    pub fn claims(&self) -> Vec<Compared<'a>> {
        let listed = self.row.iter().flat_map(|row| &row.counts);
        let mut claims = Vec::from_iter(listed.filter_map(|(claim, _)| {
            Some(Compared {
                line: claim.line,
                role: claim.role,
                listed: claim.number.as_ref()?,
                truth: self.truth(claim.role),
            })
        }));
        claims.sort_by_key(|claim| (claim.role, claim.is_right(), claim.listed));
        claims.dedup_by(|next, kept| {
            next.role == kept.role && (next.listed == kept.listed || next.is_right() == Some(true))
        });
        claims
    }

    pub fn faults(&self) -> Vec<String> {
        let size = self.size;
        let mut faults = Vec::new();
        for count in self.counts {
            let name = published(size).map_or("first method's", source);
            let expected = published(size).map_or(self.counts[0].total, |known| known.total);
            if count.total != expected {
                faults.push(format!(
                    "{} gives {} for n = {size}, but the {name} value is {expected}",
                    count.stats.method, count.total
                ));
            }
        }
        for claim in self.claims() {
            if let Some(truth) = claim.truth.filter(|_| claim.is_right() == Some(false)) {
                let what = match claim.role {
                    Role::Total => "total",
                    _ => "fundamental count",
                };
                let how = mismatch::describe(claim.listed, truth, size, !self.is_explained);
                faults.push(format!(
                    "line {} has {} as the {what} for n = {size}, not {truth}: {how}",
                    claim.line, claim.listed
                ));
            }
        }
        faults
    }

    pub fn verdict(&self) -> Verdict {
        match self.row {
            _ if !self.faults().is_empty() => Verdict::Wrong,
            Some(_) if self.claims().iter().any(|claim| claim.truth.is_none()) => Verdict::Unjudged,
            Some(row) if row.has_gap || row.counts.is_empty() => Verdict::Absent,
            None if published(self.size).is_none() => Verdict::Absent,
            _ => Verdict::Right,
        }
    }
}
