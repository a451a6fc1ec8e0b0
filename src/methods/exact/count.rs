//! Counts with the exact search. Solutions are counted one by one, so 128 bits cannot overflow.

use super::node::Node;
use super::search::{Halt, Search, TURN};
use crate::engine::machine::thread_cpu_time;
use crate::engine::{Phase, Stopped, Work};
use fastrand::Rng;
use std::collections::VecDeque;

/// A task that takes more steps than this is cut into parts.
const SHORT_TASK: u64 = 5 * TURN;
/// The guesses behind a rough number of solutions, and the steps that each searches in full.
const PROBES: u64 = 16;
const PROBE_STEPS: u64 = 500;

/// What a whole search is expected to come to.
#[derive(Default)]
pub(crate) struct Guess {
    pub seconds: f64,
    pub solutions: f64,
}

impl Search {
    /// Adds the solutions of about `steps` further steps, and tells whether the search is over.
    pub(super) fn count_for(&mut self, steps: u64, solutions: &mut u128) -> bool {
        let until = self.steps + steps;
        loop {
            match self.run(until) {
                Halt::Solution => *solutions += 1,
                halt => return halt == Halt::Exhausted,
            }
        }
    }

    /// The solutions below `node`. If that is a long search, idle threads may take parts of it.
    pub fn count(&self, mut node: Node, work: &Work) -> Result<u128, Stopped> {
        node.share = 1.0;
        // Most tasks of a tight board end here, sooner than they could be timed.
        if node.settle(self.grid(), &mut 0).is_err() {
            work.advance(1.0);
            return Ok(0);
        }
        let begin = || {
            let mut search = self.below(node.clone());
            let mut solutions = 0;
            work.phase(Phase::Search, || {
                search.count_for(SHORT_TASK, &mut solutions)
            });
            Ok::<_, Stopped>((search, solutions))
        };
        let (begun, solutions) = work.as_one_part(begin)?;
        work.advance(begun.done);
        let Some((largest, others)) = begun.nodes_left().split_first() else {
            return Ok(solutions);
        };
        let mut parts = begun.cut(largest.clone(), 2);
        let open_share: f64 = parts.iter().map(|part| part.share).sum();
        // Rounding must not take back more than a huge count has done.
        work.advance((largest.share - open_share).max(0.0));
        parts.extend_from_slice(others);
        Ok(solutions + begun.count_parts(&parts, work)?)
    }

    fn count_parts(&self, parts: &[Node], work: &Work) -> Result<u128, Stopped> {
        let count = |part: &Node| {
            let mut search = self.below(part.clone());
            let mut solutions = 0;
            loop {
                let is_over = search.count_for(TURN, &mut solutions);
                work.advance(std::mem::take(&mut search.done));
                if is_over {
                    return Ok(solutions);
                }
                work.check()?;
            }
        };
        let counts = work.spread(parts.len(), |part| {
            work.phase(Phase::Search, || count(&parts[part]))
        })?;
        Ok(counts.iter().sum())
    }

    /// Nodes that share the solutions of `node` between them: at least `enough`, if it has so many.
    pub(super) fn cut(&self, node: Node, enough: usize) -> Vec<Node> {
        let mut full = Vec::new();
        let mut open = VecDeque::from([node]);
        while full.len() + open.len() < enough
            && let Some(node) = open.pop_front()
        {
            match self.children(&node) {
                Some(children) => open.extend(children),
                None => full.push(node),
            }
        }
        full.extend(open);
        full
    }

    /// The mean of a few guesses at the solutions of the whole grid.
    pub fn rough_total(&self) -> f64 {
        let root = Node::root(self.grid());
        let guess = |seed| self.guess(root.clone(), PROBE_STEPS, &mut Rng::with_seed(seed));
        (0..PROBES).map(|seed| guess(seed).solutions).sum::<f64>() / PROBES as f64
    }

    /// Goes down at random from `node` to the first node that is searched within `steps`. Its time and
    /// its solutions, times the choices that led to it, are an unbiased guess (Knuth, 1975).
    pub fn guess(&self, mut node: Node, steps: u64, rng: &mut Rng) -> Guess {
        let mut choices = 1.0;
        loop {
            let start = thread_cpu_time();
            let mut solutions = 0;
            if self.below(node.clone()).count_for(steps, &mut solutions) {
                return Guess {
                    seconds: choices * (thread_cpu_time() - start).as_secs_f64(),
                    solutions: choices * solutions as f64,
                };
            }
            let children = self.children(&node).unwrap_or_default();
            choices *= children.len() as f64;
            match rng.choice(children) {
                Some(child) => node = child,
                None => return Guess::default(),
            }
        }
    }
}
