//! The size of a level's classes, foreseen before listing anything.
//!
//! Costs rest on it. So it uses integers alone, and is part of plan version 1.

use super::level::Level;
use super::subboard::{Colour, Quadrants, SubBoard};
use crate::bits;

/// Fixed-point numbers have this many bits after the point.
pub(super) const POINT: u32 = 20;

pub(super) struct Forecast {
    /// By colour, for its panels and then its streams.
    queens: [[usize; 2]; 2],
    /// The mean size of a class, in fixed point, in the same order.
    class_sizes: [[u128; 2]; 2],
}

impl Forecast {
    pub fn new(boards: &Quadrants, level: &Level) -> Forecast {
        let mut forecast = Forecast {
            queens: [[0; 2]; 2],
            class_sizes: [[0; 2]; 2],
        };
        for colour in [Colour::Black, Colour::White] {
            let classes = colour.orient([level.even_columns.len(), level.odd_columns.len()]);
            for (side, row_sets) in [&level.even_rows, &level.odd_rows].into_iter().enumerate() {
                let board = boards.of(colour)[side];
                let queens = board.own_rows(row_sets[0]).count_ones() as usize;
                forecast.queens[colour as usize][side] = queens;
                let classes = if level.symmetric {
                    binomial(board.width, queens)
                } else {
                    classes[side] as u128
                };
                // Constraints drop classes, but none that is left outgrows the permutations.
                let permutations = (1..=queens as u128).product::<u128>() << POINT;
                let mean = mean_list(board, row_sets, queens) / classes;
                forecast.class_sizes[colour as usize][side] = mean.min(permutations);
            }
        }
        forecast
    }

    pub fn queens(&self, colour: Colour) -> [usize; 2] {
        self.queens[colour as usize]
    }

    pub fn fuller(&self) -> Colour {
        let total = |colour| self.queens(colour).iter().sum::<usize>();
        if total(Colour::White) > total(Colour::Black) {
            Colour::White
        } else {
            Colour::Black
        }
    }

    /// The expected placements in `classes` classes of a colour's panel (side 0) or stream (side 1).
    pub fn placements(&self, colour: Colour, side: usize, classes: usize) -> usize {
        usize::try_from((self.class_sizes[colour as usize][side] * classes as u128) >> POINT)
            .unwrap_or(usize::MAX)
    }

    /// The mean size of a class of a colour's panels and of its streams, in fixed point.
    pub fn class_sizes(&self, colour: Colour) -> [u128; 2] {
        self.class_sizes[colour as usize]
    }
}

fn binomial(of: usize, choose: usize) -> u128 {
    (0..choose as u128).fold(1, |ways, taken| ways * (of as u128 - taken) / (taken + 1))
}

/// The mean number of placements on one of the row sets, in fixed point. It takes the attacks
/// between pairs of queens, and the closed squares, to be independent.
fn mean_list(board: &SubBoard, row_sets: &[u32], queens: usize) -> u128 {
    let live = u128::from(board.live_columns().count_ones());
    let with_open_columns = |&black: &u32| {
        bits::members(board.own_rows(black))
            .enumerate()
            .fold(1 << POINT, |ways, (placed, row)| {
                ways * (live - placed as u128) * u128::from(board.open[row].count_ones()) / live
            })
    };
    let mut ways = row_sets.iter().map(with_open_columns).sum::<u128>() / row_sets.len() as u128;
    if queens > 1 {
        // Of the pairs of squares in different rows and columns, these share no diagonal.
        let width = board.width as u128;
        let pairs = 3 * width * (width - 1);
        let peaceful = pairs - 2 * (2 * width - 1);
        for _ in 0..binomial(queens, 2) {
            ways = ways * peaceful / pairs;
        }
    }
    ways
}
