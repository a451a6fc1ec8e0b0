//! The dense join: counts the matches in each byte of a leaf, one class of the stream at a time.

use super::Spare;
use super::cells::{BAND, Cells};
use super::keys::{Selection, Steps};
use super::lookup::{Lookup, with_group_count};
use super::stream::Stream;
use super::walk::{Progress, walk};
use crate::engine::Stopped;
use crate::engine::simd::Vectors;
use crate::methods::parity::placements::{Pieces, Plane, Tree};
use std::ops::Range;

/// A step adds at most 8 to a byte, so this many cannot reach 255.
const SAFE_STEPS: usize = 31;
const _: () = assert!(8 * SAFE_STEPS < u8::MAX as usize);

/// For each of two leaves, a plane of byte counters for each class of a band.
struct ByteCounters([[Plane; BAND]; 2]);

impl Default for ByteCounters {
    fn default() -> ByteCounters {
        ByteCounters([[Plane::ZERO; BAND]; 2])
    }
}

/// Adds the matches to `cells`, by the tree's tag and the place among the stream's `classes`.
/// A byte counter is taken to be saturated from `counter_limit` on.
pub fn join<V: Vectors>(
    v: V,
    tree: &Tree,
    (stream, classes): (&Stream, Range<usize>),
    cells: &mut Cells,
    counter_limit: u8,
    progress: Progress,
) -> Result<(), Stopped> {
    let mut dense = Dense {
        v,
        tree,
        pieces: &stream.pieces,
        cells,
        lookup: Spare::take(),
        counters: Spare::take(),
        counter_limit,
    };
    walk(
        v,
        tree,
        stream.keys.select(classes),
        progress,
        |leaves, keys| {
            with_group_count!(stream.pieces, GROUPS => match leaves.len() {
                1 => dense.join_leaves::<GROUPS, 1>(leaves.start, keys),
                _ => dense.join_leaves::<GROUPS, 2>(leaves.start, keys),
            })
        },
    )
}

struct Dense<'a, V> {
    v: V,
    tree: &'a Tree,
    pieces: &'a Pieces,
    cells: &'a mut Cells,
    lookup: Spare<Lookup>,
    counters: Spare<ByteCounters>,
    counter_limit: u8,
}

impl<V: Vectors> Dense<'_, V> {
    fn join_leaves<const GROUPS: usize, const LEAVES: usize>(
        &mut self,
        first: usize,
        keys: Selection,
    ) {
        let Dense {
            v, tree, pieces, ..
        } = *self;
        let leaves = &tree.leaves[first..].as_chunks().0[0];
        let steps = keys.look_up_in::<GROUPS, LEAVES>(self.lookup.tables(
            v,
            pieces,
            keys.avoided(),
            leaves,
        ));
        let rows = &tree.tags.as_chunks().0[first..first + LEAVES];
        let starts = keys.starts();
        for first_class in (0..starts.len() - 1).step_by(BAND) {
            let classes = first_class..(first_class + BAND).min(starts.len() - 1);
            let runs = starts[classes.start..=classes.end].windows(2);
            let runs = runs.map(|ends| ends[0] as usize..ends[1] as usize);
            let mut add = |counters: &mut ByteCounters, largest| {
                for (counters, rows) in counters.0.iter_mut().zip(rows) {
                    counters[classes.len()..classes.len().next_multiple_of(V::WIDTH)]
                        .fill(Plane::ZERO);
                    self.cells
                        .add_counters(v, (counters, largest), classes.clone(), rows);
                }
            };
            let largest = count(v, steps, runs.clone(), &mut self.counters);
            if largest < self.counter_limit {
                add(&mut self.counters, largest);
                continue;
            }
            // A byte may have saturated. Count again, in parts so short that none can.
            let longest = runs.clone().map(|run| run.len()).max().unwrap_or(0);
            for done in (0..longest).step_by(SAFE_STEPS) {
                let part = |run: Range<usize>| {
                    run.end.min(run.start + done)..run.end.min(run.start + done + SAFE_STEPS)
                };
                let largest = count(v, steps, runs.clone().map(part), &mut self.counters);
                add(&mut self.counters, largest);
            }
        }
    }
}

/// Sets a counter to the matches of each run of keys, saturating. Returns the largest byte.
fn count<V: Vectors, const GROUPS: usize, const LEAVES: usize>(
    v: V,
    steps: Steps<GROUPS, LEAVES>,
    runs: impl Iterator<Item = Range<usize>>,
    ByteCounters(counters): &mut ByteCounters,
) -> u8 {
    v.run(
        #[inline(always)]
        move || {
            let mut largest = Plane::ZERO;
            for (class, run) in (0..BAND).zip(runs) {
                let run = steps.within(run);
                let mut sums = [Plane::ZERO; LEAVES];
                for key in 0..run.len() {
                    let matches = run.step(v, key);
                    for leaf in 0..LEAVES {
                        sums[leaf] = sums[leaf].plus_ones_of(v, &matches[leaf]);
                    }
                }
                for leaf in 0..LEAVES {
                    largest = largest.max_bytes(v, &sums[leaf]);
                    counters[leaf][class] = sums[leaf];
                }
            }
            (largest.bytes().iter()).fold(0, |largest, &byte| largest.max(byte))
        },
    )
}
