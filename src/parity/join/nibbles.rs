//! Takes the sliced join's counters to their cells.
//!
//! Counters lie by placement and cells by class, so the counters of a *band* of classes are
//! transposed. They are added to bytes first, of which the cache holds twice as many as of cells.

use super::cells::{Cells, transpose_bytes, unrolled};
use crate::parity::placements::Plane;
use crate::simd::Vectors;
use std::ops::Range;

pub const BAND: usize = Plane::BYTES;

/// A tag is where its row's bytes start, in words. Any tag is within a band's `REACH`, which spares
/// a bounds check.
pub const TAG_SCALE: usize = Plane::BYTES / 8;
pub const MAX_ROWS: usize = (1 << u16::BITS) / TAG_SCALE;
const REACH: usize = (1 << u16::BITS) + TAG_SCALE;

/// A byte is moved to its cell once it has its top bit. Until that is seen it takes 8 counts.
const _: () = assert!(127 + 8 * 15 <= u8::MAX as usize);

/// For each class of a band, a count below 16 for each placement of a leaf. Placement `4 i + j` has
/// nibble `i` of plane `j`.
pub struct Nibbles([[Plane; BAND]; 4]);

impl Default for Nibbles {
    fn default() -> Nibbles {
        Nibbles([[Plane::ZERO; BAND]; 4])
    }
}

impl Nibbles {
    /// From a plane for each of their bits, the lowest first.
    #[inline(always)]
    pub fn set<V: Vectors>(&mut self, v: V, class: usize, bits: [Plane; 4]) {
        for part in 0..Plane::BYTES / V::WIDTH {
            let at = part * V::WIDTH / 8;
            let [ones, twos, fours, eights] =
                unrolled!(bit in [0 1 2 3] => v.load(&bits[bit].0[at..]));
            let [a, b] = transpose_fields(v, [ones, twos], 1, 0x5555_5555);
            let [c, d] = transpose_fields(v, [fours, eights], 1, 0x5555_5555);
            let [a, c] = transpose_fields(v, [a, c], 2, 0x3333_3333);
            let [b, d] = transpose_fields(v, [b, d], 2, 0x3333_3333);
            unrolled!(j in [0 1 2 3] => v.store(&mut self.0[j][class].0[at..], [a, b, c, d][j]));
        }
    }
}

/// Swaps the odd fields of `width` bits in one vector with the `even` ones in the other.
#[inline(always)]
fn transpose_fields<V: Vectors>(
    v: V,
    [a, b]: [V::Vector; 2],
    width: u32,
    even: u32,
) -> [V::Vector; 2] {
    let change = v.and(v.xor(v.shift_lanes_right(a, width), b), v.splat(even));
    [
        v.xor(a, v.shift_lanes_left(change, width)),
        v.xor(b, change),
    ]
}

/// What is yet to be added to some columns of the cells: band by band, a plane for each row.
#[derive(Default)]
pub struct Bytes {
    words: Vec<u64>,
    rows: usize,
    columns: Range<usize>,
}

impl Bytes {
    fn aligned(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(bytemuck::pod_align_to_mut::<_, Plane>(&mut self.words).1)
    }

    pub fn clear(&mut self, rows: usize, columns: Range<usize>) {
        assert!(rows <= MAX_ROWS);
        let used = rows * columns.len().div_ceil(BAND) * TAG_SCALE;
        if self.words.len() < used + REACH + 2 * TAG_SCALE {
            // Fresh zeros take no memory until they are touched.
            self.words = vec![0; 2 * used + REACH + 2 * TAG_SCALE];
        }
        (self.rows, self.columns) = (rows, columns);
        self.aligned()[..used].fill(0);
    }

    /// Band number `index`, as the placements of a leaf with these `tags` see it.
    pub fn band<'a>(
        &'a mut self,
        index: usize,
        tags: &'a [u16; Plane::BITS],
        cells: &'a mut Cells,
    ) -> Band<'a> {
        let (first_column, start) = (
            self.columns.start + index * BAND,
            index * self.rows * TAG_SCALE,
        );
        let words = self.aligned()[start..]
            .first_chunk_mut()
            .expect("`clear` made room");
        Band {
            words,
            tags,
            cells,
            first_column,
        }
    }

    pub fn add_to<V: Vectors>(&mut self, v: V, cells: &mut Cells) {
        let (rows, columns) = (self.rows, self.columns.clone());
        let planes: &[Plane] = bytemuck::cast_slice(self.aligned());
        v.run(
            #[inline(always)]
            move || {
                for row in 0..rows {
                    for (band, column) in columns.clone().step_by(BAND).enumerate() {
                        cells.add_bytes(row, column, &planes[band * rows + row]);
                    }
                }
            },
        );
    }
}

pub struct Band<'a> {
    words: &'a mut [u64; REACH],
    tags: &'a [u16; Plane::BITS],
    cells: &'a mut Cells,
    first_column: usize,
}

impl Band<'_> {
    pub fn add_wrap(&mut self, placement: usize, class: usize) {
        let row = usize::from(self.tags[placement]) / TAG_SCALE;
        self.cells.add(row, self.first_column + class, 16);
    }

    /// Adds the counts of the first `classes`.
    pub fn add<V: Vectors>(&mut self, v: V, Nibbles(nibbles): &mut Nibbles, classes: usize) {
        let parts = classes.div_ceil(V::WIDTH);
        for planes in nibbles.iter_mut() {
            planes[classes..parts * V::WIDTH].fill(Plane::ZERO);
        }
        v.run(
            #[inline(always)]
            move || {
                let mut pairs = [Plane::ZERO; 16];
                for (block, tags) in self.tags.as_chunks::<128>().0.iter().enumerate() {
                    for (j, planes) in nibbles.iter().enumerate() {
                        let tags: &[u16; 125] = tags[j..].first_chunk().expect("j is below 4");
                        transpose_block(v, planes, block % 4, parts, &mut pairs);
                        for quarter in 0..4 {
                            let pairs = &pairs.as_chunks().0[quarter];
                            self.add_pairs(v, pairs, &tags[32 * quarter..][..29]);
                        }
                    }
                }
            },
        )
    }

    /// Each plane has the counts of two placements, whose tags are every fourth of `tags`.
    #[inline(always)]
    fn add_pairs<V: Vectors>(&mut self, v: V, pairs: &[Plane; 4], tags: &[u16]) {
        let mut all = v.splat(0);
        unrolled!(pair in [0 1 2 3] => unrolled!(half in [0 1] => {
            let words = &mut self.words[usize::from(tags[8 * pair + 4 * half])..];
            for at in (0..8).step_by(V::WIDTH / 8) {
                let both = v.shift_lanes_right(v.load(&pairs[pair].0[at..]), 4 * half as u32);
                let counts = v.and(both, v.splat(0x0f0f_0f0f));
                let sums = v.saturating_add_bytes(v.load(&words[at..]), counts);
                v.store(&mut words[at..], sums);
                all = v.or(all, sums);
            }
        }));
        if v.lanes_overlapping(all, v.splat(0x8080_8080)) != 0 {
            self.empty(v, tags.iter().step_by(4));
        }
    }

    #[cold]
    fn empty<'t, V: Vectors>(&mut self, v: V, tags: impl Iterator<Item = &'t u16>) {
        v.run(
            #[inline(always)]
            move || {
                for &tag in tags {
                    let words: &mut [u64; 8] = self.words[usize::from(tag)..]
                        .first_chunk_mut()
                        .expect("it is in reach");
                    if words.iter().fold(0, |a, b| a | b) & 0x8080_8080_8080_8080 != 0 {
                        self.cells.add_bytes(
                            usize::from(tag) / TAG_SCALE,
                            self.first_column,
                            &Plane(std::mem::take(words)),
                        );
                    }
                }
            },
        )
    }
}

/// Takes one block of 16 bytes from each class's plane, and makes a plane of each of those bytes.
#[inline(always)]
fn transpose_block<V: Vectors>(
    v: V,
    by_class: &[Plane; BAND],
    block: usize,
    parts: usize,
    to: &mut [Plane; 16],
) {
    for part in 0..parts.min(BAND / V::WIDTH) {
        let planes = &by_class[part * V::WIDTH..];
        let rows = unrolled!(index in 16 => v.gather_blocks(
            #[inline(always)]
            |at| planes[16 * at + index].bytes().as_chunks().0[block]
        ));
        let turned = transpose_bytes(v, rows);
        unrolled!(byte in 16 => v.store(&mut to[byte].0[part * V::WIDTH / 8..], turned[byte]));
    }
}
