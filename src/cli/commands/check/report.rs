//! A verdict as a line of text or of JSON.

use super::judge::{Fault, Rules, Size, Verdict};
use crate::cli::human;
use crate::cli::write::json::{self, Common, Text, seconds};
use serde::Serialize;
use std::time::Duration;

pub fn summary(verdict: &Verdict, rules: Rules) -> String {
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

#[derive(Serialize)]
struct Fields<'a> {
    verdict: &'static str,
    boards: Text<usize>,
    wrong: Text<usize>,
    repeated: Text<usize>,
    missing: Option<Text<u128>>,
    sizes: Vec<SizeFields>,
    faults: &'a [Fault],
}

#[derive(Serialize)]
struct SizeFields {
    n: usize,
    count: Text<usize>,
    published: Option<Text<u128>>,
}

pub fn write_json(verdict: &Verdict, wall_time: Duration) -> anyhow::Result<()> {
    let sizes = || verdict.sizes.iter();
    let common = Common {
        n: sizes().next().map_or(0, |size| size.size),
        count: Some(Text(sizes().map(|size| size.found as u128).sum())),
        wall_seconds: seconds(wall_time),
        ..Common::default()
    };
    let of_size = |size: &Size| SizeFields {
        n: size.size,
        count: Text(size.found),
        published: size.exist.map(Text),
    };
    let own = Fields {
        verdict: if verdict.passes() { "ok" } else { "mismatch" },
        boards: Text(verdict.boards),
        wrong: Text(verdict.wrong),
        repeated: Text(verdict.repeated),
        missing: sizes().map(Size::missing).sum::<Option<u128>>().map(Text),
        sizes: sizes().map(of_size).collect(),
        faults: &verdict.faults,
    };
    json::write(common, own)
}
