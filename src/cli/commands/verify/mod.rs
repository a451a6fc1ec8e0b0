//! `nqueens verify`.

mod advice;
mod judge;
mod mismatch;
mod recount;
mod report;
mod rows;

use crate::cli::args::VerifyArgs;
use crate::cli::choices::ColumnArg;
use crate::cli::console::{self, note};
use crate::cli::judging::files::{self, Mark, Sheet};
use crate::cli::read::claim::Role;
use crate::cli::read::table::{self, Told};
use crate::cli::read::text::Text;
use crate::cli::{Outcome, human};
use anyhow::{Context, Result, bail};
use judge::{Check, Verdict};
use recount::Recount;
use rows::Rows;
use std::path::Path;

pub fn run(args: &VerifyArgs) -> Result<Outcome> {
    files::refuse_input_twice(args.files.iter())?;
    let mut recount = Recount::new(args)?;
    let mut sheet = Sheet::default();
    if args.files.is_empty() {
        return judge(None, &mut recount, &mut sheet, args);
    }
    let mut outcome = Outcome::Done;
    for path in &args.files {
        outcome = outcome.and(match read(path, args) {
            Ok(file) => judge(Some(&file), &mut recount, &mut sheet, args)?,
            Err(why) if args.files.len() == 1 => return Err(why),
            Err(why) => {
                let name = path.display().to_string();
                match args.json {
                    true => report::write_json_refusal(&name, &why)?,
                    false => sheet.add_refusal(&name, &why)?,
                }
                Outcome::Refused
            }
        });
    }
    sheet.finish()?;
    Ok(outcome)
}

struct File {
    /// As the user gave it.
    name: String,
    read: Rows,
    /// What explains all of its faults at once.
    advice: Option<&'static str>,
}

fn read(path: &Path, args: &VerifyArgs) -> Result<File> {
    let size = path.to_str().and_then(|name| name.parse::<u8>().ok());
    if let Some(size) = size.filter(|_| !path.exists()) {
        bail!("there is no file {size}; to recompute the table up to that n, say --max-n {size}");
    }
    let mut text = Text::open(path)?.ignoring(&args.ignore);
    let role = |column: &ColumnArg| match column {
        ColumnArg::N => Role::Size,
        ColumnArg::Total => Role::Total,
        ColumnArg::Fundamental => Role::Fundamental,
        ColumnArg::Skip => Role::Waived,
    };
    let columns = (args.columns.as_ref()).map(|columns| Vec::from_iter(columns.iter().map(role)));
    let told = Told {
        columns: columns.as_deref(),
        first_n: args.first_n,
    };
    let read = table::read(&mut text, told).and_then(|table| rows::of(table, &args.strictness));
    let mut read = read.with_context(|| text.name.clone())?;
    read.account.ignored_lines = text.ignored_lines;
    Ok(File {
        name: path.display().to_string(),
        advice: advice::of(&read.rows),
        read,
    })
}

/// Judges each row of a file, or without one each published count that is recomputed.
fn judge(
    file: Option<&File>,
    recount: &mut Recount,
    sheet: &mut Sheet,
    args: &VerifyArgs,
) -> Result<Outcome> {
    let rows = file.map_or(&[][..], |file| &file.read.rows);
    let sizes = match file {
        Some(_) => Vec::from_iter(rows.iter().map(|row| row.size)),
        None => Vec::from_iter(0..=recount.max_size),
    };
    let listed = || rows.iter().flat_map(|row| &row.counts);
    let with_fundamental = listed().any(|(count, _)| count.role != Role::Total);
    let totals = (sizes.iter()).filter_map(|&size| Some(nqueens::published(size)?.total));
    let width = totals.max().unwrap_or(0).to_string().len();
    let is_folded = args.files.len() > 1 && !args.json;

    let mut verdicts = Vec::new();
    let mut first_fault = None;
    for (index, &size) in sizes.iter().enumerate() {
        let check = Check {
            size,
            row: rows.get(index),
            counts: recount.of(size, with_fundamental)?,
            is_explained: file.is_some_and(|file| file.advice.is_some()),
        };
        verdicts.push(check.verdict());
        if args.json {
            report::write_json(&check, file.map(|file| (&*file.name, &file.read.account)))?;
        } else if is_folded {
            first_fault = first_fault.or_else(|| check.faults().into_iter().next());
        } else {
            console::result(report::text(&check, width))?;
        }
    }
    let tally = |verdict| verdicts.iter().filter(|&&it| it == verdict).count();
    let (right, wrong) = (tally(Verdict::Right), tally(Verdict::Wrong));
    let (outcome, mark) = match (wrong, tally(Verdict::Unjudged)) {
        (0, 0) => (Outcome::Done, Mark::Right),
        (_, 0) => (Outcome::Failed, Mark::Wrong),
        (0, _) => (Outcome::Refused, Mark::Unclear),
        _ => (Outcome::Refused, Mark::Wrong),
    };
    let mut summary = format!(
        "{}: {right} right, {wrong} wrong, {} unknown",
        human::plural(sizes.len(), "row"),
        sizes.len() - right - wrong
    );
    if outcome == Outcome::Refused {
        let unjudged = human::plural(tally(Verdict::Unjudged), "row");
        summary += &format!("; {unjudged} cannot be judged, for no value is published");
    }
    if let Some(File { read, .. }) = file {
        summary += &read.account.summary(listed().count());
        let sizes = read
            .sizes_without_count
            .iter()
            .take(20)
            .map(usize::to_string);
        let sizes = Vec::from_iter(sizes).join(", ");
        summary.extend((!sizes.is_empty()).then(|| format!("; no count for n = {sizes}")));
    }
    let advice = file.and_then(|file| file.advice);
    match file {
        Some(file) if is_folded => {
            let fault = first_fault.map(|fault| files::folded(&fault, wrong - 1));
            let faults = Vec::from_iter(fault.into_iter().chain(advice.map(String::from)));
            sheet.add(&file.name, mark, &summary, &faults)?;
        }
        _ => advice.into_iter().chain([&*summary]).for_each(note),
    }
    Ok(outcome)
}

#[cfg(test)]
mod tests;
