//! Takes a tile, or else its parts, and builds the sides of each.

use super::kept::KeptPanels;
use super::{Cut, Joinable, probe, sample};
use crate::JoinKind;
use crate::engine::{Settings, Stopped, Times, Work};
use crate::methods::parity::join::{Panels, Side, Wanted};
use crate::methods::parity::placements::Interruption;

/// Joins all of a tile, which is `share` of the task, and adds up the results of its parts.
pub fn sum(
    tile: &impl Joinable,
    share: f64,
    settings: &Settings,
    work: &Work,
) -> Result<u128, Stopped> {
    let flipped = probe::flipped(tile, settings);
    let tile = flipped.as_ref().unwrap_or(tile);
    Tiler::new(tile, settings, work)?.sum(tile, share, work)
}

/// A guess at the CPU seconds of that, from a random bit of it.
pub fn seconds(
    tile: &impl Joinable,
    rng: &mut fastrand::Rng,
    settings: &Settings,
    work: &Work,
) -> Result<Times, Stopped> {
    let before = work.cpu_time();
    let flipped = probe::flipped(tile, settings);
    let tile = flipped.as_ref().unwrap_or(tile);
    let tiler = Tiler::new(tile, settings, work)?;
    let probing = Times::from((work.cpu_time() - before).as_secs_f64());
    Ok(probing + tiler.seconds(tile, rng, work)?)
}

/// The bytes that it is expected to use.
pub fn peak_bytes(tile: &impl Joinable, settings: &Settings) -> usize {
    let joins = vec![JoinKind::Sliced; tile.sides().len()];
    Tiler { joins, settings }.peak(tile)
}

/// Takes a tile and its parts, with one choice of joins.
pub(super) struct Tiler<'a> {
    /// For each side.
    pub joins: Vec<JoinKind>,
    pub settings: &'a Settings,
}

impl<'a> Tiler<'a> {
    fn new(tile: &impl Joinable, settings: &'a Settings, work: &Work) -> Result<Self, Stopped> {
        let join = |side: &Wanted| {
            let earlier = work.with_kept(|kept: &mut KeptPanels| kept.join_for(side));
            earlier.map_or_else(|| probe::join(side, settings, work), Ok)
        };
        let joins = tile.sides().iter().map(join).collect::<Result<_, _>>()?;
        Ok(Tiler { joins, settings })
    }

    fn sum<T: Joinable>(&self, tile: &T, share: f64, work: &Work) -> Result<u128, Stopped> {
        let whole = |wanted: &[Wanted]| {
            let sides = (0..wanted.len()).map(|at| self.side(tile, wanted, at, work));
            tile.join(&sides.collect::<Result<Vec<_>, _>>()?, share, work)
        };
        let term_share = share / tile.terms() as f64;
        let of_part = |part: &T| self.sum(part, term_share * part.terms() as f64, work);
        self.whole_or_cut(tile, whole, |parts| parts.iter().map(of_part).sum())
    }

    fn seconds<T: Joinable>(
        &self,
        tile: &T,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped> {
        let mut own_rng = rng.fork();
        let whole = |wanted: &[Wanted]| {
            let of_side = |at| {
                let before = work.cpu_time();
                let side = self.side(tile, wanted, at, work)?;
                let panels = work.cpu_time() - before;
                work.as_one_part(|| sample::seconds(&side, panels, &mut own_rng, work))
            };
            (0..wanted.len()).map(of_side).sum()
        };
        self.whole_or_cut(tile, whole, |parts| {
            let (part, scale) = sample::draw(&parts, T::terms, rng);
            Ok(self.seconds(part, rng, work)? * scale)
        })
    }

    /// Builds its panels, unless the series has kept some that serve.
    fn side<'t>(
        &'t self,
        tile: &impl Joinable,
        sides: &'t [Wanted],
        at: usize,
        work: &Work,
    ) -> Result<Side<'t>, Interruption> {
        let wanted = &sides[at];
        let join = self.joins[at];
        let room = self.room(tile, sides, at, 0);
        let panels = work.with_kept(|kept: &mut KeptPanels| {
            if let Some(panels) = kept.find(|panels| panels.serve(wanted, join, room)) {
                return Ok(panels);
            }
            let held = kept.shrink_to(self.for_kept_panels(sides));
            let room = self.room(tile, sides, at, held);
            Panels::new(wanted, join, room, self.settings, work).map(|panels| kept.add(panels))
        })?;
        Ok(Side::new(wanted, panels, room, self.settings, work))
    }

    /// Takes the tile `whole` if it is expected to fit and does, and else its `parts`.
    fn whole_or_cut<T: Joinable, R>(
        &self,
        tile: &T,
        whole: impl FnOnce(&[Wanted]) -> Result<R, Interruption>,
        parts: impl FnOnce(Vec<T>) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        let sides = tile.sides();
        parts(match self.cut(tile, &sides) {
            Some(parts) => parts,
            None => match whole(&sides) {
                Ok(result) => return Ok(result),
                Err(Interruption::Stopped) => return Err(Stopped),
                Err(Interruption::OutOfRoom) => {
                    (tile.cut(Cut::Classes)).expect("the smallest tile has no limit")
                }
            },
        })
    }
}
