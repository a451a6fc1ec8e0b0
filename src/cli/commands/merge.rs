//! `nqueens merge`.

use crate::cli::args::MergeArgs;
use crate::cli::console::{self, note};
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::{Outcome, human, known};
use nqueens::Merged;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Serialize)]
struct Fields {
    core_hours: f64,
    tasks: usize,
    tasks_missing: usize,
    share_missing: f64,
    constrained: bool,
    published: Option<Text<u128>>,
    matches_published: Option<bool>,
}

pub fn run(args: &MergeArgs) -> anyhow::Result<Outcome> {
    let start = Instant::now();
    let merged = nqueens::merge(&args.directories)?;
    merged.warnings.iter().for_each(note);
    let (size, core_hours) = (merged.board.size(), human::core_hours(merged.cpu_time));
    let published = known::of(&merged.board);
    let agrees = merged
        .total
        .zip(published)
        .map(|(total, published)| total == published.total);

    if args.json {
        let common = Common {
            n: size,
            count: merged.total.map(Text),
            method: Some(merged.method.to_string()),
            plan: Some(merged.plan),
            wall_seconds: seconds(start.elapsed()),
            cpu_seconds: seconds(merged.cpu_time),
            ..Common::default()
        };
        let own = Fields {
            core_hours,
            tasks: merged.tasks,
            tasks_missing: merged.tasks_missing,
            share_missing: merged.share_missing,
            constrained: merged.board.is_constrained(),
            published: published.map(|published| Text(published.total)),
            matches_published: agrees,
        };
        json::write(common, own)?;
    } else if let Some(total) = merged.total {
        console::result(total)?;
    }

    let heading = format!(
        "n = {size} by {}, {}",
        merged.method,
        match core_hours {
            ..0.01 => format!("under 0.01 core-hours ({})", human::time(merged.cpu_time)),
            _ => format!("{} core-hours", human::number(core_hours)),
        }
    );
    match (merged.total, published) {
        (None, _) => {
            let percent = human::number(100.0 * merged.share_missing);
            note(format_args!(
                "{heading} so far: {percent}% of the work is missing ({} of {} tasks)",
                merged.tasks_missing, merged.tasks
            ));
            note(format_args!(
                "to finish it, run: {}",
                finishing_command(&merged, &args.directories)
            ));
        }
        (Some(_), None) => note(format_args!(
            "{heading}: complete; there is no published value to compare with"
        )),
        (Some(total), Some(published)) if total == published.total => note(format_args!(
            "{heading}: complete, and equal to the {} value",
            known::source(published)
        )),
        (total, _) => return Ok(known::compare(&heading, &merged.board, [total, None], true)),
    }
    Ok(Outcome::done_if(merged.total.is_some()))
}

fn finishing_command(merged: &Merged, directories: &[PathBuf]) -> String {
    // A leading dash would read as an option.
    let word = |path: &PathBuf| {
        human::shell_word(if path.to_string_lossy().starts_with('-') {
            Path::new(".").join(path)
        } else {
            path.clone()
        })
    };
    let home = word(&directories[0]);
    let others: String = directories[1..]
        .iter()
        .map(|other| format!(" {}/*.records", word(other)))
        .collect();
    // A copy is named by its contents, so that an old backup of a file cannot overwrite the file.
    let copies = match others.as_str() {
        "" => String::new(),
        _ => format!(
            r#"for f in{others}; do cp "$f" {home}/"$(cksum <"$f" | tr ' ' -)".records; done; "#
        ),
    };
    let blocks: String = merged
        .board
        .blocked()
        .map(|square| format!(" --block {square}"))
        .collect();
    format!(
        "{copies}nqueens count {} --checkpoint {home}{blocks}",
        merged.board.size()
    )
}
