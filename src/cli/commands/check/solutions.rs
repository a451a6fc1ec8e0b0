//! The different solutions of a listing, by size: which are repeats, and which are missing.

use super::assignment::{Assignment, MAX_BOARDS};
use super::verdict::{Kind, Size, Verdict};
use crate::cli::write::json::Text;
use anyhow::{Context, Result};
use nqueens::{Checklist, Order, Square};
use std::collections::BTreeMap;

/// The missing solutions that are shown.
const MOST_MISSING: usize = 5;

/// A board's line and its number in the listing, in the 8 bytes that a checklist has room for.
#[derive(Clone, Copy)]
pub struct Place(u32, u32);

impl Place {
    pub fn new(line: u64, board: usize) -> Result<Place> {
        let place = u32::try_from(line).ok().zip(u32::try_from(board).ok());
        let (line, board) = place.context("it has more than 2^32 lines")?;
        Ok(Place(line, board))
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {} (board {})", self.0, self.1)
    }
}

#[derive(Default)]
pub struct Solutions(pub BTreeMap<usize, Checklist<Place>>);

impl Solutions {
    pub fn list(&mut self, size: usize, assignment: &Assignment) -> &mut Checklist<Place> {
        (self.0.entry(size)).or_insert_with(|| match assignment.fundamental {
            true => Checklist::fundamental(size),
            false => Checklist::new(size),
        })
    }

    pub fn found(&self, size: usize) -> usize {
        self.0.get(&size).map_or(0, Checklist::ticked)
    }

    /// Says how many there were, and with `--all` shows missing ones as columns from `first`.
    pub fn sum_up(
        self,
        assignment: &Assignment,
        first: usize,
        verdict: &mut Verdict,
    ) -> Result<()> {
        for (size, mut list) in self.0 {
            let found = list.ticked();
            let mut exist = assignment.published(size);
            let has_gaps = exist > Some(found as u128) && exist <= Some(MAX_BOARDS as u128);
            if assignment.all && (has_gaps || assignment.has_puzzle()) {
                let board = assignment.puzzle(size)?.to_board()?;
                let mut all = nqueens::solutions(&board, Order::Lex);
                let missing = (all.by_ref())
                    .filter(|it| matches!(list.tick(it.queens(), Place(0, 0)), Ok(None)));
                for solution in missing.take(MOST_MISSING) {
                    let column = |at: Square| (at.column + first).to_string();
                    let columns = Vec::from_iter(solution.queens().map(column)).join(" ");
                    let text = format!("missing: {columns} (columns from {first})");
                    verdict.add(Kind::Missing, None, text);
                }
                exist = exist.or_else(|| all.next().is_none().then_some(list.ticked() as u128));
            }
            verdict.sizes.push(Size {
                n: size,
                count: Text(found),
                published: exist.map(Text),
            });
        }
        Ok(())
    }
}
