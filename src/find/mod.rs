//! One solution of a board of any size. Only its last resort, the listing, shares code with a count.

mod backtrack;
mod construction;
mod repair;

use crate::{Board, Conflict, Error, Flaw, MAX_QUEENS, MAX_SIZE, Order, Square};

/// A board of up to [`MAX_QUEENS`] rows for [`find`], with any fixed queens and blocked squares.
#[derive(Clone, Debug)]
#[must_use]
pub struct Puzzle {
    size: usize,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    seed: Option<u64>,
}

impl Puzzle {
    /// An empty board.
    pub fn new(size: usize) -> Puzzle {
        Puzzle {
            size,
            queens: Vec::new(),
            blocked: Vec::new(),
            seed: None,
        }
    }

    /// Requires a queen on each of `squares`.
    pub fn queens(mut self, squares: impl IntoIterator<Item = Square>) -> Puzzle {
        self.queens.extend(squares);
        self.queens.sort_unstable();
        self.queens.dedup();
        self
    }

    /// Forbids a queen on each of `squares`.
    pub fn blocked(mut self, squares: impl IntoIterator<Item = Square>) -> Puzzle {
        self.blocked.extend(squares);
        self.blocked.sort_unstable();
        self
    }

    /// Asks for another solution. The same seed gives the same one.
    pub fn seed(self, seed: u64) -> Puzzle {
        Puzzle {
            seed: Some(seed),
            ..self
        }
    }

    fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// The rows or the columns without a fixed queen, ascending.
    fn free_lines(&self, line: fn(&Square) -> usize) -> impl Iterator<Item = usize> {
        let mut is_free = vec![true; self.size];
        self.queens
            .iter()
            .for_each(|queen| is_free[line(queen)] = false);
        (0..self.size).filter(move |&line| is_free[line])
    }

    fn rng(&self) -> fastrand::Rng {
        // No seed that people type stands for none.
        fastrand::Rng::with_seed(self.seed.unwrap_or(u64::MAX))
    }

    /// The column of each row, given the queens that are not fixed.
    fn completed_by(&self, others: impl IntoIterator<Item = Square>) -> Vec<u32> {
        let mut columns = vec![0; self.size];
        for queen in self.queens.iter().copied().chain(others) {
            columns[queen.row] = queen.column as u32;
        }
        columns
    }

    fn conflict(&self) -> Option<Conflict> {
        if let Some(&queen) = self.queens.iter().find(|&&queen| self.is_blocked(queen)) {
            return Some(Conflict::BlockedQueen(queen));
        }
        match crate::check(self.size, self.queens.iter().copied()) {
            Err(Flaw::Attack(first, second)) => Some(Conflict::Attack(first, second)),
            _ => None,
        }
    }

    /// The first solution of a board of up to [`MAX_SIZE`], by a search that misses none.
    fn search_exactly(&self) -> Result<Option<Vec<u32>>, Error> {
        let mut board = Board::new(self.size)?;
        self.queens
            .iter()
            .try_for_each(|&square| board.place_queen(square))?;
        self.blocked
            .iter()
            .try_for_each(|&square| board.block(square))?;
        let first = crate::solutions(&board, Order::Lex).next();
        Ok(first.map(|solution| {
            solution
                .columns()
                .iter()
                .map(|&column| column.into())
                .collect()
        }))
    }

    fn is_solved_by(&self, columns: &[u32]) -> bool {
        let queens =
            || (columns.iter().enumerate()).map(|(row, &column)| Square::new(row, column as usize));
        crate::check(self.size, queens()).is_ok()
            && self
                .queens
                .iter()
                .all(|queen| columns[queen.row] as usize == queen.column)
            && !queens().any(|queen| self.is_blocked(queen))
    }
}

/// What [`find`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// The column of each row's queen, from the top row and from 0. It has been checked.
    Solution(Vec<u32>),
    /// There is none, for this plain reason.
    Conflict(Conflict),
    /// There is none, as an exact search has proved.
    Impossible,
    /// A bounded search found none, but there may be one. This happens only above [`MAX_SIZE`].
    GaveUp,
}

/// Finds one solution, on the calling thread.
///
/// ```
/// use nqueens::{Found, Puzzle, Square};
///
/// let puzzle = Puzzle::new(1000).queens([Square::new(0, 7)]);
/// assert!(matches!(nqueens::find(&puzzle)?, Found::Solution(columns) if columns[0] == 7));
/// assert_eq!(nqueens::find(&Puzzle::new(3))?, Found::Impossible);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn find(puzzle: &Puzzle) -> Result<Found, Error> {
    let Puzzle { size, seed, .. } = *puzzle;
    if size > MAX_QUEENS {
        return Err(Error::Invalid(format!(
            "n = {size} is too large: n runs from 0 to {MAX_QUEENS}"
        )));
    }
    let squares = || puzzle.queens.iter().chain(&puzzle.blocked);
    if let Some(&square) = squares().find(|square| square.row.max(square.column) >= size) {
        return Err(Error::OffBoard { square, size });
    } else if let Some(conflict) = puzzle.conflict() {
        return Ok(Found::Conflict(conflict));
    }
    let quickly = match (squares().next(), seed) {
        (None, None) => construction::of(size as u32),
        _ => repair::search(puzzle),
    };
    let columns = match quickly {
        None if size > MAX_SIZE => {
            let has_few_free = size - puzzle.queens.len() <= backtrack::MOST_FREE_ROWS;
            match has_few_free.then(|| backtrack::search(puzzle)).flatten() {
                Some(queens) => Some(puzzle.completed_by(queens)),
                None => return Ok(Found::GaveUp),
            }
        }
        None => puzzle.search_exactly()?,
        found => found,
    };
    match columns {
        None => Ok(Found::Impossible),
        Some(columns) if puzzle.is_solved_by(&columns) => Ok(Found::Solution(columns)),
        Some(_) => Err(Error::Inconsistent(
            "the board that was found is no solution: this machine or this program is faulty"
                .into(),
        )),
    }
}
