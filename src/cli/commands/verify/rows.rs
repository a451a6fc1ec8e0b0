//! Makes rows of a file's records: each size, with the counts that belong to it.

use crate::cli::args::Strictness;
use crate::cli::judging::account::Account;
use crate::cli::judging::parts::{self, Stated};
use crate::cli::judging::series;
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::table::{FORMS, Table};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub struct Row {
    pub line: u64,
    pub size: usize,
    /// Each with the shape of its record.
    pub counts: Vec<(Claim, u64)>,
    /// Whether a series of counts has none here.
    pub has_gap: bool,
}

#[derive(Debug)]
pub struct Rows {
    pub rows: Vec<Row>,
    pub sizes_without_count: BTreeSet<usize>,
    pub account: Account,
}

pub fn of(mut table: Table, strictness: &Strictness) -> Result<Rows> {
    let mut account = Account::default();
    account.doubts = table.doubts;
    let sizes = series::settle(&mut table.records, None);
    let mut rows: Vec<Row> = Vec::new();
    let mut sum = Some(0u128);
    for (mut record, size) in table.records.into_iter().zip(sizes) {
        let shape = parts::shape(&record);
        let has_bad_size = record[0].role == Role::Size && size.is_none();
        record.retain(|claim| account.admits(claim, strictness));
        let Some(first) = record.first().filter(|_| !has_bad_size) else {
            continue;
        };
        let (line, has_size) = (first.line, first.role == Role::Size);
        let last = rows
            .last()
            .filter(|row| !has_size && Some(row.size) == size);
        // `Total: 446` below the counts of several sizes is their sum.
        let is_below = last.is_some_and(|row| !row.counts.is_empty() && row.size != rows[0].size);
        if is_below && record.len() == 1 && first.role == Role::Total && first.count() == sum {
            let role = Role::Remark;
            account.admits(
                &Claim {
                    role,
                    ..first.clone()
                },
                strictness,
            );
            continue;
        }
        let Some(size) = size else {
            let why = format!("{} has no size before it", first.shown());
            account.doubts.add(line, why);
            continue;
        };
        let is_again = |row: &Row| {
            row.counts
                .iter()
                .rev()
                .take(8)
                .any(|it| it.0.name == first.name)
        };
        if last.is_none_or(is_again) {
            rows.push(Row {
                line,
                size,
                ..Row::default()
            });
        }
        let last = rows.len() - 1;
        for claim in record.into_iter().filter(|claim| claim.role != Role::Size) {
            if claim.role == Role::Total && !claim.is_blank() {
                sum = sum
                    .zip(claim.count())
                    .and_then(|(sum, count)| sum.checked_add(count));
            }
            match claim.is_blank() {
                true => rows[last].has_gap = true,
                false => rows[last].counts.push((claim, shape)),
            }
        }
    }
    let mut sizes_without_count = BTreeSet::from_iter(rows.iter().map(|row| row.size));
    leave_out_parts(&mut rows);
    rows.retain(|row| row.has_gap || !row.counts.is_empty());
    // A row may say that it has no count, but a stray number makes no such row.
    for row in rows
        .iter()
        .filter(|it| it.size <= nqueens::MAX_SIZE || !it.counts.is_empty())
    {
        sizes_without_count.remove(&row.size);
    }
    for size in sizes_without_count.iter().filter(|_| strictness.strict) {
        account
            .doubts
            .add(0, format_args!("n = {size} has no count"));
    }
    if rows.iter().all(|row| row.counts.is_empty()) {
        account.doubts.add(
            0,
            "there are no rows of n and a count in it, unless --columns names them",
        );
    }
    account.doubts.refuse(FORMS)?;
    Ok(Rows {
        rows,
        sizes_without_count,
        account,
    })
}

fn leave_out_parts(rows: &mut [Row]) {
    let mut by_size = BTreeMap::<usize, Vec<Stated>>::new();
    for row in rows.iter() {
        let totals = row.counts.iter().filter(|it| it.0.role == Role::Total);
        let stated = totals.map(|(claim, shape)| Stated::new(claim, *shape, 1));
        by_size.entry(row.size).or_default().extend(stated);
    }
    let total = |size| nqueens::published(size).map(|known| known.total);
    by_size.retain(|&size, stated| total(size).is_some_and(|total| parts::add_up(stated, total)));
    for row in rows
        .iter_mut()
        .filter(|row| by_size.contains_key(&row.size))
    {
        (row.counts)
            .retain(|(claim, _)| claim.role != Role::Total || claim.count() == total(row.size));
    }
}
