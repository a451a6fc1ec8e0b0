//! `nqueens check`.

mod judge;
mod report;
mod totals;

use crate::cli::Outcome;
use crate::cli::args::CheckArgs;
use crate::cli::console::{self, PipeClosed, note};
use crate::cli::progress::Display;
use crate::cli::read::boards::{Found, Purpose, Reader};
use crate::cli::read::text::Text;
use anyhow::{anyhow, bail};
use judge::{Judge, Rules, Verdict};
use std::time::Instant;

/// The lines between two looks at the clock.
const LINES_PER_REPORT: u64 = 1 << 14;

pub fn run(args: &CheckArgs) -> anyhow::Result<Outcome> {
    let (start, mut text) = (Instant::now(), Text::open(&args.file)?);
    let rules = Rules {
        all: args.all,
        fundamental: args.fundamental,
    };
    let mut display = Display::new("check", args.progress).without_warning();
    let show = |fraction| display.at_even_pace(fraction, start.elapsed());
    let verdict = check(&mut text, rules, show)?;
    drop(display);
    if let Some(reading) = &verdict.reading {
        note(format_args!("{}: {reading}", text.name));
    }
    if args.json {
        report::write_json(&verdict, start.elapsed())?;
    } else {
        verdict
            .faults
            .iter()
            .try_for_each(|fault| console::result(&fault.text))?;
        console::result(report::summary(&verdict, rules))?;
    }
    Ok(Outcome::done_if(verdict.passes()))
}

fn check(text: &mut Text, rules: Rules, mut show: impl FnMut(f64)) -> anyhow::Result<Verdict> {
    let (name, mut reader) = (text.name.clone(), Reader::new(Purpose::Solutions));
    let named = |why: String| anyhow!("{name}: {why}");
    let mut judges = Judges::new(rules);
    for number in 1u64.. {
        let Some(line) = text.line()? else { break };
        reader.take(&line).map_err(named)?;
        if !reader.found.is_empty() {
            judges.take(&mut reader.found).map_err(named)?;
        }
        if number.is_multiple_of(LINES_PER_REPORT) {
            if console::reader_has_gone() {
                bail!(PipeClosed);
            }
            // A pipe has no length, but a listing is no longer than all solutions.
            let of_file = text
                .length
                .map(|length| text.position as f64 / length as f64);
            show(
                of_file
                    .unwrap_or_else(|| judges.likely.share_found())
                    .min(0.999),
            );
        }
    }
    reader
        .finish()
        .and_then(|()| judges.take(&mut reader.found))
        .map_err(named)?;
    show(1.0);
    judges.likely.finish().map_err(named)
}

/// A file counts from 1 unless it holds a 0, which may come last. Until then both are judged.
struct Judges {
    likely: Judge,
    from_zero: Option<Judge>,
}

impl Judges {
    fn new(rules: Rules) -> Judges {
        Judges {
            likely: Judge::new(rules),
            from_zero: None,
        }
    }

    fn take(&mut self, found: &mut Vec<Found>) -> Result<(), String> {
        for found in found.drain(..) {
            if let Found::Board(board) = &found
                && board.is_numbered()
                && self.likely.first == 1
            {
                let from_zero = self.from_zero.get_or_insert_with(|| self.likely.clone());
                from_zero.first = 0;
                if let Some(judge) = self.from_zero.take_if(|_| board.holds_zero()) {
                    self.likely = judge;
                }
            }
            self.likely.take(&found)?;
            self.from_zero
                .iter_mut()
                .try_for_each(|judge| judge.take(&found))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
