//! `nqueens check`.

mod judge;
mod totals;

use crate::cli::args::CheckArgs;
use crate::cli::console::{self, PipeClosed, note};
use crate::cli::progress::Display;
use crate::cli::read::boards::{Found, Purpose, Reader};
use crate::cli::read::text::Text;
use crate::cli::report::{self, Common};
use crate::cli::{Outcome, human};
use anyhow::{anyhow, bail};
use judge::{Judge, Rules, Verdict};
use serde_json::json;
use std::time::{Duration, Instant};

/// The lines between two looks at the clock.
const LINES_PER_REPORT: u64 = 1 << 14;

pub fn run(args: &CheckArgs) -> anyhow::Result<Outcome> {
    let (start, mut text) = (Instant::now(), Text::open(&args.file)?);
    let rules = Rules {
        all: args.all,
        fundamental: args.fundamental,
    };
    let mut display = Display::new("check", args.progress).without_warning();
    let verdict = check(&mut text, rules, |fraction| {
        let seconds = start.elapsed().as_secs_f64() * (1.0 - fraction) / fraction;
        display.update(
            fraction,
            start.elapsed(),
            Duration::try_from_secs_f64(seconds).ok(),
        );
    })?;
    drop(display);
    if let Some(reading) = &verdict.reading {
        note(format_args!("{}: {reading}", text.name));
    }
    if args.json {
        console::result(json(&verdict, start.elapsed()))?;
    } else {
        verdict
            .faults
            .iter()
            .try_for_each(|fault| console::result(&fault.text))?;
        console::result(summary(&verdict, rules))?;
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

fn summary(verdict: &Verdict, rules: Rules) -> String {
    let kind = if rules.fundamental {
        "fundamental solution"
    } else {
        "solution"
    };
    let mut parts = vec![human::plural(verdict.boards, "board")];
    for (number, what) in [(verdict.wrong, "wrong"), (verdict.repeated, "repeated")] {
        parts.extend((number > 0).then(|| format!("{number} {what}")));
    }
    parts.extend(
        (verdict.wrong_totals > 0).then(|| human::plural(verdict.wrong_totals, "wrong total")),
    );
    let sizes = verdict.sizes.iter().map(|size| match size.exist {
        Some(exist) => format!(
            "{} of the {} of n = {}",
            size.found,
            human::plural(exist, kind),
            size.size
        ),
        None => format!("{} of n = {}", human::plural(size.found, kind), size.size),
    });
    let outcome = if verdict.passes() { "ok" } else { "FAILED" };
    let parts: Vec<String> = std::iter::once(parts.join(", ")).chain(sizes).collect();
    format!("{outcome}: {}", parts.join("; "))
}

fn json(verdict: &Verdict, wall_time: Duration) -> serde_json::Value {
    let faults = verdict
        .faults
        .iter()
        .map(|fault| json!({"line": fault.line, "text": fault.text}));
    let sizes = verdict.sizes.iter().map(|size| json!({"n": size.size, "count": size.found.to_string(), "published": report::digits(size.exist)}));
    let more = json!({
        "verdict": if verdict.passes() { "ok" } else { "mismatch" },
        "boards": verdict.boards.to_string(),
        "wrong": verdict.wrong.to_string(),
        "repeated": verdict.repeated.to_string(),
        "missing": report::digits(verdict.sizes.iter().map(judge::Size::missing).sum()),
        "sizes": Vec::from_iter(sizes),
        "faults": Vec::from_iter(faults),
    });
    let count = verdict.sizes.iter().map(|size| size.found as u128).sum();
    let common = Common {
        wall_time,
        ..Common::default()
    };
    report::json_line(
        verdict.sizes.first().map_or(0, |size| size.size),
        Some(count),
        common,
        more,
    )
}

#[cfg(test)]
mod tests;
