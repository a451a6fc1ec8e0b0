//! The free rows and free columns of a board, which are all that the search looks at.

use crate::{MAX_FREE_ROWS, Puzzle, Square};

/// Some free rows, or some free columns, by their places among those.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Set([u64; 2]);

impl From<u32> for Set {
    fn from(mask: u32) -> Set {
        Set([mask.into(), 0])
    }
}

impl Set {
    #[inline(always)]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64 % 2] >> (member % 64) & 1 == 1
    }

    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64 % 2] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub fn and(self, other: Set) -> Set {
        Set([self.0[0] & other.0[0], self.0[1] & other.0[1]])
    }
}

/// The members, ascending.
impl Iterator for Set {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let take_lowest = |word: &mut u64| {
            let lowest = word.trailing_zeros() as usize;
            *word &= *word - 1;
            lowest
        };
        match &mut self.0 {
            [0, 0] => None,
            [0, high] => Some(64 + take_lowest(high)),
            [low, _] => Some(take_lowest(low)),
        }
    }
}

/// The open squares of one diagonal of the board.
#[derive(Clone, Debug)]
pub(super) struct Diagonal {
    pub rows: Set,
    /// The column of the square in each of those rows.
    pub columns: [u8; MAX_FREE_ROWS],
}

/// The squares where a free row meets a free column. Inside the search, a square is named by the
/// places of its row and its column in this grid.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The board's number of each row, and of each column.
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// The open squares of each row.
    pub(super) open: Vec<Set>,
    diagonals: Vec<Diagonal>,
    /// The two diagonals of each open square, in reading order.
    crossings: Vec<[u16; 2]>,
}

impl Grid {
    /// The puzzle's fixed queens must be at peace, and leave at most [`MAX_FREE_ROWS`].
    pub fn of(puzzle: &Puzzle) -> Grid {
        let rows = puzzle.free_rows().collect();
        Grid::new(rows, puzzle.free_columns().collect(), puzzle.open_squares())
    }

    /// `is_open` tells whether a square of the board is neither blocked nor attacked.
    pub fn new(rows: Vec<usize>, columns: Vec<usize>, is_open: impl Fn(Square) -> bool) -> Grid {
        let size = rows.len();
        assert!(size <= MAX_FREE_ROWS && columns.len() == size);
        let mut grid = Grid {
            rows,
            columns,
            open: vec![Set::default(); size],
            diagonals: Vec::new(),
            crossings: vec![[0; 2]; size * size],
        };
        // For each rising and falling diagonal of the board, 1 more than its number here, or 0.
        let extent = 1 + grid.rows.iter().chain(&grid.columns).max().unwrap_or(&0);
        let mut numbers = vec![0; 4 * extent];
        for index in 0..size * size {
            let place = Square::new(index / size, index % size);
            let square @ Square { row, column } = grid.on_board(place);
            if is_open(square) {
                grid.open[place.row].insert(place.column);
                grid.crossings[index] = [row + column, 3 * extent + row - column]
                    .map(|diagonal| grid.add_to_diagonal(&mut numbers[diagonal], place));
            }
        }
        grid
    }

    /// Returns the diagonal's number. There are at most 2 x 128 x 128 of them.
    fn add_to_diagonal(&mut self, number_from_1: &mut u16, place: Square) -> u16 {
        if *number_from_1 == 0 {
            self.diagonals.push(Diagonal {
                rows: Set::default(),
                columns: [0; MAX_FREE_ROWS],
            });
            *number_from_1 = self.diagonals.len() as u16;
        }
        let diagonal = &mut self.diagonals[usize::from(*number_from_1 - 1)];
        diagonal.rows.insert(place.row);
        diagonal.columns[place.row] = place.column as u8;
        *number_from_1 - 1
    }

    /// The number of free rows.
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn on_board(&self, place: Square) -> Square {
        Square::new(self.rows[place.row], self.columns[place.column])
    }

    /// The place of each row's queen, given the column of each queen of the whole board.
    pub fn places_of(&self, solution: &[u32]) -> Vec<usize> {
        let place =
            |&row: &usize| (self.columns).partition_point(|&at| at < solution[row] as usize);
        self.rows.iter().map(place).collect()
    }

    #[inline(always)]
    pub(super) fn diagonals_of(&self, square: Square) -> [&Diagonal; 2] {
        let [rising, falling] = self.crossings[square.row * self.size() + square.column];
        [
            &self.diagonals[rising as usize],
            &self.diagonals[falling as usize],
        ]
    }
}
