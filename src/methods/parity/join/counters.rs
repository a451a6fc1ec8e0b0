//! Takes the sliced join's counters to their cells.
//!
//! Counters lie by placement and cells by class, so the counters of a *band* of classes are
//! transposed. They are added to bytes first, which lie band by band so that the cache holds them.

use super::cells::Cells;
use super::transpose::{transpose_bytes, unrolled};
use crate::engine::simd::Vectors;
use crate::methods::parity::buffer::Buffer;
use crate::methods::parity::placements::Plane;
use std::ops::Range;

pub const BAND: usize = Plane::BYTES;

/// A tag is where its row's bytes start, in words. Any tag is within a band's `REACH`, which spares
/// a bounds check.
pub const TAG_SCALE: usize = Plane::BYTES / 8;
pub const MAX_ROWS: usize = (1 << u16::BITS) / TAG_SCALE;
const REACH: usize = (1 << u16::BITS) + TAG_SCALE;

/// A byte is moved to its cell once it has its top bit. Until that is seen, it takes up to 8 wide
/// counts or 16 narrow ones.
const _: () = assert!(127 + 8 * 15 <= u8::MAX as usize && 16 * 3 <= 8 * 15);

/// The bits of a counter that are transposed. Where matches are few, the narrow one is enough.
pub const WIDE: usize = 4;
pub const NARROW: usize = 2;

/// For each class of a band, a counter of `BITS` bits for each placement of a leaf.
/// Placement `BITS * i + j` has field `i` of plane `j`.
pub struct Counters([[Plane; BAND]; WIDE]);

impl Default for Counters {
    fn default() -> Counters {
        Counters([[Plane::ZERO; BAND]; WIDE])
    }
}

impl Counters {
    /// From a plane for each of their bits, the lowest first.
    #[inline(always)]
    pub fn set<V: Vectors, const BITS: usize>(&mut self, v: V, class: usize, bits: [Plane; WIDE]) {
        for part in 0..Plane::BYTES / V::WIDTH {
            let at = part * V::WIDTH / 8;
            let [ones, twos, fours, eights] =
                unrolled!(bit in [0 1 2 3] => v.load(&bits[bit].0[at..]));
            let [a, b] = transpose_fields(v, [ones, twos], 1, 0x5555_5555);
            if BITS == NARROW {
                unrolled!(j in [0 1 2] => v.store(&mut self.0[j][class].0[at..], [a, b, fours][j]));
                continue;
            }
            let [c, d] = transpose_fields(v, [fours, eights], 1, 0x5555_5555);
            let [a, c] = transpose_fields(v, [a, c], 2, 0x3333_3333);
            let [b, d] = transpose_fields(v, [b, d], 2, 0x3333_3333);
            unrolled!(j in [0 1 2 3] => v.store(&mut self.0[j][class].0[at..], [a, b, c, d][j]));
        }
    }

    /// The placements whose narrow counter has a third bit. It is too rare to be worth transposing.
    pub fn fours(&self, class: usize) -> impl Iterator<Item = usize> {
        self.0[NARROW][class].members()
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
    words: Buffer<u64>,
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
            self.words = Buffer::of_zeros(2 * used + REACH + 2 * TAG_SCALE);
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
        let first_column = self.columns.start + index * BAND;
        let start = index * self.rows * TAG_SCALE;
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
        let rows = self.rows;
        let columns = self.columns.clone();
        let planes: &[Plane] = bytemuck::cast_slice(self.aligned());
        v.run(
            #[inline(always)]
            move || {
                for row in 0..rows {
                    for (band, column) in columns.clone().step_by(BAND).enumerate() {
                        cells.add_plane(v, row, column, &planes[band * rows + row]);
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
    pub fn add_to_cell(&mut self, placement: usize, class: usize, matches: u8) {
        let row = usize::from(self.tags[placement]) / TAG_SCALE;
        self.cells.add(row, self.first_column + class, matches);
    }

    /// Adds the counts of the first `classes`.
    pub fn add<V: Vectors, const BITS: usize>(
        &mut self,
        v: V,
        counters: &mut Counters,
        classes: usize,
    ) {
        let parts = classes.div_ceil(V::WIDTH);
        let counters = &mut counters.0[..BITS];
        for planes in counters.iter_mut() {
            planes[classes..parts * V::WIDTH].fill(Plane::ZERO);
        }
        v.run(
            #[inline(always)]
            move || {
                let mut bytes = [Plane::ZERO; 16];
                for (block, tags) in self.tags.as_chunks::<128>().0.iter().enumerate() {
                    for (j, planes) in counters.iter().enumerate() {
                        transpose_block(v, planes, block % 4, parts, &mut bytes);
                        for (bytes, tags) in bytes.as_chunks().0.iter().zip(tags.as_chunks().0) {
                            // A short band leaves the other vectors of each plane zero.
                            match parts {
                                1 => {
                                    self.add_fields::<V, BITS>(v, (bytes, V::WIDTH), tags, j % BITS)
                                }
                                _ => self.add_fields::<V, BITS>(v, (bytes, BAND), tags, j % BITS),
                            }
                        }
                    }
                }
            },
        )
    }

    /// Each byte of a plane has the counts of several placements. Their tags are every `BITS`-th of
    /// `tags`, from number `first`.
    #[inline(always)]
    fn add_fields<V: Vectors, const BITS: usize>(
        &mut self,
        v: V,
        (bytes, classes): (&[Plane; 4], usize),
        tags: &[u16; 32],
        first: usize,
    ) {
        let mut all = v.splat(0);
        let lowest = v.splat(0x0101_0101 * ((1 << BITS) - 1));
        unrolled!(byte in [0 1 2 3] => unrolled!(field in [0 1 2 3] => if BITS * field < 8 {
            let words = &mut self.words[usize::from(tags[(8 * byte + BITS * field) % 32 + first])..];
            for at in (0..classes / 8).step_by(V::WIDTH / 8) {
                let fields = v.shift_lanes_right(v.load(&bytes[byte].0[at..]), (BITS * field) as u32);
                let sums = v.saturating_add_bytes(v.load(&words[at..]), v.and(fields, lowest));
                v.store(&mut words[at..], sums);
                all = v.or(all, sums);
            }
        }));
        if v.has_top_bit(all) {
            self.empty(v, tags[first..].iter().step_by(BITS));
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
                        self.cells.add_plane(
                            v,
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
