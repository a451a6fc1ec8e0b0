//! The dense join: counts the matches in each byte of a leaf, one class of the stream at a time.

use super::cells::{BAND, Cells};
use super::line::Line;
use super::panel::Panel;
use super::records::Prefix;
use super::stream::Stream;
use super::table::{Table, TableSpace, with_group_count};
use crate::simd::Vectors;
use std::mem::replace;
use std::ops::Range;

/// A step adds at most 8 to a byte, so this many cannot reach 255.
const SAFE_STEPS: usize = 31;
const _: () = assert!(8 * SAFE_STEPS < u8::MAX as usize);

/// Adds matches to `cells`, by the panel's class and the stream's.
pub(super) struct Dense<'a, V> {
    pub v: V,
    pub panel: &'a Panel,
    pub stream: &'a Stream<'a>,
    pub cells: &'a mut Cells,
    pub space: &'a mut TableSpace,
    /// For each of two leaves, a line of byte counters per class.
    pub counters: &'a mut [[Line; BAND]; 2],
    pub counter_limit: u8,
}

impl<V: Vectors> Dense<'_, V> {
    /// Joins one or two leaves.
    ///
    /// # Safety
    /// The records must be some of the stream's.
    pub unsafe fn join(&mut self, leaves: Range<usize>, records: Prefix) {
        // SAFETY: the caller's promise is passed on.
        unsafe {
            with_group_count!(self.stream.pieces(), GROUPS => match leaves.len() {
                1 => self.join_leaves::<GROUPS, 1>(leaves.start, records),
                _ => self.join_leaves::<GROUPS, 2>(leaves.start, records),
            })
        }
    }

    unsafe fn join_leaves<const GROUPS: usize, const LEAVES: usize>(
        &mut self,
        first: usize,
        records: Prefix,
    ) {
        let Dense { v, panel, .. } = *self;
        let leaves = &panel.leaves[first..].as_chunks().0[0];
        let table = Table::<GROUPS, LEAVES>::new(v, self.stream.pieces(), leaves, self.space);
        let lane_classes = &panel.tags.as_chunks().0[first..first + LEAVES];
        let mut start = 0;
        for (band, ends) in records.class_ends.chunks(BAND).enumerate() {
            let runs = ends.iter().scan(start, |start, &end| {
                Some(replace(start, end as usize)..end as usize)
            });
            start = ends[ends.len() - 1] as usize;
            let mut add = |counters: &mut [[Line; BAND]; 2]| {
                for (counters, rows) in counters.iter_mut().zip(lane_classes) {
                    counters[ends.len()..].fill(Line::ZERO);
                    self.cells.add_counters(
                        v,
                        counters,
                        band * BAND..band * BAND + ends.len(),
                        rows,
                    );
                }
            };
            // SAFETY: the records are the stream's, and the table is made from its pieces.
            if unsafe { count(v, table, records, runs.clone(), self.counters) } < self.counter_limit
            {
                add(self.counters);
                continue;
            }
            // A byte may have saturated. Count again, in parts so short that none can.
            let longest = runs.clone().map(|run| run.len()).max().unwrap_or(0);
            for done in (0..longest).step_by(SAFE_STEPS) {
                let part = |run: Range<usize>| {
                    run.end.min(run.start + done)..run.end.min(run.start + done + SAFE_STEPS)
                };
                // SAFETY: as above.
                unsafe { count(v, table, records, runs.clone().map(part), self.counters) };
                add(self.counters);
            }
        }
    }
}

/// Sets a counter to the matches of each run of records, saturating. Returns the largest byte.
///
/// # Safety
/// The records must be made of the pieces that the table was made from.
unsafe fn count<V: Vectors, const GROUPS: usize, const LEAVES: usize>(
    v: V,
    table: Table<GROUPS, LEAVES>,
    records: Prefix,
    runs: impl Iterator<Item = Range<usize>>,
    counters: &mut [[Line; BAND]; 2],
) -> u8 {
    let (fronts, backs) = records.fronts_and_backs();
    v.run(
        #[inline(always)]
        move || {
            let (backs, mut largest) = (&backs[..fronts.len()], Line::ZERO);
            for (class, run) in (0..BAND).zip(runs) {
                let mut sums = [Line::ZERO; LEAVES];
                for (&front, &back) in fronts[run.clone()].iter().zip(&backs[run]) {
                    // SAFETY: the caller's promise is passed on.
                    let matches = unsafe { table.step(v, front, back) };
                    for leaf in 0..LEAVES {
                        sums[leaf] = sums[leaf].plus_ones_of(v, &matches[leaf]);
                    }
                }
                for leaf in 0..LEAVES {
                    largest = largest.max_bytes(v, &sums[leaf]);
                    counters[leaf][class] = sums[leaf];
                }
            }
            largest
                .bytes()
                .iter()
                .fold(0, |largest, &byte| largest.max(byte))
        },
    )
}
