//! `nqueens merge`.

use crate::cli::args::MergeArgs;
use crate::cli::console::{self, note};
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::{Outcome, digest, human, known, shell};
use nqueens::{Merged, Symmetric, Turn};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Serialize)]
struct Fields<'a> {
    core_hours: f64,
    tasks: usize,
    tasks_missing: usize,
    share_missing: f64,
    constrained: bool,
    published: Option<Text<u128>>,
    matches_published: Option<bool>,
    symmetric: Option<Text<Turn>>,
    fits_symmetric_counts: Option<bool>,
    digest: Option<String>,
    hosts: &'a [String],
    versions: &'a [String],
}

/// A cluster's hosts would fill the screen. `--json` has them all.
const NAMED_HOSTS: usize = 8;

pub fn run(args: &MergeArgs) -> anyhow::Result<Outcome> {
    let start = Instant::now();
    // Few merges have anything to compute, but a wrong option is still an error.
    let _ = args.machine.options()?;
    let merged = nqueens::merge(&args.directories)?;
    merged.warnings.iter().for_each(note);
    if let Some(total) = merged.total.filter(|_| !args.json) {
        console::result(total)?;
    }
    let digest = merged.task_sums.as_deref().map(digest::of);
    let symmetric = (merged.symmetric)
        .map(|turn| Symmetric::new(merged.size, turn))
        .transpose()?;
    let published = match symmetric {
        Some(problem) => nqueens::published_symmetric(problem).map(|total| (total, "published")),
        None => known::of(&merged.board).map(|it| (it.total, known::source(it))),
    };
    let mut outcome = match merged.total.zip(digest.as_deref()) {
        Some((total, digest)) => {
            report_complete(&merged, total, digest, published);
            let heading = heading(&merged);
            match symmetric {
                Some(problem) => known::compare_symmetric(&heading, problem, total, true),
                None => known::compare(&heading, &merged.board, [Some(total), None], true),
            }
        }
        None => report_missing(&merged, &args.directories),
    };
    let mut fits_symmetric_counts = None;
    if let Some(total) = merged.total
        && merged.symmetric.is_none()
        && known::is_new(&merged.board)
    {
        let turns = known::count_turns(merged.size, &args.machine)?;
        outcome = known::fit(&format!("n = {}", merged.size), total, turns, true);
        fits_symmetric_counts = Some(outcome == Outcome::Done);
    }
    if args.json {
        let common = Common {
            n: merged.size,
            count: merged.total.map(Text),
            method: Some(merged.method.to_string()),
            plan: Some(merged.plan),
            wall_seconds: seconds(start.elapsed()),
            cpu_seconds: seconds(merged.cpu_time),
            ..Common::default()
        };
        let published = published.map(|(total, _)| total);
        let own = Fields {
            core_hours: human::core_hours(merged.cpu_time),
            tasks: merged.tasks,
            tasks_missing: merged.tasks_missing,
            share_missing: merged.share_missing,
            constrained: merged.board.is_constrained(),
            published: published.map(Text),
            matches_published: merged.total.zip(published).map(|(own, other)| own == other),
            symmetric: merged.symmetric.map(Text),
            fits_symmetric_counts,
            digest,
            hosts: &merged.hosts,
            versions: &merged.versions,
        };
        json::write(common, own)?;
    }
    Ok(outcome)
}

/// What was counted, and at what cost.
fn heading(merged: &Merged) -> String {
    let time = match human::core_hours(merged.cpu_time) {
        ..0.01 => format!("under 0.01 core-hours ({})", human::time(merged.cpu_time)),
        core_hours => format!("{} core-hours", human::number(core_hours)),
    };
    match merged.symmetric {
        Some(turn) => format!("n = {}, {turn} turn, {time}", merged.size),
        None if merged.board.is_constrained() => {
            format!(
                "n = {} with constraints, by {}, {time}",
                merged.size, merged.method
            )
        }
        None => format!("n = {} by {}, {time}", merged.size, merged.method),
    }
}

/// The digest, and who made the records.
fn evidence(merged: &Merged, digest: &str) -> String {
    let list = |names: &[String]| match names.len() {
        0 => "(not named)".into(),
        1..=NAMED_HOSTS => names.join(", "),
        all => format!(
            "{} and {} more",
            names[..NAMED_HOSTS].join(", "),
            all - NAMED_HOSTS
        ),
    };
    format!(
        "digest {digest}, of {} by version {} on {}",
        human::plural(merged.tasks, "task"),
        list(&merged.versions),
        list(&merged.hosts)
    )
}

fn report_complete(merged: &Merged, total: u128, digest: &str, published: Option<(u128, &str)>) {
    let heading = heading(merged);
    let comparison = match published {
        Some((value, source)) if total == value => format!(", and equal to the {source} value"),
        None => "; there is no published value to compare with".into(),
        Some(_) => String::new(),
    };
    note(format_args!(
        "{heading}: complete{comparison}; {}",
        evidence(merged, digest)
    ));
}

fn report_missing(merged: &Merged, directories: &[PathBuf]) -> Outcome {
    note(format_args!(
        "{} so far: {}% of the work is missing ({} of {} tasks)",
        heading(merged),
        human::number(100.0 * merged.share_missing),
        merged.tasks_missing,
        merged.tasks
    ));
    note(format_args!(
        "to finish it, run: {}",
        finishing_command(merged, directories)
    ));
    Outcome::Failed
}

fn finishing_command(merged: &Merged, directories: &[PathBuf]) -> String {
    // A leading dash would read as an option.
    let harmless = |path: &PathBuf| match path.to_string_lossy().starts_with('-') {
        true => Path::new(".").join(path),
        false => path.clone(),
    };
    let directories = Vec::from_iter(directories.iter().map(harmless));
    let copies = match &directories[1..] {
        [] => String::new(),
        others => shell::copy_records(others, &directories[0]),
    };
    let home = shell::word(&directories[0]);
    let blocks: String = merged
        .board
        .blocked()
        .map(|square| format!(" --block {square}"))
        .collect();
    let turn = (merged.symmetric).map_or(String::new(), |turn| format!(" --symmetric {turn}"));
    format!(
        "{copies}nqueens count {}{turn} --checkpoint {home}{blocks}",
        merged.size
    )
}
