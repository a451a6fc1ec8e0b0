//! `nqueens audit`.

use crate::cli::args::AuditArgs;
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::{Outcome, console, human, progress};
use nqueens::{Audit, Mismatch};
use serde::Serialize;

#[derive(Serialize)]
struct Fields<'a> {
    verdict: &'static str,
    seed: Text<u64>,
    tasks_recorded: usize,
    tasks_checked: &'a [usize],
    mismatches: Vec<MismatchFields>,
}

#[derive(Serialize)]
struct MismatchFields {
    task: usize,
    file: String,
    line: usize,
    recorded: Text<u128>,
    recomputed: Text<u128>,
}

/// A count without tasks is finished, and has no sum that could be wrong.
fn has_nothing_yet(audit: &Audit) -> bool {
    audit.tasks_checked.is_empty() && audit.tasks > 0
}

pub fn run(args: &AuditArgs) -> anyhow::Result<Outcome> {
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let audit = progress::watch(
        "audit",
        args.machine.progress,
        &args.machine.options()?,
        |options, report| nqueens::audit(&args.directories, args.sample, seed, options, report),
    )?;
    if args.json {
        write_json(&audit, seed)?
    } else {
        write_text(&audit, seed)?
    }
    Ok(Outcome::done_if(
        !has_nothing_yet(&audit) && audit.mismatches.is_empty(),
    ))
}

fn write_json(audit: &Audit, seed: u64) -> anyhow::Result<()> {
    let common = Common {
        n: audit.size,
        method: Some(audit.method.to_string()),
        simd: Some(audit.simd.to_string()),
        threads: Some(audit.threads),
        wall_seconds: seconds(audit.wall_time),
        cpu_seconds: seconds(audit.cpu_time),
        plan: Some(audit.plan),
        ..Common::default()
    };
    let fields = |mismatch: &Mismatch| MismatchFields {
        task: mismatch.task,
        file: mismatch.file.display().to_string(),
        line: mismatch.line,
        recorded: Text(mismatch.recorded),
        recomputed: Text(mismatch.recomputed),
    };
    let own = Fields {
        verdict: match audit.mismatches.len() {
            _ if has_nothing_yet(audit) => "unknown",
            0 => "ok",
            _ => "mismatch",
        },
        seed: Text(seed),
        tasks_recorded: audit.tasks_recorded,
        tasks_checked: &audit.tasks_checked,
        mismatches: audit.mismatches.iter().map(fields).collect(),
    };
    json::write(common, own)
}

fn write_text(audit: &Audit, seed: u64) -> anyhow::Result<()> {
    for Mismatch {
        task,
        file,
        line,
        recorded,
        recomputed,
        ..
    } in &audit.mismatches
    {
        console::result(format_args!(
            "task {task} in {} line {line}: recorded {recorded}, recomputed {recomputed}",
            file.display()
        ))?;
    }
    let verdict = match audit.mismatches.len() {
        _ if has_nothing_yet(audit) => "nothing to audit".into(),
        0 => "ok".into(),
        wrong => format!("MISMATCH in {}", human::plural(wrong, "record")),
    };
    let (checked, recorded) = (
        audit.tasks_checked.len(),
        human::plural(audit.tasks_recorded, "recorded task"),
    );
    console::result(format_args!(
        "{verdict}: recomputed {checked} of {recorded} of n = {} by {}, with --seed {seed}",
        audit.size, audit.method
    ))
}
