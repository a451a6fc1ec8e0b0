//! What a plan asks of one side of a tile. All sets are of the sub-boards' own lines.

use crate::methods::parity::identity::SubBoard;
use std::ops::Range;

/// A class's number takes 10 bits of a sparse tree's tag, and its set of rows the other 6.
pub(super) const CLASS_BITS: u32 = 10;
pub const MAX_CLASSES: usize = 1 << CLASS_BITS;

/// Each pair is for the panels and then the streams.
pub struct Wanted<'a> {
    /// For the profile.
    pub level: usize,
    pub boards: [&'a SubBoard; 2],
    /// The set of columns of each class.
    pub classes: [Vec<u32>; 2],
    /// The expected placements in a class.
    pub class_sizes: [f64; 2],
    /// The panels' sets of rows, in cohorts that meet the same streams.
    pub cohorts: Vec<Vec<RowSet>>,
    /// Ranges of the panels' classes. There is a panel for each cohort and each range.
    pub ranges: Vec<Range<usize>>,
    /// Each stream's set of rows.
    pub streams: Vec<u32>,
    pub pairings: Vec<Pairing>,
    /// Whether so many tasks pass the same streams that a run should list them only once.
    pub shares_streams: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RowSet {
    pub rows: u32,
    /// It needs only the classes before these.
    pub class_ends: [usize; 2],
}

/// A panel, and the streams that it meets.
#[derive(Clone)]
pub struct Pairing {
    pub cohort: usize,
    pub range: usize,
    pub streams: Range<usize>,
    /// Those of the streams' classes that it meets.
    pub classes: Range<usize>,
}

impl RowSet {
    /// The part of a range of the panels' classes (`role` 0) or the streams' (1) that it needs.
    pub(super) fn needs(self, role: usize, classes: &Range<usize>) -> Range<usize> {
        classes.start..self.class_ends[role].clamp(classes.start, classes.end)
    }
}

impl Wanted<'_> {
    /// Those of the colour, on both its sub-boards.
    pub fn queens(&self) -> usize {
        let on_a_board = |sets: &Vec<u32>| sets[0].count_ones() as usize;
        self.classes.iter().map(on_a_board).sum()
    }

    /// Those of the panels, in all cohorts.
    pub fn row_sets(&self) -> usize {
        self.cohorts.iter().map(Vec::len).sum()
    }

    pub fn class_counts(&self) -> [usize; 2] {
        self.classes.each_ref().map(Vec::len)
    }

    /// The rows and columns of each matrix that a pairing makes of one stream.
    pub fn shapes(&self, pairing: &Pairing) -> impl Iterator<Item = [usize; 2]> {
        let ranges = [self.ranges[pairing.range].clone(), pairing.classes.clone()];
        let shape = move |set: &RowSet| [0, 1].map(|role| set.needs(role, &ranges[role]).len());
        self.cohorts[pairing.cohort].iter().map(shape)
    }

    /// The cells that a pairing makes of one stream.
    pub fn cells(&self, pairing: &Pairing) -> u64 {
        let cells = |[rows, columns]: [usize; 2]| (rows * columns) as u64;
        self.shapes(pairing).map(cells).sum()
    }

    pub fn all_cells(&self) -> u64 {
        let cells = |pairing| self.cells(pairing) * pairing.streams.len() as u64;
        self.pairings.iter().map(cells).sum()
    }

    /// The mean number of placements that are expected to pass a panel.
    pub(super) fn keys_per_panel(&self) -> f64 {
        let classes = |it: &Pairing| it.streams.len() * it.classes.len();
        let classes: usize = self.pairings.iter().map(classes).sum();
        classes as f64 * self.class_sizes[1] / (self.cohorts.len() * self.ranges.len()) as f64
    }

    /// There must be a cell.
    pub fn draws(&self) -> Draws<'_> {
        let ends = self.pairings.iter().scan(0, |cells, pairing| {
            *cells += self.cells(pairing) * pairing.streams.len() as u64;
            Some(*cells)
        });
        Draws {
            pairings: &self.pairings,
            ends: ends.collect(),
        }
    }
}

/// Picks joins at random.
pub struct Draws<'a> {
    pairings: &'a [Pairing],
    /// The cells up to the end of each pairing.
    ends: Vec<u64>,
}

impl<'a> Draws<'a> {
    /// A pairing, by its share of the cells, and one of its streams.
    pub fn next(&self, rng: &mut fastrand::Rng) -> (&'a Pairing, usize) {
        let cell = rng.u64(..self.ends[self.ends.len() - 1]);
        let pairing = &self.pairings[self.ends.partition_point(|&end| end <= cell)];
        (pairing, rng.usize(pairing.streams.clone()))
    }
}
