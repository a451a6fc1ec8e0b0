//! A list of the ways to fill some rows of a quadrant in one colour, and how it gains a row.

use super::quadrant::{Pair, Quadrant};
use crate::engine::simd::{MAX_LANES, Vectors};

/// A list is looked at in runs of this many ways. Neighbours share their latest pairs, so most
/// new pairs attack a whole run, which is then passed over.
const RUN: usize = 128;

/// A list has room for this many ways beyond its limit: a last run, and what fills that up.
pub(super) const SLACK: usize = 3 * RUN;

/// The columns and diagonals that some pairs take. The columns are the low bits of the first word.
pub(super) type Taken<const WORDS: usize> = [u32; WORDS];

pub(super) fn taken_by<const WORDS: usize>(pair: Pair, quadrant: Quadrant) -> Taken<WORDS> {
    assert!(3 * quadrant.lines() <= 32 * WORDS);
    let bits = u128::from(pair.diagonals) << quadrant.lines() | 1 << pair.column;
    std::array::from_fn(|word| (bits >> (32 * word)) as u32)
}

pub(super) struct List<const WORDS: usize> {
    /// An array for each word. The last run is filled up with ways that every pair attacks.
    words: [Vec<u32>; WORDS],
    /// For each run, what all its ways take.
    shared: Vec<Taken<WORDS>>,
    len: usize,
    /// From this many ways it is full.
    limit: usize,
}

impl<const WORDS: usize> List<WORDS> {
    pub fn new(limit: usize) -> Self {
        List {
            words: std::array::from_fn(|_| Vec::new()),
            shared: Vec::new(),
            len: 0,
            limit,
        }
    }

    /// The one way to fill no row.
    pub fn start() -> Self {
        let mut list = List::new(1);
        list.make_room(RUN);
        list.len = 1;
        list.close();
        list
    }

    /// The first word of each way.
    pub fn first_words(&self) -> &[u32] {
        &self.words[0][..self.len]
    }

    /// The steps that it takes to give this list another row. A *step* tries one pair on one run.
    pub fn steps(&self, pairs: &[Taken<WORDS>]) -> usize {
        pairs.len() * self.shared.len()
    }

    /// Becomes the ways of `source`, each with any one of the `pairs` that it does not attack.
    /// It starts at step `first`, goes on until it is full, and returns the step that comes next.
    ///
    /// Only the first `KEPT` words are written. With fewer than all, it cannot be a source itself.
    pub fn extend<V: Vectors, const KEPT: usize>(
        &mut self,
        v: V,
        source: &List<WORDS>,
        pairs: &[Taken<WORDS>],
        first: usize,
    ) -> usize {
        self.len = 0;
        v.run(
            #[inline(always)]
            || {
                let next = self.fill::<V, KEPT>(v, source, pairs, first);
                if KEPT == WORDS {
                    self.close();
                }
                next
            },
        )
    }

    #[inline(always)]
    fn fill<V: Vectors, const KEPT: usize>(
        &mut self,
        v: V,
        source: &List<WORDS>,
        pairs: &[Taken<WORDS>],
        mut step: usize,
    ) -> usize {
        let runs = source.shared.len();
        while step < source.steps(pairs) && self.len < self.limit {
            let pair = &pairs[step / runs];
            let start = step % runs;
            let end = runs.min(start + 64);
            // To mark the runs first spares a branch on each, which could not be predicted.
            let mut open = 0u64;
            for (at, shared) in source.shared[start..end].iter().enumerate() {
                let both = (0..WORDS).fold(0, |both, word| both | shared[word] & pair[word]);
                open |= u64::from(both == 0) << at;
            }
            for at in crate::problem::bits::members(open) {
                if self.len >= self.limit {
                    return step + at;
                }
                self.append::<V, KEPT>(v, source, start + at, pair);
            }
            step += end - start;
        }
        step
    }

    #[inline(always)]
    fn append<V: Vectors, const KEPT: usize>(
        &mut self,
        v: V,
        source: &List<WORDS>,
        run: usize,
        pair: &Taken<WORDS>,
    ) {
        self.make_room(2 * RUN);
        let from = source
            .words
            .each_ref()
            .map(|words| &words[run * RUN..][..RUN]);
        let to = self
            .words
            .each_mut()
            .map(|words| &mut words[self.len..][..RUN + MAX_LANES]);
        let mut new = [v.splat(0); WORDS];
        for word in 0..WORDS {
            new[word] = v.splat(pair[word]);
        }
        let mut kept = 0;
        for at in (0..RUN).step_by(V::LANES) {
            let mut ways = new;
            let mut both = v.splat(0);
            for word in 0..WORDS {
                ways[word] = v.load(&from[word][at..]);
                both = v.or(both, v.and(ways[word], new[word]));
            }
            let safe = v.lanes_overlapping(both, both) ^ ((1 << V::LANES) - 1);
            for word in 0..KEPT {
                let longer = v.compress_lanes(v.or(ways[word], new[word]), safe);
                // Fewer than `RUN` are kept so far. To say so spares the check of bounds.
                v.store(&mut to[word][kept % RUN..], longer);
            }
            kept += safe.count_ones() as usize;
        }
        self.len += kept;
    }

    #[inline(always)]
    fn make_room(&mut self, ways: usize) {
        if self.words[0].len() < self.len + ways {
            self.grow((2 * self.len + ways).min(self.limit + SLACK));
        }
    }

    #[cold]
    fn grow(&mut self, ways: usize) {
        for words in &mut self.words {
            words.reserve_exact(ways - words.len());
            words.resize(ways, 0);
        }
    }

    /// Fills up the last run, and finds what each run shares.
    #[inline(always)]
    fn close(&mut self) {
        self.make_room(RUN);
        let runs = self.len.div_ceil(RUN);
        self.shared.resize(runs, [0; WORDS]);
        for (word, words) in self.words.iter_mut().enumerate() {
            words[self.len..runs * RUN].fill(u32::MAX);
            for (shared, run) in self.shared.iter_mut().zip(words.chunks_exact(RUN)) {
                shared[word] = run.iter().fold(u32::MAX, |all, way| all & way);
            }
        }
    }
}
