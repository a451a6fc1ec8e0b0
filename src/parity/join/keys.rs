//! Streamed placements in the form that the joins read, and the one look-up without a bounds check.
//!
//! A *key* is four 16-bit fields, plus the central diagonals that its placement uses. The fields
//! name its piece in each group. With up to three groups, the last field is its class.
//!
//! This module alone keeps the invariant that the look-up rests on: no field of a list's keys is
//! above the list's `largest`. It is measured when a list is sorted, and a filter only drops keys.
//! A step may also read the `OVERHANG` behind a list, which both fill with zeros.

use crate::parity::placements::{MAX_GROUPS, Plane};
use crate::simd::{MAX_LANES, Vectors, first_lanes};
use std::ops::Range;

/// A field holds an index times 16. An x86 address can scale that to an offset into a table.
pub const FIELD_SCALE: usize = 16;

/// The sliced join reads this many keys from the start of any class, even an empty last one.
const OVERHANG: usize = 3;

#[inline(always)]
pub fn fields(front: u32, back: u32) -> [u32; MAX_GROUPS] {
    [front & 0xffff, front >> 16, back & 0xffff, back >> 16]
}

/// Whether a field can name each of so many pieces or classes.
pub fn fits_a_field(count: usize) -> bool {
    count * FIELD_SCALE <= 1 << 16
}

/// One array for each 32-bit part of the keys, so that vectors can filter them.
#[derive(Default)]
pub struct Parts {
    /// Fields 0 and 1.
    pub fronts: Vec<u32>,
    /// Fields 2 and 3.
    pub backs: Vec<u32>,
    pub centrals: Vec<u32>,
    /// Each array is longer.
    pub len: usize,
}

impl Parts {
    /// Makes room for `len` keys and a vector's overhang.
    #[inline(always)]
    pub fn make_room(&mut self, len: usize) {
        if self.fronts.len() < len + MAX_LANES {
            for part in [&mut self.fronts, &mut self.backs, &mut self.centrals] {
                part.resize(len + MAX_LANES + 512, 0);
            }
        }
    }
}

/// Keys in the order of their classes.
#[derive(Default)]
pub struct Keys {
    parts: Parts,
    largest: [u32; MAX_GROUPS],
    /// Where each class starts, and where the last ends.
    starts: Vec<u32>,
    /// From the last filter: for each vector, the keys kept before it, and its lane mask.
    kept: Vec<[u32; 2]>,
}

/// Some classes of a list.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    keys: &'a Keys,
    starts: &'a [u32],
}

impl Keys {
    /// Becomes `from` in the order of its classes, which number `classes`.
    pub fn sort<V: Vectors>(
        &mut self,
        v: V,
        from: &Parts,
        classes: usize,
        class_of: impl Fn(u32, u32) -> usize,
    ) {
        assert!(u32::try_from(from.len).is_ok());
        let (fronts, backs) = (&from.fronts[..from.len], &from.backs[..from.len]);
        // Until all keys are in place, the list has no class.
        let mut starts = std::mem::take(&mut self.starts);
        starts.clear();
        starts.resize(classes + 1, 0);
        self.parts.make_room(from.len);
        let (ends, to) = (&mut starts[..], &mut self.parts);
        self.largest = v.run(
            #[inline(always)]
            move || {
                for (&front, &back) in fronts.iter().zip(backs) {
                    ends[class_of(front, back)] += 1;
                }
                for class in 1..ends.len() {
                    ends[class] += ends[class - 1];
                }
                let (to_fronts, to_backs, to_centrals) = (
                    &mut to.fronts[..from.len],
                    &mut to.backs[..from.len],
                    &mut to.centrals[..from.len],
                );
                for ((&front, &back), &central) in fronts.iter().zip(backs).zip(&from.centrals) {
                    let end = &mut ends[class_of(front, back)];
                    *end -= 1;
                    let at = *end as usize;
                    (to_fronts[at], to_backs[at], to_centrals[at]) = (front, back, central);
                }
                let mut largest = [0; MAX_GROUPS];
                for (&front, &back) in to_fronts.iter().zip(&*to_backs) {
                    for (largest, field) in largest.iter_mut().zip(fields(front, back)) {
                        *largest = field.max(*largest);
                    }
                }
                largest
            },
        );
        self.parts.fronts[from.len..][..OVERHANG].fill(0);
        self.parts.backs[from.len..][..OVERHANG].fill(0);
        self.starts = starts;
    }

    pub fn select(&self, classes: Range<usize>) -> Selection<'_> {
        Selection {
            keys: self,
            starts: &self.starts[classes.start..=classes.end],
        }
    }

    /// Becomes the keys of `from` that avoid a central diagonal, in the same order.
    /// If they are the `last` on their way down, their central diagonals are left out.
    pub fn keep_avoiding<V: Vectors>(
        &mut self,
        v: V,
        from: Selection,
        diagonal: u32,
        last: bool,
    ) -> Selection<'_> {
        let Range { start, end } = from.span();
        let vectors = (end - start) / V::LANES + 1;
        let (source, padded) = (&from.keys.parts, vectors * V::LANES);
        self.parts.make_room(end - start);
        self.kept.resize(vectors.max(self.kept.len()), [0; 2]);
        self.starts.resize(from.starts.len(), 0);
        self.largest = from.keys.largest;
        let Keys {
            parts,
            starts,
            kept,
            ..
        } = self;
        v.run(
            #[inline(always)]
            move || {
                let (fronts, backs, centrals) = (
                    &mut parts.fronts[..padded],
                    &mut parts.backs[..padded],
                    &mut parts.centrals[..padded],
                );
                let sources = (source.fronts[start..][..padded].chunks_exact(V::LANES))
                    .zip(source.backs[start..][..padded].chunks_exact(V::LANES))
                    .zip(source.centrals[start..][..padded].chunks_exact(V::LANES));
                let (diagonal, mut len) = (v.splat(diagonal), 0);
                for (((front, back), central), kept) in sources.zip(kept.iter_mut()) {
                    let central = v.load(central);
                    let avoiding =
                        v.lanes_overlapping(central, diagonal) ^ first_lanes::<V>(V::LANES);
                    let at = len..len + V::LANES;
                    v.store(
                        &mut fronts[at.clone()],
                        v.compress_lanes(v.load(front), avoiding),
                    );
                    v.store(
                        &mut backs[at.clone()],
                        v.compress_lanes(v.load(back), avoiding),
                    );
                    if !last {
                        v.store(&mut centrals[at], v.compress_lanes(central, avoiding));
                    }
                    *kept = [len as u32, avoiding];
                    len += avoiding.count_ones() as usize;
                }
                // What was kept of the overhang lies beyond the last class.
                for (new_start, &old_start) in starts.iter_mut().zip(from.starts) {
                    let at = old_start as usize - start;
                    let [before, mask] = kept[at / V::LANES];
                    *new_start = before + (mask & first_lanes::<V>(at % V::LANES)).count_ones();
                }
            },
        );
        let end = self.starts[self.starts.len() - 1] as usize;
        self.parts.fronts[end..][..OVERHANG].fill(0);
        self.parts.backs[end..][..OVERHANG].fill(0);
        self.select(0..from.starts.len() - 1)
    }
}

impl<'a> Selection<'a> {
    /// Where each class starts in the whole list, and where the last ends.
    pub fn starts(self) -> &'a [u32] {
        self.starts
    }

    pub fn span(self) -> Range<usize> {
        self.starts[0] as usize..self.starts[self.starts.len() - 1] as usize
    }

    /// Prepares to look the keys up in a table for each group, which must have all their pieces.
    pub fn look_up_in<const GROUPS: usize, const LEAVES: usize>(
        self,
        tables: [&'a [[Plane; LEAVES]]; GROUPS],
    ) -> Steps<'a, GROUPS, LEAVES> {
        for (table, largest) in tables.iter().zip(self.keys.largest) {
            assert!((largest as usize).div_ceil(FIELD_SCALE) < table.len());
        }
        let (parts, end) = (&self.keys.parts, self.span().end + OVERHANG);
        Steps {
            fronts: &parts.fronts[..end],
            backs: &parts.backs[..end],
            tables,
        }
    }
}

/// A *step* ANDs the planes of a key's pieces, which leaves its matches in each leaf.
#[derive(Clone, Copy)]
pub struct Steps<'a, const GROUPS: usize, const LEAVES: usize> {
    fronts: &'a [u32],
    backs: &'a [u32],
    tables: [&'a [[Plane; LEAVES]]; GROUPS],
}

impl<const GROUPS: usize, const LEAVES: usize> Steps<'_, GROUPS, LEAVES> {
    /// The same for a range of the keys, which then count from 0.
    #[inline(always)]
    pub fn within(self, keys: Range<usize>) -> Self {
        Steps {
            fronts: &self.fronts[keys.clone()],
            backs: &self.backs[..self.fronts.len()][keys],
            ..self
        }
    }

    #[inline(always)]
    pub fn fours(self) -> impl Iterator<Item = Self> {
        let (fronts, backs) = (
            self.fronts.as_chunks::<4>().0,
            self.backs.as_chunks::<4>().0,
        );
        fronts.iter().zip(backs).map(
            #[inline(always)]
            move |(fronts, backs)| Steps {
                fronts,
                backs,
                ..self
            },
        )
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.fronts.len()
    }

    #[inline(always)]
    pub fn key(&self, index: usize) -> (u32, u32) {
        (self.fronts[index], self.backs[index])
    }

    #[inline(always)]
    pub fn step<V: Vectors>(&self, v: V, index: usize) -> [Plane; LEAVES] {
        let halves =
            [&self.fronts[index], &self.backs[index]].map(bytemuck::cast_ref::<u32, [u16; 2]>);
        let mut matches = [Plane::FULL; LEAVES];
        for (group, table) in self.tables.iter().enumerate() {
            // Loading each field by itself keeps the compiler from decoding keys in vectors.
            let field = halves[group / 2][group % 2];
            debug_assert!(
                (field as usize).is_multiple_of(FIELD_SCALE)
                    && field as usize / FIELD_SCALE < table.len()
            );

            // SAFETY: `look_up_in` found a whole entry of this table at the list's largest field,
            // and so at every lesser offset. A bounds check would make the step half as long again.
            let planes = unsafe {
                table
                    .as_ptr()
                    .cast::<[[u8; Plane::BYTES / FIELD_SCALE]; LEAVES]>()
                    .add(field.into())
                    .cast::<[Plane; LEAVES]>()
                    .read_unaligned()
            };
            matches = Plane::and_each(v, &matches, &planes);
        }
        matches
    }
}
