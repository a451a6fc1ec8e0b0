//! The memory that joins add their matches to.

use super::{BATCH_UNITS, Matrix};
use crate::engine::simd::{Backend, Vectors, with_vectors};
use crate::methods::parity::buffer::Buffer;
use crate::methods::parity::placements::Plane;
use std::ops::Range;

const PER_PLANE: usize = Plane::BYTES / 2;

/// The columns that are added at a time: with a plane's 64 bytes, they make a square.
pub const BAND: usize = 64;

/// An array of `$item` for each index, written out so that it can stay in registers.
macro_rules! unrolled {
    ($index:ident in 8 => $item:expr) => { unrolled!($index in [0 1 2 3 4 5 6 7] => $item) };
    ($index:ident in 16 => $item:expr) => {
        unrolled!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => $item)
    };
    ($index:ident in [$($value:literal)*] => $item:expr) => { [$({ let $index: usize = $value; $item }),*] };
}

pub(super) use unrolled;
/// Cells saturate at `u16::MAX`. Rows are padded to whole planes.
#[derive(Default)]
pub struct Cells {
    planes: Buffer<Plane>,
    rows: usize,
    columns: usize,
    stride: usize,
    /// What a transposition reads beyond its lists.
    zeros: Vec<[u16; 8]>,
}

impl Cells {
    pub fn bytes_for(rows: usize, columns: usize) -> usize {
        // A transposition writes eight rows at a time.
        2 * rows.next_multiple_of(8) * columns.next_multiple_of(PER_PLANE)
    }

    pub fn zero(rows: usize, columns: usize) -> Cells {
        let mut cells = Cells::default();
        cells.reshape(rows, columns);
        cells
    }

    fn reshape(&mut self, rows: usize, columns: usize) {
        (self.rows, self.columns, self.stride) =
            (rows, columns, columns.next_multiple_of(PER_PLANE));
        (self.planes).resize(Cells::bytes_for(rows, columns) / Plane::BYTES + 1);
    }

    pub fn clear(&mut self, rows: usize, columns: usize) {
        self.planes.clear();
        self.reshape(rows, columns);
    }

    #[inline(always)]
    fn cells(&self) -> &[u16] {
        bytemuck::cast_slice(&self.planes)
    }

    pub(super) fn copy_from(&mut self, other: &Cells) {
        self.planes.clear();
        self.planes.extend_from_slice(&other.planes);
        self.reshape(other.rows, other.columns);
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    pub(super) fn add(&mut self, row: usize, column: usize, matches: u16) {
        let cell =
            &mut bytemuck::cast_slice_mut::<_, u16>(&mut self.planes)[row * self.stride + column];
        *cell = cell.saturating_add(matches);
    }

    /// Adds to the cells of a row, from `column` on. Bytes beyond the row must be zero.
    #[inline(always)]
    pub(super) fn add_bytes(&mut self, row: usize, column: usize, bytes: &Plane) {
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.planes);
        for (cell, &byte) in cells[row * self.stride + column..][..Plane::BYTES]
            .iter_mut()
            .zip(bytes.bytes())
        {
            *cell = cell.saturating_add(byte.into());
        }
    }

    /// Adds 1 to each cell named by a row in the high 16 bits and a column in the low.
    /// Columns beyond the matrix are left out.
    pub fn increment(&mut self, places: &[u32]) {
        let stride = self.stride;
        let columns = self.columns;
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.planes);
        for &place in places {
            let row = (place >> 16) as usize;
            let column = (place & 0xffff) as usize;
            let cell = &mut cells[row * stride + column.min(columns)];
            *cell = cell.saturating_add(u16::from(column < columns));
        }
    }

    /// The matrix of a `shape` that starts at `first_row`. Its largest cell is not known yet.
    pub fn matrix(
        &self,
        first_row: usize,
        [rows, columns]: [usize; 2],
        backend: Backend,
    ) -> Matrix<'_> {
        Matrix {
            rows,
            columns,
            cells: &self.cells()[first_row * self.stride..],
            stride: self.stride,
            largest: u16::MAX,
            backend,
        }
    }

    /// Adds byte `bunch` of each column's counter to the cell in row `rows[bunch]`.
    /// `columns` starts at a multiple of `BAND`, and any counters past its length are zero up to a whole vector.
    pub fn add_counters<V: Vectors>(
        &mut self,
        v: V,
        counters: &[Plane; BAND],
        columns: Range<usize>,
        rows: &[u16; 64],
    ) {
        let stride = self.stride;
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.planes);
        v.run(
            #[inline(always)]
            move || {
                let zero = v.splat(0);
                for (first, counters) in columns.step_by(V::WIDTH).zip(counters.chunks_exact(V::WIDTH)) {
                    for (quarter, rows) in rows.chunks_exact(16).enumerate() {
                        // In this order, widening the transposed bytes leaves the columns in theirs.
                        let bunches = transpose_bytes(v, unrolled!(index in 16 => v.gather_blocks(#[inline(always)] |block| {
                            counters[index / 8 * (V::WIDTH / 2) + 8 * block + index % 8].bytes().as_chunks().0[quarter % 4]
                        })));
                        unrolled!(bunch in 16 => {
                            let [low, high] = v.zip_bytes(bunches[bunch], zero);
                            let at = usize::from(rows[bunch]) * stride + first;
                            let to = &mut cells[at..at + V::WIDTH];
                            v.store(to, v.saturating_add_shorts(v.load(to), low));
                            // Past the row's end this adds zero to the next row, or to the spare plane.
                            let to = &mut to[V::WIDTH / 2..];
                            v.store(to, v.saturating_add_shorts(v.load(to), high));
                        });
                    }
                }
            },
        );
    }

    /// Becomes the transpose of `source`, laid out `like` another matrix of that shape.
    pub fn transpose_of(&mut self, source: &Matrix, like: &Matrix) -> Matrix<'_> {
        assert_eq!([source.columns, source.rows], [like.rows, like.columns]);
        self.reshape(source.columns, like.stride);
        let row = |row| &source.cells[row * source.stride..][..source.columns.next_multiple_of(8)];
        let rows = Vec::from_iter((0..source.rows).map(row));
        with_vectors!(source.backend, v => self.transpose(v, &rows));
        Matrix {
            cells: self.cells(),
            largest: source.largest,
            ..*like
        }
    }

    /// Becomes a matrix with one of `lists` in each column. They have one length, a multiple of 8.
    pub fn batch_of(&mut self, lists: &[&[u16]], backend: Backend) -> Matrix<'_> {
        self.reshape(lists[0].len(), BATCH_UNITS);
        let largest = with_vectors!(backend, v => self.transpose(v, lists));
        Matrix {
            rows: self.rows,
            columns: self.columns,
            cells: self.cells(),
            stride: self.stride,
            largest,
            backend,
        }
    }

    /// Takes `lists` for its first columns, and zeros for the others. Returns the OR of all cells.
    fn transpose<V: Vectors>(&mut self, v: V, lists: &[&[u16]]) -> u16 {
        let stride = self.stride;
        let blocks = self.rows.div_ceil(8);
        self.zeros.resize(self.zeros.len().max(blocks), [0; 8]);
        let zeros = &self.zeros[..blocks];
        let to: &mut [u16] = bytemuck::cast_slice_mut(&mut self.planes);
        let ahead = 16;
        v.run(
            #[inline(always)]
            move || {
                let mut any = v.splat(0);
                for first_row in (0..stride).step_by(PER_PLANE) {
                    let mut rows = [zeros; PER_PLANE];
                    for (list, row) in lists.iter().skip(first_row).zip(&mut rows) {
                        *row = &list.as_chunks().0[..blocks];
                    }
                    for block in 0..blocks {
                        // A processor follows too few lists at once to fetch them ahead by itself.
                        if block + ahead < blocks {
                            unrolled!(index in 8 => v.prefetch(&rows[block % 4 * 8 + index][block + ahead]));
                        }
                        for first in (0..PER_PLANE).step_by(V::WIDTH / 2) {
                            let gathered = unrolled!(index in 8 => v.gather_blocks(#[inline(always)] |part| {
                                bytemuck::cast(rows[first + 8 * part + index][block])
                            }));
                            let columns = transpose_shorts(v, gathered);
                            let to = &mut to[8 * block * stride + first_row + first..];
                            unrolled!(index in 8 => v.store(&mut to[index * stride..], columns[index]));
                            unrolled!(index in 8 => any = v.or(any, columns[index]));
                        }
                    }
                }
                let mut shorts = [0; PER_PLANE];
                v.store(&mut shorts, any);
                shorts.iter().fold(0, |all, short| all | short)
            },
        )
    }
}

/// Transposes the 16 x 16 bytes in each block.
#[inline(always)]
pub(super) fn transpose_bytes<V: Vectors>(v: V, mut rows: [V::Vector; 16]) -> [V::Vector; 16] {
    unrolled!(_round in [0 1 2 3] => rows = unrolled!(row in 16 => v.zip_bytes(rows[row / 2], rows[row / 2 + 8])[row % 2]));
    rows
}

/// Transposes the 8 x 8 shorts in each block.
#[inline(always)]
fn transpose_shorts<V: Vectors>(v: V, mut rows: [V::Vector; 8]) -> [V::Vector; 8] {
    unrolled!(_round in [0 1 2] => rows = unrolled!(row in 8 => v.zip_shorts(rows[row / 2], rows[row / 2 + 4])[row % 2]));
    rows
}
