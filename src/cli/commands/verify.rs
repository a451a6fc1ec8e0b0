//! `nqueens verify`.

use crate::cli::args::{VerifyArgs, VerifyMethod};
use crate::cli::console::{self, note};
use crate::cli::report::{self, Common};
use crate::cli::table::{self, Hints, Number, Row};
use crate::cli::{Outcome, human, input, mismatch, progress};
use anyhow::anyhow;
use nqueens::{Board, Count, Method, Options, Published};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// The notes on a file that are shown, before the rest are only counted.
const MOST_NOTES: usize = 10;

pub fn run(args: &VerifyArgs) -> anyhow::Result<Outcome> {
    let (methods, default_max): (&[Method], _) = match args.method {
        VerifyMethod::Auto => (&[Method::Auto], 18),
        VerifyMethod::Parity => (&[Method::Parity], 18),
        VerifyMethod::Rows => (&[Method::Rows], 16),
        VerifyMethod::Both => (&[Method::Rows, Method::Parity], 16),
    };
    let (max_size, options) = (args.max_n.unwrap_or(default_max), args.machine.options()?);
    let rows: Vec<(usize, Option<Row>)> = match read_table(args)? {
        Some(rows) => rows.into_iter().map(|row| (row.size, Some(row))).collect(),
        None => (0..=max_size).map(|size| (size, None)).collect(),
    };
    let options = options.fundamental(
        rows.iter()
            .flat_map(|(_, row)| row)
            .any(|row| row.fundamental.is_some()),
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
        };
        tally[check.verdict() as usize] += 1;
        console::result(if args.json {
            check.json().to_string()
        } else {
            check.text(width)
        })?;
    }
    let [right, wrong, unknown] = tally;
    note(format_args!(
        "{}: {right} right, {wrong} wrong, {unknown} unknown",
        human::plural(rows.len(), "row")
    ));
    Ok(Outcome::done_if(wrong == 0))
}

fn read_table(args: &VerifyArgs) -> anyhow::Result<Option<Vec<Row>>> {
    let Some(path) = &args.file else {
        return Ok(None);
    };
    let (name, hints) = (
        input::name(path),
        Hints {
            columns: args.columns.as_deref(),
            first_n: args.first_n,
        },
    );
    let table =
        table::read(&input::read_text(path)?, hints).map_err(|why| anyhow!("{name}: {why}"))?;
    // The last note says how the columns were read.
    let hidden = table.notes.len().saturating_sub(MOST_NOTES);
    if hidden > 0 {
        note(format_args!(
            "{name}: {} with numbers skipped, besides these:",
            human::plural(hidden, "line")
        ));
    }
    table.notes[hidden..]
        .iter()
        .for_each(|text| note(format_args!("{name}: {text}")));
    Ok(Some(table.rows))
}

fn recompute(
    size: usize,
    methods: &[Method],
    options: &Options,
    args: &VerifyArgs,
) -> anyhow::Result<Vec<Count>> {
    let board = Board::new(size)?;
    let count = |&method: &Method| {
        progress::watch(
            &format!("n = {size}"),
            args.machine.progress,
            &options.clone().method(method),
            |options, report| nqueens::count_with_progress(&board, options, report),
        )
    };
    methods.iter().map(count).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Right,
    Wrong,
    Unknown,
}

/// All that is known of one n: a file's row, a count by each method, and the published value.
struct Check<'a> {
    size: usize,
    row: Option<&'a Row>,
    counts: &'a [Count],
    published: Option<Published>,
}

impl Check<'_> {
    /// What the row is compared with: its name, the total and the fundamental count.
    fn reference(&self) -> Option<(&'static str, u128, Option<u128>)> {
        let recomputed = self
            .counts
            .first()
            .map(|count| ("recomputed", count.total, count.fundamental));
        recomputed.or(self
            .published
            .map(|known| (source(known), known.total, known.fundamental)))
    }

    /// Each listed number with its name and its true value, where that is known.
    fn claims(&self) -> Vec<(&'static str, &Number, Option<u128>)> {
        let (Some(row), reference) = (self.row, self.reference()) else {
            return Vec::new();
        };
        let total = row
            .total
            .as_ref()
            .map(|listed| ("the total", listed, reference.map(|known| known.1)));
        let fundamental = row.fundamental.as_ref().map(|listed| {
            (
                "the fundamental count",
                listed,
                reference.and_then(|known| known.2),
            )
        });
        total.into_iter().chain(fundamental).collect()
    }

    fn faults(&self) -> Vec<String> {
        let size = self.size;
        let mut faults = Vec::new();
        for count in self.counts {
            let (name, expected) = self
                .published
                .map_or(("first method's", self.counts[0].total), |known| {
                    (source(known), known.total)
                });
            if count.total != expected {
                faults.push(format!(
                    "{} gives {} for n = {size}, but the {name} value is {expected}",
                    count.stats.method, count.total
                ));
            }
        }
        for (what, listed, truth) in self.claims() {
            if let Some(truth) = truth.filter(|&truth| listed.value() != Some(truth)) {
                let line = self.row.map_or(0, |row| row.line);
                faults.push(format!(
                    "line {line} has {listed} as {what} for n = {size}, not {truth}: {}",
                    mismatch::describe(listed, truth, size)
                ));
            }
        }
        faults
    }

    fn verdict(&self) -> Verdict {
        let confirmed = match self.row {
            Some(_) => self.claims().first().is_some_and(|claim| claim.2.is_some()),
            None => self.published.is_some(),
        };
        match (self.faults().is_empty(), confirmed) {
            (false, _) => Verdict::Wrong,
            (true, true) => Verdict::Right,
            (true, false) => Verdict::Unknown,
        }
    }

    fn text(&self, width: usize) -> String {
        let value = |name: &str, value: Option<String>| {
            format!("{name} {:>width$}", value.unwrap_or("-".into()))
        };
        let mut parts = vec![format!("{:>2}", self.size)];
        if self.row.is_some() {
            // A table of fundamental counts alone shows those.
            let first = self
                .claims()
                .first()
                .map(|&(_, listed, truth)| (listed.to_string(), truth));
            let truth = first
                .as_ref()
                .map_or(self.reference().map(|known| known.1), |first| first.1);
            parts.push(value("listed", first.map(|first| first.0)));
            parts.push(value(
                &format!("{:<10}", self.reference().map_or("", |known| known.0)),
                truth.map(|truth| truth.to_string()),
            ));
        } else {
            let name = |count: &Count| {
                if self.counts.len() > 1 {
                    count.stats.method.to_string()
                } else {
                    "computed".into()
                }
            };
            parts.extend(
                self.counts
                    .iter()
                    .map(|count| value(&name(count), Some(count.total.to_string()))),
            );
            parts.push(value(
                self.published.map_or("published", source),
                self.published.map(|known| known.total.to_string()),
            ));
        }
        let time = self
            .counts
            .iter()
            .map(|count| count.stats.wall_time)
            .reduce(|a, b| a + b);
        parts.push(format!("{:>9}", time.map(human::time).unwrap_or_default()));
        parts.push(match (self.verdict(), self.claims().get(1)) {
            (Verdict::Wrong, _) => format!("MISMATCH: {}", self.faults().join("; ")),
            (Verdict::Right, Some((_, listed, Some(_)))) => {
                format!("ok, with fundamental {listed}")
            }
            (Verdict::Right, Some(_)) => "ok, but the fundamental count is unknown".into(),
            (Verdict::Right, None) => "ok".into(),
            (Verdict::Unknown, _) if self.row.is_some() && self.claims().is_empty() => {
                "unknown: the row has no count".into()
            }
            (Verdict::Unknown, _) => "unknown: no published value".into(),
        });
        parts.join("  ")
    }

    fn json(&self) -> Value {
        let mut common = self
            .counts
            .first()
            .map(|count| Common::from(&count.stats))
            .unwrap_or_default();
        for other in self.counts.iter().skip(1) {
            common.wall_time += other.stats.wall_time;
            common.cpu_time += other.stats.cpu_time;
        }
        let listed = |number: fn(&Row) -> &Option<Number>| {
            self.row
                .and_then(|row| number(row).as_ref())
                .map(Number::to_string)
        };
        let more = json!({
            "verdict": (["ok", "mismatch", "unknown"][self.verdict() as usize]),
            "published": report::digits(self.published.map(|known| known.total)),
            "self_published": self.published.is_some_and(|known| known.self_published),
            "compared_with": self.row.map_or(self.published.map(source), |_| self.reference().map(|known| known.0)),
            "line": self.row.map(|row| row.line),
            "listed": listed(|row| &row.total),
            "listed_fundamental": listed(|row| &row.fundamental),
            "faults": self.faults(),
        });
        let mut line = report::json_line(
            self.size,
            self.counts.first().map(|count| count.total),
            common,
            more,
        );
        if self.counts.len() > 1 {
            line["method"] = "both".into();
        }
        line
    }
}

fn source(published: Published) -> &'static str {
    if published.self_published {
        "self-published"
    } else {
        "published"
    }
}
