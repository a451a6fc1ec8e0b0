//! Streamed placements in the form that the joins read, and the one look-up without a bounds check.
//!
//! A *key* is four 16-bit fields, plus the central diagonals that its placement uses. The fields
//! name its piece in each group. With up to three groups, the last field is its class.
//!
//! This module alone keeps the invariant that the look-up rests on: no field of a list's keys is
//! above the list's `largest`. It is measured when a list is written, and a filter only drops keys.
//! A step may also read the `OVERHANG` behind a list, which both fill with zeros.

use crate::engine::simd::{Vectors, first_lanes};
use crate::methods::parity::placements::{List, MAX_GROUPS, Plane};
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

/// Keys in the order of their classes.
#[derive(Default)]
pub struct Keys {
    /// A run for each class. The words are fields 0 and 1, fields 2 and 3, and the central diagonals.
    list: List<3>,
    largest: [u32; MAX_GROUPS],
    /// From the last filter: for each vector, the keys kept before it, and in the low 16 bits its lane mask.
    kept: Vec<u64>,
}

/// Some classes of a list.
#[derive(Clone, Copy)]
pub struct Selection<'a> {
    keys: &'a Keys,
    starts: &'a [u32],
    /// The central diagonals that none of the keys uses.
    avoided: u32,
}

impl Keys {
    /// Becomes the keys that `write` leaves in its list, or none if that fails.
    pub fn replace<V: Vectors, E>(
        &mut self,
        v: V,
        write: impl FnOnce(&mut List<3>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut list = std::mem::take(&mut self.list);
        write(&mut list)?;
        assert!(list.starts.is_sorted());
        let [fronts, backs, _] = list.words.each_ref().map(|array| &array[..list.len()]);
        self.largest = v.run(
            #[inline(always)]
            move || {
                let mut largest = [0; MAX_GROUPS];
                for (&front, &back) in fronts.iter().zip(backs) {
                    for (largest, field) in largest.iter_mut().zip(fields(front, back)) {
                        *largest = field.max(*largest);
                    }
                }
                largest
            },
        );
        self.list = list;
        self.clear_overhang();
        Ok(())
    }

    pub fn list(&self) -> &List<3> {
        &self.list
    }

    fn clear_overhang(&mut self) {
        let end = self.list.len();
        (self.list.words[..2].iter_mut()).for_each(|array| array[end..][..OVERHANG].fill(0));
    }

    pub fn select(&self, classes: Range<usize>) -> Selection<'_> {
        Selection {
            keys: self,
            starts: &self.list.starts[classes.start..=classes.end],
            avoided: 0,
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
        let source = &from.keys.list.words;
        let padded = vectors * V::LANES;
        self.list.make_room(end - start);
        self.kept.resize(vectors.max(self.kept.len()), 0);
        self.list.starts.resize(from.starts.len(), 0);
        self.largest = from.keys.largest;
        let Keys {
            list: List { words, starts },
            kept,
            ..
        } = self;
        v.run(
            #[inline(always)]
            move || {
                let [fronts, backs, centrals] = words.each_mut().map(|array| &mut array[..padded]);
                let sources = (source[0][start..][..padded].chunks_exact(V::LANES))
                    .zip(source[1][start..][..padded].chunks_exact(V::LANES))
                    .zip(source[2][start..][..padded].chunks_exact(V::LANES));
                let diagonal = v.splat(diagonal);
                let mut len = 0;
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
                    *kept = (len as u64) << 32 | u64::from(avoiding);
                    len += avoiding.count_ones() as usize;
                }
                // What was kept of the overhang lies beyond the last class.
                for (new_start, &old_start) in starts.iter_mut().zip(from.starts) {
                    let at = old_start as usize - start;
                    let before = (kept[at / V::LANES] >> 32) as u32;
                    let mask = kept[at / V::LANES] as u32;
                    *new_start = before + (mask & first_lanes::<V>(at % V::LANES)).count_ones();
                }
            },
        );
        self.clear_overhang();
        Selection {
            avoided: from.avoided | diagonal,
            ..self.select(0..from.starts.len() - 1)
        }
    }
}

impl<'a> Selection<'a> {
    /// Where each class starts in the whole list, and where the last ends.
    pub fn starts(self) -> &'a [u32] {
        self.starts
    }

    pub fn avoided(self) -> u32 {
        self.avoided
    }

    /// The same keys as one class, which spares a filter the work of keeping them apart.
    pub fn unclassed(self, ends: &'a mut [u32; 2]) -> Selection<'a> {
        *ends = [self.starts[0], self.starts[self.starts.len() - 1]];
        Selection {
            starts: ends,
            ..self
        }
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
        let [fronts, backs, _] = &self.keys.list.words;
        let end = self.span().end + OVERHANG;
        Steps {
            fronts: &fronts[..end],
            backs: &backs[..end],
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
        let fronts = self.fronts.as_chunks::<4>().0;
        let backs = self.backs.as_chunks::<4>().0;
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
        let key =
            [&self.fronts[index], &self.backs[index]].map(bytemuck::cast_ref::<u32, [u16; 2]>);
        let mut matches = self.planes(0, key);
        for group in 1..GROUPS {
            matches = Plane::and_each(v, &matches, &self.planes(group, key));
        }
        matches
    }

    /// Those of a key's piece in one group.
    #[inline(always)]
    fn planes(&self, group: usize, key: [&[u16; 2]; 2]) -> [Plane; LEAVES] {
        // Loading each field by itself keeps the compiler from decoding keys in vectors.
        let table = self.tables[group];
        let field = key[group / 2][group % 2];
        debug_assert!(
            (field as usize).is_multiple_of(FIELD_SCALE)
                && field as usize / FIELD_SCALE < table.len()
        );

        // SAFETY: `look_up_in` found a whole entry of this table at the list's largest field,
        // and so at every lesser offset. A bounds check would make the step half as long again.
        unsafe {
            table
                .as_ptr()
                .cast::<[[u8; Plane::BYTES / FIELD_SCALE]; LEAVES]>()
                .add(field.into())
                .cast::<[Plane; LEAVES]>()
                .read_unaligned()
        }
    }
}
