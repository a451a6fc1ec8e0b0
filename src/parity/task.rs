//! Sums one task, in tiles that fit the memory of a thread.

use super::budget::Budget;
use super::tile::{Interruption, Tile};
use super::units::{Setting, Units};
use crate::profile::Phase;
use crate::simd::Vectors;
use crate::work::Stopped;
use std::time::Duration;

/// A sample joins for about this long.
const SAMPLE_TIME: Duration = Duration::from_millis(15);

pub(super) struct Task<'a, V> {
    pub setting: Setting<'a, V>,
    pub budget: Budget<'a>,
}

impl<V: Vectors> Task<'_, V> {
    /// The weighted sum of the tile's terms, each of which is `term_share` of the task.
    pub fn sum(&self, tile: Tile, term_share: f64) -> Result<u128, Stopped> {
        let Some(tile) = tile.trimmed(self.setting.level) else {
            return Ok(0);
        };
        self.whole_or_halves(
            &tile,
            || {
                let units = Units::new(&self.setting, &tile, self.budget.room(&tile))?;
                let sums = self.setting.work.spread(tile.odd_rows.len(), |index| {
                    units.sum(tile.odd_rows.start + index, term_share, self.setting.work)
                })?;
                Ok(sums.iter().sum())
            },
            |halves| {
                halves
                    .into_iter()
                    .map(|half| self.sum(half, term_share))
                    .sum()
            },
        )
    }

    /// The seconds that the tile takes, judged by the panels of a random part and some of its joins.
    pub fn sample(&self, tile: Tile, rng: &mut fastrand::Rng) -> Result<f64, Stopped> {
        let Setting { level, work, .. } = self.setting;
        let Some(tile) = tile.trimmed(level) else {
            return Ok(0.0);
        };
        let (terms, mut odd_rows) = (tile.terms(level), tile.odd_rows.clone().collect::<Vec<_>>());
        rng.shuffle(&mut odd_rows);
        self.whole_or_halves(
            &tile,
            || {
                let before = work.cpu_time();
                let units = Units::new(&self.setting, &tile, self.budget.room(&tile))?;
                let panels = work.cpu_time() - before;
                let (monitor, mut started) = (work.trial(SAMPLE_TIME.max(panels)), 0.0);
                let trial = monitor.work(0, 1.0);
                for &rows in &odd_rows {
                    started += 1.0;
                    match units.sum(rows, 1.0 / terms as f64, &trial) {
                        Err(Interruption::OutOfRoom) => return Err(Interruption::OutOfRoom),
                        _ if trial.check().is_err() => break,
                        _ => {}
                    }
                }
                work.check()?;
                let streams =
                    monitor.time_in(Phase::Streams).as_secs_f64() / started * odd_rows.len() as f64;
                Ok(panels.as_secs_f64()
                    + streams
                    + monitor.time_in(Phase::Join).as_secs_f64() / monitor.done().max(f64::EPSILON))
            },
            |[first, second]| {
                let half = if rng.u64(..terms) < first.terms(level) {
                    first
                } else {
                    second
                };
                let scale = terms as f64 / half.terms(level) as f64;
                Ok(self.sample(half, rng)? * scale)
            },
        )
    }

    /// Takes the tile `whole` if it is expected to fit and does, and else its halves.
    fn whole_or_halves<T>(
        &self,
        tile: &Tile,
        whole: impl FnOnce() -> Result<T, Interruption>,
        halves: impl FnOnce([Tile; 2]) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        halves(match self.budget.cut(tile) {
            Some(halves) => halves,
            None => match whole() {
                Ok(result) => return Ok(result),
                Err(Interruption::Stopped) => return Err(Stopped),
                Err(Interruption::OutOfRoom) => {
                    tile.halves(true).expect("the smallest tile has no limit")
                }
            },
        })
    }
}
