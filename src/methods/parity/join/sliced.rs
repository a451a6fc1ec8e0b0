//! The sliced join: keeps a counter for each placement of a leaf, with a plane for each of its bits.
//!
//! So a leaf may mix classes freely, and the tree skips as much as the sparse join's. The price is
//! that every counter is added to its cell, for each class of the stream.

use super::Spare;
use super::cells::Cells;
use super::counters::{BAND, Band, Bytes, Counters, NARROW, WIDE};
use super::keys::{Selection, Steps};
use super::lookup::{Lookup, with_group_count};
use super::stream::Stream;
use super::transpose::unrolled;
use super::walk::{Progress, walk};
use crate::engine::Stopped;
use crate::engine::simd::Vectors;
use crate::methods::parity::placements::{Leaf, Plane, Tree};
use crate::problem::bits;
use std::array::from_ref;
use std::ops::Range;

/// Where more classes of a band outgrow their narrow counters, wide ones are faster. So many bands then
/// get wide ones, before narrow ones are tried again.
const MOST_COSTLY_CLASSES: u32 = 32;
const WIDE_BANDS: usize = 400;

/// The columns are taken in ranges whose bytes fit the second-level cache. Most CPUs with
/// 64-byte vectors have a megabyte of it, and the others half of that.
fn cache_bytes<V: Vectors>() -> usize {
    if V::WIDTH == 64 { 768 << 10 } else { 384 << 10 }
}

/// Adds the matches to `cells`, by the tree's tag and the place among the stream's `classes`.
pub fn join<V: Vectors>(
    v: V,
    tree: &Tree,
    (stream, classes): (&Stream, Range<usize>),
    cells: &mut Cells,
    (meter, share): Progress,
) -> Result<(), Stopped> {
    let most = (cache_bytes::<V>() / (Plane::BYTES * cells.rows().max(1))).max(1);
    let bands = classes.len().div_ceil(BAND).max(1);
    let at_once = BAND * bands.div_ceil(bands.div_ceil(most));
    let mut sliced = Sliced {
        v,
        tree,
        stream,
        lookup: Spare::take(),
        counters: Spare::take(),
        wide_bands: 0,
        bytes: Spare::take(),
        cells,
    };
    for first in (0..classes.len()).step_by(at_once) {
        let columns = first..classes.len().min(first + at_once);
        let keys = (stream.keys).select(classes.start + columns.start..classes.start + columns.end);
        let share = share * columns.len() as f64 / classes.len() as f64;
        sliced.bytes.clear(sliced.cells.rows(), columns);
        walk(v, tree, keys, (meter, share), |leaves, keys| {
            for leaf in leaves {
                with_group_count!(stream.pieces, GROUPS => sliced.join_leaf::<GROUPS>(leaf, keys));
            }
        })?;
        sliced.bytes.add_to(v, sliced.cells);
    }
    Ok(())
}

struct Sliced<'a, V> {
    v: V,
    tree: &'a Tree,
    stream: &'a Stream<'a>,
    lookup: Spare<Lookup>,
    counters: Spare<Counters>,
    /// The bands that are yet to get wide counters.
    wide_bands: usize,
    bytes: Spare<Bytes>,
    cells: &'a mut Cells,
}

impl<V: Vectors> Sliced<'_, V> {
    fn join_leaf<const GROUPS: usize>(&mut self, leaf: usize, keys: Selection) {
        let v = self.v;
        let starts = keys.starts();
        let tables = (self.lookup).tables(
            v,
            &self.stream.pieces,
            keys.avoided(),
            from_ref(&self.tree.leaves[leaf]),
        );
        let steps = keys.look_up_in::<GROUPS, 1>(tables);
        let next = &self.tree.leaves[(leaf + 1).min(self.tree.leaves.len() - 1)];
        let tags = &self.tree.tags.as_chunks().0[leaf];
        for (band, first) in (0..starts.len() - 1).step_by(BAND).enumerate() {
            let starts = &starts[first..starts.len().min(first + BAND + 1)];
            let mut band = self.bytes.band(band, tags, self.cells);
            let counters = &mut *self.counters;
            if self.wide_bands > 0 {
                self.wide_bands -= 1;
                join_band::<V, GROUPS, WIDE>(v, steps, starts, counters, &mut band, next);
            } else {
                let costly =
                    join_band::<V, GROUPS, NARROW>(v, steps, starts, counters, &mut band, next);
                if costly > MOST_COSTLY_CLASSES {
                    self.wide_bands = WIDE_BANDS;
                }
            }
        }
    }
}

/// Returns the number of classes in which a counter outgrew its `BITS`.
fn join_band<V: Vectors, const GROUPS: usize, const BITS: usize>(
    v: V,
    steps: Steps<GROUPS, 1>,
    starts: &[u32],
    counters: &mut Counters,
    band: &mut Band,
    next: &Leaf,
) -> u32 {
    let [with_fours, wrapped] = count::<V, GROUPS, BITS>(v, steps, starts, counters, next);
    for class in bits::members(with_fours & !wrapped) {
        (counters.fours(class)).for_each(|placement| band.add_to_cell(placement, class, 4));
    }
    for class in bits::members(wrapped) {
        let run = steps.within(starts[class] as usize..starts[class + 1] as usize);
        add_wraps::<V, GROUPS, BITS>(v, run, class, band);
    }
    band.add::<V, BITS>(v, counters, starts.len() - 1);
    with_fours.count_ones()
}

/// Picks out the first keys of a run.
static FIRST: [Plane; 6] = [
    Plane::FULL,
    Plane::FULL,
    Plane::FULL,
    Plane::ZERO,
    Plane::ZERO,
    Plane::ZERO,
];

/// Counts each run of keys modulo 2^`BITS`. Returns two sets of runs: those in which a narrow counter
/// carried into a third bit, and those in which a counter lost a carry.
fn count<V: Vectors, const GROUPS: usize, const BITS: usize>(
    v: V,
    steps: Steps<GROUPS, 1>,
    starts: &[u32],
    counters: &mut Counters,
    next: &Leaf,
) -> [u64; 2] {
    v.run(
        #[inline(always)]
        move || {
            let mut with_fours = 0;
            let mut wrapped = 0;
            for (class, ends) in (0..BAND).zip(starts.windows(2)) {
                v.prefetch(&next[class].bytes().as_chunks().0[0]);
                let start = ends[0] as usize;
                let end = ends[1] as usize;
                // A mask is cheaper than a branch on the keys that fill no four.
                let odd = (end - start) % 4;
                let head = steps.within(start..start + 3);
                let masks = &FIRST[3 - odd..];
                let [a, b, c] =
                    unrolled!(key in [0 1 2] => head.step(v, key)[0].and(v, &masks[key]));
                let [mut ones, mut twos] = a.add_bits(v, &b, &c);
                let [mut fours, mut eights] = [Plane::ZERO; 2];
                let mut over = v.splat(0);
                for four in steps.within(start + odd..end).fours() {
                    let (early, late, more, most);
                    [ones, early] = ones.add_bits(v, &four.step(v, 0)[0], &four.step(v, 1)[0]);
                    [ones, late] = ones.add_bits(v, &four.step(v, 2)[0], &four.step(v, 3)[0]);
                    [twos, more] = twos.add_bits(v, &early, &late);
                    [fours, most] = fours.add_bits(v, &more, &Plane::ZERO);
                    let mut last = most;
                    if BITS == WIDE {
                        [eights, last] = eights.add_bits(v, &most, &Plane::ZERO);
                    }
                    over = v.or(over, last.folded(v));
                }
                with_fours |= u64::from(BITS == NARROW && fours.occupancy(v) != 0) << class;
                wrapped |= u64::from(v.lanes_overlapping(over, over) != 0) << class;
                counters.set::<V, BITS>(v, class, [ones, twos, fours, eights]);
            }
            [with_fours, wrapped]
        },
    )
}

/// Counts a run again, and adds 2^`BITS` to a cell each time that its counter wraps.
#[cold]
fn add_wraps<V: Vectors, const GROUPS: usize, const BITS: usize>(
    v: V,
    run: Steps<GROUPS, 1>,
    class: usize,
    band: &mut Band,
) {
    v.run(
        #[inline(always)]
        move || {
            let mut bits = [Plane::ZERO; BITS];
            for key in 0..run.len() {
                let [mut carries] = run.step(v, key);
                for bit in &mut bits {
                    [*bit, carries] = bit.add_bits(v, &carries, &Plane::ZERO);
                }
                if carries.occupancy(v) != 0 {
                    carries
                        .members()
                        .for_each(|placement| band.add_to_cell(placement, class, 1 << BITS));
                }
            }
        },
    )
}
