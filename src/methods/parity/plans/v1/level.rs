//! The terms of the identity for one k, and the weights that stand in for their mirror images.

use crate::methods::parity::identity::{Colour, SubBoard, SubBoards, colour_can_hold};
use crate::problem::bits;
use std::ops::Range;

/// All terms with k black queens on even rows. The sets are those of the black queens.
pub struct Level {
    pub even_rows: Vec<u32>,
    pub odd_rows: Vec<u32>,
    pub even_columns: Vec<u32>,
    pub odd_columns: Vec<u32>,
    /// For each of `even_rows`.
    pub kept: Vec<Kept>,
    /// Whether the weights stand in for terms that were left out.
    pub symmetric: bool,
}

/// The terms kept for one set of even rows: a prefix of each other list.
#[derive(Clone, Copy)]
pub struct Kept {
    pub odd_rows: Prefix,
    pub even_columns: Prefix,
    pub odd_columns: Prefix,
    /// By whether the odd rows, the even columns and the odd columns are tied.
    pub weights: [[[u8; 2]; 2]; 2],
}

/// The sets `0..end` are kept. Those from `first_tied` are tied, and so weigh less.
#[derive(Clone, Copy)]
pub struct Prefix {
    pub first_tied: usize,
    pub end: usize,
}

impl Prefix {
    fn all(sets: &[u32]) -> Prefix {
        Prefix {
            first_tied: sets.len(),
            end: sets.len(),
        }
    }

    fn up_to<R: Ord>(limit: R, sets: &[u32], rank: impl Fn(u32) -> R) -> Prefix {
        Prefix {
            first_tied: sets.partition_point(|&set| rank(set) < limit),
            end: sets.partition_point(|&set| rank(set) <= limit),
        }
    }

    pub fn part_of(self, range: &Range<usize>) -> Range<usize> {
        range.start..self.end.clamp(range.start, range.end)
    }

    /// The places within `range` of the kept sets that are not tied, and of those that are.
    pub fn untied_and_tied(self, range: &Range<usize>) -> [Range<usize>; 2] {
        let place = |at: usize| at.clamp(range.start, range.end) - range.start;
        [
            0..place(self.first_tied),
            place(self.first_tied)..place(self.end),
        ]
    }

    pub fn tie(self, index: usize) -> usize {
        usize::from(index >= self.first_tied)
    }
}

impl Kept {
    /// The weight of the term with these indices into the level's lists.
    pub fn weight(&self, odd_rows: usize, even_columns: usize, odd_columns: usize) -> u8 {
        self.weights[self.odd_rows.tie(odd_rows)][self.even_columns.tie(even_columns)]
            [self.odd_columns.tie(odd_columns)]
    }
}

fn weights(of_ties: impl Fn(u8, u8, u8) -> u8) -> [[[u8; 2]; 2]; 2] {
    [0, 1].map(|rows| [0, 1].map(|even| [0, 1].map(|odd| of_ties(rows, even, odd))))
}

impl Level {
    /// The levels that can hold a solution, by ascending k.
    pub fn all(size: usize, boards: &SubBoards, symmetric: bool) -> Vec<Level> {
        let level = |k: usize| {
            let black = 2 * k - size % 2;
            if !colour_can_hold(size, Colour::Black, black)
                || !colour_can_hold(size, Colour::White, size - black)
            {
                return None;
            }
            let level = Level::without_symmetry(boards, k, black - k);
            let level = match (symmetric && size > 0, size % 2) {
                (false, _) => level,
                (true, 1) => level.fold_odd_board(size),
                // The mirror of an even board swaps the colours.
                (true, _) if 4 * k < size => return None,
                (true, _) => level.fold_even_board(size, 4 * k == size),
            };
            let lists = [
                &level.even_rows,
                &level.odd_rows,
                &level.even_columns,
                &level.odd_columns,
            ];
            lists.iter().all(|sets| !sets.is_empty()).then_some(level)
        };
        (size % 2..=size.div_ceil(2)).filter_map(level).collect()
    }

    fn without_symmetry(boards: &SubBoards, even: usize, odd: usize) -> Level {
        // A set must lie on black's live lines, and its complement on white's.
        let sets = |width: usize, members: usize, black: u32, white: u32| -> Vec<u32> {
            let all = bits::first(width);
            let possible = |&set: &u32| {
                set.count_ones() as usize == members
                    && set & !black == 0
                    && (all ^ set) & !white == 0
            };
            (0..=all).filter(possible).collect()
        };
        let rows = |black: &SubBoard, white: &SubBoard, members| {
            sets(
                black.open.len(),
                members,
                black.live_rows(),
                white.live_rows(),
            )
        };
        let columns = |black: &SubBoard, white: &SubBoard, members| {
            sets(
                black.width,
                members,
                black.live_columns(),
                white.live_columns(),
            )
        };
        let SubBoards {
            even_even,
            even_odd,
            odd_even,
            odd_odd,
        } = boards;
        let mut level = Level {
            even_rows: rows(even_even, even_odd, even),
            odd_rows: rows(odd_odd, odd_even, odd),
            even_columns: columns(even_even, odd_even, even),
            odd_columns: columns(odd_odd, even_odd, odd),
            kept: Vec::new(),
            symmetric: false,
        };
        let every_term = Kept {
            odd_rows: Prefix::all(&level.odd_rows),
            even_columns: Prefix::all(&level.even_columns),
            odd_columns: Prefix::all(&level.odd_columns),
            weights: weights(|_, _, _| 3),
        };
        level.kept = vec![every_term; level.even_rows.len()];
        level
    }

    /// An odd board's symmetries keep each line's parity. The two mirrors reverse the row sets and
    /// the column sets, and the diagonal swaps rows with columns: each halves the terms.
    fn fold_odd_board(mut self, size: usize) -> Level {
        let even_width = size / 2 + 1;
        let odd_width = size / 2;
        let rank = |set| mirror_rank(set, even_width);
        self.even_columns.sort_by_cached_key(|&set| rank(set));
        self.even_rows.sort_by_cached_key(|&set| rank(set));
        self.even_rows
            .retain(|&set| set <= bits::reversed(set, even_width));
        self.odd_columns
            .retain(|&set| set <= bits::reversed(set, odd_width));
        let palindrome = |set| set == bits::reversed(set, odd_width);
        self.odd_columns
            .sort_by_cached_key(|&set| (palindrome(set), mirror_rank(set, odd_width)));
        let terms = |&rows: &u32| {
            let row_factor = if rows == bits::reversed(rows, even_width) {
                1
            } else {
                2
            };
            Kept {
                odd_rows: Prefix::all(&self.odd_rows),
                even_columns: Prefix::up_to(rank(rows), &self.even_columns, rank),
                odd_columns: Prefix::up_to(true, &self.odd_columns, palindrome),
                weights: weights(|_, even, odd| 3 * row_factor * (2 - even) * (2 - odd)),
            }
        };
        self.kept = self.even_rows.iter().map(terms).collect();
        self.symmetric = true;
        self
    }

    /// An even board's symmetries can bring any of the four sets to the even rows, so only terms
    /// whose even rows rank highest are kept. With as many black queens as white, the symmetries
    /// that swap the colours stay within the level, and turn sets into their complements.
    fn fold_even_board(mut self, size: usize, balanced: bool) -> Level {
        let width = size / 2;
        let all = bits::first(size / 2);
        let rank = |set: u32| {
            let own = mirror_rank(set, width);
            if balanced {
                own.min(mirror_rank(all ^ set, width))
            } else {
                own
            }
        };
        self.even_rows.sort_by_cached_key(|&set| rank(set));
        let sets = self.even_rows.clone();
        if balanced {
            self.even_rows.retain(|&set| set < all ^ set);
        }
        let terms = |&rows: &u32| {
            let kept = Prefix::up_to(rank(rows), &sets, rank);
            let weights = weights(|rows, even, odd| 24 / (1 + rows + even + odd));
            Kept {
                odd_rows: kept,
                even_columns: kept,
                odd_columns: kept,
                weights,
            }
        };
        self.kept = self.even_rows.iter().map(terms).collect();
        self.symmetric = true;
        (self.odd_rows, self.even_columns, self.odd_columns) = (sets.clone(), sets.clone(), sets);
        self
    }
}

/// A rank that a set shares with its reverse alone. Ranking by distance from the centre puts
/// classes of like size side by side, which makes the loops over them predictable.
fn mirror_rank(set: u32, width: usize) -> (usize, u32) {
    let spread = bits::members(set)
        .map(|line| (2 * line + 1).abs_diff(width).pow(2))
        .sum();
    (spread, set.min(bits::reversed(set, width)))
}
