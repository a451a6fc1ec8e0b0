//! `nqueens verify`.

mod file;
mod judge;
mod mismatch;
mod report;

use crate::cli::args::VerifyArgs;
use crate::cli::choices::VerifyMethod;
use crate::cli::console::{self, note};
use crate::cli::read::table::Row;
use crate::cli::{Outcome, human, progress};
use judge::Check;
use nqueens::{Board, Count, Method, Options};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

pub fn run(args: &VerifyArgs) -> anyhow::Result<Outcome> {
    let (methods, default_max): (&[Method], _) = match args.method {
        VerifyMethod::Auto => (&[Method::Auto], 18),
        VerifyMethod::Parity => (&[Method::Parity], 18),
        VerifyMethod::Rows => (&[Method::Rows], 16),
        VerifyMethod::Both => (&[Method::Rows, Method::Parity], 16),
    };
    let (max_size, options) = (args.max_n.unwrap_or(default_max), args.machine.options()?);
    let (rows, advice) = args
        .file
        .as_ref()
        .map(|path| file::read(path, args))
        .transpose()?
        .unzip();
    let advice = advice.flatten();
    let rows: Vec<(usize, Option<Row>)> = match rows {
        Some(rows) => rows.into_iter().map(|row| (row.size, Some(row))).collect(),
        None => (0..=max_size).map(|size| (size, None)).collect(),
    };
    let options = options.fundamental(
        rows.iter()
            .flat_map(|(_, row)| row)
            .any(|row| !row.fundamentals.is_empty()),
    );
    let width = rows
        .iter()
        .filter_map(|&(size, _)| nqueens::published(size))
        .map(|known| known.total.to_string().len())
        .max()
        .unwrap_or(1);

    let (mut recomputed, mut tally) = (HashMap::new(), [0; 3]);
    for (size, row) in &rows {
        let counts = match recomputed.entry(*size) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) if *size > max_size => entry.insert(Vec::new()),
            Entry::Vacant(entry) => entry.insert(recompute(*size, methods, &options, args)?),
        };
        let check = Check {
            size: *size,
            row: row.as_ref(),
            counts,
            published: nqueens::published(*size),
            is_explained: advice.is_some(),
        };
        tally[check.verdict() as usize] += 1;
        match args.json {
            true => report::write_json(&check)?,
            false => console::result(report::text(&check, width))?,
        }
    }
    advice.iter().for_each(note);
    let [right, wrong, unknown] = tally;
    note(format_args!(
        "{}: {right} right, {wrong} wrong, {unknown} unknown",
        human::plural(rows.len(), "row")
    ));
    Ok(Outcome::done_if(wrong == 0))
}

fn recompute(
    size: usize,
    methods: &[Method],
    options: &Options,
    args: &VerifyArgs,
) -> anyhow::Result<Vec<Count>> {
    let board = Board::new(size)?;
    let count = |&method: &Method| {
        let plan = args
            .plan
            .filter(|_| method != Method::Rows && size.is_multiple_of(2));
        progress::watch(
            &format!("n = {size}"),
            args.machine.progress,
            &plan
                .into_iter()
                .fold(options.clone().method(method), Options::plan),
            |options, report| nqueens::count_with_progress(&board, options, report),
        )
    };
    methods.iter().map(count).collect()
}
