//! Which of K processes does a task.

use crate::Error;
use crate::methods::plan::Plan;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

/// One of several equal shares of a count. It displays as `I/K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: usize,
    count: usize,
}

/// Tasks are dealt in rounds of this many, which bounds the memory. Every plan freezes it.
const ROUND: usize = 4096;

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// Share `index` of `count`, from 0.
    pub fn new(index: usize, count: usize) -> Result<Shard, Error> {
        match count {
            0 => Err(Error::Invalid(
                "the number of shards must be at least 1".into(),
            )),
            _ if index >= count => Err(Error::Invalid(format!(
                "there is no shard {index} of {count}: they run from 0 to {}",
                count - 1
            ))),
            _ => Ok(Shard { index, count }),
        }
    }

    /// The number of this share, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The number of shares.
    pub fn count(self) -> usize {
        self.count
    }

    /// For each task, whether this shard owns it. In each round the costliest task goes first,
    /// to the shard with the least cost so far; ties go to the lower number.
    pub(crate) fn owned(
        self,
        plan: &Plan,
        mut step: impl FnMut() -> Result<(), Error>,
    ) -> Result<Vec<bool>, Error> {
        let tasks = plan.task_count();
        let mut owned = vec![self.count == 1; tasks];
        if self.count == 1 {
            return Ok(owned);
        }
        let mut loads: BinaryHeap<_> = (0..self.count.min(tasks))
            .map(|shard| Reverse((0, shard)))
            .collect();
        for first in (0..tasks).step_by(ROUND) {
            let mut round: Vec<_> = (first..tasks.min(first + ROUND))
                .map(|task| (Reverse(plan.cost(task)), task))
                .collect();
            round.sort_unstable();
            for (Reverse(cost), task) in round {
                step()?;
                let mut lightest = loads
                    .peek_mut()
                    .expect("there is a task, so there is a shard");
                lightest.0.0 += u128::from(cost);
                owned[task] = lightest.0.1 == self.index;
            }
        }
        Ok(owned)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Method::{self, Parity, Rows};
    use crate::testing::empty;

    /// Old and new releases may work on one count. If this fails, the change needs a new plan version.
    #[test]
    fn each_plan_deals_the_same_shares_as_ever() {
        let fingerprint = |version, problems: &[(usize, Method)]| {
            let mut fingerprint = crc32fast::Hasher::new();
            for &(size, method) in problems {
                let plan = Plan::new(&empty(size), method, Some(version)).unwrap();
                for (index, count) in [(0, 3), (5, 16), (99, 1000)] {
                    let owned = Shard { index, count }.owned(&plan, || Ok(())).unwrap();
                    fingerprint.update(bytemuck::cast_slice(&owned));
                }
            }
            fingerprint.finalize()
        };
        assert_eq!(
            fingerprint(1, &[(21, Parity), (25, Parity), (20, Rows)]),
            1_927_504_352
        );
        assert_eq!(fingerprint(2, &[(20, Parity), (26, Parity)]), 3_942_238_243);
    }
}
