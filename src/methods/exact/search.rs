//! The depth-first search. It can be paused, split in two and restarted.

use super::grid::Grid;
use super::node::Node;
use crate::{CancelToken, Square};
use fastrand::Rng;
use std::sync::Arc;

/// The steps between two looks for a stop. They take about a millisecond.
pub(crate) const TURN: u64 = 10_000;

/// Each line starts as if it had ended this many branches, so that the first few do not mislead.
const FIRST_FAILURES: u32 = 8;

/// Why [`Search::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Solution,
    /// Every solution has been seen.
    Exhausted,
    /// The steps are used up.
    Paused,
}

/// Which square of a line is tried first.
#[derive(Clone, Debug)]
pub(crate) enum Preference {
    First,
    Random(Rng),
    /// That of a known solution, which is given as each row's column in the grid.
    Solution(Vec<usize>),
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    grid: Arc<Grid>,
    /// The nodes that are still to be searched, of which the last comes next. Those from `open` on
    /// are only kept for their memory.
    stack: Vec<Node>,
    open: usize,
    /// How often each line has ended a branch, and the inverse of that.
    failures: Vec<u32>,
    ease: Vec<u32>,
    pub preference: Preference,
    /// The nodes and the forced queens so far.
    pub steps: u64,
    /// The shares of the nodes that are finished.
    pub done: f64,
}

impl Search {
    pub fn new(grid: Grid, preference: Preference) -> Search {
        Search {
            stack: vec![Node::root(&grid)],
            open: 1,
            failures: vec![FIRST_FAILURES; 2 * grid.size()],
            ease: vec![u32::MAX / FIRST_FAILURES; 2 * grid.size()],
            grid: Arc::new(grid),
            preference,
            steps: 0,
            done: 0.0,
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A search of `node` alone, which starts with what this one has learnt about the lines.
    pub fn below(&self, node: Node) -> Search {
        Search {
            grid: self.grid.clone(),
            stack: vec![node],
            open: 1,
            failures: self.failures.clone(),
            ease: self.ease.clone(),
            preference: self.preference.clone(),
            steps: 0,
            done: 0.0,
        }
    }

    /// Drops what is left to search, and takes up `node`.
    pub fn restart(&mut self, node: &Node) {
        self.stack[0].copy_from(node);
        self.open = 1;
    }

    /// Hands the oldest node that is left, which is likely the largest, to a search of its own.
    pub fn split(&mut self) -> Option<Search> {
        (self.open > 1).then(|| {
            self.open -= 1;
            let oldest = self.stack.remove(0);
            self.below(oldest)
        })
    }

    /// The nodes that are left, from the oldest.
    pub(super) fn nodes_left(&self) -> &[Node] {
        &self.stack[..self.open]
    }

    pub fn share_left(&self) -> f64 {
        self.nodes_left().iter().map(|node| node.share).sum()
    }

    /// Goes on to the next solution, but no further than to a total of about `until` steps.
    pub fn run(&mut self, until: u64) -> Halt {
        while let Some(top) = self.open.checked_sub(1) {
            if self.steps >= until {
                return Halt::Paused;
            }
            self.steps += 1;
            let node = &mut self.stack[top];
            let tightest =
                (node.settle(&self.grid, &mut self.steps)).map(|()| node.tightest(&self.ease));
            if let Ok(Some(line)) = tightest {
                self.branch(top, line);
                continue;
            }
            self.done += node.share;
            self.open = top;
            let Err(line) = tightest else {
                return Halt::Solution;
            };
            self.failures[line] = self.failures[line].saturating_add(1);
            self.ease[line] = u32::MAX / self.failures[line];
        }
        Halt::Exhausted
    }

    /// Divides the solutions of the top node into those with a queen on one square of `line`, which
    /// come next, and those without.
    #[inline]
    fn branch(&mut self, top: usize, line: usize) {
        if self.stack.len() == self.open {
            self.stack.push(self.stack[top].clone());
        }
        let [without, with, ..] = &mut self.stack[top..] else {
            unreachable!("the stack has room above its top");
        };
        let count = without.count(line);
        let mut squares = without.squares(line);
        let preferred = match &mut self.preference {
            Preference::First => None,
            // In 8 bits, so that a seed means the same everywhere.
            Preference::Random(rng) => squares.nth(rng.u8(..count as u8).into()),
            Preference::Solution(columns) => squares.find(|at| columns[at.row] == at.column),
        };
        let square = (preferred.or_else(|| without.squares(line).next()))
            .expect("a settled line has safe squares");
        with.copy_from(without);
        with.place(&self.grid, square);
        with.share /= count as f64;
        without.strike(square);
        without.share -= with.share;
        self.open += 1;
    }

    /// The queens of the solution at which the search has just halted, on the board.
    pub fn queens(&self) -> impl Iterator<Item = Square> + '_ {
        (self.stack[self.open].queens()).map(|place| self.grid.on_board(place))
    }

    /// As [`Search::run`], but for so many further `steps`, and it also pauses when it is cancelled.
    pub fn advance(&mut self, steps: u64, cancel: &CancelToken) -> Halt {
        let until = self.steps.saturating_add(steps);
        let mut halt = Halt::Paused;
        while halt == Halt::Paused && self.steps < until && !cancel.is_cancelled() {
            halt = self.run(self.steps + TURN);
        }
        halt
    }

    /// A node for each safe square of the tightest line of `node`, which share its solutions between
    /// them. A full grid has no such line.
    pub(super) fn children(&self, node: &Node) -> Option<Vec<Node>> {
        let mut node = node.clone();
        if node.settle(&self.grid, &mut 0).is_err() {
            return Some(Vec::new());
        }
        let line = node.tightest(&self.ease)?;
        node.share /= node.count(line) as f64;
        let child = |square| {
            let mut child = node.clone();
            child.place(&self.grid, square);
            child
        };
        Some(node.squares(line).map(child).collect())
    }
}
