//! Chooses which rows make a task's panels, and each side's join by counting a few cells plainly.
//!
//! Within one level, matches are many times as frequent among outer rows and columns as among
//! central ones, so no rule by the level alone would do.

use super::Joinable;
use crate::JoinKind;
use crate::engine::{Joins, Phase, Settings, Stopped, Work};
use crate::methods::parity::identity::{plain_class, plain_matches};
use crate::methods::parity::join::Wanted;
use std::ops::Range;

/// More cells would choose better near the limits below, and hold up the start of each task.
const PROBES: usize = 32;
const PROBES_IN_A_PART: usize = 4;
/// A probe takes at most about so many placements of the panel's class.
const PLACEMENTS: usize = 256;

/// The pairs in a cell from which the sparse join can pay, and beyond which it always does.
const DOUBTFUL_PAIRS: Range<f64> = 800.0..1e9;
/// The matches of a placement in a class for which the sliced join pays. Below, the sparse one
/// does. Above, the sliced counters would often wrap.
const SLICED_RATES: Range<f64> = 0.005..2.5;
/// The placements in a class of the stream from which a flip gains nothing.
const SHORT_CLASS: f64 = 100.0;
/// The panel's classes over the stream's. Black's are about 4 times as large on an odd board.
const LOPSIDED: Range<f64> = 2.0..8.0;
/// The buffers of the sliced join do not shrink with the tile.
const SLICED_BYTES: usize = 2 << 20;

pub fn join(side: &Wanted, settings: &Settings, work: &Work) -> Result<JoinKind, Stopped> {
    Ok(match settings.tuning.joins {
        Joins::All(kind) => kind,
        Joins::Fastest => fastest(side, settings, work)?,
        Joins::Others => match fastest(side, settings, work)? {
            JoinKind::Dense | JoinKind::Sparse if has_room_to_slice(settings) => JoinKind::Sliced,
            JoinKind::Dense => JoinKind::Sparse,
            JoinKind::Sliced | JoinKind::Sparse => JoinKind::Dense,
        },
    })
}

/// The tile with its panels and streams exchanged, if that is the way to join it.
///
/// The sliced join pays for each leaf and each class of a stream, however few keys that has. Where
/// classes are short, that outweighs the deeper tree that the larger ones would make.
pub fn flipped<T: Joinable>(tile: &T, settings: &Settings) -> Option<T> {
    let sizes = tile.sides().into_iter().map(|side| side.class_sizes);
    let [panel, stream] = sizes.max_by(|a, b| a[0].total_cmp(&b[0]))?;
    let pays = stream < SHORT_CLASS
        && LOPSIDED.contains(&(panel / stream))
        && can_slice([stream, panel], settings);
    let is_wanted = settings.tuning.flips.unwrap_or(pays);
    is_wanted.then(|| tile.flipped())?
}

fn can_slice([panel, stream]: [f64; 2], settings: &Settings) -> bool {
    // An instruction that counts the ones of a byte keeps the dense join ahead for longer.
    let [larger, smaller] = match settings.backend.counts_ones() {
        true => [120.0, 25.0],
        false => [45.0, 12.0],
    };
    panel.max(stream) >= larger && panel.min(stream) >= smaller && has_room_to_slice(settings)
}

fn has_room_to_slice(settings: &Settings) -> bool {
    settings.allotment.for_a_thread >= SLICED_BYTES
}

fn fastest(side: &Wanted, settings: &Settings, work: &Work) -> Result<JoinKind, Stopped> {
    let [panel, stream] = side.class_sizes;
    if panel * stream < DOUBTFUL_PAIRS.start || panel.max(stream) < 36.0 {
        return Ok(JoinKind::Dense);
    } else if panel * stream >= DOUBTFUL_PAIRS.end {
        return Ok(JoinKind::Sparse);
    }
    Ok(match matches_of_a_placement(side, work)? {
        rate if rate < SLICED_RATES.start => JoinKind::Sparse,
        rate if rate < SLICED_RATES.end && can_slice([panel, stream], settings) => JoinKind::Sliced,
        _ => JoinKind::Dense,
    })
}

/// The mean number that a placement of the panel has in a class of the stream.
fn matches_of_a_placement(wanted: &Wanted, work: &Work) -> Result<f64, Stopped> {
    let mut rng = fastrand::Rng::with_seed(0);
    let draws = wanted.draws();
    let cell = |_| {
        let (pairing, stream) = draws.next(&mut rng);
        let sets = &wanted.cohorts[pairing.cohort];
        let rows = [sets[rng.usize(..sets.len())].rows, wanted.streams[stream]];
        let columns = [
            wanted.classes[0][rng.usize(wanted.ranges[pairing.range].clone())],
            wanted.classes[1][rng.usize(pairing.classes.clone())],
        ];
        (rows, columns)
    };
    let cells = Vec::from_iter((0..PROBES).map(cell));
    let probe = |&(rows, columns): &([u32; 2], [u32; 2])| {
        let [panel, stream] =
            [0, 1].map(|role| plain_class(wanted.boards[role], rows[role], columns[role]));
        let step = panel.len() / PLACEMENTS + 1;
        let matches = plain_matches(panel.iter().step_by(step), &stream, work)?;
        Ok((step as u128 * matches, panel.len()))
    };
    let parts = Vec::from_iter(cells.chunks(PROBES_IN_A_PART));
    let found = work.spread(parts.len(), |part| {
        let probes = || {
            parts[part]
                .iter()
                .map(probe)
                .collect::<Result<Vec<_>, Stopped>>()
        };
        work.phase(Phase::Plan, probes)
    })?;
    let matches: u128 = found.iter().flatten().map(|found| found.0).sum();
    let placements: usize = found.iter().flatten().map(|found| found.1).sum();
    Ok(matches as f64 / placements.max(1) as f64)
}
