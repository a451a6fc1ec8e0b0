//! The sparse join: counts matches one by one, which pays where few pairs match.
//!
//! Even so they are too many to branch on. Three passes narrow them down without a branch: to
//! keys, to 32-bit words of a plane, and to bits.

use super::Spare;
use super::keys::Selection;
use super::lookup::{Lookup, with_group_count};
use super::stream::Stream;
use super::tally::Tally;
use super::walk::{Progress, walk};
use crate::engine::Stopped;
use crate::engine::simd::{LANE_NUMBERS, Vectors, first_lanes};
use crate::methods::parity::placements::{Plane, Tree};
use std::array::from_ref;
use std::ops::Range;

/// The keys that go through the passes together.
const BATCH: usize = 256;
/// The number of the first bit in each 32-bit word of a plane.
const FIRST_BITS: [u32; 16] = [
    0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480,
];
/// Less than a batch of words is left over, and each key of the next adds at most 16.
const QUEUE: usize = 17 * BATCH;

/// Matches on their way to being reported.
struct Queue {
    /// For each key of a batch, zero unless it has a match.
    flags: [u32; BATCH],
    flagged: [u32; BATCH],
    /// Words of a plane that are not zero.
    words: [u32; QUEUE],
    /// For each word, its key's class in the high 16 bits and its first bit's number in the low.
    places: [u32; QUEUE],
}

impl Default for Queue {
    fn default() -> Queue {
        Queue {
            flags: [0; BATCH],
            flagged: [0; BATCH],
            words: [0; QUEUE],
            places: [0; QUEUE],
        }
    }
}

impl Queue {
    /// Lists which of the first `len` keys are flagged, and returns how many.
    fn list_flagged<V: Vectors>(&mut self, v: V, len: usize) -> usize {
        self.flags[len..len.next_multiple_of(V::LANES)].fill(0);
        v.run(
            #[inline(always)]
            move || {
                let mut count = 0;
                for at in (0..len.min(BATCH)).step_by(V::LANES) {
                    let flags = v.load(&self.flags[at..]);
                    let flagged = v.lanes_overlapping(flags, flags);
                    let indices = v.or(v.splat(at as u32), v.load(&LANE_NUMBERS));
                    v.store(
                        &mut self.flagged[count..],
                        v.compress_lanes(indices, flagged),
                    );
                    count += flagged.count_ones() as usize;
                }
                count
            },
        )
    }

    /// Reports the lowest bit of every word, and goes round again with the words that have more.
    fn report_bits<V: Vectors>(
        &mut self,
        v: V,
        mut len: usize,
        found: &mut impl FnMut(usize, u32),
    ) {
        let Queue { words, places, .. } = self;
        v.run(
            #[inline(always)]
            move || {
                while len > 0 {
                    for (word, place) in words[..len].iter().zip(&places[..len]) {
                        found(
                            (place + word.trailing_zeros()) as usize % Plane::BITS,
                            place >> 16,
                        );
                    }
                    let mut unfinished = 0;
                    for at in (0..len).step_by(V::LANES) {
                        let word = v.load(&words[at..]);
                        let place = v.load(&places[at..]);
                        let rest = v.and(word, v.subtract_lanes(word, v.splat(1)));
                        let more = v.lanes_overlapping(rest, rest) & first_lanes::<V>(len - at);
                        v.store(&mut words[unfinished..], v.compress_lanes(rest, more));
                        v.store(&mut places[unfinished..], v.compress_lanes(place, more));
                        unfinished += more.count_ones() as usize;
                    }
                    len = unfinished;
                }
            },
        );
    }
}

/// Adds the matches to `tally`, by the tree's tag and the place among the stream's `classes`.
pub fn join<V: Vectors>(
    v: V,
    tree: &Tree,
    (stream, classes): (&Stream, Range<usize>),
    tally: &mut Tally,
    progress: Progress,
) -> Result<(), Stopped> {
    let mut sparse = Sparse {
        v,
        tree,
        stream,
        first_class: classes.start as u32,
        tally,
        lookup: Spare::take(),
        queue: Spare::take(),
    };
    walk(
        v,
        tree,
        stream.keys.select(classes).unclassed(&mut [0; 2]),
        progress,
        |leaves, keys| {
            for leaf in leaves {
                with_group_count!(stream.pieces, GROUPS => sparse.join_leaf::<GROUPS>(leaf, keys));
                sparse.tally.limit_memory(V::WIDTH);
            }
        },
    )
}

struct Sparse<'a, V> {
    v: V,
    tree: &'a Tree,
    stream: &'a Stream<'a>,
    first_class: u32,
    tally: &'a mut Tally,
    lookup: Spare<Lookup>,
    queue: Spare<Queue>,
}

impl<V: Vectors> Sparse<'_, V> {
    fn join_leaf<const GROUPS: usize>(&mut self, leaf: usize, keys: Selection) {
        let Sparse {
            v,
            tree,
            stream,
            first_class,
            ..
        } = *self;
        let tables = self.lookup.tables(
            v,
            &stream.pieces,
            keys.avoided(),
            from_ref(&tree.leaves[leaf]),
        );
        let steps = keys.look_up_in::<GROUPS, 1>(tables);
        let tags: &[u16; Plane::BITS] = &tree.tags.as_chunks().0[leaf];
        let mut note = self.tally.recorder();
        let mut found = move |bit: usize, class| note(tags[bit], class);
        let queue = &mut *self.queue;
        let mut queued = 0;
        for first in keys.span().step_by(BATCH) {
            let batch = steps.within(first..keys.span().end.min(first + BATCH));
            // Each pass is a function of its own, so that it has the registers to itself.
            let flags = &mut queue.flags;
            v.run(
                #[inline(always)]
                move || {
                    for (key, flag) in (0..batch.len()).zip(flags) {
                        *flag = batch.step(v, key)[0].occupancy(v);
                    }
                },
            );
            let count = queue.list_flagged(v, batch.len());
            let Queue {
                flagged,
                words,
                places,
                ..
            } = queue;

            queued = v.run(
                #[inline(always)]
                move || {
                    for &index in &flagged[..count] {
                        let [matches] = batch.step(v, index as usize);
                        let class =
                            stream.class_of(GROUPS, batch.key(index as usize)) - first_class;
                        let class = v.splat(class << 16);
                        for part in 0..Plane::BYTES / V::WIDTH {
                            let vector = v.load(&matches.0[part * V::WIDTH / 8..]);
                            let place = v.or(class, v.load(&FIRST_BITS[part * V::LANES..]));
                            let occupied = v.lanes_overlapping(vector, vector);
                            let at = queued..queued + V::LANES;
                            v.store(&mut words[at.clone()], v.compress_lanes(vector, occupied));
                            v.store(&mut places[at], v.compress_lanes(place, occupied));
                            queued += occupied.count_ones() as usize;
                        }
                    }
                    queued
                },
            );
            if queued >= BATCH {
                queue.report_bits(v, std::mem::take(&mut queued), &mut found);
            }
        }
        queue.report_bits(v, queued, &mut found);
    }
}
