//! The searches that [`race`](super::race) for one solution. Each works in turns of a fixed length.

use super::repair::Repair;
use crate::methods::exact::{Halt, Node, Preference, Search, TURN};
use crate::{MAX_FREE_ROWS, Puzzle, Square};

/// The steps of the shortest run between two restarts, for each free row.
const RUN_STEPS_PER_ROW: u64 = 8;
/// The steps that the local search takes before the exact one tries to finish its work, beside two
/// passes over its queens, and the steps of that try.
const STEPS_PER_FINISH: u64 = 4 * TURN;

pub enum Racer<'a> {
    /// The local search suits open boards.
    Local(Local<'a>),
    /// Short random runs of the exact search suit boards with a pattern.
    Restarts(Restarts),
    /// A part of one exact search that is never restarted. The parts together can prove that there
    /// is no solution.
    Part(Search),
}

impl Racer<'_> {
    /// Works for one turn. [`Halt::Exhausted`] is only ever said by a part.
    pub fn take_turn(&mut self) -> Halt {
        let is_solved = match self {
            Racer::Local(local) => local.take_turn(),
            Racer::Restarts(restarts) => restarts.run(TURN),
            Racer::Part(search) => return search.run(search.steps + TURN),
        };
        if is_solved {
            Halt::Solution
        } else {
            Halt::Paused
        }
    }

    /// The column of each row, after a turn that has found a solution.
    pub fn into_solution(self, puzzle: &Puzzle) -> Vec<u32> {
        match self {
            Racer::Local(local) => {
                puzzle.completed_by(local.repair.into_queens().chain(local.moved))
            }
            Racer::Restarts(Restarts { search, .. }) | Racer::Part(search) => {
                puzzle.completed_by(search.queens())
            }
        }
    }
}

pub struct Local<'a> {
    repair: Repair<'a>,
    /// With too many free rows for the exact search, it gets what is left after every so many steps.
    finish_every: u64,
    next_finish: u64,
    /// The queens that it has moved.
    moved: Vec<Square>,
}

impl Local<'_> {
    pub fn new(puzzle: &Puzzle, rng: fastrand::Rng) -> Local<'_> {
        let finish_every = match puzzle.free_count() {
            ..=MAX_FREE_ROWS => u64::MAX,
            free => STEPS_PER_FINISH + 2 * free as u64,
        };
        Local {
            repair: Repair::new(puzzle, rng),
            finish_every,
            next_finish: finish_every,
            moved: Vec::new(),
        }
    }

    fn take_turn(&mut self) -> bool {
        if self.repair.run(self.repair.steps + TURN) {
            return true;
        }
        if self.repair.steps < self.next_finish {
            return false;
        }
        self.next_finish = self.repair.steps + self.finish_every;
        let Some(grid) = self.repair.remainder() else {
            return false;
        };
        let mut restarts = Restarts::new(Search::new(
            grid,
            Preference::Random(self.repair.rng.fork()),
        ));
        let is_solved = restarts.run(STEPS_PER_FINISH);
        if is_solved {
            self.moved.extend(restarts.search.queens());
        }
        is_solved
    }
}

pub struct Restarts {
    search: Search,
    root: Box<Node>,
    runs: u64,
    /// The length of this run, as a multiple of the shortest, and the step at which it ends.
    length: u64,
    end: u64,
}

impl Restarts {
    pub fn new(search: Search) -> Restarts {
        Restarts {
            root: Box::new(Node::root(search.grid())),
            search,
            runs: 0,
            length: 0,
            end: 0,
        }
    }

    /// Whether it finds a solution within about so many further steps.
    fn run(&mut self, steps: u64) -> bool {
        let until = self.search.steps + steps;
        while self.search.steps < until {
            if self.search.steps >= self.end {
                self.restart();
            }
            match self.search.run(until.min(self.end)) {
                Halt::Solution => return true,
                Halt::Exhausted => return false,
                Halt::Paused => {}
            }
        }
        false
    }

    /// The lengths go 1, 1, 2, 1, 1, 2, 4, ..., which is near the best for any board (Luby, Sinclair
    /// and Zuckerman, 1993).
    fn restart(&mut self) {
        if self.length == self.runs & self.runs.wrapping_neg() {
            self.runs += 1;
            self.length = 1;
        } else {
            self.length *= 2;
        }
        let shortest = RUN_STEPS_PER_ROW * (1 + self.search.grid().size() as u64);
        self.end = self.search.steps + self.length * shortest;
        self.search.restart(&self.root);
    }
}
