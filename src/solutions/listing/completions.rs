//! Lists the solutions of a puzzle of any size.

use crate::methods::exact::{self, Halt, Preference, Search};
use crate::solutions::find::find_unless;
use crate::{CancelToken, Error, Found, Puzzle};

/// The solutions of a puzzle, each as the column of each row's queen, from the top row and from 0.
///
/// They come in the search's own order, which depends on the puzzle and its seed alone, but may
/// change with a release. The puzzle may have up to [`MAX_FREE_ROWS`](crate::MAX_FREE_ROWS) free
/// rows, and above [`MAX_SIZE`](crate::MAX_SIZE) it must not be empty.
///
/// ```
/// use nqueens::{Puzzle, Square};
///
/// let puzzle = Puzzle::new(100).queens([Square::new(0, 7)]);
/// let has_only_one = nqueens::completions(&puzzle)?.take(2).count() == 1;
/// assert!(!has_only_one);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn completions(puzzle: &Puzzle) -> Result<Completions, Error> {
    Ok(Completions {
        search: exact::search_of(puzzle)?,
        puzzle: puzzle.clone(),
        started: false,
        cancel: CancelToken::new(),
    })
}

/// The iterator of [`completions`].
#[derive(Clone, Debug)]
pub struct Completions {
    puzzle: Puzzle,
    /// Until the listing is over.
    search: Option<Search>,
    started: bool,
    cancel: CancelToken,
}

impl Completions {
    /// Ends the listing soon after `cancel` is cancelled, even amid a long search for the next
    /// board. Ask the token whether a listing that has ended was whole.
    #[must_use]
    pub fn cancel_token(self, cancel: CancelToken) -> Completions {
        Completions { cancel, ..self }
    }

    /// A guess at the length of a listing that has not ended. It can be far too low.
    pub fn rough_total(&self) -> f64 {
        self.search.as_ref().map_or(0.0, Search::rough_total)
    }

    /// About how much of the search is behind, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        (self.search.as_ref()).map_or(1.0, |search| search.done.min(1.0))
    }
}

impl Iterator for Completions {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        let mut search = self.search.take()?;
        // A search that cannot restart may spend ages below a bad first choice. So it heads for the
        // solution that `find` gives, near which the next ones are likely to be.
        if !std::mem::replace(&mut self.started, true) {
            match find_unless(&self.puzzle, &self.cancel) {
                Ok(Found::Solution(columns)) => {
                    search.preference = Preference::Solution(search.grid().places_of(&columns));
                }
                Ok(Found::Impossible) => return None,
                _ => {}
            }
        }
        let search = self.search.insert(search);
        if search.advance(u64::MAX, &self.cancel) == Halt::Solution {
            return Some(self.puzzle.completed_by(search.queens()));
        }
        self.search = None;
        None
    }
}

impl std::iter::FusedIterator for Completions {}
