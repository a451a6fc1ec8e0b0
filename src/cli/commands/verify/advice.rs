//! Finds the one mistake that explains a failing table. The table still fails, since only its
//! author knows what was meant.

use super::judge::Check;
use crate::cli::read::table::{Role, Table};

/// A pattern in fewer rows may be chance.
const LEAST_ROWS: usize = 3;

/// A count beside its published value.
struct Pair {
    size: usize,
    column: usize,
    count: Option<u128>,
    truth: u128,
}

impl Pair {
    fn is_right(&self) -> bool {
        self.count == Some(self.truth)
    }
}

pub fn of(table: &Table) -> Option<String> {
    let mut pairs = Vec::new();
    // With 0 or 1 solutions, a program may be right in spite of its fault.
    for row in table.rows.iter().filter(|row| row.size > 3) {
        let check = Check {
            size: row.size,
            ..Check::default()
        };
        pairs.extend(row.counts.iter().filter_map(|listed| {
            Some(Pair {
                size: row.size,
                column: listed.column,
                count: listed.number.count(),
                truth: check.claim(listed).truth?,
            })
        }));
    }
    // A column of expected counts may stand beside the program's own.
    let faulty = pairs.iter().find(|pair| !pair.is_right())?.column;
    let column = Vec::from_iter(pairs.iter().filter(|pair| pair.column == faulty));
    (mirror_fault(&column).map(String::from)).or_else(|| columns_to_skip(&table.roles, &pairs))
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

/// A column without one right cell, beside one that has some, may hold something else.
fn columns_to_skip(roles: &[Role], pairs: &[Pair]) -> Option<String> {
    let mut better = Vec::from_iter(
        roles
            .iter()
            .map(|&it| if it == Role::N { it } else { Role::Skip }),
    );
    for pair in pairs.iter().filter(|it| it.is_right() && it.truth > 1) {
        better[pair.column] = *roles.get(pair.column)?;
    }
    let advice = "a column has no right count; if it holds something else, say --columns";
    let is_useful = better != roles && better.iter().any(|role| role.is_count());
    is_useful.then(|| format!("{advice} {}", Role::list(&better)))
}
