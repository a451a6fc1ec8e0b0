//! Finds the one mistake that explains a failing table. The table still fails, since only its
//! author knows what was meant.

use super::judge::{Check, Claim};
use crate::cli::read::table::{self, Role, Table, Told};
use crate::cli::read::text::Line;

/// A file is read again, to try an option, only up to so many counts.
const MOST_TO_RETRY: usize = 1000;
/// A pattern in fewer rows may be chance.
const LEAST_ROWS: usize = 3;

/// Each count with its size and its column, held against the published values of n + `shift`.
fn claims(table: &Table, shift: isize) -> impl Iterator<Item = (usize, usize, Claim<'_>)> {
    table.rows.iter().flat_map(move |row| {
        let size = row.size.wrapping_add_signed(shift);
        let check = Check {
            size,
            ..Check::default()
        };
        row.counts
            .iter()
            .map(move |listed| (size, listed.column, check.claim(listed)))
    })
}

/// Whether no count differs from the published value of n + `shift`, and some agree.
pub fn is_right(table: &Table, shift: isize) -> bool {
    let mut verdicts = claims(table, shift)
        .filter_map(|(.., claim)| claim.is_right())
        .peekable();
    verdicts.peek().is_some() && verdicts.all(|is_right| is_right)
}

pub fn of(lines: &[Line], table: &Table, told: Told) -> Option<String> {
    if is_right(table, 0) || claims(table, 0).count() > MOST_TO_RETRY {
        return None;
    }
    let works = |columns: Option<&[Role]>, first_n| {
        table::read(lines, Told { columns, first_n }).is_ok_and(|table| is_right(&table, 0))
    };
    let swapped = |one, other| {
        let swap = |&role: &Role| {
            if role == one {
                other
            } else if role == other {
                one
            } else {
                role
            }
        };
        let roles = Vec::from_iter(table.roles.iter().map(swap));
        works(Some(&roles), told.first_n).then(|| Role::list(&roles))
    };
    if let Some(roles) = swapped(Role::Total, Role::Fundamental) {
        return Some(format!(
            "total and fundamental counts seem to be mixed up: it is right with --columns {roles}"
        ));
    } else if let Some(roles) = swapped(Role::N, Role::Total) {
        return Some(format!(
            "n seems not to come first: it is right with --columns {roles}"
        ));
    }
    let as_terms = || {
        let mut starts = (0..=nqueens::MAX_SIZE).filter(|_| table.rows.len() == 1);
        let first_n = starts.find(|&first_n| works(None, Some(first_n)))?;
        Some(format!(
            "as a list of terms it is right with --first-n {first_n}"
        ))
    };
    (mirror_fault(table).map(String::from))
        .or_else(|| column_to_skip(table))
        .or_else(as_terms)
        .or_else(|| shift(table, |first_n| works(told.columns, Some(first_n))))
}

/// Many programs search half of the first row, and double what they find.
fn mirror_fault(table: &Table) -> Option<&'static str> {
    // With 0 or 1 solutions, a program may be right in spite of the fault.
    let telling = claims(table, 0).filter_map(|(size, column, claim)| {
        Some((
            size,
            column,
            claim.listed.count(),
            claim.truth.filter(|_| size > 3)?,
        ))
    });
    let mut telling = Vec::from_iter(telling);
    // A column of expected counts may stand beside the program's own.
    let faulty = telling.iter().find(|it| it.2 != Some(it.3))?.1;
    telling.retain(|it| it.1 == faulty);
    let all = |holds: fn(usize, Option<u128>, u128) -> bool| {
        telling.len() >= LEAST_ROWS
            && telling
                .iter()
                .all(|&(size, _, count, truth)| holds(size, count, truth))
    };
    let wrong = telling.iter().filter(|it| it.2 != Some(it.3)).count();
    if all(|_, count, truth| count == Some(truth / 2)) {
        Some("every count is half the true one: the mirror images seem not to be added")
    } else if all(|_, count, truth| count == Some(truth * 2)) {
        Some("every count is twice the true one: the mirror images seem to be added twice")
    } else if wrong > 1 && all(|size, count, truth| (count == Some(truth)) == (size % 2 == 0)) {
        Some(
            "only the odd sizes are wrong: a search that uses mirror images must count the middle column once",
        )
    } else {
        None
    }
}

/// A column without one right cell, beside one that has some, may hold something else.
fn column_to_skip(table: &Table) -> Option<String> {
    let mut roles = table.roles.clone();
    for (column, role) in roles.iter_mut().enumerate().filter(|it| *it.1 != Role::N) {
        // 0 and 1 are right by chance.
        let is_telling = |claim: &Claim| claim.is_right() == Some(true) && claim.truth > Some(1);
        if !claims(table, 0).any(|(_, its, claim)| its == column && is_telling(&claim)) {
            *role = Role::Skip;
        }
    }
    let has_counts = roles
        .iter()
        .any(|role| !matches!(role, Role::N | Role::Skip));
    (has_counts && roles != table.roles).then(|| {
        let roles = Role::list(&roles);
        format!("a column has no right count; if it holds something else, say --columns {roles}")
    })
}

fn shift(table: &Table, works_from: impl Fn(usize) -> bool) -> Option<String> {
    let mut shifts = [1, -1].into_iter().chain(2..=nqueens::MAX_SIZE as isize);
    let shift = shifts.find(|&shift| table.rows.len() >= LEAST_ROWS && is_right(table, shift))?;
    let first_n = table.rows[0].size.checked_add_signed(shift)?;
    let steps = shift.abs();
    let by = if steps == 1 {
        "one"
    } else {
        &steps.to_string()
    };
    let sign = if shift < 0 { '-' } else { '+' };
    Some(match works_from(first_n) {
        true => format!("the list is shifted by {by}: it is right with --first-n {first_n}"),
        false => format!("the table is shifted by {by}: each count is that of n {sign} {steps}"),
    })
}
