//! A verdict as a line of text or of JSON.

use super::judge::{Check, Verdict};
use crate::cli::human;
use crate::cli::known::source;
use crate::cli::write::json::{self, Common, Text, seconds};
use nqueens::Count;
use serde::Serialize;

pub fn text(check: &Check, width: usize) -> String {
    let value = |name: &str, value: Option<String>| {
        format!("{name} {:>width$}", value.unwrap_or("-".into()))
    };
    let mut parts = vec![format!("{:>2}", check.size)];
    if check.row.is_some() {
        // A table of fundamental counts alone shows those.
        let first = check
            .claims()
            .first()
            .map(|&(_, listed, truth)| (listed.to_string(), truth));
        let truth = first
            .as_ref()
            .map_or(check.reference().map(|known| known.1), |first| first.1);
        parts.push(value("listed", first.map(|first| first.0)));
        parts.push(value(
            &format!("{:<10}", check.reference().map_or("", |known| known.0)),
            truth.map(|truth| truth.to_string()),
        ));
    } else {
        let name = |count: &Count| {
            if check.counts.len() > 1 {
                count.stats.method.to_string()
            } else {
                "computed".into()
            }
        };
        parts.extend(
            check
                .counts
                .iter()
                .map(|count| value(&name(count), Some(count.total.to_string()))),
        );
        parts.push(value(
            check.published.map_or("published", source),
            check.published.map(|known| known.total.to_string()),
        ));
    }
    let time = check
        .counts
        .iter()
        .map(|count| count.stats.wall_time)
        .reduce(|a, b| a + b);
    parts.push(format!("{:>9}", time.map(human::time).unwrap_or_default()));
    parts.push(match (check.verdict(), check.claims().get(1)) {
        (Verdict::Wrong, _) => format!("MISMATCH: {}", check.faults().join("; ")),
        (Verdict::Right, Some((_, listed, Some(_)))) => {
            format!("ok, with fundamental {listed}")
        }
        (Verdict::Right, Some(_)) => "ok, but the fundamental count is unknown".into(),
        (Verdict::Right, None) => "ok".into(),
        (Verdict::Unknown, _) if check.row.is_some() && check.claims().is_empty() => {
            "unknown: the row has no count".into()
        }
        (Verdict::Unknown, _) if check.row.is_some_and(|row| row.has_gap) => {
            "unknown: a column has no count".into()
        }
        (Verdict::Unknown, _) => "unknown: no published value".into(),
    });
    parts.join("  ")
}

#[derive(Serialize)]
struct Fields {
    verdict: &'static str,
    published: Option<Text<u128>>,
    self_published: bool,
    compared_with: Option<&'static str>,
    line: Option<usize>,
    listed: Option<String>,
    listed_fundamental: Option<String>,
    faults: Vec<String>,
}

pub fn write_json(check: &Check) -> anyhow::Result<()> {
    let Check {
        size,
        row,
        counts,
        published,
        ..
    } = *check;
    let mut common = match counts {
        [] => Common {
            n: size,
            ..Common::default()
        },
        [first, ..] => Common::of(size, Some(first.total), &first.stats),
    };
    if counts.len() > 1 {
        common.method = Some("both".into());
        common.wall_seconds = seconds(counts.iter().map(|count| count.stats.wall_time).sum());
        common.cpu_seconds = seconds(counts.iter().map(|count| count.stats.cpu_time).sum());
    }
    let listed = |kind: &str| {
        let claim = check
            .claims()
            .into_iter()
            .find(|claim| claim.0.contains(kind));
        claim.map(|claim| claim.1.to_string())
    };
    let own = Fields {
        verdict: ["ok", "mismatch", "unknown"][check.verdict() as usize],
        published: published.map(|known| Text(known.total)),
        self_published: published.is_some_and(|known| known.self_published),
        compared_with: row.map_or(published.map(source), |_| {
            check.reference().map(|known| known.0)
        }),
        line: row.map(|row| row.line),
        listed: listed("total"),
        listed_fundamental: listed("fundamental"),
        faults: check.faults(),
    };
    json::write(common, own)
}
