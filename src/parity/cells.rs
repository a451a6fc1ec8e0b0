//! One colour's matrix of a unit: for each pair of classes, the pairs of placements that match.

use super::line::Line;
use crate::simd::Vectors;
use std::ops::Range;

const PER_LINE: usize = Line::BYTES / 2;

/// The columns that are added at a time: with a line's 64 bytes, they make a square.
pub(super) const BAND: usize = 64;

/// An array of `$item` for each index, written out so that it can stay in registers.
macro_rules! unrolled {
    ($index:ident in 8 => $item:expr) => { unrolled!($index in [0 1 2 3 4 5 6 7] => $item) };
    ($index:ident in 16 => $item:expr) => {
        unrolled!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => $item)
    };
    ($index:ident in [$($value:literal)*] => $item:expr) => { [$({ let $index: usize = $value; $item }),*] };
}

/// Cells saturate at `u16::MAX`. The padding to whole lines, on both axes, stays zero.
#[derive(Default)]
pub(super) struct Cells {
    lines: Vec<Line>,
    pub rows: usize,
    pub columns: usize,
    stride: usize,
}

impl Cells {
    pub fn bytes_for(rows: usize, columns: usize) -> usize {
        2 * rows.next_multiple_of(PER_LINE) * columns.next_multiple_of(PER_LINE)
    }

    pub fn zero(rows: usize, columns: usize) -> Cells {
        let mut cells = Cells::default();
        cells.reshape(rows, columns);
        cells
    }

    fn reshape(&mut self, rows: usize, columns: usize) {
        (self.rows, self.columns, self.stride) =
            (rows, columns, columns.next_multiple_of(PER_LINE));
        self.lines.resize(
            Cells::bytes_for(rows, columns) / Line::BYTES + 1,
            Line::ZERO,
        );
    }

    pub fn clear(&mut self, rows: usize, columns: usize) {
        self.lines.clear();
        self.reshape(rows, columns);
    }

    #[inline(always)]
    fn cells(&self) -> &[u16] {
        bytemuck::cast_slice(&self.lines)
    }

    /// Adds 1 to each cell named by a row in the high half and a column in the low.
    /// Columns beyond the matrix are left out.
    pub fn increment(&mut self, places: &[u32]) {
        let (stride, columns) = (self.stride, self.columns);
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.lines);
        for &place in places {
            let (row, column) = ((place >> 16) as usize, (place & 0xffff) as usize);
            let cell = &mut cells[row * stride + column.min(columns)];
            *cell = cell.saturating_add(u16::from(column < columns));
        }
    }

    pub fn set_zero(&mut self, row: usize, column: usize) {
        bytemuck::cast_slice_mut::<_, u16>(&mut self.lines)[row * self.stride + column] = 0;
    }

    pub fn largest<V: Vectors>(&self, v: V) -> u16 {
        let cells = &self.cells()[..self.rows * self.stride];
        v.run(
            #[inline(always)]
            || cells.iter().fold(0, |largest, &cell| largest.max(cell)),
        )
    }

    /// The rows and columns of the cells that are at least `limit`.
    pub fn reaching(&self, limit: u16) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.rows)
            .flat_map(|row| (0..self.columns).map(move |column| (row, column)))
            .filter(move |&(row, column)| self.cells()[row * self.stride + column] >= limit)
    }

    /// Adds byte `lane` of each column's counter to the cell in row `rows[lane]`.
    /// `columns` starts at a multiple of `BAND`, and any counters past its length are zero.
    pub fn add_counters<V: Vectors>(
        &mut self,
        v: V,
        counters: &[Line; BAND],
        columns: Range<usize>,
        rows: &[u16; 64],
    ) {
        let stride = self.stride;
        let cells: &mut [u16] = bytemuck::cast_slice_mut(&mut self.lines);
        v.run(
            #[inline(always)]
            move || {
                let zero = v.splat(0);
                for (first, counters) in columns.step_by(V::WIDTH).zip(counters.chunks_exact(V::WIDTH)) {
                    for (quarter, rows) in rows.chunks_exact(16).enumerate() {
                        // In this order, widening the transposed bytes leaves the columns in theirs.
                        let lanes = transpose_bytes(v, unrolled!(index in 16 => v.gather_blocks(#[inline(always)] |block| {
                            counters[index / 8 * (V::WIDTH / 2) + 8 * block + index % 8].bytes().as_chunks().0[quarter % 4]
                        })));
                        unrolled!(lane in 16 => {
                            let [low, high] = v.zip_bytes(lanes[lane], zero);
                            let at = usize::from(rows[lane]) * stride + first;
                            let to = &mut cells[at..at + V::WIDTH];
                            v.store(to, v.saturating_add_halves(v.load(to), low));
                            // Past the row's end this adds zero to the next row, or to the spare line.
                            let to = &mut to[V::WIDTH / 2..];
                            v.store(to, v.saturating_add_halves(v.load(to), high));
                        });
                    }
                }
            },
        );
    }

    pub fn become_transpose_of<V: Vectors>(&mut self, v: V, source: &Cells) {
        self.reshape(source.columns, source.rows);
        let (stride, from) = (self.stride, source.cells().as_chunks::<8>().0);
        let to: &mut [u16] = bytemuck::cast_slice_mut(&mut self.lines);
        let blocks_per_row = source.stride / 8;
        v.run(
            #[inline(always)]
            move || {
                for first_row in (0..stride).step_by(V::WIDTH / 2) {
                    for column_block in 0..source.columns.div_ceil(8) {
                        let columns = transpose_halves(v, unrolled!(index in 8 => v.gather_blocks(#[inline(always)] |block| {
                            bytemuck::cast(from[(first_row + 8 * block + index) * blocks_per_row + column_block])
                        })));
                        unrolled!(index in 8 => v.store(&mut to[(8 * column_block + index) * stride + first_row..], columns[index]));
                    }
                }
            },
        );
    }

    /// The sums of products with a matrix of the same shape, in the four parts that a row and a
    /// column cut it into: `[before or from the row][before or from the column]`.
    /// A tile has at most 2^20 cells and a product is below 2^32, so the sums fit.
    pub fn dot<V: Vectors>(
        &self,
        v: V,
        other: &Cells,
        row_cut: usize,
        column_cut: usize,
    ) -> [[u64; 2]; 2] {
        let product = |(&a, &b): (&u16, &u16)| u64::from(u32::from(a) * u32::from(b));
        v.run(
            #[inline(always)]
            || {
                let mut sums = [[0; 2]; 2];
                for (sums, rows) in sums.iter_mut().zip([0..row_cut, row_cut..self.rows]) {
                    let span = rows.start * self.stride..rows.end * self.stride;
                    let (ours, theirs) = (&self.cells()[span.clone()], &other.cells()[span]);
                    let mut whole = 0;
                    for pair in ours.iter().zip(theirs) {
                        whole += product(pair);
                    }
                    // The columns from the cut are few.
                    for column in column_cut..self.columns {
                        for row in 0..rows.len() {
                            let at = row * self.stride + column;
                            sums[1] += product((&ours[at], &theirs[at]));
                        }
                    }
                    sums[0] = whole - sums[1];
                }
                sums
            },
        )
    }
}

/// Transposes the 16 x 16 bytes in each block.
#[inline(always)]
fn transpose_bytes<V: Vectors>(v: V, mut rows: [V::Vector; 16]) -> [V::Vector; 16] {
    unrolled!(_round in [0 1 2 3] => rows = unrolled!(row in 16 => v.zip_bytes(rows[row / 2], rows[row / 2 + 8])[row % 2]));
    rows
}

/// Transposes the 8 x 8 halves in each block.
#[inline(always)]
fn transpose_halves<V: Vectors>(v: V, mut rows: [V::Vector; 8]) -> [V::Vector; 8] {
    unrolled!(_round in [0 1 2] => rows = unrolled!(row in 8 => v.zip_halves(rows[row / 2], rows[row / 2 + 4])[row % 2]));
    rows
}
