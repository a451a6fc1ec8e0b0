//! Sums a plan's tasks, in tiles that fit the memory of a thread.

mod budget;
mod probe;
mod sample;

use super::join::{Side, Wanted};
use super::placements::Interruption;
use super::plans::{Plan, THIRDS};
use crate::engine::{Phase, Settings, Stopped, Tasks, Work};
use budget::Budget;

/// Some terms of a plan.
pub trait Tile: Sized + Sync {
    fn terms(&self) -> u64;

    /// The size of each side, the fuller colour's first.
    fn extents(&self) -> Vec<Extent>;

    fn wanted(&self, side: usize) -> Wanted<'_>;

    /// Smaller tiles with the same terms, unless it is as small as can be.
    fn cut(&self, cut: Cut) -> Option<Vec<Self>>;

    /// The weighted sum of the terms, which are `share` of the task.
    fn sum(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption>;
}

/// Each pair is for the panels and then the streams.
#[derive(Clone, Copy)]
pub struct Extent {
    pub row_sets: usize,
    pub classes: [usize; 2],
    /// The expected placements in a class.
    pub class_sizes: [f64; 2],
}

/// Where a tile is best cut. Cutting the rows shortens no stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    Rows,
    Classes,
}

pub struct Tiled<P> {
    size: usize,
    plan: P,
}

impl<P: Plan> Tiled<P> {
    pub fn new(size: usize, plan: P) -> Tiled<P> {
        Tiled { size, plan }
    }

    fn largest_tiles(&self) -> impl Iterator<Item = P::Tile<'_>> {
        let tasks = self.plan.largest_tasks().into_iter();
        tasks.filter_map(|task| self.plan.tile(task))
    }

    /// Chooses the joins of a task.
    fn tiler<'a>(
        &self,
        tile: &impl Tile,
        settings: &'a Settings,
        work: &'a Work,
    ) -> Result<Tiler<'a>, Stopped> {
        let probe = |_| work.phase(Phase::Plan, || probe::sparse_pays(tile, work));
        let sparse = match settings.tuning.sparse {
            Some(forced) => forced,
            None => work.spread(1, probe)?[0],
        };
        let budget = Budget::new(self.size, sparse, settings);
        Ok(Tiler {
            budget,
            settings,
            work,
        })
    }
}

impl<P: Plan> Tasks for Tiled<P> {
    fn task_count(&self) -> usize {
        self.plan.task_count()
    }

    fn cost(&self, task: usize) -> u64 {
        self.plan.cost(task)
    }

    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let Some(tile) = self.plan.tile(task) else {
            work.advance(1.0);
            return Ok(0);
        };
        self.tiler(&tile, settings, work)?.sum(&tile, 1.0)
    }

    fn total(&self, sum: u128) -> Option<u128> {
        sum.is_multiple_of(THIRDS).then_some(sum / THIRDS)
    }

    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<f64, Stopped> {
        let Some(tile) = self.plan.tile(task) else {
            return Ok(0.0);
        };
        let tiler = self.tiler(&tile, settings, work)?;
        if self.cost(task) < sample::WHOLE_TASK_NANOS {
            return tiler.sum(&tile, 0.0).map(|_| work.cpu_time().as_secs_f64());
        }
        Ok(work.cpu_time().as_secs_f64() + sample::seconds(&tiler, &tile, rng)?)
    }

    fn memory_per_thread(&self) -> [usize; 2] {
        budget::least_and_most(self.size, self.largest_tiles())
    }

    fn expected_memory(&self, settings: &Settings) -> usize {
        Budget::new(self.size, true, settings).peak(self.largest_tiles())
    }
}

/// Takes the tiles of one task.
struct Tiler<'a> {
    budget: Budget,
    settings: &'a Settings,
    work: &'a Work<'a>,
}

impl Tiler<'_> {
    fn sum<T: Tile>(&self, tile: &T, share: f64) -> Result<u128, Stopped> {
        let term_share = share / tile.terms() as f64;
        self.whole_or_cut(
            tile,
            || tile.sum(&self.sides(tile)?, share, self.work),
            |parts| {
                (parts.iter())
                    .map(|part| self.sum(part, term_share * part.terms() as f64))
                    .sum()
            },
        )
    }

    fn sides<'t>(&'t self, tile: &'t impl Tile) -> Result<Vec<Side<'t>>, Interruption> {
        let room = self.budget.room(tile);
        let side = |side| {
            let sparse = self.budget.sparse && side == 0;
            Side::new(tile.wanted(side), sparse, room, self.settings, self.work)
        };
        (0..tile.extents().len()).map(side).collect()
    }

    /// Takes the tile `whole` if it is expected to fit and does, and else its `parts`.
    fn whole_or_cut<T: Tile, R>(
        &self,
        tile: &T,
        whole: impl FnOnce() -> Result<R, Interruption>,
        parts: impl FnOnce(Vec<T>) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        parts(match self.budget.cut(tile) {
            Some(parts) => parts,
            None => match whole() {
                Ok(result) => return Ok(result),
                Err(Interruption::Stopped) => return Err(Stopped),
                Err(Interruption::OutOfRoom) => {
                    (tile.cut(Cut::Classes)).expect("the smallest tile has no limit")
                }
            },
        })
    }
}

#[cfg(test)]
mod tests;
