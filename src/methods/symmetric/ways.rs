//! All ways to fill a set of rows in one colour, found a row at a time for whole lists of them.

use super::list::{List, Taken, taken_by};
use super::quadrant::Quadrant;
use crate::engine::Stopped;
use crate::engine::simd::Vectors;
use crate::problem::bits;

/// Finished ways are handed over in batches of about this many, which stay in the nearest cache.
pub(super) const BATCH: usize = 1024;

/// Takes a batch of ways, each with its columns in the low bits, and their share of all the work.
pub(super) type Found<'a> = dyn FnMut(&[u32], f64) -> Result<(), Stopped> + 'a;

/// Sets of rows that start alike use the same lists, so it pays to ask for them one after another.
pub(super) struct Ways<const WORDS: usize> {
    /// For each row, its pairs.
    pairs: Vec<Vec<Taken<WORDS>>>,
    /// The same without those that are another's flip, for the first row of a set.
    first_pairs: Vec<Vec<Taken<WORDS>>>,
    /// The list at each depth has ways to fill that many rows.
    lists: Vec<List<WORDS>>,
    /// For each list, its rows, if it has all their ways. A longer list comes in parts.
    whole: Vec<Option<u32>>,
    batch: List<WORDS>,
}

impl<const WORDS: usize> Ways<WORDS> {
    /// No list will have many more than `limit` ways.
    pub fn new(quadrant: Quadrant, colour: usize, limit: usize) -> Self {
        let rows = 0..quadrant.lines();
        let of_row = |row, step| {
            let pairs = quadrant.pairs(row, colour).into_iter().step_by(step);
            Vec::from_iter(pairs.map(|pair| taken_by(pair, quadrant)))
        };
        let longer = rows.clone().skip(1).map(|_| List::new(limit));
        let lists = Vec::from_iter(std::iter::once(List::start()).chain(longer));
        let mut whole = vec![None; lists.len()];
        whole[0] = Some(0);
        Ways {
            pairs: Vec::from_iter(rows.clone().map(|row| of_row(row, 1))),
            first_pairs: Vec::from_iter(rows.map(|row| of_row(row, quadrant.flips()))),
            lists,
            whole,
            batch: List::new(BATCH),
        }
    }

    /// Makes the first ways that are found a fair sample of all.
    pub fn shuffle(&mut self, rng: &mut fastrand::Rng) {
        self.pairs.iter_mut().for_each(|pairs| rng.shuffle(pairs));
    }

    /// Hands over every way to fill `rows`, but only one of a way and its
    /// [flip](Quadrant::flips). The shares add up to 1.
    pub fn each<V: Vectors>(&mut self, v: V, rows: u32, found: &mut Found) -> Result<(), Stopped> {
        if rows == 0 {
            return found(&[0], 1.0);
        }
        let mut filled = without_last(rows);
        while self.whole[filled.count_ones() as usize] != Some(filled) {
            filled = without_last(filled);
        }
        self.go_on(v, filled, rows ^ filled, 1.0, found)
    }

    /// Adds the rows that are `left` to the list of those that are `filled`.
    fn go_on<V: Vectors>(
        &mut self,
        v: V,
        filled: u32,
        left: u32,
        share: f64,
        found: &mut Found,
    ) -> Result<(), Stopped> {
        let depth = filled.count_ones() as usize;
        let row = left.trailing_zeros() as usize;
        let later = left ^ 1 << row;
        let mut done = 0;
        loop {
            let pairs = match depth {
                0 => &self.first_pairs[row],
                _ => &self.pairs[row],
            };
            let (shorter, longer) = self.lists.split_at_mut(depth + 1);
            let source = &shorter[depth];
            let steps = source.steps(pairs);
            if steps == 0 {
                return found(&[], share);
            }
            let next = match later {
                0 => self.batch.extend::<V, 1>(v, source, pairs, done),
                _ => longer[0].extend::<V, WORDS>(v, source, pairs, done),
            };
            let part = share * (next - done) as f64 / steps as f64;
            if later == 0 {
                found(self.batch.first_words(), part)?;
            } else {
                let is_whole = self.whole[depth].is_some() && next - done == steps;
                self.whole[depth + 1] = is_whole.then_some(filled | 1 << row);
                self.go_on(v, filled | 1 << row, later, part, found)?;
            }
            if next == steps {
                return Ok(());
            }
            done = next;
        }
    }
}

fn without_last(rows: u32) -> u32 {
    rows & bits::first(rows.ilog2() as usize)
}
