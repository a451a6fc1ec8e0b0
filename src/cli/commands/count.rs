//! `nqueens count`.

use crate::cli::args::CountArgs;
use crate::cli::console::{self, note};
use crate::cli::launcher::Chosen;
use crate::cli::problem::Problem;
use crate::cli::progress::Display;
use crate::cli::values::Sizes;
use crate::cli::write::json::{self, Common, Text};
use crate::cli::write::{profile, trace::Trace};
use crate::cli::{Outcome, human, interrupt, known, progress};
use anyhow::bail;
use nqueens::{Options, Shard, Stats, Turn};
use serde::Serialize;

#[derive(Serialize)]
struct Fields {
    tasks_computed: usize,
    tasks_resumed: usize,
    total: Text<u128>,
    fundamental: Option<Text<u128>>,
    constrained: bool,
    symmetric_half: Option<Text<u128>>,
    symmetric_quarter: Option<Text<u128>>,
}

#[derive(Serialize)]
struct ShardFields {
    tasks_computed: usize,
    tasks_resumed: usize,
    shard: Text<Shard>,
    tasks: usize,
    symmetric: Option<Text<Turn>>,
}

#[derive(Serialize)]
struct SymmetricFields {
    symmetric: Text<Turn>,
    tasks_computed: usize,
    tasks_resumed: usize,
}

pub fn run(args: &CountArgs) -> anyhow::Result<Outcome> {
    let options = (args.way.applied_to(args.machine.options()?))
        .fundamental(args.fundamental)
        .profile(args.profile || args.trace.is_some());
    let options = args.checkpoint.iter().fold(options, Options::checkpoint);
    if let (Some(Sizes::Range(sizes)), Some(_)) = (&args.sizes, &args.checkpoint)
        && sizes.start() != sizes.end()
    {
        bail!("--checkpoint takes one n, not a range");
    }
    let sizes = args.sizes.as_ref();
    let problems = Problem::each(sizes, args.symmetric, &args.way, &args.constraints)?;
    let mut trace = args.trace.as_deref().map(Trace::open).transpose()?;
    let counted = problems.iter().try_fold(Outcome::Done, |so_far, problem| {
        let counted = match &args.shard {
            Some(shard) => count_shard(problem, shard, args, &options),
            None => count(problem, args, &options),
        };
        let (stats, outcome) =
            counted.map_err(|error| interrupt::with_advice(error, args.checkpoint.as_deref()))?;
        if args.time {
            let threads = human::plural(stats.threads, "thread");
            note(format_args!(
                "{problem} took {} on {threads}",
                human::time(stats.wall_time)
            ));
        }
        if let Some(profile) = stats.profile.as_ref().filter(|_| args.profile) {
            console::remark(profile::text(problem.size(), &stats, profile));
        }
        trace
            .iter_mut()
            .zip(stats.profile)
            .for_each(|(trace, profile)| trace.add(problem.size(), profile));
        anyhow::Ok(so_far.and(outcome))
    });
    // The sizes that did finish are worth their trace.
    let traced = trace.map_or(Ok(()), Trace::write);
    counted.and_then(|outcome| traced.map(|()| outcome))
}

fn common(problem: &Problem, answer: Option<u128>, stats: &Stats, args: &CountArgs) -> Common {
    Common {
        profile: (stats.profile.as_ref().filter(|_| args.profile))
            .map(|it| profile::Fields::of(it, Some(stats))),
        ..Common::of(problem.size(), answer, stats)
    }
}

fn count_shard(
    problem: &Problem,
    &Chosen { shard, ref source }: &Chosen,
    args: &CountArgs,
    options: &Options,
) -> anyhow::Result<(Stats, Outcome)> {
    if let Some(source) = source {
        note(format_args!("this is shard {shard}, from {source}"));
    }
    let stats = progress::watch(
        &format!("{problem}, shard {shard}"),
        args.machine.running.progress,
        options,
        |options, report| match problem {
            Problem::Board(board) => nqueens::count_shard(board, shard, options, report),
            // A shard needs a checkpoint, and this says why there can be none.
            Problem::Large(board) => {
                nqueens::count_completions(&board.to_puzzle(), options, report).map(|it| it.stats)
            }
            Problem::Symmetric(problem) => problem.count_shard(shard, options, report),
        },
    )?;
    note(format_args!(
        "shard {shard} is done: {} computed, {} already recorded",
        human::plural(stats.tasks_computed, "task"),
        stats.tasks_resumed
    ));
    if shard.count() > stats.tasks {
        note(format_args!(
            "there are more shards than tasks: {} for {}, so some have nothing to do",
            shard.count(),
            human::plural(stats.tasks, "task")
        ));
    }
    if args.json {
        let own = ShardFields {
            tasks_computed: stats.tasks_computed,
            tasks_resumed: stats.tasks_resumed,
            shard: Text(shard),
            tasks: stats.tasks,
            symmetric: problem.turn().map(Text),
        };
        json::write(common(problem, None, &stats, args), own)?;
    }
    Ok((stats, Outcome::Done))
}

/// Counts one problem, writes its result, and checks that where it can.
fn count(
    problem: &Problem,
    args: &CountArgs,
    options: &Options,
) -> anyhow::Result<(Stats, Outcome)> {
    let mut display = Display::new(&problem.to_string(), args.machine.running.progress);
    if matches!(problem, Problem::Large(_)) {
        display = display.without_checkpoint();
    }
    let count = progress::watch_on(display, options, |options, report| match problem {
        Problem::Board(board) => nqueens::count_with_progress(board, options, report),
        Problem::Large(board) => nqueens::count_completions(&board.to_puzzle(), options, report),
        Problem::Symmetric(problem) => problem.count(options, report),
    })?;
    let answer = count.fundamental.unwrap_or(count.total);
    let common = common(problem, Some(answer), &count.stats, args);
    match problem {
        _ if !args.json => write_answer(problem.size(), answer, args)?,
        Problem::Board(_) | Problem::Large(_) => {
            let own = Fields {
                tasks_computed: count.stats.tasks_computed,
                tasks_resumed: count.stats.tasks_resumed,
                total: Text(count.total),
                fundamental: count.fundamental.map(Text),
                constrained: !matches!(problem, Problem::Board(it) if !it.is_constrained()),
                symmetric_half: count.symmetric_half.map(Text),
                symmetric_quarter: count.symmetric_quarter.map(Text),
            };
            json::write(common, own)?;
        }
        Problem::Symmetric(problem) => {
            let own = SymmetricFields {
                symmetric: Text(problem.turn()),
                tasks_computed: count.stats.tasks_computed,
                tasks_resumed: count.stats.tasks_resumed,
            };
            json::write(common, own)?;
        }
    }
    let recorded = args.checkpoint.is_some();
    let outcome = match problem {
        Problem::Board(board) => {
            let heading = format!("n = {} by {}", board.size(), count.stats.method);
            let found = (count.total, Some(&count));
            known::check_total(&heading, board, found, recorded, &args.machine)?
        }
        Problem::Symmetric(symmetric) => {
            known::compare_symmetric(&problem.to_string(), *symmetric, count.total, recorded)
        }
        Problem::Large(_) => Outcome::Done,
    };
    Ok((count.stats, outcome))
}

fn write_answer(size: usize, answer: u128, args: &CountArgs) -> anyhow::Result<()> {
    match args.sizes {
        Some(Sizes::Range(_)) => console::result(format_args!("{size} {answer}")),
        _ => console::result(answer),
    }
}
