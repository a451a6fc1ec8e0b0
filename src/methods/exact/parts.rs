//! A whole search as the tasks of a count. They are never recorded, so any release may change them.

use super::node::Node;
use super::search::{Search, TURN};
use crate::engine::{Settings, Stopped, Tasks, Times, Work};
use fastrand::Rng;

/// A count is cut into about this many tasks.
const TASKS: usize = 1024;
/// The steps of a trial that shows on which lines to cut it.
const TRIAL_STEPS: u64 = 5 * TURN;
/// The cost of a task that is the whole count.
const WHOLE_COST: f64 = 1e12;

/// The search, and the node of each task.
pub(crate) struct Parts(Option<(Search, Vec<Node>)>);

impl Parts {
    /// Without a search there is no task.
    pub fn new(search: Option<Search>) -> Parts {
        Parts(search.map(|mut search| {
            let is_short = search.count_for(TRIAL_STEPS, &mut 0);
            let nodes = search.cut(Node::root(search.grid()), if is_short { 1 } else { TASKS });
            (search, nodes)
        }))
    }

    fn task(&self, task: usize) -> (&Search, &Node) {
        let (search, nodes) = self.0.as_ref().expect("a task has its search");
        (search, &nodes[task])
    }
}

impl Tasks for Parts {
    fn task_count(&self) -> usize {
        self.0.as_ref().map_or(0, |(_, nodes)| nodes.len())
    }

    fn cost(&self, task: usize) -> u64 {
        1 + (self.task(task).1.share * WHOLE_COST) as u64
    }

    fn sum(&self, task: usize, _: &Settings, work: &Work) -> Result<u128, Stopped> {
        let (search, node) = self.task(task);
        search.count(node.clone(), work)
    }

    fn total(&self, sum: u128) -> Option<u128> {
        Some(sum)
    }

    fn sample(&self, task: usize, _: &Settings, rng: &mut Rng, _: &Work) -> Result<Times, Stopped> {
        let (search, node) = self.task(task);
        Ok(search.guess(node.clone(), TURN, rng).seconds.into())
    }

    /// A search that its trial did not finish may take any time.
    fn rough_seconds(&self) -> f64 {
        if self.task_count() > 1 {
            f64::INFINITY
        } else {
            0.0
        }
    }
}
