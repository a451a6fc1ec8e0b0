//! Which method and which version of its plan count a board.

use crate::engine::Tasks;
use crate::methods::exact;
use crate::methods::parity;
use crate::methods::rows;
use crate::methods::symmetric;
use crate::problem::board::OpenSquares;
use crate::{Error, MAX_SIZE, Method, Puzzle, Symmetric, Turn};
use std::ops::Deref;

/// The highest version that [`Options::plan`](crate::Options::plan) takes, for any method.
pub const LATEST_PLAN: u32 = parity::LATEST;

/// From this size, `parity` is the faster on an empty board.
const PARITY_FROM: usize = 13;

/// The solutions that are counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Board(OpenSquares),
    Symmetric(Symmetric),
    /// A puzzle above [`MAX_SIZE`], which is never recorded.
    Large(Puzzle),
}

impl Subject {
    pub fn size(&self) -> usize {
        match self {
            Subject::Board(board) => board.size(),
            Subject::Symmetric(problem) => problem.size(),
            Subject::Large(puzzle) => puzzle.size,
        }
    }

    pub fn turn(&self) -> Option<Turn> {
        match self {
            Subject::Board(_) | Subject::Large(_) => None,
            Subject::Symmetric(problem) => Some(problem.turn()),
        }
    }

    /// The board, if some of its squares are closed.
    pub fn constraints(&self) -> Option<&OpenSquares> {
        match self {
            Subject::Board(board) if !board.is_unconstrained() => Some(board),
            _ => None,
        }
    }
}

/// What the tasks of a count are tasks of. Records are void under any other problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub subject: Subject,
    /// Never [`Method::Auto`].
    pub method: Method,
    pub version: u32,
    pub tasks: usize,
}

/// A problem and its tasks.
pub(crate) struct Plan {
    pub problem: Problem,
    tasks: Box<dyn Tasks>,
}

impl Plan {
    /// Without a `version`, the one that a new run takes. A symmetric count has only one method.
    pub fn of(subject: &Subject, method: Method, version: Option<u32>) -> Result<Plan, Error> {
        match subject {
            Subject::Board(board) => Plan::new(board, method, version),
            Subject::Symmetric(problem) => Plan::symmetric(*problem, version.unwrap_or(1)),
            Subject::Large(puzzle) => Plan::large(puzzle, method, version.unwrap_or(1)),
        }
    }

    fn large(puzzle: &Puzzle, method: Method, version: u32) -> Result<Plan, Error> {
        let refusal =
            |what| Error::Invalid(format!("above n = {MAX_SIZE} only rows counts, {what}"));
        if ![Method::Auto, Method::Rows].contains(&method) {
            return Err(refusal(format!("and not {method}")));
        } else if version != 1 {
            return Err(refusal(format!("which has no plan {version}")));
        }
        let tasks = Box::new(exact::Parts::new(exact::search_of(puzzle)?));
        let problem = Problem {
            subject: Subject::Large(puzzle.clone()),
            method: Method::Rows,
            version,
            tasks: tasks.task_count(),
        };
        Ok(Plan { problem, tasks })
    }

    pub fn symmetric(problem: Symmetric, version: u32) -> Result<Plan, Error> {
        let tasks = symmetric::tasks(problem, version)
            .ok_or_else(|| Error::Invalid(format!("a symmetric count has no plan {version}")))?;
        let problem = Problem {
            subject: Subject::Symmetric(problem),
            method: Method::Symmetric,
            version,
            tasks: tasks.task_count(),
        };
        Ok(Plan { problem, tasks })
    }

    /// The same for all solutions of a board.
    pub fn new(board: &OpenSquares, method: Method, version: Option<u32>) -> Result<Plan, Error> {
        let number = version.unwrap_or(match method {
            Method::Parity => parity::default_version(board),
            _ => 1,
        });
        let tasks = match method {
            Method::Auto => return Plan::fastest(board, version),
            Method::Rows => rows::tasks(board, number),
            Method::Parity => parity::tasks(board, number),
            Method::Symmetric => {
                let why =
                    "the method 'symmetric' finds only symmetric solutions: take rows or parity";
                return Err(Error::Invalid(why.into()));
            }
        };
        let tasks = tasks.ok_or_else(|| {
            let why = parity::purpose(number).map_or(String::new(), |why| format!(": {why}"));
            Error::Invalid(format!(
                "{method} has no plan {number} for this board of n = {}{why}",
                board.size()
            ))
        })?;
        let problem = Problem {
            subject: Subject::Board(board.clone()),
            method,
            version: number,
            tasks: tasks.task_count(),
        };
        Ok(Plan { problem, tasks })
    }

    /// The choice rests on the board alone and never changes, so that the shards of a count agree,
    /// whichever releases run them.
    fn fastest(board: &OpenSquares, version: Option<u32>) -> Result<Plan, Error> {
        let by = |method| Plan::new(board, method, version);
        if version > Some(1) {
            return by(Method::Parity);
        } else if board.size() < PARITY_FROM {
            return by(Method::Rows);
        }
        let parity = by(Method::Parity)?;
        if board.is_unconstrained() {
            return Ok(parity);
        }
        let [tightest_first, row_by_row] = rows::forecast_v1::expected_nanos(board);
        let mut nanos = (0..parity.task_count()).scan(0.0, |sum, task| {
            *sum += parity.cost(task) as f64;
            Some(*sum)
        });
        match nanos.any(|so_far| so_far > tightest_first.min(row_by_row)) {
            true => by(Method::Rows),
            false => Ok(parity),
        }
    }

    pub fn cost_of(&self, tasks: impl Iterator<Item = usize>) -> u128 {
        tasks.map(|task| u128::from(self.cost(task))).sum()
    }

    /// The number of solutions, given the sum of all tasks.
    pub fn total(&self, sum: u128) -> Result<u128, Error> {
        let why = "the sum of all tasks is not a multiple of 3, so one of them is wrong";
        (self.tasks.total(sum)).ok_or_else(|| Error::Inconsistent(why.into()))
    }
}

impl Deref for Plan {
    type Target = dyn Tasks;

    fn deref(&self) -> &Self::Target {
        &*self.tasks
    }
}

/// Adds a task's sum. No true sum can overflow: 3 x 32! is below 2^120.
pub(crate) fn add(total: u128, sum: u128) -> Result<u128, Error> {
    total.checked_add(sum).ok_or_else(|| {
        Error::Inconsistent("the tasks add up to more than 2^128, so one of them is wrong".into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::boards_of_every_size;

    /// A board with about `percent` of its squares blocked, by a rule that no dependency can change.
    fn speckled(size: usize, percent: u32) -> OpenSquares {
        let is_open = |row: usize, column: usize| {
            let name = format!("{size} {percent} {row} {column}");
            crc32fast::hash(name.as_bytes()) % 100 >= percent
        };
        let open_in = |row| {
            let columns = (0..size).filter(|&column| is_open(row, column));
            columns.fold(0, |set, column| set | 1 << column)
        };
        OpenSquares {
            rows: (0..size).map(open_in).collect(),
        }
    }

    /// Shards that chose different methods cannot be merged, so this value may never change.
    #[test]
    fn the_choice_of_auto_is_unchanged() {
        let densities = |size| (10..=80).step_by(10).map(move |it| speckled(size, it));
        let crowded = [12, 13, 14, 16, 19, 22, 25].into_iter().flat_map(densities);
        let mut fingerprint = crc32fast::Hasher::new();
        for board in boards_of_every_size().chain(crowded) {
            let problem = Plan::new(&board, Method::Auto, None).unwrap().problem;
            // The forecast itself shows a change that would tip only some other board.
            let nanos = rows::forecast_v1::expected_nanos(&board).map(f64::to_bits);
            let choice = format!("{} {} {nanos:?}", problem.method, problem.version);
            fingerprint.update(choice.as_bytes());
        }
        assert_eq!(fingerprint.finalize(), 3_060_457_009);
    }
}
