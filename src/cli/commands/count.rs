//! `nqueens count`.

use crate::cli::args::CountArgs;
use crate::cli::console::{self, note};
use crate::cli::launcher::Chosen;
use crate::cli::values::Sizes;
use crate::cli::write::json::{self, Common, Text};
use crate::cli::write::{profile, trace::Trace};
use crate::cli::{Outcome, board, human, interrupt, known, progress};
use anyhow::bail;
use nqueens::{Board, Options, Stats, Turn};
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
    shard: Text<nqueens::Shard>,
    tasks: usize,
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
    let boards = board::each(args.sizes.as_ref(), &args.way, &args.constraints)?;
    if let Some(turn) = args.symmetric {
        let each = |board| count_symmetric(board, turn.into(), args, &options);
        return boards.iter().try_for_each(each).map(|()| Outcome::Done);
    }
    let mut trace = args.trace.as_deref().map(Trace::open).transpose()?;
    let counted = boards.iter().try_fold(Outcome::Done, |so_far, board| {
        let (stats, outcome) = count(board, args, &options)
            .map_err(|error| interrupt::with_advice(error, args.checkpoint.as_deref()))?;
        if let Some(profile) = stats.profile.as_ref().filter(|_| args.profile) {
            console::remark(profile::text(board.size(), &stats, profile));
        }
        trace
            .iter_mut()
            .zip(stats.profile)
            .for_each(|(trace, profile)| trace.add(board.size(), profile));
        anyhow::Ok(so_far.and(outcome))
    });
    // The sizes that did finish are worth their trace.
    let traced = trace.map_or(Ok(()), Trace::write);
    counted.and_then(|outcome| traced.map(|()| outcome))
}

/// Counts one board and writes its result.
fn count(board: &Board, args: &CountArgs, options: &Options) -> anyhow::Result<(Stats, Outcome)> {
    let (size, when) = (board.size(), args.machine.progress);
    let common = |answer, stats: &Stats| Common {
        profile: (stats.profile.as_ref().filter(|_| args.profile)).map(profile::Fields::of),
        ..Common::of(size, answer, stats)
    };
    if let Some(Chosen { shard, ref source }) = args.shard {
        if let Some(source) = source {
            note(format_args!("this is shard {shard}, from {source}"));
        }
        let stats = progress::watch(
            &format!("n = {size}, shard {shard}"),
            when,
            options,
            |options, report| nqueens::count_shard(board, shard, options, report),
        )?;
        note(format_args!(
            "shard {shard} is done: {} computed, {} already recorded",
            human::plural(stats.tasks_computed, "task"),
            stats.tasks_resumed
        ));
        if shard.count() > stats.tasks {
            let (shards, tasks) = (shard.count(), human::plural(stats.tasks, "task"));
            note(format_args!(
                "there are more shards than tasks: {shards} for {tasks}, so some have nothing to do"
            ));
        }
        if args.json {
            let own = ShardFields {
                tasks_computed: stats.tasks_computed,
                tasks_resumed: stats.tasks_resumed,
                shard: Text(shard),
                tasks: stats.tasks,
            };
            json::write(common(None, &stats), own)?;
        }
        return Ok((stats, Outcome::Done));
    }
    let count = progress::watch(&format!("n = {size}"), when, options, |options, report| {
        nqueens::count_with_progress(board, options, report)
    })?;
    let (answer, stats) = (count.fundamental.unwrap_or(count.total), count.stats);
    if args.json {
        let own = Fields {
            tasks_computed: stats.tasks_computed,
            tasks_resumed: stats.tasks_resumed,
            total: Text(count.total),
            fundamental: count.fundamental.map(Text),
            constrained: board.is_constrained(),
            symmetric_half: count.symmetric_half.map(Text),
            symmetric_quarter: count.symmetric_quarter.map(Text),
        };
        json::write(common(Some(answer), &stats), own)?;
    } else {
        write_answer(size, answer, args)?;
    }
    let outcome = known::compare(
        &format!("n = {size} by {}", stats.method),
        board,
        [Some(count.total), count.fundamental],
        args.checkpoint.is_some(),
    );
    Ok((stats, outcome))
}

fn count_symmetric(
    board: &Board,
    turn: Turn,
    args: &CountArgs,
    options: &Options,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Fields {
        symmetric: Text<Turn>,
    }
    let label = format!("n = {}, {turn} turn", board.size());
    let found = progress::watch(&label, args.machine.progress, options, |options, report| {
        nqueens::count_symmetric(board, turn, options, report)
    })?;
    if !args.json {
        return write_answer(board.size(), found.count, args);
    }
    let common = Common {
        n: board.size(),
        count: Some(Text(found.count)),
        threads: Some(found.threads),
        wall_seconds: json::seconds(found.wall_time),
        cpu_seconds: json::seconds(found.cpu_time),
        ..Common::default()
    };
    json::write(
        common,
        Fields {
            symmetric: Text(turn),
        },
    )
}

fn write_answer(size: usize, answer: u128, args: &CountArgs) -> anyhow::Result<()> {
    match args.sizes {
        Some(Sizes::Range(_)) => console::result(format_args!("{size} {answer}")),
        _ => console::result(answer),
    }
}
