//! Tiles whose matrices are used as soon as they are made.

use super::budget::{self, Budget};
use super::kept::KeptPanels;
use super::{Cut, Joinable, Means, Shares, Summable, probe, sample};
use crate::JoinKind;
use crate::engine::{Settings, Stopped, Times};
use crate::methods::parity::join::{Panels, Side};
use crate::methods::parity::placements::Interruption;

impl<T: Joinable> Summable for T {
    fn for_stores(_: usize, _: usize, _: usize) -> usize {
        0
    }

    fn sum(&self, share: f64, means: Means) -> Result<u128, Stopped> {
        let flipped = probe::flipped(self, means);
        let tile = flipped.as_ref().unwrap_or(self);
        Tiler::new(tile, means)?.sum(tile, share)
    }

    fn seconds(&self, rng: &mut fastrand::Rng, means: Means) -> Result<Times, Stopped> {
        let before = means.work.cpu_time();
        let flipped = probe::flipped(self, means);
        let tile = flipped.as_ref().unwrap_or(self);
        let tiler = Tiler::new(tile, means)?;
        Ok(Times::from((means.work.cpu_time() - before).as_secs_f64())
            + tiler.seconds(tile, rng)?)
    }

    fn least_bytes(&self) -> usize {
        budget::least_bytes(&self.extents())
    }

    fn peak_bytes(&self, shares: Shares, settings: &Settings) -> usize {
        let joins = vec![JoinKind::Sliced; self.extents().len()];
        Budget::new(joins, shares, settings).peak(self)
    }
}

/// Takes a tile and its parts, with one choice of joins.
pub(super) struct Tiler<'a> {
    pub budget: Budget,
    means: Means<'a>,
}

impl<'a> Tiler<'a> {
    pub fn new(tile: &impl Joinable, means: Means<'a>) -> Result<Tiler<'a>, Stopped> {
        let Means {
            settings,
            work,
            shares,
        } = means;
        let sides = 0..tile.extents().len();
        let join = |side| {
            let earlier = work.with_kept(|kept: &mut KeptPanels| kept.join_for(&tile.wanted(side)));
            earlier.map_or_else(|| probe::join(tile, side, means), Ok)
        };
        let joins = sides.map(join).collect::<Result<_, _>>()?;
        let budget = Budget::new(joins, shares, settings);
        Ok(Tiler { budget, means })
    }

    fn sum<T: Joinable>(&self, tile: &T, share: f64) -> Result<u128, Stopped> {
        let term_share = share / tile.terms() as f64;
        let of_part = |part: &T| self.sum(part, term_share * part.terms() as f64);
        self.whole_or_cut(
            tile,
            || {
                let sides = (0..tile.extents().len()).map(|side| self.side(tile, side));
                tile.join(
                    &sides.collect::<Result<Vec<_>, _>>()?,
                    share,
                    self.means.work,
                )
            },
            |parts| parts.iter().map(of_part).sum(),
        )
    }

    fn seconds<T: Joinable>(&self, tile: &T, rng: &mut fastrand::Rng) -> Result<Times, Stopped> {
        let work = self.means.work;
        let mut own_rng = rng.fork();
        self.whole_or_cut(
            tile,
            || {
                let side_seconds = |side| {
                    let before = work.cpu_time();
                    let side = self.side(tile, side)?;
                    let panels = work.cpu_time() - before;
                    work.as_one_part(|| sample::seconds(&side, panels, &mut own_rng, work))
                };
                (0..tile.extents().len()).map(side_seconds).sum()
            },
            |parts| {
                let (part, scale) = sample::draw(&parts, T::terms, rng);
                Ok(self.seconds(part, rng)? * scale)
            },
        )
    }

    fn side<'t>(&'t self, tile: &'t impl Joinable, side: usize) -> Result<Side<'t>, Interruption> {
        let Means { settings, work, .. } = self.means;
        let wanted = tile.wanted(side);
        let join = self.budget.joins[side];
        let room = self.budget.room(tile, side, 0);
        let panels = work.with_kept(|kept: &mut KeptPanels| {
            if let Some(panels) = kept.find(|panels| panels.serve(&wanted, join, room)) {
                return Ok(panels);
            }
            let held = kept.shrink_to(self.budget.for_kept_panels(tile));
            let room = self.budget.room(tile, side, held);
            Panels::new(&wanted, join, room, settings, work).map(|panels| kept.add(panels))
        })?;
        Ok(Side::new(wanted, panels, room, settings, work))
    }

    /// Takes the tile `whole` if it is expected to fit and does, and else its `parts`.
    fn whole_or_cut<T: Joinable, R>(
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
