//! The sparse join: counts matches one by one, which pays where few pairs match.
//!
//! Even so they are too many to branch on. Three passes narrow them down without a branch: to
//! records, to 32-bit words of a line, and to bits.

use super::line::Line;
use super::panel::Panel;
use super::records::Prefix;
use super::stream::Stream;
use super::table::{Table, TableSpace, with_group_count};
use super::tally::Tally;
use crate::simd::{Vectors, first_lanes};
use std::array::from_ref;

/// The records that go through the passes together.
const BATCH: usize = 256;
const LANE_NUMBERS: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// The number of the first bit in each 32-bit word of a line.
const FIRST_BITS: [u32; 16] = [
    0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448, 480,
];
/// Less than a batch of words is left over, and each record of the next adds at most 16.
const QUEUE: usize = 17 * BATCH;

/// Matches on their way to being reported.
pub(super) struct Queue {
    /// For each record of a batch, zero unless it has a match.
    flags: [u32; BATCH],
    flagged: [u32; BATCH],
    /// Words of a line that are not zero.
    words: [u32; QUEUE],
    /// For each word, its record's class in the high half and its first bit's number in the low.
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
    /// Lists which of the first `len` records are flagged, and returns how many.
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
                            (place + word.trailing_zeros()) as usize % Line::BITS,
                            place >> 16,
                        );
                    }
                    let mut unfinished = 0;
                    for at in (0..len).step_by(V::LANES) {
                        let (word, place) = (v.load(&words[at..]), v.load(&places[at..]));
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

/// Adds matches to `tally`, by the panel's tag and the stream's class.
pub(super) struct Sparse<'a, V> {
    pub v: V,
    pub panel: &'a Panel,
    pub stream: &'a Stream<'a>,
    pub tally: &'a mut Tally,
    pub space: &'a mut TableSpace,
    pub queue: &'a mut Queue,
}

impl<V: Vectors> Sparse<'_, V> {
    /// # Safety
    /// The records must be some of the stream's.
    pub unsafe fn join(&mut self, leaf: usize, records: Prefix) {
        // SAFETY: the caller's promise is passed on.
        unsafe {
            with_group_count!(self.stream.pieces(), GROUPS => self.join_leaf::<GROUPS>(leaf, records))
        };
        self.tally.limit_memory();
    }

    unsafe fn join_leaf<const GROUPS: usize>(&mut self, leaf: usize, records: Prefix) {
        let Sparse {
            v, panel, stream, ..
        } = *self;
        let table = Table::<GROUPS, 1>::new(
            v,
            stream.pieces(),
            from_ref(&panel.leaves[leaf]),
            self.space,
        );
        let tags: &[u16; Line::BITS] = &panel.tags.as_chunks().0[leaf];
        let mut note = self.tally.recorder();
        let mut found = move |bit: usize, class| note(tags[bit], class);
        let queue = &mut *self.queue;
        let (fronts, backs) = records.fronts_and_backs();
        let mut queued = 0;
        for (fronts, backs) in fronts.chunks(BATCH).zip(backs.chunks(BATCH)) {
            // Each pass is a kernel of its own, so that it has the registers to itself.
            let flags = &mut queue.flags;
            v.run(
                #[inline(always)]
                move || {
                    for ((&front, &back), flag) in fronts.iter().zip(backs).zip(flags) {
                        // SAFETY: the records are the stream's, and the table is made from its pieces.
                        *flag = unsafe { table.step(v, front, back) }[0].occupancy(v);
                    }
                },
            );
            let count = queue.list_flagged(v, fronts.len());
            let Queue {
                flagged,
                words,
                places,
                ..
            } = queue;
            let backs = &backs[..fronts.len()];
            queued = v.run(
                #[inline(always)]
                move || {
                    for &index in &flagged[..count] {
                        let (front, back) = (fronts[index as usize], backs[index as usize]);
                        // SAFETY: as above.
                        let [matches] = unsafe { table.step(v, front, back) };
                        let class = v.splat(stream.class_of(GROUPS, front, back) << 16);
                        for part in 0..Line::BYTES / V::WIDTH {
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
