//! Lets several searches work on a puzzle side by side, so that the one that suits it answers.
//!
//! In each *round* every racer takes a turn, and of those that find a solution the first in the list
//! wins. Neither the list nor a turn depends on the clock or on the threads, so the winner does not.

use super::racer::{Local, Racer, Restarts};
use crate::methods::exact::{self, Grid, Halt, Node, Preference, Search, TURN};
use crate::{MAX_FREE_ROWS, Puzzle};
use fastrand::Rng;

/// A race has up to this many local searches, which is its *width*, and as many that restart.
const GREATEST_WIDTH: u64 = 16;
/// It has this many parts of the exact search for each of them.
const PARTS_PER_WIDTH: usize = 4;
/// The local searches together have no more rows than this, unless there is only one.
const MOST_LOCAL_ROWS: u64 = 1 << 22;
/// The race widens by one after this many turns, beside the steps of a local search's start.
const TURNS_PER_WIDTH: u64 = 8;
const START_STEPS_PER_ROW: u64 = 16;
/// With too many free rows for a proof, it gives up after this many turns, beside such a start.
const MOST_TURNS: u64 = 10_000;

pub enum Verdict {
    Solution(Vec<u32>),
    Impossible,
    GaveUp,
}

pub struct Race<'a> {
    puzzle: &'a Puzzle,
    rng: Rng,
    pub racers: Vec<Racer<'a>>,
    width: u64,
    turns: u64,
    /// The exact search as it is before its first step, once it has joined.
    exact: Option<Search>,
}

impl<'a> Race<'a> {
    /// The first round is the local search's alone, which settles most open boards.
    /// The fixed queens must be at peace.
    pub fn new(puzzle: &'a Puzzle) -> Race<'a> {
        // No seed that people type stands for none.
        let mut rng = Rng::with_seed(puzzle.seed.unwrap_or(u64::MAX));
        Race {
            puzzle,
            racers: vec![Racer::Local(Local::new(puzzle, rng.fork()))],
            rng,
            width: 1,
            turns: 0,
            exact: None,
        }
    }

    /// The share of the exact search that is done, or without one that of the turns.
    pub fn fraction_done(&self) -> f64 {
        match self.exact {
            Some(_) => {
                (1.0 - self.parts().map(|(_, part)| part.share_left()).sum::<f64>()).max(0.0)
            }
            None => self.turns as f64 / (MOST_TURNS + self.turns_of_a_start()) as f64,
        }
    }

    /// Goes on to a verdict. `round` gives each racer a turn, and tells how each ended.
    pub fn run<E>(
        mut self,
        mut round: impl FnMut(&mut Race<'a>) -> Result<Vec<Halt>, E>,
    ) -> Result<Verdict, E> {
        loop {
            let halts = round(&mut self)?;
            if let Some(verdict) = self.judge(&halts) {
                return Ok(verdict);
            }
        }
    }

    /// Ends a round. Without a verdict, the racers are ready for the next.
    fn judge(&mut self, halts: &[Halt]) -> Option<Verdict> {
        if let Some(winner) = halts.iter().position(|&halt| halt == Halt::Solution) {
            let winner = self.racers.swap_remove(winner);
            return Some(Verdict::Solution(winner.into_solution(self.puzzle)));
        }
        if self.turns == 0 && self.puzzle.free_count() <= MAX_FREE_ROWS {
            self.exact = Some(Search::new(Grid::of(self.puzzle), Preference::First));
            self.add_restarts();
            let whole = self.random_search();
            self.racers.extend(whole.map(Racer::Part));
        }
        self.turns += halts.len() as u64;
        let mut halts = halts.iter();
        self.racers
            .retain(|_| halts.next() != Some(&Halt::Exhausted));
        match self.exact {
            Some(_) if self.parts().next().is_none() => return Some(Verdict::Impossible),
            None if self.fraction_done() >= 1.0 => return Some(Verdict::GaveUp),
            _ => {}
        }
        if self.is_due_to_widen() {
            // Most boards are solved by now, and so are spared the counting arguments.
            if self.width == 1 && exact::is_ruled_out(self.puzzle) {
                return Some(Verdict::Impossible);
            }
            self.widen();
        }
        self.split_parts();
        None
    }

    fn turns_of_a_start(&self) -> u64 {
        START_STEPS_PER_ROW * self.puzzle.size as u64 / TURN
    }

    fn parts(&self) -> impl Iterator<Item = (usize, &Search)> {
        (self.racers.iter().enumerate()).filter_map(|(at, racer)| match racer {
            Racer::Part(search) => Some((at, search)),
            _ => None,
        })
    }

    fn random_search(&mut self) -> Option<Search> {
        let exact = self.exact.as_ref()?;
        let mut search = exact.below(Node::root(exact.grid()));
        search.preference = Preference::Random(self.rng.fork());
        Some(search)
    }

    fn add_restarts(&mut self) {
        let search = self.random_search();
        (self.racers).extend(search.map(Restarts::new).map(Racer::Restarts));
    }

    fn is_due_to_widen(&self) -> bool {
        let due = self.width * (TURNS_PER_WIDTH + self.turns_of_a_start());
        self.width < GREATEST_WIDTH && self.turns >= due
    }

    fn widen(&mut self) {
        self.width += 1;
        if self.width * self.puzzle.size as u64 <= MOST_LOCAL_ROWS {
            let local = Local::new(self.puzzle, self.rng.fork());
            self.racers.push(Racer::Local(local));
        }
        self.add_restarts();
    }

    /// Splits the parts that have the most left to do, until there are enough.
    fn split_parts(&mut self) {
        let mut parts = Vec::from_iter(self.parts().map(|(at, part)| (part.share_left(), at)));
        parts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let wanted = (PARTS_PER_WIDTH * self.width as usize).saturating_sub(parts.len());
        for (_, at) in parts.into_iter().take(wanted) {
            if let Racer::Part(part) = &mut self.racers[at]
                && let Some(mut other) = part.split()
            {
                other.preference = Preference::Random(self.rng.fork());
                self.racers.push(Racer::Part(other));
            }
        }
    }
}
