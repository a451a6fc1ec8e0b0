//! Finds the one mistake that explains a failing table. The table still fails, since only its
//! author knows what was meant.

use super::judge::Check;
use super::rows::Row;

/// A pattern in fewer rows may be chance.
const LEAST_ROWS: usize = 3;

/// A count beside its published value.
struct Pair<'a> {
    size: usize,
    series: &'a str,
    count: Option<u128>,
    truth: u128,
}

impl Pair<'_> {
    fn is_right(&self) -> bool {
        self.count == Some(self.truth)
    }
}

pub fn of(rows: &[Row]) -> Option<&'static str> {
    let mut pairs = Vec::new();
    // With 0 or 1 solutions, a program may be right in spite of its fault.
    for row in rows.iter().filter(|row| row.size > 3) {
        let check = Check {
            size: row.size,
            ..Check::default()
        };
        pairs.extend(row.counts.iter().filter_map(|(claim, _)| {
            Some(Pair {
                size: row.size,
                series: &claim.name,
                count: claim.count(),
                truth: check.truth(claim.role)?,
            })
        }));
    }
    // A series of expected counts may stand beside the program's own.
    let faulty = pairs.iter().find(|pair| !pair.is_right())?.series;
    mirror_fault(&Vec::from_iter(
        pairs.iter().filter(|pair| pair.series == faulty),
    ))
}

/// Many programs search half of the first row, and double what they find.
fn mirror_fault(pairs: &[&Pair]) -> Option<&'static str> {
    let all = |holds: fn(&&Pair) -> bool| pairs.len() >= LEAST_ROWS && pairs.iter().all(holds);
    let wrong = pairs.iter().filter(|pair| !pair.is_right()).count();
    Some(if all(|pair| pair.count == Some(pair.truth / 2)) {
        "every count is half the true one: the mirror images seem not to be added"
    } else if all(|pair| pair.count == Some(pair.truth * 2)) {
        "every count is twice the true one: the mirror images seem to be added twice"
    } else if wrong > 1 && all(|pair| pair.is_right() == (pair.size % 2 == 0)) {
        "only the odd sizes are wrong: a search that uses mirror images must count the middle column once"
    } else {
        return None;
    })
}
