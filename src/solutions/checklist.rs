//! Keeps track of solutions that were found elsewhere.

use crate::problem::rules::columns_of;
use crate::{Board, Error, Flaw, MAX_SIZE, Order, Solution, Square, check, solutions};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

impl Solution {
    /// The solution with these columns, from the top row and from 0, if it is one.
    /// [`check`] takes boards above [`MAX_SIZE`] too.
    ///
    /// ```
    /// use nqueens::Solution;
    ///
    /// assert!(Solution::from_columns(&[1, 3, 0, 2])?.is_fundamental());
    /// assert!(Solution::from_columns(&[1, 3, 2, 0]).is_err());
    /// # Ok::<(), nqueens::Flaw>(())
    /// ```
    pub fn from_columns(columns: &[u8]) -> Result<Solution, Flaw> {
        if columns.len() > MAX_SIZE {
            return Err(Flaw::TooLarge(MAX_SIZE));
        }
        let solution = Solution::unchecked(columns);
        check(columns.len(), solution.queens())?;
        Ok(solution)
    }
}

/// Ticks off the solutions of one empty board, to find repeats and gaps in a listing.
/// Each has a label of the caller's, such as its line, and with 8 bytes of label takes under 64.
///
/// ```
/// use nqueens::{Checklist, Solution};
///
/// let (mut list, solution) = (Checklist::new(4), Solution::from_columns(&[1, 3, 0, 2])?);
/// assert_eq!(list.tick(solution.queens(), "first")?, None);
/// assert_eq!(list.tick(solution.queens(), "second")?, Some(&"first"));
/// assert_eq!(list.missing().unwrap().next().unwrap().columns(), [2, 0, 3, 1]);
/// # Ok::<(), nqueens::Flaw>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checklist<Label> {
    size: usize,
    fundamental: bool,
    // A hash table would need twice the memory while it grows.
    ticked: BTreeMap<u128, Label>,
}

impl<Label> Checklist<Label> {
    /// A list with nothing ticked off.
    pub fn new(size: usize) -> Self {
        Checklist {
            size,
            fundamental: false,
            ticked: BTreeMap::new(),
        }
    }

    /// The same, but a solution stands for its rotations and reflections too.
    pub fn fundamental(size: usize) -> Self {
        Checklist {
            fundamental: true,
            ..Checklist::new(size)
        }
    }

    /// [Checks](check) a board and ticks it off. For a repeat it returns the label of the first.
    ///
    /// Above [`MAX_SIZE`] boards are told apart by 128 bits of hash, which can miss no repeat.
    pub fn tick(
        &mut self,
        queens: impl IntoIterator<Item = Square>,
        label: Label,
    ) -> Result<Option<&Label>, Flaw> {
        use std::collections::btree_map::Entry;
        let key = self.key(&columns_of(self.size, queens)?);
        Ok(match self.ticked.entry(key) {
            Entry::Occupied(first) => Some(first.into_mut()),
            Entry::Vacant(place) => {
                place.insert(label);
                None
            }
        })
    }

    /// How many different solutions have been ticked off.
    pub fn ticked(&self) -> usize {
        self.ticked.len()
    }

    /// The others, in [`Order::Lex`], as a search finds them. Fails above [`MAX_SIZE`].
    pub fn missing(&self) -> Result<impl Iterator<Item = Solution>, Error> {
        let is_missing = |solution: &Solution| {
            let columns: Vec<u32> = solution.columns().iter().map(|&c| c.into()).collect();
            (!self.fundamental || solution.is_fundamental())
                && !self.ticked.contains_key(&self.key(&columns))
        };
        Ok(solutions(&Board::new(self.size)?, Order::Lex).filter(is_missing))
    }

    fn key(&self, columns: &[u32]) -> u128 {
        let own = identity(columns.iter().copied());
        if !self.fundamental {
            return own;
        }
        let mut rows = vec![0; columns.len()];
        for (row, &column) in (0..).zip(columns) {
            rows[column as usize] = row;
        }
        let mirrored = |&column: &u32| self.size as u32 - 1 - column;
        let images = [columns, &rows].map(|image| {
            [
                identity(image.iter().copied()),
                identity(image.iter().rev().copied()),
                identity(image.iter().map(mirrored)),
                identity(image.iter().rev().map(mirrored)),
            ]
        });
        images.into_iter().flatten().fold(own, u128::min)
    }
}

/// A permutation's rank, which fits because 32! < 2^118, or the hash of a longer one.
fn identity(columns: impl ExactSizeIterator<Item = u32>) -> u128 {
    let size = columns.len();
    if size <= MAX_SIZE {
        let mut rank = 0;
        let mut free = crate::problem::bits::first(size);
        for column in columns {
            let before = (free & ((1 << column) - 1)).count_ones();
            rank = rank * u128::from(free.count_ones()) + u128::from(before);
            free ^= 1 << column;
        }
        return rank;
    }
    let mut hasher = DefaultHasher::new();
    columns.for_each(|column| column.hash(&mut hasher));
    let low = hasher.finish();
    hasher.write_u8(0);
    u128::from(hasher.finish()) << 64 | u128::from(low)
}
