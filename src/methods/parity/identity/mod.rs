//! The mathematics that every plan rests on. Nothing here is a matter of tuning.

mod class_size;
mod spread;
mod subboard;
mod term;

pub use class_size::{ONE, binomial, mean_placements};
pub use spread::{colour_can_hold, least_diagonal_squares};
pub use subboard::{Colour, SubBoard, SubBoards};
pub use term::{Term, plain_class, plain_join, plain_matches};
