//! Chooses between the dense and the sparse join for a task, by counting a few of its cells plainly.
//!
//! Within one level, matches are many times as frequent among outer rows and columns as among
//! central ones, so no rule by the level alone would do.

use super::Tile;
use crate::engine::{Stopped, Work};
use crate::parity::identity::plain_join;

const PROBES: usize = 32;
/// With fewer pairs in a cell the dense join always wins, and with more the sparse one does.
/// Probing would take too long there, too.
const DOUBTFUL_PAIRS: std::ops::Range<f64> = 800.0..1e6;

/// A match costs the sparse join about as much as the dense one spends on a cell of this many pairs.
const PAIRS_PER_MATCH: f64 = 5000.0;

/// Whether it pays for the fuller colour.
pub fn sparse_pays(tile: &impl Tile, work: &Work) -> Result<bool, Stopped> {
    let pairs: f64 = tile.extents()[0].class_sizes.iter().product();
    if !DOUBTFUL_PAIRS.contains(&pairs) {
        return Ok(pairs >= DOUBTFUL_PAIRS.end);
    }
    let (wanted, mut rng, mut matches) = (tile.wanted(0), fastrand::Rng::with_seed(0), 0);
    for _ in 0..PROBES {
        let (pairing, stream) = wanted.draw(&mut rng);
        let sets = &wanted.groups[pairing.group];
        let rows = [sets[rng.usize(..sets.len())].rows, wanted.streams[stream]];
        let columns = [
            wanted.classes[0][rng.usize(wanted.ranges[pairing.range].clone())],
            wanted.classes[1][rng.usize(pairing.classes.clone())],
        ];
        matches += plain_join(wanted.boards, rows, columns, work)?;
    }
    // Skipping makes the dense join's time grow more slowly than the pairs.
    Ok(matches as f64 / (PROBES as f64) < (pairs / PAIRS_PER_MATCH).sqrt())
}
