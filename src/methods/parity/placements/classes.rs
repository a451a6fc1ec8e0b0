//! Numbers the classes that are wanted, and the sets of columns that lie within them.

use crate::problem::bits;

pub struct Classes {
    /// By size. The last are the classes, in the order in which they were given.
    subsets: Vec<Vec<u16>>,
    /// For each set of columns, its place among those of its size. There are under 2^14.
    numbers: Vec<u16>,
}

const UNWANTED: u16 = u16::MAX;

impl Classes {
    /// There is a set, and all differ and have one size.
    pub fn new(width: usize, sets: &[u32]) -> Classes {
        let mut numbers = vec![UNWANTED; 1 << width];
        let mut subsets = vec![Vec::from_iter(sets.iter().map(|&set| set as u16))];
        for (number, &set) in sets.iter().enumerate() {
            numbers[set as usize] = number as u16;
        }
        for _ in 0..sets[0].count_ones() {
            let mut smaller = Vec::new();
            for &set in &subsets[0] {
                for subset in bits::members(set).map(|column| set ^ 1 << column) {
                    if numbers[usize::from(subset)] == UNWANTED {
                        numbers[usize::from(subset)] = smaller.len() as u16;
                        smaller.push(subset);
                    }
                }
            }
            subsets.insert(0, smaller);
        }
        Classes { subsets, numbers }
    }

    pub fn sets(&self) -> &[u16] {
        &self.subsets[self.subsets.len() - 1]
    }

    /// The sets of `size` columns that lie within a class.
    pub(super) fn subsets(&self, size: usize) -> &[u16] {
        &self.subsets[size]
    }

    /// The place of a set among the subsets of its size. It is beyond them if the set is none.
    #[inline(always)]
    pub fn number(&self, columns: u16) -> u16 {
        self.numbers[usize::from(columns)]
    }
}
