//! Guesses the time of a long task, from the panels of a random tile and a few of its joins.

use crate::engine::machine::thread_cpu_time;
use crate::engine::{Times, Work};
use crate::methods::parity::join::{Side, Wanted};
use crate::methods::parity::placements::Interruption;
use std::time::Duration;

/// A side is joined for about this long, or for as long as its panels took.
const JOIN_TIME: Duration = Duration::from_millis(15);

/// One of some parts by its share of the `terms`, and the inverse of that share.
pub fn draw<'a, T>(
    parts: &'a [T],
    terms: impl Fn(&T) -> u64,
    rng: &mut fastrand::Rng,
) -> (&'a T, f64) {
    let all: u64 = parts.iter().map(&terms).sum();
    let term = rng.u64(..all);
    let mut so_far = 0;
    let holds_term = |part: &&T| {
        so_far += terms(part);
        so_far > term
    };
    let part = parts.iter().find(holds_term).expect("it is in one of them");
    (part, all as f64 / terms(part) as f64)
}

/// From the sizes alone. Skipping makes a join's time grow more slowly than its pairs.
pub fn rough_seconds(wanted: &Wanted) -> f64 {
    let pairs: f64 = wanted.class_sizes.iter().product();
    wanted.all_cells() as f64 * (0.5e-9 + 0.03e-9 * pairs.powf(0.7))
}

/// The time of a side whose `panels` took so long.
/// Pairings are drawn by their cells, so the mean time of a cell is fair.
pub fn seconds(
    side: &Side,
    panels: Duration,
    rng: &mut fastrand::Rng,
    work: &Work,
) -> Result<Times, Interruption> {
    let limit = JOIN_TIME.max(panels);
    let wanted = side.wanted;
    let draws = wanted.draws();
    let start = thread_cpu_time();
    let mut guesses = 0.0;
    let mut sum = 0.0;
    while thread_cpu_time() - start < limit {
        let (pairing, stream) = draws.next(rng);
        let before = thread_cpu_time();
        let stream = side.stream(stream, work)?;
        let listed = thread_cpu_time();
        let monitor = work.trial(limit);
        let trial = monitor.work(0, 1.0);
        let mut join = side.join(pairing, &stream, 1.0, &trial);
        let sets = wanted.cohorts[pairing.cohort].len();
        let is_whole = (0..sets).all(|set| join.matrix(set).is_ok());
        work.check()?;
        let done = if is_whole { 1.0 } else { monitor.done() };
        let joining = (thread_cpu_time() - listed).as_secs_f64() / done.max(f64::EPSILON);
        sum += joining * wanted.all_cells() as f64 / wanted.cells(pairing) as f64;
        sum += (listed - before).as_secs_f64() * wanted.streams.len() as f64;
        guesses += 1.0;
    }
    Ok(Times::of_stage(
        side.stage,
        panels.as_secs_f64() + sum / guesses,
    ))
}
