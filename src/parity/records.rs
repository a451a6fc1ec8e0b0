//! Streamed placements in the form that the kernels read, and the filter that thins them out.
//!
//! A *record* is four 16-bit fields, plus the central diagonals that its placement uses. The fields
//! name its piece in each group. With up to three groups, the last field is its class.

use super::placements::MAX_GROUPS;
use crate::simd::{MAX_LANES, Vectors, first_lanes};

/// A field holds an index times 16. An x86 address can scale that to an offset into a table.
/// It fits: a group has at most 16 x 15 x 14 pieces, and a tile at most 1,024 classes.
pub(super) const FIELD_SCALE: usize = 16;

#[inline(always)]
pub(super) fn fields(front: u32, back: u32) -> [u32; MAX_GROUPS] {
    [front & 0xffff, front >> 16, back & 0xffff, back >> 16]
}

/// One array per 32-bit part, so that vectors can filter them. Each is longer than `len`.
#[derive(Default)]
pub(super) struct Records {
    /// Fields 0 and 1.
    pub fronts: Vec<u32>,
    /// Fields 2 and 3.
    pub backs: Vec<u32>,
    pub centrals: Vec<u32>,
    pub len: usize,
    /// Where each class ends, if the records are in the order of their classes.
    pub class_ends: Vec<u32>,
    /// From the last filter: for each vector, the records kept before it, and its lane mask.
    kept: Vec<[u32; 2]>,
}

/// The start of a list of records.
#[derive(Clone, Copy)]
pub(super) struct Prefix<'a> {
    records: &'a Records,
    pub len: usize,
    pub class_ends: &'a [u32],
}

impl Prefix<'_> {
    #[inline(always)]
    pub fn fronts_and_backs(&self) -> (&[u32], &[u32]) {
        (
            &self.records.fronts[..self.len],
            &self.records.backs[..self.len],
        )
    }
}

impl Records {
    pub fn all(&self) -> Prefix<'_> {
        Prefix {
            records: self,
            len: self.len,
            class_ends: &self.class_ends,
        }
    }

    /// The records of the first `classes` classes, at least one, of a list in class order.
    pub fn first_classes(&self, classes: usize) -> Prefix<'_> {
        let class_ends = &self.class_ends[..classes];
        Prefix {
            records: self,
            len: class_ends[classes - 1] as usize,
            class_ends,
        }
    }

    /// Makes room for `len` records and a vector's overhang.
    #[inline(always)]
    pub fn make_room(&mut self, len: usize) {
        if self.fronts.len() < len + MAX_LANES {
            for part in [&mut self.fronts, &mut self.backs, &mut self.centrals] {
                part.resize(len + MAX_LANES + 512, 0);
            }
        }
    }

    /// Becomes `from` in the order of its classes, which number `classes`.
    pub fn sort_by_class(
        &mut self,
        from: &Records,
        classes: usize,
        class_of: impl Fn(u32, u32) -> usize,
    ) {
        self.make_room(from.len);
        self.len = from.len;
        let Records {
            fronts,
            backs,
            centrals,
            class_ends,
            ..
        } = self;
        let unsorted = || {
            from.fronts[..from.len]
                .iter()
                .zip(&from.backs)
                .zip(&from.centrals)
        };
        class_ends.clear();
        class_ends.resize(classes, 0);
        let (ends, fronts, backs, centrals) = (
            &mut class_ends[..],
            &mut fronts[..],
            &mut backs[..],
            &mut centrals[..],
        );
        unsorted().for_each(|((&front, &back), _)| ends[class_of(front, back)] += 1);
        let mut total = 0;
        for end in ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        for ((&front, &back), &central) in unsorted() {
            let end = &mut ends[class_of(front, back)];
            let at = *end as usize;
            *end += 1;
            (fronts[at], backs[at], centrals[at]) = (front, back, central);
        }
    }

    /// Becomes the records of `from` that avoid a central diagonal, in the same order.
    /// If they are the `last` on their way down, their central diagonals are left out.
    pub fn keep_avoiding<V: Vectors>(&mut self, v: V, from: Prefix, diagonal: u32, last: bool) {
        self.make_room(from.len);
        let vectors = from.len / V::LANES + 1;
        self.kept.resize(vectors.max(self.kept.len()), [0; 2]);
        self.class_ends.clear();
        let (source, padded) = (from.records, vectors * V::LANES);
        let Records {
            fronts,
            backs,
            centrals,
            class_ends,
            kept,
            ..
        } = self;
        self.len = v.run(
            #[inline(always)]
            move || {
                let (fronts, backs, centrals) = (
                    &mut fronts[..padded],
                    &mut backs[..padded],
                    &mut centrals[..padded],
                );
                let sources = (source.fronts[..padded].chunks_exact(V::LANES))
                    .zip(source.backs[..padded].chunks_exact(V::LANES))
                    .zip(source.centrals[..padded].chunks_exact(V::LANES));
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
                let kept_before = |end: usize| {
                    let [before, mask] = kept[end / V::LANES];
                    before + (mask & first_lanes::<V>(end % V::LANES)).count_ones()
                };
                class_ends.resize(from.class_ends.len(), 0);
                for (new_end, &end) in class_ends.iter_mut().zip(from.class_ends) {
                    *new_end = kept_before(end as usize);
                }
                kept_before(from.len) as usize
            },
        );
    }
}
