//! The sums of tasks by plain backtracking on the whole board, one queen at a time.
//!
//! Audits use it. It shares nothing with the fast searches: no folded board, lists or vectors.

use super::lines::Lines;
use crate::Square;
use crate::Turn;
use crate::engine::{Meter, Stopped};
use crate::problem::bits;

/// The last this many rows are filled without a report, in a fraction of a second.
const END_GAME_ROWS: u32 = 6;
/// A node takes about as long as this many steps of an inner loop.
const STEPS_OF_A_NODE: usize = 8;

/// The solutions that a half turn leaves unchanged, and whose black queens below the centre stand
/// in the rows `black`, numbered outwards. It takes a `table` of zeros, with one for each set of
/// the columns right of the centre, and leaves it so unless it is stopped.
pub(super) fn half_turns(
    size: usize,
    black: u32,
    table: &mut [u64],
    share: f64,
    meter: &mut Meter,
) -> Result<u128, Stopped> {
    let first = size.div_ceil(2);
    let start = Lines::start(size);
    let search = |colour: usize, rows: u32| Search {
        turn: Turn::Half,
        rows: u64::from(rows) << first,
        columns: [0, 1].map(|row| 0x5555_5555_5555_5555 << ((row + colour) % 2)),
    };
    // A cell gains one at a time, so it cannot reach 2^64.
    let mut tally = |lines: Lines| table[(lines.columns >> first) as usize] += 1;
    search(0, black).fill(start, share / 2.0, meter, &mut tally)?;
    let mut sum = 0;
    let mut look_up = |lines: Lines| {
        let taken = start.columns ^ lines.columns;
        sum += u128::from(table[(taken >> first) as usize]);
    };
    search(1, bits::first(size / 2) ^ black).fill(start, share / 2.0, meter, &mut look_up)?;
    table.fill(0);
    Ok(sum)
}

/// The solutions that a quarter turn leaves unchanged, and whose first row below the centre has
/// its queen in the `column` right of the centre, numbered outwards, or in its mirror image.
pub(super) fn quarter_turns(
    size: usize,
    column: usize,
    meter: &mut Meter,
) -> Result<u128, Stopped> {
    let first = size.div_ceil(2);
    let queen = Square::new(first, first + column);
    let Some(start) = Lines::start(size).with_images(queen, Turn::Quarter) else {
        meter.add(1.0);
        return Ok(0);
    };
    // The mirror image of four queens takes the same lines, so one of the two stands for both.
    let search = Search {
        turn: Turn::Quarter,
        rows: u64::MAX << first,
        columns: [u64::MAX << first; 2],
    };
    let mut sum = 0;
    search.fill(start, 1.0, meter, &mut |_| sum += 1 << (size / 4))?;
    Ok(sum)
}

struct Search {
    turn: Turn,
    /// The rows to fill, and the columns that the even and the odd ones may use.
    rows: u64,
    columns: [u64; 2],
}

impl Search {
    fn fill(
        &self,
        lines: Lines,
        share: f64,
        meter: &mut Meter,
        found: &mut impl FnMut(Lines),
    ) -> Result<(), Stopped> {
        let is_long = (lines.rows & self.rows).count_ones() > END_GAME_ROWS;
        match is_long.then(|| self.children(lines).count()) {
            None | Some(0) => meter.advance(share, STEPS_OF_A_NODE * self.finish(lines, found)),
            Some(children) => (self.children(lines))
                .try_for_each(|child| self.fill(child, share / children as f64, meter, found)),
        }
    }

    /// Returns the nodes that it has visited.
    fn finish(&self, lines: Lines, found: &mut impl FnMut(Lines)) -> usize {
        if lines.rows & self.rows == 0 {
            found(lines);
            return 1;
        }
        let below = self.children(lines).map(|child| self.finish(child, found));
        1 + below.sum::<usize>()
    }

    /// The ways to fill the next row.
    #[inline]
    fn children(&self, lines: Lines) -> impl Iterator<Item = Lines> {
        let row = (lines.rows & self.rows).trailing_zeros() as usize;
        bits::members(lines.safe(row) & self.columns[row % 2])
            .filter_map(move |column| lines.with_images(Square::new(row, column), self.turn))
    }
}
