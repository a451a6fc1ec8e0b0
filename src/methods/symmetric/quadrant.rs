//! A board folded about its centre, so that two opposite queens are one choice.

/// The rows below the centre and the columns right of it, each numbered outwards from 0.
/// A *pair* of opposite queens takes one of those rows and one of those columns, with their twins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quadrant {
    pub size: usize,
}

/// A way to place a pair in some row.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub column: usize,
    /// Two pairs of one colour attack each other if these overlap.
    pub diagonals: u64,
}

impl Quadrant {
    /// The number of its rows, and of its columns.
    pub fn lines(self) -> usize {
        self.size / 2
    }

    pub fn is_odd(self) -> bool {
        self.size % 2 == 1
    }

    /// On an odd board, the pairs of one colour can be *flipped* together: mirrored, so that their
    /// rising and falling diagonals change places. So ways come in twos, with the same columns.
    pub fn flips(self) -> usize {
        1 + self.size % 2
    }

    /// How far the two diagonals of a square are from the centre: the farther, and the nearer.
    /// A pair has one as its rising diagonal and the other as its falling one, either way round.
    pub fn distances(self, row: usize, column: usize) -> [usize; 2] {
        [row + column + 1 + self.size % 2, row.abs_diff(column)]
    }

    /// The pairs of a row whose rising diagonal has the parity `colour`. Their diagonals are among
    /// the first `2 * lines` bits.
    pub fn pairs(self, row: usize, colour: usize) -> Vec<Pair> {
        let mut pairs = Vec::new();
        // At distance 0 the two queens would attack each other.
        for column in (0..self.lines()).filter(|&column| column != row) {
            let [far, near] = self.distances(row, column);
            let mut add = |first: usize, second: usize| {
                let diagonals = 1 << first | 1 << second;
                pairs.push(Pair { column, diagonals });
            };
            if !self.is_odd() {
                // The distances differ in parity, so the colour alone says which of them rises.
                add(far, near);
            } else if far % 2 == colour {
                // They have one parity, which leaves the bits of the other for falling diagonals.
                add(far, near - 1);
                add(near, far - 1);
            }
        }
        pairs
    }
}
