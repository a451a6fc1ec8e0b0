//! Chooses between the dense and the sparse join for a task, by counting a few of its terms plainly.
//!
//! Within one level, matches are many times as frequent among outer rows and columns as among
//! central ones, so no rule by k alone would do.

use super::exact::Term;
use super::forecast::Forecast;
use super::level::Level;
use super::subboard::Quadrants;
use super::tile::Tile;
use crate::work::{Stopped, Work};

const PROBES: usize = 32;
/// With fewer pairs in a term the dense join always wins, and with more the sparse one does.
/// Probing would take too long there, too.
const DOUBTFUL_PAIRS: std::ops::Range<f64> = 800.0..1e6;

/// A match costs the sparse join about as much as the dense one spends on a term of this many pairs.
const PAIRS_PER_MATCH: f64 = 5000.0;

pub(super) fn sparse_pays(
    boards: &Quadrants,
    level: &Level,
    forecast: &Forecast,
    tile: &Tile,
    work: &Work,
) -> Result<bool, Stopped> {
    let colour = forecast.fuller();
    let pairs = forecast.placements(colour, 0, 1) as f64 * forecast.placements(colour, 1, 1) as f64;
    let Some(tile) = tile
        .clone()
        .trimmed(level)
        .filter(|_| DOUBTFUL_PAIRS.contains(&pairs))
    else {
        return Ok(pairs >= DOUBTFUL_PAIRS.end);
    };
    let (mut rng, mut matches) = (fastrand::Rng::with_seed(0), 0);
    for _ in 0..PROBES {
        let term = Term {
            rows: [
                level.even_rows[rng.usize(tile.even_rows.clone())],
                level.odd_rows[rng.usize(tile.odd_rows.clone())],
            ],
            columns: [
                level.even_columns[rng.usize(tile.even_columns.clone())],
                level.odd_columns[rng.usize(tile.odd_columns.clone())],
            ],
        };
        matches += term.join(boards, colour, work)?;
    }
    // Skipping makes the dense join's time grow more slowly than the pairs.
    Ok(matches as f64 / (PROBES as f64) < (pairs / PAIRS_PER_MATCH).sqrt())
}
