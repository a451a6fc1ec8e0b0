//! The terms of the identity for one k, and the weights that stand in for their mirror images.
//!
//! A *family* is a set with its rotations and their reversals. A shift that keeps black's shape
//! rotates white's sets, and the other way round, so neither leaves the four families of a term.

use crate::methods::parity::identity::{
    Colour, SubBoard, binomial, colour_can_hold, mean_placements,
};
use crate::problem::bits;
use std::ops::Range;

/// All terms with k black queens on even rows, where black has at least half of the queens.
pub struct Level {
    /// The lines of a sub-board.
    pub width: usize,
    /// The queens of each colour on a sub-board, and the mean size of their classes in fixed point.
    pub queens: [usize; 2],
    pub class_sizes: [u128; 2],
    /// The sets of k lines, family by family, and where each family starts and the last ends.
    sets: Vec<u32>,
    starts: Vec<usize>,
}

impl Level {
    /// The levels that can hold a solution, by ascending k. The mirror gives the others.
    pub fn all(board: &SubBoard) -> Vec<Level> {
        let size = board.whole_size;
        let width = board.width;
        let can_hold = |&k: &usize| {
            colour_can_hold(size, Colour::Black, 2 * k)
                && colour_can_hold(size, Colour::White, size - 2 * k)
        };
        let levels = (width.div_ceil(2)..=width).filter(can_hold);
        levels.map(|k| Level::new(board, k)).collect()
    }

    fn new(board: &SubBoard, k: usize) -> Level {
        let width = board.width;
        let all = bits::first(board.width);
        let mut families = Vec::new();
        let mut seen = vec![false; 1 << width];
        for set in (0..=all).filter(|set| set.count_ones() as usize == k) {
            if seen[set as usize] {
                continue;
            }
            let mut seeds = vec![set, bits::reversed(set, width)];
            // With as many black queens as white, the colours swap within the level.
            if 2 * k == width {
                seeds.extend([all ^ seeds[0], all ^ seeds[1]]);
            }
            let rotations =
                |seed: u32| (0..=width).map(move |by| (seed << by | seed >> (width - by)) & all);
            let mut family = Vec::from_iter(seeds.into_iter().flat_map(rotations));
            family.sort_unstable();
            family.dedup();
            family.iter().for_each(|&set| seen[set as usize] = true);
            families.push(family);
        }
        // The largest go first, which makes ties rarest.
        families.sort_by_key(|family| (usize::MAX - family.len(), family[0]));
        let mut starts = vec![0];
        for family in &families {
            starts.push(starts[starts.len() - 1] + family.len());
        }
        let queens = [k, width - k];
        let class_size = |queens| {
            mean_placements(board, &[bits::first(queens)], queens) / binomial(width, queens)
        };
        Level {
            width,
            queens,
            class_sizes: queens.map(class_size),
            sets: families.concat(),
            starts,
        }
    }

    pub fn is_balanced(&self) -> bool {
        self.queens[0] == self.queens[1]
    }

    pub fn family_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn sets(&self, families: &Range<usize>) -> &[u32] {
        &self.sets[self.starts[families.start]..self.starts[families.end]]
    }

    /// In thirds. The board's symmetries bring the set of the last family to the even rows, and
    /// `ties` is how many of the other three sets are in that family too.
    pub fn weight(&self, ties: usize) -> u8 {
        // The one term of the board without squares is its own image.
        if self.width == 0 {
            3
        } else {
            24 / (1 + ties as u8)
        }
    }

    /// White's rows, where black has `set`.
    pub fn white_rows(&self, set: u32) -> u32 {
        bits::first(self.width) ^ set
    }

    /// White's even and odd columns in the mirror, where black has these.
    pub fn white_columns(&self, [even, odd]: [u32; 2]) -> [u32; 2] {
        [odd, even].map(|set| bits::reversed(self.white_rows(set), self.width))
    }
}
