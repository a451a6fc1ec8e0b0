//! Compares the totals that a listing states with its boards.
//!
//! A total may stand before its boards or after them, and a listing may have a *run* of boards
//! for each of several sizes. So a number is wrong only if it fits nowhere.

use super::judge::Rules;
use crate::cli::read::boards::Total;

/// Beyond these, the listing has failed anyway.
const MOST_OPEN: usize = 1000;

#[derive(Clone)]
pub struct Totals {
    rules: Rules,
    /// The size and the number of boards of each run.
    runs: Vec<(Option<usize>, usize)>,
    since_total: usize,
    /// The totals since the last board, which the next one may explain.
    recent: Vec<Total>,
    /// Those that only the end can, each with the run before it and the one after.
    open: Vec<(Total, [usize; 2])>,
}

impl Totals {
    pub fn new(rules: Rules) -> Totals {
        Totals {
            rules,
            runs: Vec::new(),
            since_total: 0,
            recent: Vec::new(),
            open: Vec::new(),
        }
    }

    /// `named_size` is the last size that the text has spoken of.
    pub fn take(&mut self, total: Total, named_size: Option<usize>) {
        let since_total = std::mem::take(&mut self.since_total);
        let of_no_boards = total.value == 0 && matches!(named_size, Some(2 | 3));
        let of_last_boards = since_total > 0 && total.value == since_total as u128;
        if !of_no_boards && !of_last_boards && self.recent.len() < MOST_OPEN {
            self.recent.push(total);
        }
    }

    pub fn count_board(&mut self, size: Option<usize>) {
        let (before, so_far) = (
            self.runs.len().saturating_sub(1),
            self.runs.last().map(|run| run.1),
        );
        match self.runs.last_mut() {
            Some(run) if run.0 == size || run.0.is_none() => *run = (size, run.1 + 1),
            _ => self.runs.push((size, 1)),
        }
        self.since_total += 1;
        let after = self.runs.len() - 1;
        for total in self.recent.drain(..) {
            let is =
                |number: Option<usize>| number.is_some_and(|number| total.value == number as u128);
            let number = self.runs[after].1;
            let is_label = total.is_bare && (is(size) || is(Some(number)) || is(Some(number - 1)));
            if !is_label && !is(so_far) && self.open.len() < MOST_OPEN {
                self.open.push((total, [before, after]));
            }
        }
    }

    /// The wrong totals, each with the number of boards that it stands beside.
    pub fn finish(&self) -> Vec<(Total, usize)> {
        let all: usize = self.runs.iter().map(|run| run.1).sum();
        let fits = |total: Total, (size, boards): (Option<usize>, usize)| {
            let published = size.and_then(nqueens::published);
            // A listing of one kind may mention the count of the other.
            let other_kind = match self.rules.fundamental {
                true => published
                    .map(|known| known.total)
                    .filter(|_| !total.is_bare),
                false => published
                    .and_then(|known| known.fundamental)
                    .filter(|_| total.may_be_fundamental),
            };
            (total.may_be_effort && total.value > 3 * all as u128)
                || [Some(boards as u128), Some(all as u128), other_kind]
                    .contains(&Some(total.value))
        };
        let last = self
            .recent
            .iter()
            .map(|&total| (total, [self.runs.len() - 1; 2]));
        (self.open.iter().copied().chain(last))
            .filter(|&(total, runs)| !runs.iter().any(|&run| fits(total, self.runs[run])))
            .map(|(total, runs)| (total, self.runs[runs[0]].1))
            .collect()
    }
}
