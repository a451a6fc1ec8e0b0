//! The memory that joins add their matches to.
//!
//! A cell has 16 bits, and saturates. Up to n = 22 nearly all fit 8, so the low bytes lie together,
//! and the high ones are touched only once some cell needs its own.

use super::Matrix;
use super::matrix::Digits;
use super::transpose::{self, BLOCK, transpose_bytes, unrolled};
use crate::engine::simd::{Backend, Vectors, with_vectors};
use crate::methods::parity::buffer::Buffer;
use crate::methods::parity::placements::Plane;
use std::ops::Range;

/// The columns that are added at a time: with a plane's 64 bytes, they make a square.
pub const BAND: usize = 64;

/// The matrices that fill a plane with one cell each.
pub const BATCH_UNITS: usize = Plane::BYTES;

/// Rows are padded to whole vectors.
#[derive(Default)]
pub struct Cells {
    low: Buffer<Plane>,
    /// It is empty, or as long as `low`.
    high: Buffer<Plane>,
    rows: usize,
    columns: usize,
    stride: usize,
    /// Whether every cell is known to be below 128.
    are_small: bool,
}

impl Cells {
    /// About the most that they take, with their high bytes and their padding.
    pub fn bytes_for(rows: usize, columns: usize) -> usize {
        2 * rows.next_multiple_of(8) * columns.next_multiple_of(32)
    }

    pub fn zero(shape: [usize; 2], width: usize) -> Cells {
        let mut cells = Cells::default();
        cells.clear(shape, width);
        cells
    }

    /// The cells hold whatever was there.
    fn reshape(&mut self, [rows, columns]: [usize; 2], stride: usize) {
        (self.rows, self.columns, self.stride) = (rows, columns, stride);
        // A band may be added beyond the last row, and a transposition writes whole blocks of rows.
        let planes = (rows.next_multiple_of(BLOCK) * stride).div_ceil(Plane::BYTES) + 1;
        self.are_small = false;
        self.high.clear();
        self.low.clear();
        self.low.lengthen(planes);
    }

    /// `width` is that of a vector.
    pub fn clear(&mut self, shape: [usize; 2], width: usize) {
        self.reshape(shape, shape[1].next_multiple_of(width));
        bytemuck::fill_zeroes(&mut self.low);
        self.are_small = true;
    }

    pub(super) fn copy_from(&mut self, other: &Cells) {
        self.reshape([other.rows, other.columns], other.stride);
        self.low.copy_from_slice(&other.low);
        self.high.extend_from_slice(&other.high);
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    /// The low bytes and the high ones, which it has from now on.
    #[inline(always)]
    fn widen(&mut self) -> [&mut [u8]; 2] {
        self.high.resize(self.low.len());
        [&mut self.low, &mut self.high].map(|planes| bytemuck::cast_slice_mut(planes))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, row: usize, column: usize, matches: u8) {
        self.are_small = false;
        let at = row * self.stride + column;
        let low = &mut bytemuck::cast_slice_mut::<_, u8>(&mut self.low)[at];
        match low.checked_add(matches) {
            Some(sum) => *low = sum,
            None => self.carry(at, matches),
        }
    }

    #[cold]
    fn carry(&mut self, at: usize, matches: u8) {
        let [low, high] = self.widen();
        add_with_carry(&mut low[at], &mut high[at], matches);
    }

    /// Adds to the cells of a row, from `column` on. Bytes beyond the row must be zero.
    #[inline(always)]
    pub(super) fn add_plane<V: Vectors>(&mut self, v: V, row: usize, column: usize, plane: &Plane) {
        let first = row * self.stride + column;
        for (at, bytes) in (first..)
            .step_by(V::WIDTH)
            .zip(plane.bytes().chunks_exact(V::WIDTH))
        {
            self.add_vector(v, at, bytes);
        }
    }

    #[inline(always)]
    fn add_vector<V: Vectors>(&mut self, v: V, at: usize, bytes: &[u8]) {
        let low = &mut bytemuck::cast_slice_mut::<_, u8>(&mut self.low)[at..];
        let sums = v.saturating_add_bytes(v.load(low), v.load(bytes));
        match v.has_top_bit(sums) {
            false => v.store(low, sums),
            true => self.add_large(v, at, bytes),
        }
    }

    #[cold]
    #[inline(never)]
    fn add_large<V: Vectors>(&mut self, v: V, at: usize, bytes: &[u8]) {
        self.are_small = false;
        v.run(
            #[inline(always)]
            move || {
                let bytes = &bytes[..V::WIDTH];
                let low = &mut bytemuck::cast_slice_mut::<_, u8>(&mut self.low)[at..][..V::WIDTH];
                let fit =
                    (low.iter().zip(bytes)).fold(true, |all, (low, byte)| all & (*low <= !byte));
                if fit {
                    return v.store(low, v.saturating_add_bytes(v.load(low), v.load(bytes)));
                }
                let [low, high] = self.widen().map(|digits| &mut digits[at..][..V::WIDTH]);
                for ((low, high), &byte) in low.iter_mut().zip(high).zip(bytes) {
                    add_with_carry(low, high, byte);
                }
            },
        )
    }

    /// Adds 1 to each cell named by a row in the high 16 bits and a column in the low.
    /// Columns beyond the matrix are left out.
    pub fn increment(&mut self, places: &[u32]) {
        for &place in places {
            let (row, column) = ((place >> 16) as usize, (place & 0xffff) as usize);
            self.add(
                row,
                column.min(self.columns),
                u8::from(column < self.columns),
            );
        }
    }

    /// The matrix of a `shape` that starts at `first_row`.
    pub fn matrix(
        &self,
        first_row: usize,
        [rows, columns]: [usize; 2],
        backend: Backend,
    ) -> Matrix<'_> {
        let from_row = |planes| &bytemuck::cast_slice(planes)[first_row * self.stride..];
        Matrix {
            rows,
            columns,
            digits: Digits {
                low: from_row(&self.low),
                high: (!self.high.is_empty()).then(|| from_row(&self.high)),
            },
            stride: self.stride,
            backend,
        }
    }

    /// Adds byte `bunch` of each column's counter to the cell in row `rows[bunch]`. No byte is above `largest`.
    /// `columns` starts at a multiple of `BAND`, and any counters past its length are zero up to a whole vector.
    pub fn add_counters<V: Vectors>(
        &mut self,
        v: V,
        (counters, largest): (&[Plane; BAND], u8),
        columns: Range<usize>,
        rows: &[u16; 64],
    ) {
        let stride = self.stride;
        let counters: &[[u8; BLOCK]] = bytemuck::cast_slice(counters);
        self.are_small &= largest < 128;
        v.run(
            #[inline(always)]
            move || {
                for (first, column) in (0..BAND).step_by(V::WIDTH).zip(columns.step_by(V::WIDTH)) {
                    for (quarter, rows) in rows.as_chunks::<16>().0.iter().enumerate() {
                        let blocks = &counters[4 * first + quarter..][..4 * V::WIDTH - 3];
                        let bunches = transpose_bytes(
                            v,
                            unrolled!(index in 16 => v.gather_blocks(
                                #[inline(always)]
                                |block| blocks[4 * (16 * block + index)]
                            )),
                        );
                        let low = &mut bytemuck::cast_slice_mut(&mut self.low)[column..];
                        if !(self.are_small && add_small(v, low, stride, rows, bunches)) {
                            self.add_carefully(v, column, rows, bunches);
                        }
                    }
                }
            },
        );
    }

    #[cold]
    #[inline(never)]
    fn add_carefully<V: Vectors>(
        &mut self,
        v: V,
        column: usize,
        rows: &[u16; 16],
        bunches: [V::Vector; 16],
    ) {
        self.are_small = false;
        v.run(
            #[inline(always)]
            move || {
                for (&row, bunch) in rows.iter().zip(&bunches) {
                    self.add_vector(
                        v,
                        usize::from(row) * self.stride + column,
                        bytemuck::bytes_of(bunch),
                    );
                }
            },
        )
    }

    /// Becomes the transpose of `source`, laid out `like` another matrix of that shape.
    pub fn transpose_of(&mut self, source: &Matrix, like: &Matrix) -> Matrix<'_> {
        assert_eq!([source.columns, source.rows], [like.rows, like.columns]);
        let rows = (0..source.rows).map(|row| source.digits.from(row * source.stride));
        self.take_columns(rows, [like.rows, like.columns], like.stride, like.backend)
    }

    /// Becomes a matrix with the first cells of one of `lists` in each column. A list must go on to a whole block.
    pub fn batch_of<'a>(
        &mut self,
        lists: impl Iterator<Item = Digits<'a>> + Clone,
        cells: usize,
        backend: Backend,
    ) -> Matrix<'_> {
        self.take_columns(lists, [cells, BATCH_UNITS], BATCH_UNITS, backend)
    }

    /// Takes `lists` for its first columns, and zeros for the others.
    fn take_columns<'a>(
        &mut self,
        lists: impl Iterator<Item = Digits<'a>> + Clone,
        shape: [usize; 2],
        stride: usize,
        backend: Backend,
    ) -> Matrix<'_> {
        self.reshape(shape, stride);
        let low = lists.clone().map(|list| Some(list.low));
        with_vectors!(backend, v => transpose::lists(v, low, shape[0], bytemuck::cast_slice_mut(&mut self.low), stride));
        if lists.clone().any(|list| list.high.is_some()) {
            let high = bytemuck::cast_slice_mut(self.high.lengthen(self.low.len()));
            with_vectors!(backend, v => transpose::lists(v, lists.map(|list| list.high), shape[0], high, stride));
        }
        self.matrix(0, shape, backend)
    }
}

/// Adds bytes below 128 to rows of such bytes, unless some sum is larger. Returns whether it did.
#[inline(always)]
fn add_small<V: Vectors>(
    v: V,
    low: &mut [u8],
    stride: usize,
    rows: &[u16; 16],
    bunches: [V::Vector; 16],
) -> bool {
    let mut all = v.splat(0);
    unrolled!(bunch in 16 => {
        let at = usize::from(rows[bunch]) * stride;
        let low = &mut low[at..at + V::WIDTH];
        let sums = v.add_lanes(v.load(low), bunches[bunch]);
        v.store(low, sums);
        all = v.or(all, sums);
    });
    // A byte shows its top bit before it can carry into the next, and a sum of lanes can be undone.
    if v.has_top_bit(all) {
        for (&row, bunch) in rows.iter().zip(bunches) {
            let low = &mut low[usize::from(row) * stride..];
            v.store(low, v.subtract_lanes(v.load(low), bunch));
        }
        return false;
    }
    true
}

#[inline(always)]
fn add_with_carry(low: &mut u8, high: &mut u8, matches: u8) {
    let (sum, carries) = low.overflowing_add(matches);
    *low = if carries && *high == u8::MAX {
        u8::MAX
    } else {
        sum
    };
    *high = high.saturating_add(carries.into());
}
