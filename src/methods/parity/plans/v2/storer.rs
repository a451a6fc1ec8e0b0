//! Cuts a tile of plan 2 until all its matrices fit the memory, because its terms read them more
//! than once. Each side is joined into a [`Store`], and then the stores are summed.

use super::fixed_bytes;
use super::sides::Tile;
use super::store::{Fill, Store};
use super::sum::{self, summers};
use crate::engine::simd::Backend;
use crate::engine::{Allotment, Needs, Settings, Stopped, Times, Work};
use crate::methods::parity::buffer::Buffer;
use crate::methods::parity::join::{BATCH_UNITS, Spare, Wanted};
use crate::methods::parity::tiling::{self, sample};

/// About the time that a term takes to add up. It only smooths progress and estimates.
const TERM_SECONDS: f64 = 0.4e-9;

/// The stores' part of the fewest bytes that a tile can be summed in. The joins have the rest.
const STORES_EIGHTHS: usize = 5;

/// What a task has a use for, if the smallest tiles take `least` bytes.
///
/// More bytes spare cuts, each of which lists the streams again. A larger team saves memory, since
/// it shares one set of stores, but its threads wait more often for the end of a stage.
pub fn needs(size: usize, least: usize) -> Needs {
    let (task_mebibytes, thread_mebibytes, team) = match size {
        ..=19 => (32, 24, 1..=16),
        20 => (128, 24, 4..=16),
        21..=22 => (320, 24, 5..=16),
        23..=28 => (1280, 256, 4..=8),
        _ => (1280, 512, 4..=8),
    };
    let fixed = fixed_bytes(size);
    Needs {
        least: fixed + least,
        fixed,
        reserved: least / 8 * STORES_EIGHTHS,
        for_a_task: (fixed + least).max(task_mebibytes << 20),
        for_a_thread: thread_mebibytes << 20,
        // This is 160 MiB at n = 20. The streams of a larger board are too many to keep.
        for_a_run: if size <= 20 { 160 << size } else { 0 },
        team,
    }
}

/// The fewest that a tile can be summed in.
pub fn least_bytes(tile: &Tile) -> usize {
    let storer = Storer {
        for_stores: 0,
        settings: Settings::new(Backend::Scalar, Allotment::LEAST),
    };
    storer.of_a_part(tile, &|sides| {
        let stores = held_bytes(sides, 1).div_ceil(STORES_EIGHTHS);
        let joins = tiling::least_bytes(&sides[..1]).div_ceil(8 - STORES_EIGHTHS);
        8 * stores.max(joins)
    })
}

/// The memory of the stores, which is too large to ask for again and again.
#[derive(Default)]
struct Shelf {
    cells: Buffer<u8>,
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

/// Up to n = 22, too few cells need a high byte to matter.
fn cell_bytes(sides: &[Wanted]) -> usize {
    if sides[0].boards[0].width <= 11 { 1 } else { 2 }
}

/// For the sum: the places of a unit's terms, and for each summer a batch of both colours.
fn summing_bytes(sides: &[Wanted], team: usize) -> usize {
    let terms: usize = sides[0].class_counts().iter().product();
    (summers(team) * BATCH_UNITS * cell_bytes(sides) + 8) * terms
}

/// All that is not left for the joins.
fn held_bytes(sides: &[Wanted], team: usize) -> usize {
    cell_bytes(sides) * sides.iter().map(Store::cells_for).sum::<usize>()
        + summing_bytes(sides, team)
}

/// Takes a tile and its parts.
pub struct Storer {
    for_stores: usize,
    /// Their allotment is what the stores leave for the joins.
    settings: Settings,
}

impl Storer {
    /// For a plan whose smallest tiles take `least` bytes.
    pub fn new(size: usize, least: usize, settings: &Settings) -> Storer {
        // The panels of a small board take less than its stores.
        let tenths = if size <= 22 { 6 } else { 5 };
        let shared = settings.allotment.for_a_task;
        let for_stores = (least / 8 * STORES_EIGHTHS).clamp(shared / 10 * tenths, shared);
        let mut settings = *settings;
        settings.allotment.for_a_task -= for_stores;
        Storer {
            for_stores,
            settings,
        }
    }

    /// The tile's weighted sum, which is `share` of the task.
    pub fn sum(&self, tile: &Tile, share: f64, work: &Work) -> Result<u128, Stopped> {
        let sides = tile.sides();
        let terms = tile.term_count() as f64;
        if let Some(parts) = self.cut(tile, &sides) {
            let sum = |part: &Tile| self.sum(part, share * part.term_count() as f64 / terms, work);
            return parts.iter().map(sum).sum();
        }
        let settings = &self.settings;
        let mut shelf = Spare::<Shelf>::take();
        let cells = sides.iter().map(Store::cells_for).sum::<usize>();
        let summing_bytes = summing_bytes(&sides, settings.allotment.team());
        shelf.summing_bytes = summing_bytes.max(shelf.summing_bytes);
        let affordable = self.for_stores.saturating_sub(shelf.summing_bytes) / cell_bytes(&sides);
        shelf.resize(cells, affordable);
        let efforts = Vec::from_iter(sides.iter().map(sample::rough_seconds));
        let per_second = share / (efforts.iter().sum::<f64>() + terms * TERM_SECONDS);
        let mut unused = &mut shelf.cells[..];
        let mut stores = Vec::new();
        for (side, effort) in sides.iter().zip(efforts) {
            let cells = unused
                .split_off_mut(..Store::cells_for(side))
                .expect("the shelf has room");
            let share = per_second * effort;
            stores.push(Store::fill(side, cells, share, settings, work)?);
        }
        sum::of_tile(tile, &stores, per_second * terms * TERM_SECONDS, work)
    }

    /// A guess at the CPU seconds of that, from a random bit of it.
    pub fn seconds(
        &self,
        tile: &Tile,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped> {
        let sides = tile.sides();
        if let Some(parts) = self.cut(tile, &sides) {
            let (part, scale) = sample::draw(&parts, Tile::term_count, rng);
            return Ok(self.seconds(part, rng, work)? * scale);
        }
        let of_side = |side| tiling::seconds(&Fill::dry(side), rng, &self.settings, work);
        let joining = sides.iter().map(of_side).sum::<Result<Times, _>>()?;
        Ok(joining + Times::from(tile.term_count() as f64 * TERM_SECONDS))
    }

    /// The bytes that it is expected to use.
    pub fn peak_bytes(&self, tile: &Tile) -> usize {
        self.of_a_part(tile, &|sides| {
            let held = held_bytes(sides, self.settings.allotment.team());
            held + tiling::peak_bytes(&Fill::dry(&sides[0]), &self.settings)
        })
    }

    /// The parts of a tile whose stores would take more than their part of the memory.
    fn cut<'a>(&self, tile: &Tile<'a>, sides: &[Wanted]) -> Option<Vec<Tile<'a>>> {
        let is_too_wide = tiling::is_too_wide(sides, &self.settings);
        let is_too_large = held_bytes(sides, self.settings.allotment.team()) > self.for_stores;
        (is_too_wide || is_too_large).then(|| tile.cut(is_too_wide))?
    }

    /// What `measure` gives for the sides of one of the parts that fit.
    fn of_a_part(&self, tile: &Tile, measure: &dyn Fn(&[Wanted]) -> usize) -> usize {
        let sides = tile.sides();
        match self.cut(tile, &sides) {
            Some(parts) => self.of_a_part(&parts[parts.len() / 2], measure),
            None => measure(&sides),
        }
    }
}
