//! A box of a level's terms.

use super::level::Level;
use std::ops::Range;

/// A range of each of the level's four lists. Not every term in it is kept.
#[derive(Clone, Debug)]
pub struct Terms {
    pub even_rows: Range<usize>,
    pub odd_rows: Range<usize>,
    pub even_columns: Range<usize>,
    pub odd_columns: Range<usize>,
}

impl Terms {
    /// The smallest box with the same kept terms, if there are any.
    pub fn trimmed(mut self, level: &Level) -> Option<Terms> {
        // Later sets of even rows keep all that earlier ones do.
        self.even_rows.start =
            (self.even_rows.clone()).find(|&rows| self.kept_for(level, rows) > 0)?;
        let last = &level.kept[self.even_rows.end - 1];
        self.odd_rows = last.odd_rows.part_of(&self.odd_rows);
        self.even_columns = last.even_columns.part_of(&self.even_columns);
        self.odd_columns = last.odd_columns.part_of(&self.odd_columns);
        Some(self)
    }

    /// How many terms are kept for one set of even rows.
    pub fn kept_for(&self, level: &Level, even_rows: usize) -> u64 {
        let kept = &level.kept[even_rows];
        let parts = [
            kept.odd_rows.part_of(&self.odd_rows),
            kept.even_columns.part_of(&self.even_columns),
            kept.odd_columns.part_of(&self.odd_columns),
        ];
        parts.iter().map(|part| part.len() as u64).product()
    }

    /// The same for one set of even rows and one of odd rows.
    pub fn kept_in_unit(&self, level: &Level, [even_rows, odd_rows]: [usize; 2]) -> u64 {
        let unit = Terms {
            odd_rows: odd_rows..odd_rows + 1,
            ..self.clone()
        };
        unit.kept_for(level, even_rows)
    }

    pub fn kept(&self, level: &Level) -> u64 {
        let kept = |rows| self.kept_for(level, rows);
        self.even_rows.clone().map(kept).sum()
    }
}
