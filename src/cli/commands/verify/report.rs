//! A verdict as a line of text or of JSON.

use super::judge::{Check, Verdict};
use crate::cli::human;
use crate::cli::judging::account::Account;
use crate::cli::read::claim::Role;
use crate::cli::write::json::{self, Common, Text, seconds};
use nqueens::published;
use serde::Serialize;

pub fn text(check: &Check, width: usize) -> String {
    let value = |name: &str, value: Option<String>| {
        format!("{name} {:>width$}", value.unwrap_or("-".into()))
    };
    let claims = check.claims();
    let mut parts = vec![format!("{:>2}", check.size)];
    if check.row.is_some() {
        // A table of fundamental counts alone shows those.
        let first = claims.first();
        let truth = check.truth(first.map_or(Role::Total, |claim| claim.role));
        let name = format!("{:<10}", check.reference().unwrap_or_default());
        parts.push(value("listed", first.map(|claim| claim.listed.to_string())));
        parts.push(value(&name, truth.map(|truth| truth.to_string())));
    } else {
        for count in check.counts {
            let name = match check.counts {
                [_] => "computed".into(),
                _ => count.stats.method.to_string(),
            };
            parts.push(value(&name, Some(count.total.to_string())));
        }
        let total = published(check.size).map(|known| known.total.to_string());
        parts.push(value(check.reference().unwrap_or("published"), total));
    }
    let times = check.counts.iter().map(|count| count.stats.wall_time);
    let time = times.reduce(|a, b| a + b).map(human::time);
    parts.push(format!("{:>9}", time.unwrap_or_default()));
    parts.push(match (check.verdict(), claims.get(1), check.row) {
        (Verdict::Wrong, ..) => format!("MISMATCH: {}", check.faults().join("; ")),
        (Verdict::Right, Some(claim), _) => {
            format!("ok, with fundamental {}", claim.listed)
        }
        (Verdict::Right, ..) => "ok".into(),
        (.., Some(_)) if claims.is_empty() => "unknown: the row has no count".into(),
        (Verdict::Absent, _, Some(_)) => "unknown: a column has no count".into(),
        (_, Some(_), _) if claims[0].truth.is_some() => {
            "unknown: the total is right, but no fundamental count is published".into()
        }
        _ => "unknown: no published value".into(),
    });
    parts.join("  ")
}

#[derive(Default, Serialize)]
struct Fields<'a> {
    verdict: &'static str,
    published: Option<Text<u128>>,
    self_published: bool,
    compared_with: Option<&'static str>,
    line: Option<u64>,
    listed: Option<String>,
    listed_fundamental: Option<String>,
    faults: Vec<String>,
    file: Option<&'a str>,
    skipped: &'a [String],
    passed_over_lines: u64,
}

pub fn write_json(check: &Check, file: Option<(&str, &Account)>) -> anyhow::Result<()> {
    let counts = check.counts;
    let mut common = match counts.first() {
        Some(first) => Common::of(check.size, Some(first.total), &first.stats),
        None => Common::default(),
    };
    common.n = check.size;
    if counts.len() > 1 {
        common.method = Some("both".into());
        common.wall_seconds = seconds(counts.iter().map(|count| count.stats.wall_time).sum());
        common.cpu_seconds = seconds(counts.iter().map(|count| count.stats.cpu_time).sum());
    }
    let listed = |role| {
        let claim = check.claims().into_iter().find(|claim| claim.role == role);
        claim.map(|claim| claim.listed.to_string())
    };
    let published = published(check.size);
    let own = Fields {
        verdict: match check.verdict() {
            Verdict::Right => "ok",
            Verdict::Wrong => "mismatch",
            Verdict::Absent | Verdict::Unjudged => "unknown",
        },
        published: published.map(|known| Text(known.total)),
        self_published: published.is_some_and(|known| known.self_published),
        compared_with: check.reference(),
        line: check.row.map(|row| row.line),
        listed: listed(Role::Total),
        listed_fundamental: listed(Role::Fundamental),
        faults: check.faults(),
        file: file.map(|(name, _)| name),
        skipped: file.map_or(&[], |(_, account)| &account.skipped),
        passed_over_lines: file.map_or(0, |(_, account)| account.passed_over_lines),
    };
    json::write(common, own)
}

/// One of several files could not be judged.
pub fn write_json_refusal(file: &str, why: &anyhow::Error) -> anyhow::Result<()> {
    let own = Fields {
        verdict: "error",
        faults: vec![format!("{why:#}")],
        file: Some(file),
        ..Fields::default()
    };
    json::write(Common::default(), own)
}
