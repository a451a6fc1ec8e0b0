//! Plan 1 for a quarter turn. What a task covers, sums to and costs is frozen.
//!
//! Four queens that turn into each other take two lines of the quadrant, each as a row and as a
//! column, and two distances from the centre, each on all four of its diagonals. So a solution
//! matches the lines two by two, with no distance used twice, and each four can be mirrored alone.

use super::plain;
use super::quadrant::Quadrant;
use crate::engine::{Meter, Phase, Settings, Stopped, Tasks, Times, Work};
use crate::problem::bits;

pub(super) struct QuarterTurns {
    quadrant: Quadrant,
}

impl QuarterTurns {
    pub fn new(size: usize) -> QuarterTurns {
        QuarterTurns {
            quadrant: Quadrant { size },
        }
    }

    /// Whether there are lines to match, and none would be left over.
    fn needs_a_search(&self) -> bool {
        self.quadrant.lines() > 0 && self.quadrant.lines().is_multiple_of(2)
    }

    /// The ways to match the `free` lines, if the first takes one of the `partners`.
    /// Even 24 lines have only 23!! < 2^39 matchings.
    fn matchings(&self, free: u32, partners: u32, distances: u64) -> u64 {
        let Some(line) = bits::members(free).next() else {
            return 1;
        };
        let later = free ^ 1 << line;
        // A step to the next partner adds one to both distances.
        let [least_far, _] = self.quadrant.distances(line, 0);
        let safe = later & partners & !(distances >> least_far | distances << line) as u32;
        let with = |partner: usize| {
            let [far, near] = self.quadrant.distances(line, partner);
            let distances = distances | 1 << far | 1 << near;
            self.matchings(later ^ 1 << partner, u32::MAX, distances)
        };
        bits::members(safe).map(with).sum()
    }

    /// Task t matches line 0 with line t + 1. The longest takes a fraction of a second.
    fn search(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let lines = self.quadrant.lines();
        let sum = if !self.needs_a_search() {
            u128::from(lines == 0)
        } else if settings.plain_search {
            return plain::quarter_turns(self.quadrant.size, task + 1, &mut Meter::new(work));
        } else {
            u128::from(self.matchings(bits::first(lines), 2 << task, 0)) << (lines / 2)
        };
        work.advance(1.0);
        Ok(sum)
    }
}

impl Tasks for QuarterTurns {
    fn task_count(&self) -> usize {
        match self.needs_a_search() {
            true => self.quadrant.lines() - 1,
            false => 1,
        }
    }

    fn cost(&self, _: usize) -> u64 {
        1
    }

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        work.as_one_part(|| work.phase(Phase::Symmetric, || self.search(task, settings, work)))
    }

    fn total(&self, sum: u128) -> Option<u128> {
        Some(sum)
    }

    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        _: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped> {
        self.sum(task, settings, work)?;
        Ok(work.times())
    }

    fn rough_seconds(&self) -> f64 {
        match self.needs_a_search() {
            true => 1.8f64.powi(self.quadrant.size as i32 - 48),
            false => 0.0,
        }
    }
}
