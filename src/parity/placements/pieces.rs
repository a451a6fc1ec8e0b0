//! Lists the placements on given rows of a sub-board.
//!
//! A search queen by queen would cost as much as the join that it feeds. So the rows are cut into
//! *groups* of up to three, and each group's own placements, its *pieces*, are listed once.
//! A placement is one piece from each group, found by intersecting bit sets of pieces.

use super::Interruption;
use super::classes::{Classes, UNWANTED};
use crate::bits;
use crate::engine::Work;
use crate::parity::identity::SubBoard;
use crate::simd::Vectors;
use std::ops::Range;

pub const MAX_GROUPS: usize = 4;
pub const MAX_GROUP_ROWS: usize = 3;

#[derive(Clone, Copy)]
pub struct Piece {
    pub diagonals: u64,
    pub columns: u16,
    /// Indices into [`Pieces::squares`], padded with 0.
    pub squares: [u8; MAX_GROUP_ROWS],
}

/// A placement, or the start of one.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub diagonals: u64,
    pub columns: u16,
    /// The piece's index in each group, 16 bits each, the first group lowest.
    pub pieces: u64,
}

/// Receives placements. To spare a branch, it also gets some of unwanted classes, and drops them.
pub trait Sink {
    /// Takes up to `most` placements, each with its class.
    fn extend(
        &mut self,
        most: usize,
        placements: impl Iterator<Item = (Placement, u16)>,
    ) -> Result<(), Interruption>;
}

pub struct Pieces {
    /// The two diagonals of each open square. Square 0 is a stand-in that attacks nothing.
    pub squares: Vec<[u8; 2]>,
    pub groups: Vec<Vec<Piece>>,
    /// Where each group lies in a bit set over all pieces.
    words: Vec<Range<usize>>,
    /// For each square, the bit set of the pieces that a queen there leaves possible.
    compatible: Vec<u64>,
}

impl Pieces {
    /// Cuts `rows` into groups of two where it can. Listing needs two groups, even if they are empty.
    pub fn new(board: &SubBoard, rows: u32) -> Pieces {
        let count = rows.count_ones() as usize;
        assert!(
            count <= MAX_GROUPS * MAX_GROUP_ROWS,
            "no level has more rows on a sub-board"
        );
        let groups = match count {
            // These lists are long enough to pay for a larger table with a shorter step.
            5 if (10..=11).contains(&board.width) => 2,
            _ => count.div_ceil(2).clamp(2, MAX_GROUPS),
        };
        let mut sizes = [count / groups; MAX_GROUPS];
        // Groups of three and of one go first: the innermost loop is at its best on two rows.
        let larger = if count / groups >= 2 {
            0..count % groups
        } else {
            groups - count % groups..groups
        };
        sizes[larger].iter_mut().for_each(|size| *size += 1);

        let mut squares = vec![[board.unused_diagonal(); 2]];
        let mut square_columns = vec![16];
        let mut rows = bits::members(rows);
        let mut list = |&size: &usize| {
            let mut pieces = vec![Piece {
                diagonals: 0,
                columns: 0,
                squares: [0; MAX_GROUP_ROWS],
            }];
            for (depth, row) in rows.by_ref().take(size).enumerate() {
                let first_square = squares.len();
                for column in bits::members(board.open[row]) {
                    squares.push(board.diagonals_through(row, column));
                    square_columns.push(column);
                }
                let mut longer = Vec::with_capacity(pieces.len() * board.width);
                for piece in pieces {
                    for square in first_square..squares.len() {
                        let diagonals = 1 << squares[square][0] | 1 << squares[square][1];
                        let column = 1 << square_columns[square];
                        if piece.diagonals & diagonals == 0 && piece.columns & column == 0 {
                            let mut next = piece;
                            next.diagonals |= diagonals;
                            next.columns |= column;
                            next.squares[depth] = square as u8;
                            longer.push(next);
                        }
                    }
                }
                pieces = longer;
            }
            pieces
        };
        let groups: Vec<Vec<Piece>> = sizes[..groups].iter().map(&mut list).collect();

        let mut total = 0;
        let words: Vec<_> = (groups.iter())
            .map(|pieces| {
                let start = total;
                total += pieces.len().div_ceil(64);
                start..total
            })
            .collect();
        // The pieces that use each of 64 diagonals, 16 columns and the stand-in's column.
        let mut users = vec![0u64; 81 * total];
        let mut all = vec![0u64; total];
        for (pieces, words) in groups.iter().zip(&words) {
            for (index, piece) in pieces.iter().enumerate() {
                let (word, bit) = (words.start + index / 64, 1 << (index % 64));
                all[word] |= bit;
                let columns = bits::members(piece.columns).map(|column| 64 + column);
                for used in bits::members(piece.diagonals).chain(columns) {
                    users[used * total + word] |= bit;
                }
            }
        }
        let mut compatible = Vec::with_capacity(squares.len() * total);
        for (&[rising, falling], column) in squares.iter().zip(square_columns) {
            let [a, b, c] = [rising.into(), falling.into(), 64 + column]
                .map(|used: usize| &users[used * total..][..total]);
            compatible.extend((0..total).map(|word| all[word] & !(a[word] | b[word] | c[word])));
        }
        Pieces {
            squares,
            groups,
            words,
            compatible,
        }
    }

    /// Sends `sink` every placement of a wanted class, ordered by the first group's piece.
    pub fn list<V: Vectors>(
        &self,
        v: V,
        classes: &Classes,
        sink: &mut impl Sink,
        work: &Work,
    ) -> Result<(), Interruption> {
        let total = self.total_words();
        let mut possible = self.compatible[..total].repeat(self.groups.len());
        self.extend(
            v,
            0,
            Placement::default(),
            &mut possible,
            classes,
            sink,
            work,
        )
    }

    fn total_words(&self) -> usize {
        self.words[self.words.len() - 1].end
    }

    /// Tries each piece of `group`. `possible` holds a bit set for this group and each later one.
    #[allow(clippy::too_many_arguments)]
    fn extend<V: Vectors>(
        &self,
        v: V,
        group: usize,
        start: Placement,
        possible: &mut [u64],
        classes: &Classes,
        sink: &mut impl Sink,
        work: &Work,
    ) -> Result<(), Interruption> {
        work.check()?;
        let total = self.total_words();
        let (possible, deeper) = possible.split_at_mut(total);
        let (last, numbers) = (self.groups.len() - 1, &classes.numbers[..]);
        let (last_pieces, last_words) = (&self.groups[last][..], self.words[last].clone());
        v.run(
            #[inline(always)]
            || {
                for (offset, &word) in possible[self.words[group].clone()].iter().enumerate() {
                    for bit in bits::members(word) {
                        let index = 64 * offset + bit;
                        let piece = &self.groups[group][index];
                        let longer = start.with(group, index, piece);
                        if classes.number(longer.columns) == UNWANTED {
                            continue;
                        }
                        let [a, b, c] = piece.squares;
                        let (a, b, c) =
                            (a as usize * total, b as usize * total, c as usize * total);
                        let still_possible = |word: usize| {
                            possible[word]
                                & self.compatible[a + word]
                                & self.compatible[b + word]
                                & self.compatible[c + word]
                        };
                        if group + 1 < last {
                            let later = self.words[group].end..total;
                            for (word, bits) in later.clone().zip(&mut deeper[later]) {
                                *bits = still_possible(word);
                            }
                            self.extend(v, group + 1, longer, deeper, classes, sink, work)?;
                            continue;
                        }
                        for (word, pieces) in last_words.clone().zip(last_pieces.chunks(64)) {
                            let first = 64 * (word - last_words.start);
                            sink.extend(
                                64,
                                bits::members(still_possible(word)).map(
                                    #[inline(always)]
                                    move |bit| {
                                        let whole = longer.with(last, first + bit, &pieces[bit]);
                                        (whole, numbers[usize::from(whole.columns)])
                                    },
                                ),
                            )?;
                        }
                    }
                }
                Ok(())
            },
        )
    }
}

impl Placement {
    #[inline(always)]
    fn with(self, group: usize, index: usize, piece: &Piece) -> Placement {
        Placement {
            diagonals: self.diagonals | piece.diagonals,
            columns: self.columns | piece.columns,
            pieces: self.pieces | (index as u64) << (16 * group),
        }
    }
}
