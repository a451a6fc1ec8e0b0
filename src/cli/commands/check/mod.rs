//! `nqueens check`.

mod assignment;
mod judge;
mod reading;
mod solutions;
mod totals;
mod verdict;

use crate::cli::args::{CheckArgs, Strictness};
use crate::cli::console::{self, PipeClosed, note};
use crate::cli::judging::files::{self, Sheet};
use crate::cli::progress::Display;
use crate::cli::read::boards::{self, Told};
use crate::cli::read::text::Text;
use crate::cli::{Outcome, board};
use anyhow::{Context, Result, anyhow, bail};
use assignment::Assignment;
use judge::Judge;
use std::path::{Path, PathBuf};
use std::time::Instant;
use verdict::Verdict;

/// The boards and totals between two looks at the clock.
const FINDS_PER_REPORT: u64 = 1 << 10;

pub fn run(args: &CheckArgs) -> Result<Outcome> {
    let constraints = &args.constraints;
    files::refuse_input_twice(args.files.iter().chain(&constraints.board))?;
    // --from is the form of the listings.
    let told = Told {
        form: None,
        ..board::told(args.size, constraints)
    };
    let read = |path: &PathBuf| {
        board::in_file(path, told, constraints).map_err(|why| match format!("{why:#}") {
            why if why.contains("--from") => anyhow!(
                "{why}; but check takes --from for its listings, so write the board as a grid, or give --queen"
            ),
            _ => why,
        })
    };
    let board = constraints.board.as_ref().map(read).transpose()?;
    let assignment = Assignment {
        all: args.all,
        fundamental: args.fundamental,
        size: args.size.or(board.as_ref().map(|board| board.size)),
        board,
        squares: Some(constraints).filter(|given| given.queen.len() + given.block.len() > 0),
    };
    // A square that is off the board is no student's fault.
    if let Some(size) = assignment.size {
        assignment.puzzle(size)?;
    }

    let mut outcome = Outcome::Done;
    let mut sheet = Sheet::default();
    for path in &args.files {
        let start = Instant::now();
        let verdict = match check_file(path, args, &assignment) {
            Err(error) if args.files.len() == 1 || error.is::<PipeClosed>() => return Err(error),
            verdict => verdict,
        };
        outcome = outcome.and(match &verdict {
            Ok(verdict) => Outcome::done_if(verdict.passes()),
            Err(_) => Outcome::Refused,
        });
        let name = path.display().to_string();
        match &verdict {
            _ if args.json => verdict::write_json(&name, &verdict, start.elapsed())?,
            Ok(verdict) if args.files.len() == 1 => verdict::write_text(verdict, &assignment)?,
            Ok(verdict) => verdict::write_folded(&mut sheet, &name, verdict, &assignment)?,
            Err(why) => sheet.add_refusal(&name, why)?,
        }
    }
    sheet.finish()?;
    Ok(outcome)
}

fn check_file(path: &Path, args: &CheckArgs, assignment: &Assignment) -> Result<Verdict> {
    let start = Instant::now();
    let mut text = Text::open(path)?.ignoring(&args.constraints.ignore);
    let told = Told {
        size: assignment.size,
        form: args.constraints.from,
        first_column: args.constraints.first_column.map(usize::from),
        ..Told::default()
    };
    let mut display = Display::new("check", args.progress).without_warning();
    let show = |fraction: f64| display.at_even_pace(fraction, start.elapsed());
    let verdict = check(&mut text, told, assignment, &args.strictness, show)
        .with_context(|| text.name.clone())?;
    drop(display);
    if let Some(reading) = verdict.reading.as_ref().filter(|_| args.files.len() == 1) {
        note(format_args!("{}: {reading}", text.name));
    }
    Ok(verdict)
}

fn check(
    text: &mut Text,
    told: Told,
    assignment: &Assignment,
    strictness: &Strictness,
    mut show: impl FnMut(f64),
) -> Result<Verdict> {
    let mut judge = Judge::new(assignment, strictness);
    let length = text.length;
    let position = text.position.clone();
    let mut finds = 0u64;
    let doubts = boards::read(text, told, &mut |found| {
        judge.take(found)?;
        finds += 1;
        if finds.is_multiple_of(FINDS_PER_REPORT) {
            if console::reader_has_gone() {
                bail!(PipeClosed);
            }
            // A pipe has no length, but a listing is no longer than all solutions.
            let of_file = length.map(|length| position.get() as f64 / length as f64);
            show(of_file.unwrap_or_else(|| judge.share_found()).min(0.999));
        }
        Ok(())
    })?;
    show(1.0);
    let mut verdict = judge.finish(doubts)?;
    verdict.account.ignored_lines = text.ignored_lines;
    Ok(verdict)
}

#[cfg(test)]
mod tests;
