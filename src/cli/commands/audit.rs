//! `nqueens audit`.

use crate::cli::args::AuditArgs;
use crate::cli::values::Seed;
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::{Outcome, console, digest, human, progress};
use anyhow::Context;
use nqueens::{Audit, Mismatch, Turn};
use serde::Serialize;

#[derive(Serialize)]
struct Fields<'a> {
    verdict: &'static str,
    seed: Option<String>,
    tasks_recorded: usize,
    tasks_checked: &'a [usize],
    mismatches: Vec<MismatchFields>,
    digest: Option<&'a str>,
    symmetric: Option<Text<Turn>>,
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

/// Which tasks are recomputed.
enum Choice {
    Seeded(u64),
    Named(Vec<usize>),
    ByDigest(String, Vec<usize>),
}

impl Choice {
    fn of(args: &AuditArgs) -> anyhow::Result<Choice> {
        Ok(match args.seed {
            None if !args.task.is_empty() => Choice::Named(args.task.clone()),
            None => Choice::Seeded(fastrand::u64(..1_000_000)),
            Some(Seed::Number(seed)) => Choice::Seeded(seed),
            Some(Seed::Digest) => {
                let merged = nqueens::merge(&args.directories)?;
                let sums = merged.task_sums.with_context(|| {
                    format!(
                        "only a complete count has a digest, and this one lacks {} of {}: finish it, or give --seed a number",
                        merged.tasks_missing,
                        human::plural(merged.tasks, "task")
                    )
                })?;
                let digest = digest::of(&sums);
                let tasks = digest::sample(&digest, args.sample, sums.len());
                Choice::ByDigest(digest, tasks)
            }
        })
    }

    /// As it would be given to `--seed`.
    fn seed(&self) -> Option<String> {
        match self {
            Choice::Seeded(seed) => Some(seed.to_string()),
            Choice::Named(_) => None,
            Choice::ByDigest(..) => Some("digest".into()),
        }
    }
}

pub fn run(args: &AuditArgs) -> anyhow::Result<Outcome> {
    let options = args.machine.options()?;
    let choice = Choice::of(args)?;
    let directories = &args.directories;
    let audit = progress::watch(
        "audit",
        args.machine.running.progress,
        &options,
        |options, report| match &choice {
            Choice::Seeded(seed) => {
                nqueens::audit(directories, args.sample, *seed, options, report)
            }
            Choice::Named(tasks) | Choice::ByDigest(_, tasks) => {
                nqueens::audit_tasks(directories, tasks, options, report)
            }
        },
    )?;
    if args.json {
        write_json(&audit, &choice)?
    } else {
        write_text(&audit, &choice)?
    }
    Ok(Outcome::done_if(
        !has_nothing_yet(&audit) && audit.mismatches.is_empty(),
    ))
}

fn write_json(audit: &Audit, choice: &Choice) -> anyhow::Result<()> {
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
        seed: choice.seed(),
        digest: match choice {
            Choice::ByDigest(digest, _) => Some(digest),
            _ => None,
        },
        symmetric: audit.symmetric.map(Text),
        tasks_recorded: audit.tasks_recorded,
        tasks_checked: &audit.tasks_checked,
        mismatches: audit.mismatches.iter().map(fields).collect(),
    };
    json::write(common, own)
}

fn write_text(audit: &Audit, choice: &Choice) -> anyhow::Result<()> {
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
            console::shown(file.display())
        ))?;
    }
    let verdict = match audit.mismatches.len() {
        _ if has_nothing_yet(audit) => "nothing to audit".into(),
        0 => "ok".into(),
        wrong => format!("MISMATCH in {}", human::plural(wrong, "record")),
    };
    let way = match audit.symmetric {
        Some(turn) => format!(", {turn} turn"),
        None => format!(" by {}", audit.method),
    };
    let tasks = Vec::from_iter(audit.tasks_checked.iter().map(|task| task.to_string()));
    let how = match choice {
        Choice::Seeded(seed) => format!("--seed {seed}"),
        Choice::Named(_) => format!("--task {}", tasks.join(" --task ")),
        Choice::ByDigest(digest, _) => format!("--seed digest, which is {digest}"),
    };
    console::result(format_args!(
        "{verdict}: recomputed {} of {} of n = {}{way}, with {how}",
        tasks.len(),
        human::plural(audit.tasks_recorded, "recorded task"),
        audit.size
    ))
}
