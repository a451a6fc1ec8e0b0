//! Keeps account of the numbers that are not judged, so that a verdict can say what it rests on.

use crate::cli::args::Strictness;
use crate::cli::human::{excerpt, plural};
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::doubts::Doubts;
use serde::Serialize;

/// A file with more series has names that change from line to line.
const MOST_NAMES: usize = 100;
const MOST_SHOWN: usize = 10;

#[derive(Debug, Default, Serialize)]
pub struct Account {
    pub skipped: Vec<String>,
    pub passed_over_lines: u64,
    pub ignored_lines: u64,
    #[serde(skip)]
    first_passed_over: String,
    #[serde(skip)]
    last_passed_over: u64,
    #[serde(skip)]
    pub doubts: Doubts,
}

impl Account {
    /// Takes note of a claim. Returns whether it is a size or a count that can be judged.
    pub fn admits(&mut self, claim: &Claim, strictness: &Strictness) -> bool {
        let (line, text) = (claim.line, || excerpt(&claim.text));
        let is_waived = || (strictness.skip.iter()).any(|it| it.to_lowercase() == claim.name);
        match claim.role {
            Role::Size if claim.size().is_some() => return true,
            Role::Size => self.doubts.add(line, format_args!("{} is no size", text())),
            role if role.is_count() && (claim.number.is_some() || claim.is_blank()) => return true,
            role if role.is_count() => {
                let why = format!("{} is no count", claim.shown());
                self.doubts.add(line, why)
            }
            _ if !claim.is_numeric => {}
            Role::Time | Role::Waived => self.skip(claim),
            _ if is_waived() => self.skip(claim),
            Role::Doubtful => self.offer_to_skip(claim, "may be a wrong count"),
            _ if strictness.strict => self.offer_to_skip(claim, "is no size, count or time"),
            Role::Measure => self.skip(claim),
            _ => self.pass_over(claim),
        }
        false
    }

    fn offer_to_skip(&mut self, claim: &Claim, why: &str) {
        let why = format!("{} {why}", claim.shown());
        self.doubts.offer(claim.line, why, "--skip", &claim.name);
    }

    fn skip(&mut self, claim: &Claim) {
        if self.skipped.len() < MOST_NAMES && !self.skipped.contains(&claim.name) {
            self.skipped.push(claim.name.clone());
        }
    }

    fn pass_over(&mut self, claim: &Claim) {
        if self.passed_over_lines == 0 {
            self.first_passed_over = format!("{} on line {}", excerpt(&claim.text), claim.line);
        }
        self.passed_over_lines += u64::from(claim.line != self.last_passed_over);
        self.last_passed_over = claim.line;
    }

    /// The end of a verdict.
    pub fn summary(&self, counts: usize) -> String {
        let mut text = String::new();
        if counts > 0 {
            text += &format!("; {} judged", plural(counts, "count"));
        }
        if !self.skipped.is_empty() {
            let names = self.skipped.iter().take(MOST_SHOWN).map(|it| excerpt(it));
            let dots = (self.skipped.len() > MOST_SHOWN).then(|| "...".into());
            text += &format!("; skipped {}", Vec::from_iter(names.chain(dots)).join(", "));
        }
        if self.passed_over_lines > 0 {
            let lines = plural(self.passed_over_lines, "line");
            text += &format!(
                "; passed over numbers in {lines}, first {}",
                self.first_passed_over
            );
        }
        text + &ignored(self.ignored_lines)
    }
}

pub fn ignored(lines: u64) -> String {
    match lines {
        0 => String::new(),
        _ => format!("; --ignore changed {}", plural(lines, "line")),
    }
}
