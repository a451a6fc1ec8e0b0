//! Numbers the classes that are wanted.

use crate::bits;

/// The column sets that a list is restricted to, numbered from 0.
pub struct Classes {
    /// By column set: its number, 0 for a proper subset of a class, or `UNWANTED`.
    pub(super) numbers: Vec<u16>,
    pub count: usize,
}

pub(super) const UNWANTED: u16 = u16::MAX;

impl Classes {
    pub fn new(width: usize, sets: &[u32]) -> Classes {
        let mut classes = Classes {
            numbers: vec![UNWANTED; 1 << width],
            count: 0,
        };
        for &set in sets {
            classes.numbers[set as usize] = classes.count as u16;
            classes.count += 1;
        }
        for set in (0..1u32 << width).rev() {
            if classes.numbers[set as usize] != UNWANTED {
                for column in bits::members(set) {
                    classes.numbers[(set ^ 1 << column) as usize] = 0;
                }
            }
        }
        classes
    }

    /// The number of a column set. It is `count` or more if the set is not wanted.
    #[inline(always)]
    pub fn number(&self, columns: u16) -> u16 {
        self.numbers[usize::from(columns)]
    }
}
