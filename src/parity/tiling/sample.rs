//! Guesses the time of a long task, from the panels of a random tile and a few of its joins.

use super::{Tile, Tiler};
use crate::engine::{Stopped, Work};
use crate::machine::thread_cpu_time;
use crate::parity::Matrices;
use crate::parity::join::Side;
use crate::parity::placements::Interruption;
use std::time::Duration;

/// A task that is expected to be shorter is simply done.
pub const WHOLE_TASK_NANOS: u64 = 50_000_000;
/// A side is joined for about this long, or for as long as the panels took.
const JOIN_TIME: Duration = Duration::from_millis(15);

/// In CPU seconds.
pub fn seconds<T: Tile>(tiler: &Tiler, tile: &T, rng: &mut fastrand::Rng) -> Result<f64, Stopped> {
    let (work, mut own_rng) = (tiler.work, rng.fork());
    tiler.whole_or_cut(
        tile,
        || {
            let before = work.cpu_time();
            let sides = tiler.sides(tile)?;
            let panels = work.cpu_time() - before;
            let of_side = |side| side_seconds(side, JOIN_TIME.max(panels / 2), &mut own_rng, work);
            Ok(panels.as_secs_f64() + sides.iter().map(of_side).sum::<Result<f64, _>>()?)
        },
        |parts| {
            let mut term = rng.u64(..tile.terms());
            let holds_term = |part: &&T| {
                term.checked_sub(part.terms())
                    .map(|later| term = later)
                    .is_none()
            };
            let part = parts
                .iter()
                .find(holds_term)
                .expect("the parts have all terms");
            Ok(seconds(tiler, part, rng)? * tile.terms() as f64 / part.terms() as f64)
        },
    )
}

/// Pairings are drawn by their cells, so the mean time of a cell is fair.
fn side_seconds(
    side: &Side,
    limit: Duration,
    rng: &mut fastrand::Rng,
    work: &Work,
) -> Result<f64, Interruption> {
    let (wanted, start) = (&side.wanted, thread_cpu_time());
    let (mut guesses, mut sum) = (0.0, 0.0);
    while thread_cpu_time() - start < limit {
        let ((pairing, stream), before) = (wanted.draw(rng), thread_cpu_time());
        let stream = side.stream(stream, work)?;
        let (listed, monitor) = (thread_cpu_time(), work.trial(limit));
        let trial = monitor.work(0, 1.0);
        let mut join = side.join(pairing, &stream, 1.0, &trial);
        let sets = wanted.groups[pairing.group].len();
        let is_whole = (0..sets).all(|set| join.matrix(set).is_ok());
        work.check()?;
        let done = if is_whole { 1.0 } else { monitor.done() };
        let joining = (thread_cpu_time() - listed).as_secs_f64() / done.max(f64::EPSILON);
        sum += joining * wanted.all_cells() as f64 / wanted.cells(pairing) as f64;
        sum += (listed - before).as_secs_f64() * wanted.streams.len() as f64;
        guesses += 1.0;
    }
    Ok(sum / guesses)
}
