//! A finished matrix, as a plan sees it.

use super::BATCH_UNITS;
use crate::engine::simd::{Backend, MAX_LANES, Vectors, with_vectors};
use std::ops::Range;

/// The 32-bit lanes are emptied after so many vectors, each of which adds four products of bytes.
const VECTORS_IN_LANES: usize = 1 << 14;
const _: () = assert!(VECTORS_IN_LANES * 4 * 255 * 255 <= u32::MAX as usize);

/// The rows of a pair lie anywhere, and are too many for the nearer caches. They are asked for so many pairs ahead.
const PAIRS_AHEAD: usize = 32;

/// Some cells: their low bytes, and their high ones unless those are known to be zero.
#[derive(Clone, Copy)]
pub struct Digits<'a> {
    pub low: &'a [u8],
    pub high: Option<&'a [u8]>,
}

impl<'a> Digits<'a> {
    #[inline(always)]
    pub fn from(self, start: usize) -> Digits<'a> {
        Digits {
            low: &self.low[start..],
            high: self.high.map(|high| &high[start..]),
        }
    }

    /// Each list of bytes, with the number of bits by which it is shifted.
    fn each(self) -> impl Iterator<Item = (&'a [u8], u32)> {
        [(self.low, 0)].into_iter().chain(self.high.zip(Some(8)))
    }
}

/// Cells saturate at `u16::MAX`. A row is padded to whole vectors, with cells that are not the matrix's own.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub rows: usize,
    pub columns: usize,
    pub(super) digits: Digits<'a>,
    pub(super) stride: usize,
    pub(super) backend: Backend,
}

impl<'a> Matrix<'a> {
    /// Its cells from the start of a row on.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Digits<'a> {
        self.digits.from(row * self.stride)
    }

    pub fn cell(&self, row: usize, column: usize) -> u16 {
        let bytes = self.row(row).each();
        bytes
            .map(|(bytes, shift)| u16::from(bytes[column]) << shift)
            .sum()
    }

    pub fn is_zero(&self) -> bool {
        let is_zero = |part: &[u8]| part.iter().fold(0, |all, byte| all | byte) == 0;
        // Most matrices have a match in their first part.
        (self.digits.each())
            .all(|(bytes, _)| bytes[..self.rows * self.stride].chunks(256).all(is_zero))
    }

    /// Whether a cell may be as large as the `limit`.
    pub fn may_reach(&self, limit: u16) -> bool {
        let largest = |bytes: &[u8]| {
            bytes[..self.rows * self.stride]
                .iter()
                .fold(0, |a, &b| b.max(a))
        };
        let [low, high] = limit.to_le_bytes();
        match self.digits.high {
            Some(bytes) if high > 0 => largest(bytes) >= high,
            Some(_) => true,
            None => high == 0 && largest(self.digits.low) >= low,
        }
    }

    /// Its first rows and columns.
    pub fn corner(self, [rows, columns]: [usize; 2]) -> Matrix<'a> {
        assert!(rows <= self.rows && columns <= self.columns);
        Matrix {
            rows,
            columns,
            ..self
        }
    }

    /// The sum of the products with the same rows of a matrix that is laid out alike, and whose rows
    /// are followed by zeros. A matrix has at most 2^20 cells and a product is below 2^32, so it fits.
    pub fn dot(&self, other: &Matrix, rows: Range<usize>) -> u64 {
        assert_eq!(self.stride, other.stride);
        let span = rows.start * self.stride..rows.end * self.stride;
        self.by_digits(other, |ours, theirs| {
            with_vectors!(self.backend, v => dot(v, &ours[span.clone()], &theirs[span.clone()]))
        })
    }

    /// The same for the columns from `first` on, which are few.
    pub fn dot_from(&self, other: &Matrix, rows: Range<usize>, first: usize) -> u64 {
        assert_eq!(self.stride, other.stride);
        assert!(rows.len() <= VECTORS_IN_LANES);
        let span = rows.start * self.stride..rows.end * self.stride;
        self.by_digits(other, |ours, theirs| {
            let [ours, theirs] =
                [ours, theirs].map(|it| it[span.clone()].chunks_exact(self.stride.max(1)));
            with_vectors!(self.backend, v => dot_from(v, ours.zip(theirs), first..self.columns))
        })
    }

    /// The sum of the products of each pair of rows, ours and `other`'s, where a row is one plane.
    /// There are at most 2^20 pairs, so it is below 2^58.
    pub fn paired_dot(&self, other: &Matrix, pairs: &[[u32; 2]]) -> u64 {
        self.by_digits(other, |ours, theirs| {
            let rows = [ours, theirs].map(|it| it.as_chunks().0);
            with_vectors!(self.backend, v => paired_dot(v, rows, pairs))
        })
    }

    /// Multiplies as one does by hand: each of our digits with each of the other's.
    fn by_digits(&self, other: &Matrix, dot: impl Fn(&[u8], &[u8]) -> u64) -> u64 {
        let mut sum = 0;
        for (ours, our_shift) in self.digits.each() {
            for (theirs, their_shift) in other.digits.each() {
                sum += dot(ours, theirs) << (our_shift + their_shift);
            }
        }
        sum
    }
}

fn dot<V: Vectors>(v: V, ours: &[u8], theirs: &[u8]) -> u64 {
    let at_once = VECTORS_IN_LANES * V::WIDTH;
    v.run(
        #[inline(always)]
        move || {
            let mut sum = 0;
            for (ours, theirs) in ours.chunks(at_once).zip(theirs.chunks(at_once)) {
                let mut lanes = v.splat(0);
                for (a, b) in ours
                    .chunks_exact(V::WIDTH)
                    .zip(theirs.chunks_exact(V::WIDTH))
                {
                    lanes = add_products(v, lanes, v.load(a), v.load(b));
                }
                sum += sum_of_lanes(v, lanes);
            }
            sum
        },
    )
}

fn dot_from<'a, V: Vectors>(
    v: V,
    rows: impl Iterator<Item = (&'a [u8], &'a [u8])> + Clone,
    columns: Range<usize>,
) -> u64 {
    if columns.is_empty() {
        return 0;
    }
    v.run(
        #[inline(always)]
        move || {
            let mut sum = 0;
            for at in (columns.start / V::WIDTH * V::WIDTH..columns.end).step_by(V::WIDTH) {
                let mut mask = [u8::MAX; 4 * MAX_LANES];
                mask[..columns.start.saturating_sub(at)].fill(0);
                let mask = v.load(&mask);
                let mut lanes = v.splat(0);
                for (ours, theirs) in rows.clone() {
                    let ours = v.and(v.load(&ours[at..]), mask);
                    lanes = add_products(v, lanes, ours, v.load(&theirs[at..]));
                }
                sum += sum_of_lanes(v, lanes);
            }
            sum
        },
    )
}

fn paired_dot<V: Vectors>(
    v: V,
    [ours, theirs]: [&[[u8; BATCH_UNITS]]; 2],
    pairs: &[[u32; 2]],
) -> u64 {
    v.run(
        #[inline(always)]
        move || {
            let mut sum = 0;
            for pairs in pairs.chunks(VECTORS_IN_LANES / (BATCH_UNITS / V::WIDTH)) {
                let mut lanes = v.splat(0);
                for (index, &[a, b]) in pairs.iter().enumerate() {
                    if let Some(&[a, b]) = pairs.get(index + PAIRS_AHEAD) {
                        v.prefetch(&ours[a as usize].as_chunks().0[0]);
                        v.prefetch(&theirs[b as usize].as_chunks().0[0]);
                    }
                    let (ours, theirs) = (&ours[a as usize], &theirs[b as usize]);
                    for at in (0..BATCH_UNITS).step_by(V::WIDTH) {
                        lanes = add_products(v, lanes, v.load(&ours[at..]), v.load(&theirs[at..]));
                    }
                }
                sum += sum_of_lanes(v, lanes);
            }
            sum
        },
    )
}

/// Adds the products of four bytes to each lane.
#[inline(always)]
fn add_products<V: Vectors>(v: V, lanes: V::Vector, a: V::Vector, b: V::Vector) -> V::Vector {
    let [a, b] = [v.zip_bytes(a, v.splat(0)), v.zip_bytes(b, v.splat(0))];
    let products = v.add_lanes(
        v.multiply_add_shorts(a[0], b[0]),
        v.multiply_add_shorts(a[1], b[1]),
    );
    v.add_lanes(lanes, products)
}

#[inline(always)]
fn sum_of_lanes<V: Vectors>(v: V, vector: V::Vector) -> u64 {
    let mut lanes = [0u32; MAX_LANES];
    v.store(&mut lanes, vector);
    lanes.iter().map(|&lane| u64::from(lane)).sum()
}
