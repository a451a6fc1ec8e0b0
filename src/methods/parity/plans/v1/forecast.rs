//! The size of a level's classes, foreseen before listing anything.

use super::level::Level;
use crate::methods::parity::identity::{Colour, ONE, SubBoards, binomial, mean_placements};

pub struct Forecast {
    /// By colour, for its even rows and then its odd ones.
    queens: [[usize; 2]; 2],
    /// The mean size of a class, in fixed point, in the same order.
    class_sizes: [[u128; 2]; 2],
}

impl Forecast {
    pub fn new(boards: &SubBoards, level: &Level) -> Forecast {
        let mut forecast = Forecast {
            queens: [[0; 2]; 2],
            class_sizes: [[0; 2]; 2],
        };
        for colour in [Colour::Black, Colour::White] {
            let classes = colour.orient([level.even_columns.len(), level.odd_columns.len()]);
            for (sub_board, row_sets) in [&level.even_rows, &level.odd_rows].into_iter().enumerate()
            {
                let board = boards.of(colour)[sub_board];
                let queens = board.own_rows(row_sets[0]).count_ones() as usize;
                forecast.queens[colour as usize][sub_board] = queens;
                let classes = if level.symmetric {
                    binomial(board.width, queens)
                } else {
                    classes[sub_board] as u128
                };
                // Constraints drop classes, but none that is left outgrows the permutations.
                let permutations = (1..=queens as u128).product::<u128>() * ONE;
                let mean = mean_placements(board, row_sets, queens) / classes;
                forecast.class_sizes[colour as usize][sub_board] = mean.min(permutations);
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

    /// The mean size of a class on a colour's even rows and on its odd ones, in fixed point.
    pub fn class_sizes(&self, colour: Colour) -> [u128; 2] {
        self.class_sizes[colour as usize]
    }
}
