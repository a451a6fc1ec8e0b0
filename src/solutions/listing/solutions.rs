//! Lists solutions one at a time.

use crate::methods::exact;
use crate::methods::rows::{Guide, Position, forecast_v1};
use crate::problem::board::{MAX_SIZE, OpenSquares};
use crate::{Board, CancelToken, Order, Puzzle, Square};
use std::fmt;

/// The most rows of a solution. A symmetric one may be larger than any [`Board`].
const MAX_ROWS: usize = crate::MAX_SYMMETRIC_SIZE;

/// One solution. It displays as lines of `.` and `Q`, each with its newline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    size: u8,
    columns: [u8; MAX_ROWS],
}

impl Solution {
    pub(crate) fn unchecked(columns: &[u8]) -> Solution {
        let mut padded = [0; MAX_ROWS];
        padded[..columns.len()].copy_from_slice(columns);
        Solution {
            size: columns.len() as u8,
            columns: padded,
        }
    }

    /// The column of each row's queen, from the top row.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size.into()]
    }

    /// The queens, from the top row.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        (self.columns().iter().enumerate()).map(|(row, &column)| Square::new(row, column.into()))
    }

    /// How many different solutions its rotations and reflections are, with itself: 8, or 4 if a
    /// half turn leaves it unchanged, or 2 if a quarter turn does. Below n = 2 it is 1.
    ///
    /// ```
    /// assert_eq!(nqueens::Solution::from_columns(&[1, 3, 0, 2])?.images(), 2);
    /// # Ok::<(), nqueens::Flaw>(())
    /// ```
    pub fn images(&self) -> usize {
        let columns = self.columns();
        let opposite = |line: usize| columns.len() - 1 - line;
        let has_queen = |row: usize, column: usize| usize::from(columns[row]) == column;
        if columns.len() < 2 {
            1
        } else if (self.queens()).all(|it| has_queen(it.column, opposite(it.row))) {
            2
        } else if (self.queens()).all(|it| has_queen(opposite(it.row), opposite(it.column))) {
            4
        } else {
            8
        }
    }

    /// Whether this is the first, in [`Order::Lex`], of its rotations and reflections.
    pub fn is_fundamental(&self) -> bool {
        let columns = self.columns();
        let mut rows = [0; MAX_ROWS];
        for (row, &column) in columns.iter().enumerate() {
            rows[usize::from(column)] = row as u8;
        }
        let mirrored = |&column: &u8| self.size - 1 - column;
        [columns, &rows[..columns.len()]].iter().all(|image| {
            let own = || columns.iter().copied();
            own().le(image.iter().copied())
                && own().le(image.iter().rev().copied())
                && own().le(image.iter().map(mirrored))
                && own().le(image.iter().rev().map(mirrored))
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.columns().iter().try_for_each(|&queen| {
            let row: String = (0..self.size)
                .map(|column| if column == queen { 'Q' } else { '.' })
                .collect();
            writeln!(f, "{row}")
        })
    }
}

/// The solutions of a board, found as they are asked for, in constant memory.
///
/// ```
/// use nqueens::{Board, Order};
///
/// let first = nqueens::solutions(&Board::new(4)?, Order::Lex).next().unwrap();
/// assert_eq!(first.columns(), [1, 3, 0, 2]);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn solutions(board: &Board, order: Order) -> Solutions {
    let is_hopeless = board.conflict().is_some() || exact::is_ruled_out(&Puzzle::from(board));
    let board = board.open_squares();
    let start = Position::start(&board);
    let first = Frame {
        position: start,
        untried: start.safe_squares(&board),
        swapped_with: 0,
    };
    let guide = (!is_hopeless).then(|| Guide::of(&board)).flatten();
    Solutions {
        frames: [first; MAX_SIZE],
        depth: (!is_hopeless).then_some(0),
        started: false,
        chosen: [0; MAX_ROWS],
        permutation: std::array::from_fn(|column| column as u8),
        board,
        order,
        reach: guide.as_ref().map_or(0, Guide::reach),
        guide,
        cancel: CancelToken::new(),
    }
}

/// The iterator of [`solutions`].
#[derive(Clone, Debug)]
pub struct Solutions {
    board: OpenSquares,
    order: Order,
    /// On a constrained board, the upper queens are first checked to lead somewhere.
    guide: Option<Guide>,
    reach: usize,
    cancel: CancelToken,
    frames: [Frame; MAX_SIZE],
    /// The row being filled, until the search is over.
    depth: Option<usize>,
    started: bool,
    chosen: [u8; MAX_ROWS],
    /// The state of the generator that defines [`Order::Swap`].
    permutation: [u8; MAX_SIZE],
}

#[derive(Clone, Copy, Debug)]
struct Frame {
    position: Position,
    untried: u32,
    /// The entry of the permutation that this row's entry is swapped with now.
    swapped_with: usize,
}

impl Solutions {
    /// Ends the listing soon after `cancel` is cancelled, even amid a long search for the next
    /// board. Ask the token whether a listing that has ended was whole.
    #[must_use]
    pub fn cancel_token(self, cancel: CancelToken) -> Solutions {
        Solutions { cancel, ..self }
    }

    /// A guess at the length of the whole listing, usually within a factor of two.
    pub fn rough_total(&self) -> f64 {
        let has_none = self.depth.is_none() && !self.started;
        if has_none {
            0.0
        } else {
            forecast_v1::expected_solutions(&self.board)
        }
    }

    /// About how much of the search is behind, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        let Some(depth) = self.depth else { return 1.0 };
        self.frames[..depth]
            .iter()
            .rev()
            .fold(0.0, |within, frame| {
                let choices = f64::from(frame.position.safe_squares(&self.board).count_ones());
                (choices - f64::from(frame.untried.count_ones()) - 1.0 + within) / choices
            })
    }

    #[inline(always)]
    fn may_lead_on(&mut self, position: Position) -> bool {
        position.row() >= self.reach
            || (self.guide.as_mut())
                .is_none_or(|it| it.leads_on(position, &self.chosen, &self.cancel))
    }

    /// Takes the next untried column of a row, which must have one.
    #[inline(always)]
    fn take_column(&mut self, row: usize) -> usize {
        let frame = &mut self.frames[row];
        let column = match self.order {
            Order::Lex => frame.untried.trailing_zeros() as usize,
            Order::Swap => {
                self.permutation.swap(row, frame.swapped_with);
                while frame.untried >> self.permutation[frame.swapped_with] & 1 == 0 {
                    frame.swapped_with += 1;
                }
                self.permutation.swap(row, frame.swapped_with);
                self.permutation[row].into()
            }
        };
        frame.untried ^= 1 << column;
        column
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.depth.take_if(|_| self.cancel.is_cancelled());
        let mut row = self.depth?;
        let size = self.board.size();
        if size == 0 {
            self.depth = None;
            return Some(Solution {
                size: 0,
                columns: self.chosen,
            });
        }
        if !std::mem::replace(&mut self.started, true) && !self.may_lead_on(self.frames[0].position)
        {
            self.depth = None;
            return None;
        }
        loop {
            while self.frames[row].untried == 0 {
                if self.order == Order::Swap {
                    self.permutation.swap(row, self.frames[row].swapped_with);
                }
                if row == 0 || self.cancel.is_cancelled() {
                    self.depth = None;
                    return None;
                }
                row -= 1;
            }
            let column = self.take_column(row);
            self.chosen[row] = column as u8;
            if row + 1 == size {
                self.depth = Some(row);
                return Some(Solution {
                    size: size as u8,
                    columns: self.chosen,
                });
            }
            let position = self.frames[row].position.place(column);
            let untried = position.safe_squares(&self.board);
            // A look at one more row spares many steps. Both tests share a branch, which is hard to predict.
            let ahead = position.safe_squares_below(&self.board, usize::from(row + 2 < size));
            if untried.min(ahead) != 0 && self.may_lead_on(position) {
                row += 1;
                self.frames[row] = Frame {
                    position,
                    untried,
                    swapped_with: row,
                };
            }
        }
    }
}

impl std::iter::FusedIterator for Solutions {}
