//! A box of a level's terms. It is closed: all images of its joins are among its own.

use super::level::Level;
use std::ops::Range;

/// Families, of which none comes after that of the even rows.
#[derive(Clone, Debug)]
pub struct Terms {
    pub even_rows: usize,
    pub odd_rows: Range<usize>,
    /// Even and odd. On the balanced level they are equal, or the odd ones come first.
    pub columns: [Range<usize>; 2],
}

impl Terms {
    /// The sets of even rows and of odd rows.
    pub fn row_sets<'a>(&self, level: &'a Level) -> [&'a [u32]; 2] {
        [&(self.even_rows..self.even_rows + 1), &self.odd_rows].map(|families| level.sets(families))
    }

    pub fn column_sets<'a>(&self, level: &'a Level) -> [&'a [u32]; 2] {
        self.columns.each_ref().map(|families| level.sets(families))
    }

    /// Whether swapping the colours stays within the box. Then both read the same joins, and only
    /// one term of each such pair is kept.
    pub fn holds_both_colours(&self, level: &Level) -> bool {
        level.is_balanced() && self.columns[0] == self.columns[1]
    }

    pub fn keeps(&self, level: &Level, even_rows: u32) -> bool {
        !self.holds_both_colours(level) || even_rows <= level.white_rows(even_rows)
    }

    /// How many sets of `families` are not tied with the even rows. The others come last.
    pub fn untied(&self, level: &Level, families: &Range<usize>) -> usize {
        level
            .sets(&(families.start..families.end.min(self.even_rows)))
            .len()
    }

    pub fn kept(&self, level: &Level) -> u64 {
        let sets = self
            .row_sets(level)
            .into_iter()
            .chain(self.column_sets(level));
        let all: u64 = sets.map(|sets| sets.len() as u64).product();
        all.div_ceil(1 + u64::from(self.holds_both_colours(level)))
    }
}
