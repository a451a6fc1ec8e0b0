//! A finished matrix, as a plan sees it.

use crate::engine::simd::{Backend, MAX_LANES, Vectors, with_vectors};
use crate::methods::parity::placements::Plane;
use std::ops::Range;

/// The matrices that fill a plane with one cell each.
pub const BATCH_UNITS: usize = Plane::BYTES / 2;

/// Cells saturate at `u16::MAX`. A row is padded to whole planes, with cells that are not the
/// matrix's own but no larger than `largest`.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub rows: usize,
    pub columns: usize,
    pub(super) cells: &'a [u16],
    pub(super) stride: usize,
    pub(super) largest: u16,
    pub(super) backend: Backend,
}

impl<'a> Matrix<'a> {
    /// No cell is larger.
    pub fn largest(&self) -> u16 {
        self.largest
    }

    /// The same, with its largest cell looked up.
    pub fn measured(self) -> Matrix<'a> {
        let cells = &self.cells[..self.rows * self.stride];
        let largest = with_vectors!(self.backend, v => v.run(#[inline(always)] || {
            cells.iter().fold(0, |largest, &cell| largest.max(cell))
        }));
        Matrix { largest, ..self }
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

    #[inline(always)]
    pub fn row(&self, row: usize) -> &'a [u16] {
        &self.cells[row * self.stride..][..self.columns]
    }

    /// The sum of the products with the same rows of a matrix that is laid out alike, and whose rows
    /// are followed by zeros. A matrix has at most 2^20 cells and a product is below 2^32, so it fits.
    pub fn dot(&self, other: &Matrix, rows: Range<usize>) -> u64 {
        assert_eq!(self.stride, other.stride);
        let span = rows.start * self.stride..rows.end * self.stride;
        let ours = &self.cells[span.clone()];
        let theirs = &other.cells[span];
        match lane_capacity(self, other) {
            0 => (ours.iter().zip(theirs))
                .map(|(&a, &b)| u64::from(a) * u64::from(b))
                .sum(),
            capacity => with_vectors!(self.backend, v => narrow_dot(v, ours, theirs, capacity)),
        }
    }

    /// The same for the columns from `first` on, which are few.
    pub fn dot_from(&self, other: &Matrix, rows: Range<usize>, first: usize) -> u64 {
        assert_eq!(self.stride, other.stride);
        if first >= self.columns {
            return 0;
        }
        let span = rows.start * self.stride..rows.end * self.stride;
        let [ours, theirs] =
            [self, other].map(|it| it.cells[span.clone()].chunks_exact(self.stride));
        let rows = ours.zip(theirs);
        // The narrowest vector takes a plane in four parts.
        if lane_capacity(self, other) < 4 * rows.len() * self.stride.div_ceil(BATCH_UNITS) {
            let cells = rows.flat_map(|(a, b)| a[first..].iter().zip(&b[first..]));
            return cells.map(|(&a, &b)| u64::from(a) * u64::from(b)).sum();
        }
        with_vectors!(self.backend, v => narrow_dot_from(v, rows, first..self.columns))
    }

    /// The sum of the products of each pair of rows, ours and `other`'s, where a row is one plane.
    /// There are at most 2^20 pairs, so it is below 2^57.
    pub fn paired_dot(&self, other: &Matrix, pairs: &[[u32; 2]]) -> u64 {
        let [ours, theirs] = [self, other].map(|it| it.cells.as_chunks::<BATCH_UNITS>().0);
        let rows = move |&[a, b]: &[u32; 2]| (&ours[a as usize], &theirs[b as usize]);
        let product = |(&a, &b): (&u16, &u16)| u64::from(a) * u64::from(b);
        // The narrowest vector takes a row in four parts.
        match lane_capacity(self, other) / 4 {
            0 => (pairs.iter().map(rows))
                .flat_map(|(a, b)| a.iter().zip(b))
                .map(product)
                .sum(),
            capacity => {
                with_vectors!(self.backend, v => narrow_paired_dot(v, pairs, rows, capacity))
            }
        }
    }
}

fn narrow_paired_dot<'a, V: Vectors>(
    v: V,
    pairs: &[[u32; 2]],
    rows: impl Fn(&[u32; 2]) -> (&'a [u16; BATCH_UNITS], &'a [u16; BATCH_UNITS]),
    capacity: usize,
) -> u64 {
    v.run(
        #[inline(always)]
        move || {
            let mut sum = 0;
            for pairs in pairs.chunks(capacity) {
                let mut lanes = v.splat(0);
                for pair in pairs {
                    let (ours, theirs) = rows(pair);
                    for at in (0..BATCH_UNITS).step_by(V::WIDTH / 2) {
                        lanes = v.add_lanes(
                            lanes,
                            v.multiply_add_shorts(v.load(&ours[at..]), v.load(&theirs[at..])),
                        );
                    }
                }
                sum += sum_of_lanes(v, lanes);
            }
            sum
        },
    )
}

/// The 32-bit lanes must have room for all products.
fn narrow_dot_from<'a, V: Vectors>(
    v: V,
    rows: impl Iterator<Item = (&'a [u16], &'a [u16])> + Clone,
    columns: Range<usize>,
) -> u64 {
    let per_vector = V::WIDTH / 2;
    v.run(
        #[inline(always)]
        move || {
            let mut lanes = v.splat(0);
            for at in (columns.start / per_vector * per_vector..columns.end).step_by(per_vector) {
                let mut mask = [u16::MAX; BATCH_UNITS];
                mask[..columns.start.saturating_sub(at)].fill(0);
                let mask = v.load(&mask);
                for (ours, theirs) in rows.clone() {
                    let ours = v.and(v.load(&ours[at..]), mask);
                    lanes = v.add_lanes(lanes, v.multiply_add_shorts(ours, v.load(&theirs[at..])));
                }
            }
            sum_of_lanes(v, lanes)
        },
    )
}

/// In 32-bit lanes, which are emptied after `capacity` vectors.
fn narrow_dot<V: Vectors>(v: V, ours: &[u16], theirs: &[u16], capacity: usize) -> u64 {
    let per_vector = V::WIDTH / 2;
    let at_once = capacity.min(1 << 20) * per_vector;
    v.run(
        #[inline(always)]
        move || {
            let mut sum = 0;
            for (ours, theirs) in ours.chunks(at_once).zip(theirs.chunks(at_once)) {
                let mut lanes = v.splat(0);
                for (a, b) in ours
                    .chunks_exact(per_vector)
                    .zip(theirs.chunks_exact(per_vector))
                {
                    lanes = v.add_lanes(lanes, v.multiply_add_shorts(v.load(a), v.load(b)));
                }
                sum += sum_of_lanes(v, lanes);
            }
            sum
        },
    )
}

/// How often a 32-bit lane can take two products of their cells. It is 0 if those are too large.
fn lane_capacity(a: &Matrix, b: &Matrix) -> usize {
    let most = 2 * u64::from(a.largest) * u64::from(b.largest);
    let is_narrow = a.largest.max(b.largest) <= i16::MAX as u16;
    if is_narrow {
        (u64::from(u32::MAX) / most.max(1)) as usize
    } else {
        0
    }
}

#[inline(always)]
fn sum_of_lanes<V: Vectors>(v: V, vector: V::Vector) -> u64 {
    let mut lanes = [0u32; MAX_LANES];
    v.store(&mut lanes, vector);
    lanes.iter().map(|&lane| u64::from(lane)).sum()
}
