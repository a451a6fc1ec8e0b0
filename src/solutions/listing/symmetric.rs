//! Lists the symmetric solutions one at a time.

use crate::methods::symmetric::lines::Lines;
use crate::problem::bits;
use crate::{CancelToken, Order, Solution, Square};
use crate::{MAX_SYMMETRIC_SIZE, Symmetric, Turn};

type Columns = [u8; MAX_SYMMETRIC_SIZE];

impl Symmetric {
    /// The solutions, found as they are asked for, in the order that they have among all solutions.
    pub fn solutions(self, order: Order) -> SymmetricSolutions {
        let size = self.size();
        let first = Frame::new(Lines::start(size), std::array::from_fn(|at| at as u8), 0);
        // A quarter turn moves the queens in fours, but for one in the centre.
        let is_possible = self.turn() == Turn::Half || size % 4 < 2;
        SymmetricSolutions {
            problem: self,
            order,
            cancel: CancelToken::new(),
            frames: Vec::from_iter(is_possible.then_some(first)),
            queens: [size as u8 / 2; MAX_SYMMETRIC_SIZE],
        }
    }
}

/// The iterator of [`Symmetric::solutions`].
#[derive(Clone, Debug)]
pub struct SymmetricSolutions {
    problem: Symmetric,
    order: Order,
    cancel: CancelToken,
    /// One for each row from the top, down to the one that is being filled.
    frames: Vec<Frame>,
    /// The column of the queen in each row that has one.
    queens: Columns,
}

#[derive(Clone, Debug)]
struct Frame {
    lines: Lines,
    /// The columns of the rows above, and then the others in the order in which this row tries them.
    permutation: Columns,
    /// The place in it that is tried next.
    next: usize,
}

impl Frame {
    fn new(lines: Lines, permutation: Columns, row: usize) -> Frame {
        Frame {
            lines,
            permutation,
            next: row,
        }
    }
}

impl SymmetricSolutions {
    /// Ends the listing soon after `cancel` is cancelled, even amid a long search for the next
    /// board. Ask the token whether a listing that has ended was whole.
    #[must_use]
    pub fn cancel_token(self, cancel: CancelToken) -> SymmetricSolutions {
        SymmetricSolutions { cancel, ..self }
    }

    /// A guess at the length of the whole listing, usually within a factor of two. It is a
    /// factorial of the queens that are free to choose, with factors that were fitted to counts.
    pub fn rough_total(&self) -> f64 {
        let size = self.problem.size();
        let (queens, for_each, for_the_centre) = match self.problem.turn() {
            Turn::Half => (size / 2, 0.775, 2.9),
            Turn::Quarter if size % 4 < 2 => (size / 4, 1.46, 1.4),
            Turn::Quarter => return 0.0,
        };
        let ways: f64 = (1..=queens).map(|it| it as f64 * for_each).product();
        ways / 2.0 * if size % 2 == 1 { for_the_centre } else { 1.0 }
    }

    /// About how much of the search is behind, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        let Some((_, above)) = self.frames.split_last() else {
            return 1.0;
        };
        (above.iter().enumerate().rev()).fold(0.0, |within, (row, frame)| {
            let choices = self.choices(row);
            let is_choice = |column: &&u8| choices >> **column & 1 == 1;
            let tried = frame.permutation[row..frame.next].iter().filter(is_choice);
            (tried.count() as f64 - 1.0 + within) / f64::from(choices.count_ones())
        })
    }

    /// The columns that a row's queen may have. The image of a queen above may be there already.
    fn choices(&self, row: usize) -> u64 {
        let lines = &self.frames[row].lines;
        match lines.rows >> row & 1 {
            1 => lines.safe(row),
            _ => 1 << self.queens[row],
        }
    }

    /// The frame below `row` for its next choice that leaves each free row a square.
    fn next_below(&mut self, row: usize) -> Option<Frame> {
        let choices = self.choices(row);
        let frame = &mut self.frames[row];
        for at in frame.next..self.problem.size() {
            let square = Square::new(row, frame.permutation[at].into());
            if choices >> square.column & 1 == 0 {
                continue;
            }
            let mut lines = frame.lines;
            if lines.rows >> row & 1 == 1 {
                let turn = self.problem.turn();
                match lines.with_images(square, turn).filter(has_room) {
                    Some(fuller) => lines = fuller,
                    None => continue,
                }
                for image in lines.images(square, turn) {
                    self.queens[image.row] = image.column as u8;
                }
            }
            frame.next = at + 1;
            let mut permutation = frame.permutation;
            match self.order {
                Order::Lex => permutation[row..=at].rotate_right(1),
                Order::Swap => permutation.swap(row, at),
            }
            return Some(Frame::new(lines, permutation, row + 1));
        }
        None
    }
}

/// Whether each free row has a safe square, and each free column too.
fn has_room(lines: &Lines) -> bool {
    let add = |columns, row| Some(columns | std::num::NonZero::new(lines.safe(row))?.get());
    bits::members(lines.rows).try_fold(0, add) == Some(lines.columns)
}

impl Iterator for SymmetricSolutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        loop {
            if self.cancel.is_cancelled() {
                self.frames.clear();
            }
            let row = self.frames.len().checked_sub(1)?;
            if row == self.problem.size() {
                self.frames.pop();
                return Some(Solution::unchecked(&self.queens[..row]));
            }
            match self.next_below(row) {
                Some(below) => self.frames.push(below),
                None => self.frames.truncate(row),
            }
        }
    }
}

impl std::iter::FusedIterator for SymmetricSolutions {}
