//! `nqueens audit`.

use crate::cli::args::AuditArgs;
use crate::cli::{Outcome, console, human, progress};
use nqueens::Mismatch;

pub fn run(args: &AuditArgs) -> anyhow::Result<Outcome> {
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let audit = progress::watch(
        "audit",
        args.machine.progress,
        &args.machine.options()?,
        |options, report| nqueens::audit(&args.directories, args.sample, seed, options, report),
    )?;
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
        _ if audit.tasks_checked.is_empty() => "nothing to audit".into(),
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
    ))?;
    Ok(Outcome::done_if(checked > 0 && audit.mismatches.is_empty()))
}
