//! What was found in one listing, as text or as JSON.

use super::assignment::Assignment;
use crate::cli::judging::account::Account;
use crate::cli::judging::files::{self, Mark, Sheet};
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::{console, human::plural};
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// The faults that are named. The rest are counted.
const MOST_FAULTS: usize = 20;

/// Faults of one kind are folded into one line when there are several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Shape,
    Size,
    Board,
    Puzzle,
    Repeat,
    Total,
    Missing,
}

#[derive(Debug, Serialize)]
pub struct Fault {
    pub line: Option<u64>,
    pub text: String,
}

/// A stated count that is the true one, and not merely that of the boards.
#[derive(Debug, Serialize)]
pub struct RightTotal {
    pub n: usize,
    pub count: Text<u128>,
    #[serde(skip)]
    pub what: &'static str,
}

/// The solutions of one size.
#[derive(Debug, Serialize)]
pub struct Size {
    pub n: usize,
    pub count: Text<usize>,
    /// How many there are, where that is known.
    pub published: Option<Text<u128>>,
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub boards: usize,
    pub wrong: usize,
    pub repeated: usize,
    pub wrong_totals: usize,
    pub right_totals: Vec<RightTotal>,
    pub sizes: Vec<Size>,
    /// The first few.
    pub faults: Vec<Fault>,
    /// The first fault of each kind, and how many more there are.
    kinds: BTreeMap<Kind, (String, usize)>,
    /// How the first board was read, if anything had to be inferred.
    pub reading: Option<String>,
    /// The stated counts that were judged.
    pub counts: usize,
    pub account: Account,
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.faults.is_empty()
    }

    fn mark(&self) -> Mark {
        if self.passes() {
            Mark::Right
        } else {
            Mark::Wrong
        }
    }

    pub fn add(&mut self, kind: Kind, line: Option<u64>, text: String) {
        let folded = self.kinds.entry(kind).and_modify(|folded| folded.1 += 1);
        folded.or_insert_with(|| (text.clone(), 0));
        if self.faults.len() < MOST_FAULTS || kind == Kind::Missing {
            self.faults.push(Fault { line, text });
        }
    }
}

/// The faults and a summary.
pub fn write_text(verdict: &Verdict, assignment: &Assignment) -> Result<()> {
    for fault in &verdict.faults {
        console::result(console::shown(&fault.text))?;
    }
    let summary = summary(verdict, assignment);
    console::result(format_args!("{}: {summary}", verdict.mark().word()))
}

/// The same for one of several files, with a line for each kind of fault.
pub fn write_folded(
    sheet: &mut Sheet,
    name: &str,
    verdict: &Verdict,
    assignment: &Assignment,
) -> Result<()> {
    let mut faults = Vec::from_iter(verdict.kinds.iter().map(|(&kind, (first, more))| {
        // The summary says how many are missing.
        files::folded(first, if kind == Kind::Missing { 0 } else { *more })
    }));
    // It says how the squares of a fault are numbered.
    faults.extend(verdict.reading.clone().filter(|_| !verdict.passes()));
    sheet.add(name, verdict.mark(), &summary(verdict, assignment), &faults)
}

fn summary(verdict: &Verdict, assignment: &Assignment) -> String {
    let kind = match assignment.fundamental {
        _ if assignment.has_puzzle() => "completion",
        true => "fundamental solution",
        false => "solution",
    };
    let mut text = plural(verdict.boards, "board");
    for (number, what) in [(verdict.wrong, "wrong"), (verdict.repeated, "repeated")] {
        text.extend((number > 0).then(|| format!(", {number} {what}")));
    }
    if verdict.wrong_totals > 0 {
        text += &format!(", {}", plural(verdict.wrong_totals, "wrong total"));
    }
    for size in &verdict.sizes {
        let (n, count, published) = (size.n, size.count, size.published);
        text += &match published {
            Some(exist) => format!("; {} of the {} of n = {n}", count.0, plural(exist.0, kind)),
            None => format!("; {} of n = {n}", plural(count.0, kind)),
        };
    }
    for RightTotal { n, count, what } in &verdict.right_totals {
        text += &format!("; the {what} {} of n = {n} is right", count.0);
    }
    text + &verdict.account.summary(verdict.counts)
}

#[derive(Serialize)]
struct Fields<'a> {
    verdict: &'static str,
    boards: Text<usize>,
    wrong: Text<usize>,
    repeated: Text<usize>,
    missing: Option<Text<u128>>,
    sizes: &'a [Size],
    faults: &'a [Fault],
    file: &'a str,
    right_totals: &'a [RightTotal],
    #[serde(flatten)]
    account: &'a Account,
}

pub fn write_json(file: &str, judged: &Result<Verdict>, wall_time: Duration) -> Result<()> {
    let mut refusal = Verdict::default();
    let verdict = judged.as_ref().unwrap_or_else(|why| {
        refusal.add(Kind::Shape, None, format!("{why:#}"));
        &refusal
    });
    let missing = |size: &Size| Some(size.published?.0 - size.count.0 as u128);
    let sizes = || verdict.sizes.iter();
    let missing = sizes().map(missing).sum::<Option<u128>>();
    let of_totals = verdict.right_totals.iter().map(|total| total.n);
    let n = sizes().map(|size| size.n).chain(of_totals).next();
    let common = Common {
        n: n.unwrap_or(0),
        count: Some(Text(sizes().map(|size| size.count.0 as u128).sum())),
        wall_seconds: seconds(wall_time),
        ..Common::default()
    };
    let own = Fields {
        verdict: match judged {
            Ok(_) if verdict.passes() => "ok",
            Ok(_) => "mismatch",
            Err(_) => "error",
        },
        boards: Text(verdict.boards),
        wrong: Text(verdict.wrong),
        repeated: Text(verdict.repeated),
        missing: missing.filter(|_| sizes().len() > 0).map(Text),
        sizes: &verdict.sizes,
        faults: &verdict.faults,
        file,
        right_totals: &verdict.right_totals,
        account: &verdict.account,
    };
    json::write(common, own)
}
