//! Tells the parts of a count, as in `Rank 1 found 24 solutions`, from wrong counts.

use crate::cli::read::claim::Claim;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Records with the same names for their numbers have the same shape.
pub fn shape(record: &[Claim]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let numbers = record.iter().filter(|claim| claim.number.is_some());
    numbers.for_each(|claim| claim.name.trim_end_matches('s').hash(&mut hasher));
    hasher.finish()
}

/// A total that a file states for one size, and how often.
pub struct Stated {
    count: Option<u128>,
    shape: u64,
    times: u64,
    /// `Expected: 92` is not what the parts have come to.
    is_expected: bool,
}

impl Stated {
    pub fn new(claim: &Claim, shape: u64, times: u64) -> Stated {
        Stated {
            count: claim.count(),
            shape,
            times,
            is_expected: ["expect", "known", "want"]
                .iter()
                .any(|it| claim.name.contains(it)),
        }
    }
}

/// Whether the wrong counts add up to the right `total`, once for each of some runs that state it.
///
/// The total must stand in a record of another shape. In `expected 92, got 46`, and in a table of
/// runs, two wrong counts may add up by a fault.
pub fn add_up(stated: &[Stated], total: u128) -> bool {
    let (right, wrong): (Vec<_>, Vec<_>) = stated.iter().partition(|it| it.count == Some(total));
    let mut runs = BTreeMap::<u64, u64>::new();
    (right.iter().filter(|it| !it.is_expected))
        .for_each(|it| *runs.entry(it.shape).or_default() += it.times);
    wrong.iter().for_each(|it| _ = runs.remove(&it.shape));
    let runs = runs.into_values().max().unwrap_or(0);
    let sum = wrong.iter().try_fold(0u128, |sum, part| {
        let count = part.count.filter(|&count| count < total)?;
        sum.checked_add(count.checked_mul(part.times.into())?)
    });
    let has_parts = wrong.iter().map(|it| it.times).sum::<u64>() > runs;
    sum.is_some_and(|sum| has_parts && sum > 0 && sum % total == 0 && sum / total <= runs.into())
}
