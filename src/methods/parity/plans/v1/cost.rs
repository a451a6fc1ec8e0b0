//! The expected time of a task.
//!
//! It decides which shard owns the task. So it uses integers alone.
//! The constants were fitted to task times from n = 20 to 24, and miss a task by about 25%.

use super::forecast::Forecast;
use super::level::Level;
use super::terms::Terms;
use crate::methods::parity::identity::{Colour, ONE, least_diagonal_squares};
use crate::problem::bits;
use std::ops::Range;

const TERM_PICOSECONDS: u128 = 250;
const UNIT_PICOSECONDS: u128 = 1_000_000;
/// For a placement of a panel and of a stream.
const LISTING_PICOSECONDS: [u128; 2] = [57_000, 41_000];

/// The join's time for one unit of effort, in fixed point.
///
/// *Slack* is how far a colour's rows and columns lie from the centre, as a multiple of the least
/// that its queens allow. With little slack few pairs match, and the sparse join flies. With much,
/// the dense join's steady pace takes over.
fn join_picoseconds(slack: u128) -> u128 {
    let excess = slack.saturating_sub(ONE).min(ONE);
    (3 * ONE / 10 + 90 * excess.pow(3) / ONE.pow(2)).min(10 * ONE)
}

/// What the costs of one level's tasks share.
pub struct Costs {
    /// By colour, in fixed point: a term's pairs to the power 3/4, since skipping grows with them.
    effort: [u128; 2],
    /// For each of the level's four lists, the running total of its sets' spreads.
    spreads: [Vec<u64>; 4],
    /// The spread of all rows and columns, and the least that each colour's queens need.
    whole_spread: u128,
    least_spread: [u128; 2],
}

impl Costs {
    pub fn new(size: usize, level: &Level, forecast: &Forecast) -> Costs {
        // A line's spread is the square of twice its distance from the centre.
        let spread = |line: usize| (2 * line + 1).abs_diff(size).pow(2) as u64;
        let running = |sets: &[u32], parity: usize| {
            let mut totals = vec![0];
            for &set in sets {
                let own: u64 = bits::members(set)
                    .map(|line| spread(2 * line + parity))
                    .sum();
                totals.push(totals[totals.len() - 1] + own);
            }
            totals
        };
        let colours = [Colour::Black, Colour::White];
        Costs {
            effort: colours.map(|colour| {
                let [panel, stream] = forecast.class_sizes(colour);
                let root = (panel * stream).isqrt();
                root * (root * ONE).isqrt() / ONE
            }),
            spreads: [
                running(&level.even_rows, 0),
                running(&level.odd_rows, 1),
                running(&level.even_columns, 0),
                running(&level.odd_columns, 1),
            ],
            whole_spread: u128::from(2 * (0..size).map(spread).sum::<u64>()),
            least_spread: colours.map(|colour| {
                let queens = forecast.queens(colour).iter().sum();
                2 * least_diagonal_squares(size, colour, queens).max(1) as u128
            }),
        }
    }

    /// About the nanoseconds that a task takes on one AVX-512 core, and at least 1.
    pub fn of(&self, level: &Level, forecast: &Forecast, task: &Terms) -> u64 {
        let kept = &level.kept[task.even_rows.end - 1];
        let columns = [kept.even_columns.end, kept.odd_columns.end];
        let odd_rows = kept.odd_rows.part_of(&task.odd_rows);
        let rows = [task.even_rows.len(), odd_rows.len()];
        let ranges = [
            task.even_rows.clone(),
            odd_rows,
            0..columns[0],
            0..columns[1],
        ];
        let mean = |(totals, range): (&Vec<u64>, Range<usize>)| {
            u128::from((totals[range.end] - totals[range.start]) / range.len().max(1) as u64)
        };
        let black: u128 = self.spreads.iter().zip(ranges).map(mean).sum();

        let terms = u128::from(task.kept(level));
        let mut picoseconds =
            terms * TERM_PICOSECONDS + (rows[0] * rows[1]) as u128 * UNIT_PICOSECONDS;
        for (colour, spread) in [
            (Colour::Black, black),
            (Colour::White, self.whole_spread - black),
        ] {
            let slack = spread * ONE / self.least_spread[colour as usize];
            picoseconds +=
                terms * self.effort[colour as usize] * join_picoseconds(slack) / ONE.pow(2);
            for sub_board in 0..2 {
                let classes = (rows[sub_board] * colour.orient(columns)[sub_board]) as u128;
                picoseconds += classes
                    * forecast.class_sizes(colour)[sub_board]
                    * LISTING_PICOSECONDS[sub_board]
                    / ONE;
            }
        }
        u64::try_from(picoseconds / 1000).unwrap_or(u64::MAX).max(1)
    }
}
