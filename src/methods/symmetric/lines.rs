//! The whole board, on which a queen is placed together with its images under a turn.

use crate::Square;
use crate::Turn;

/// The rows and columns that are still free, and the diagonals that are taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    size: usize,
    pub rows: u64,
    pub columns: u64,
    /// By row + column.
    rising: u128,
    /// By column - row + n - 1.
    falling: u128,
}

impl Lines {
    /// The middle row of an odd board is its own image, so its queen stands in the centre.
    pub fn start(size: usize) -> Lines {
        let empty = Lines {
            size,
            rows: (1 << size) - 1,
            columns: (1 << size) - 1,
            rising: 0,
            falling: 0,
        };
        match size % 2 {
            0 => empty,
            _ => empty.with(Square::new(size / 2, size / 2)),
        }
    }

    /// The columns of a row's squares that no queen attacks.
    #[inline]
    pub fn safe(&self, row: usize) -> u64 {
        let attacked = self.rising >> row | self.falling >> (self.size - 1 - row);
        self.columns & !attacked as u64
    }

    /// A square, and the others that repeating the turn takes it to.
    #[inline]
    pub fn images(&self, square: Square, turn: Turn) -> impl Iterator<Item = Square> + use<> {
        let Square { row, column } = square;
        let last = self.size - 1;
        let images = [
            square,
            Square::new(last - row, last - column),
            Square::new(column, last - row),
            Square::new(last - column, row),
        ];
        images.into_iter().take(match turn {
            Turn::Half => 2,
            Turn::Quarter => 4,
        })
    }

    /// The board with a queen on each image of a square, if none of them is attacked.
    #[inline]
    pub fn with_images(self, square: Square, turn: Turn) -> Option<Lines> {
        self.images(square, turn).try_fold(self, |lines, image| {
            let is_safe = lines.rows >> image.row & lines.safe(image.row) >> image.column & 1 == 1;
            is_safe.then(|| lines.with(image))
        })
    }

    #[inline]
    fn with(self, Square { row, column }: Square) -> Lines {
        Lines {
            size: self.size,
            rows: self.rows ^ 1 << row,
            columns: self.columns ^ 1 << column,
            rising: self.rising | 1 << (row + column),
            falling: self.falling | 1 << (column + self.size - 1 - row),
        }
    }
}
