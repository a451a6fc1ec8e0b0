//! One solution of a board of any size.

mod construction;
mod race;
mod racer;
mod repair;

use crate::engine::{Stopped, Work, locked};
use crate::run::progress::{Pace, Progress};
use crate::run::runner::{Event, Runner};
use crate::run::workload::Workload;
use crate::{CancelToken, Conflict, Error, Options, Puzzle};
use race::{Race, Verdict};
use std::sync::Mutex;
use std::time::Instant;

/// No race can be forecast. This much work gets about as many threads as the widest has racers.
const RACE_SECONDS: f64 = 0.5;

/// What [`find`] has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// The column of each row's queen, from the top row and from 0. It has been checked.
    Solution(Vec<u32>),
    /// There is none, because of this conflict of a fixed queen.
    Conflict(Conflict),
    /// There is none, and that has been proved. [`Puzzle::conflict`] may name a plain reason.
    Impossible,
    /// A bounded search found none, but there may be one. This happens only with more than
    /// [`MAX_FREE_ROWS`](crate::MAX_FREE_ROWS) free rows.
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
    find_unless(puzzle, &CancelToken::new())
}

pub(crate) fn find_unless(puzzle: &Puzzle, cancel: &CancelToken) -> Result<Found, Error> {
    settle(puzzle, || {
        Race::new(puzzle).run(|race| match cancel.is_cancelled() {
            true => Err(Error::Cancelled),
            false => Ok(race.racers.iter_mut().map(|it| it.take_turn()).collect()),
        })
    })
}

/// Gives the answer of [`find`], but with several threads, with reports, and with a way to stop.
///
/// Of the options only the threads and the token matter. The fraction in a report is that of the
/// longest that the search can take, so a solution may come at any time.
///
/// ```
/// use nqueens::{Options, Puzzle};
///
/// let puzzle = Puzzle::new(100).seed(7);
/// let found = nqueens::find_with_progress(&puzzle, &Options::new().threads(2), |_| {})?;
/// assert_eq!(found, nqueens::find(&puzzle)?);
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn find_with_progress(
    puzzle: &Puzzle,
    options: &Options,
    mut on_progress: impl FnMut(Progress),
) -> Result<Found, Error> {
    let start = Instant::now();
    let found = settle(puzzle, || {
        let seconds = if puzzle.size < 11 { 0.0 } else { RACE_SECONDS };
        let runner = Runner::new(&Workload::of_a_search(seconds), options, start)?;
        let mut pace = Pace::new(start, 0.0);
        let mut verdict = None;
        let report = |event| {
            match event {
                Event::Finished(_, result) => verdict = Some(result),
                Event::Tick => on_progress(pace.progress(runner.monitor.done())),
            }
            Ok(())
        };
        let job = |_, work: &Work| race_on_threads(puzzle, work);
        runner.run([(0, 1.0)].into_iter(), job, report)?;
        verdict.ok_or(Error::Cancelled)
    })?;
    on_progress(Progress::finished(start));
    Ok(found)
}

fn race_on_threads(puzzle: &Puzzle, work: &Work) -> Result<Verdict, Stopped> {
    let mut reported = 0.0;
    Race::new(puzzle).run(|race| {
        let done = race.fraction_done().max(reported);
        work.advance(done - std::mem::replace(&mut reported, done));
        // Each is locked by one thread only.
        let racers = Vec::from_iter(race.racers.iter_mut().map(Mutex::new));
        work.spread(racers.len(), |at| Ok(locked(&racers[at]).take_turn()))
    })
}

/// Answers without the `race` where it can, and checks any solution.
fn settle(puzzle: &Puzzle, race: impl FnOnce() -> Result<Verdict, Error>) -> Result<Found, Error> {
    puzzle.validate()?;
    if let Some(conflict) = puzzle.clash() {
        return Ok(Found::Conflict(conflict));
    }
    let verdict = if !puzzle.is_constrained() && puzzle.seed.is_none() {
        construction::of(puzzle.size as u32).map_or(Verdict::Impossible, Verdict::Solution)
    } else if puzzle.closed_line().is_some() {
        Verdict::Impossible
    } else {
        race()?
    };
    match verdict {
        Verdict::Impossible => Ok(Found::Impossible),
        Verdict::GaveUp => Ok(Found::GaveUp),
        Verdict::Solution(columns) if puzzle.is_solved_by(&columns) => Ok(Found::Solution(columns)),
        Verdict::Solution(_) => Err(Error::Inconsistent(
            "the board that was found is no solution: this machine or this program is faulty"
                .into(),
        )),
    }
}
