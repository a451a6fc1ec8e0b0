//! Tiles that keep all their matrices. Each side is joined into a [`Store`], and then summed.

use super::store::{Fill, Store};
use super::{Means, Shares, Summable, sample};
use crate::engine::simd::Backend;
use crate::engine::{Allotment, Settings, Stopped, Times, Work};
use crate::methods::parity::buffer::Buffer;
use crate::methods::parity::join::{BATCH_UNITS, MAX_CLASSES, Spare, Wanted};

/// About the time that a term takes to add up. It only smooths progress and estimates.
const TERM_SECONDS: f64 = 0.4e-9;

/// The most threads that sum one tile at once. Each holds a batch of matrices, and more of those
/// would leave too little memory for the stores.
pub fn summers(team: usize) -> usize {
    // The threads of another team may help.
    (2 * team).min(4)
}

/// Some terms of a plan, which need no join from outside.
pub trait ClosedTile: Sized + Sync {
    fn terms(&self) -> u64;

    fn sides(&self) -> Vec<Wanted<'_>>;

    /// Smaller closed tiles with the same sum, unless it is as small as can be.
    fn cut(&self, by_class: bool) -> Option<Vec<Self>>;

    /// The weighted sum of the terms, given a store for each side. It is `share` of the task.
    fn sum(&self, stores: &[Store], share: f64, work: &Work) -> Result<u128, Stopped>;
}

pub struct Stored<T>(pub T);

/// The memory of the stores, which is too large to ask for again and again.
#[derive(Default)]
struct Shelf {
    cells: Buffer<u16>,
    /// The most that a sum has needed. The leader keeps that too.
    summing_bytes: usize,
}

impl Shelf {
    /// Holds at least `needed` cells, and no more than are `affordable` otherwise.
    fn resize(&mut self, needed: usize, affordable: usize) {
        let most = needed.max(affordable);
        if !(needed..=most).contains(&self.cells.len()) {
            // Fresh zeros take no memory until the threads that fill them touch them. That is slow,
            // so there is room to grow.
            self.cells = Buffer::default();
            self.cells = Buffer::of_zeros(most.min(4 * needed));
        }
    }
}

/// For the sum: the places of a unit's terms, and for each summer a batch of both colours.
fn summing_bytes(sides: &[Wanted], team: usize) -> usize {
    let terms: usize = sides[0].classes.iter().map(Vec::len).product();
    (summers(team) * 2 * BATCH_UNITS + 8) * terms
}

/// All that is not left for the joins.
fn bytes(sides: &[Wanted], team: usize) -> usize {
    2 * sides.iter().map(Store::cells_for).sum::<usize>() + summing_bytes(sides, team)
}

impl<T: ClosedTile> Stored<T> {
    /// The parts of a tile whose stores would take more than their part of the memory.
    fn cut(&self, sides: &[Wanted], shares: Shares, settings: &Settings) -> Option<Vec<Self>> {
        let widest = sides[0].classes.iter().map(Vec::len).max();
        let is_too_wide = widest > Some(settings.tuning.max_classes.min(MAX_CLASSES));
        let parts = (is_too_wide || bytes(sides, settings.allotment.team()) > shares.for_stores)
            .then(|| self.0.cut(is_too_wide))??;
        Some(parts.into_iter().map(Stored).collect())
    }

    /// What `measure` gives for the sides of one of the parts that fit.
    fn of_a_part(
        &self,
        shares: Shares,
        settings: &Settings,
        measure: &dyn Fn(&[Wanted]) -> usize,
    ) -> usize {
        let sides = self.0.sides();
        match self.cut(&sides, shares, settings) {
            Some(parts) => parts[parts.len() / 2].of_a_part(shares, settings, measure),
            None => measure(&sides),
        }
    }
}

impl<T: ClosedTile> Summable for Stored<T> {
    fn for_stores(size: usize, least: usize, shared: usize) -> usize {
        // The panels of a small board take less than its stores.
        let tenths = if size <= 22 { 6 } else { 5 };
        (least / 8 * 5).max(shared / 10 * tenths)
    }

    fn sum(&self, share: f64, means: Means) -> Result<u128, Stopped> {
        let sides = self.0.sides();
        let terms = self.0.terms() as f64;
        if let Some(parts) = self.cut(&sides, means.shares, means.settings) {
            let sum = |part: &Self| part.sum(share * part.0.terms() as f64 / terms, means);
            return parts.iter().map(sum).sum();
        }
        let mut shelf = Spare::<Shelf>::take();
        let cells = sides.iter().map(Store::cells_for).sum::<usize>();
        shelf.summing_bytes =
            summing_bytes(&sides, means.settings.allotment.team()).max(shelf.summing_bytes);
        let affordable = (means.shares.for_stores).saturating_sub(shelf.summing_bytes) / 2;
        shelf.resize(cells, affordable);
        let efforts = Vec::from_iter(sides.iter().map(sample::rough_seconds));
        let per_second = share / (efforts.iter().sum::<f64>() + terms * TERM_SECONDS);
        let mut unused = &mut shelf.cells[..];
        let mut stores = Vec::new();
        for (side, effort) in sides.iter().zip(efforts) {
            let cells = unused
                .split_off_mut(..Store::cells_for(side))
                .expect("the shelf has room");
            stores.push(Store::fill(side, cells, per_second * effort, means)?);
        }
        (self.0).sum(&stores, per_second * terms * TERM_SECONDS, means.work)
    }

    fn seconds(&self, rng: &mut fastrand::Rng, means: Means) -> Result<Times, Stopped> {
        let sides = self.0.sides();
        let terms = self.0.terms() as f64;
        if let Some(parts) = self.cut(&sides, means.shares, means.settings) {
            let (part, scale) = sample::draw(&parts, |part| part.0.terms(), rng);
            return Ok(part.seconds(rng, means)? * scale);
        }
        let settings = means.shares.for_joins(means.settings);
        let seconds = sides
            .iter()
            .map(|side| super::seconds(&Fill::dry(side), rng, &settings, means.work));
        Ok(seconds.sum::<Result<Times, _>>()? + Times::from(terms * TERM_SECONDS))
    }

    fn least_bytes(&self) -> usize {
        let settings = Settings::new(Backend::Scalar, Allotment::LEAST);
        self.of_a_part(Shares::default(), &settings, &|sides| {
            let [stores, joins] = [bytes(sides, 1), super::least_bytes(&Fill::dry(&sides[0]))];
            (stores.div_ceil(5) * 8).max(joins.div_ceil(3) * 8)
        })
    }

    fn peak_bytes(&self, shares: Shares, settings: &Settings) -> usize {
        self.of_a_part(shares, settings, &|sides| {
            let held = bytes(sides, settings.allotment.team());
            held + super::peak_bytes(&Fill::dry(&sides[0]), &shares.for_joins(settings))
        })
    }
}
