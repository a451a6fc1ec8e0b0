//! `nqueens estimate`.

use crate::cli::args::EstimateArgs;
use crate::cli::problem::Problem;
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::write::profile;
use crate::cli::{Outcome, console, human, progress};
use nqueens::{Options, Turn};
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
struct Fields {
    estimated_seconds: f64,
    shortest_seconds: f64,
    longest_seconds: f64,
    core_hours: f64,
    tasks: usize,
    longest_task_seconds: f64,
    memory_bytes: u64,
    samples: usize,
    few_samples: bool,
    symmetric: Option<Text<Turn>>,
}

pub fn run(args: &EstimateArgs) -> anyhow::Result<Outcome> {
    let options = args.way.applied_to(args.machine.options()?);
    let options = options.fundamental(args.fundamental).profile(args.profile);
    let options = args
        .sampling_time
        .into_iter()
        .fold(options, Options::sampling_time);
    let sizes = args.sizes.as_ref();
    for problem in Problem::each(sizes, args.symmetric, &args.way, &args.constraints)? {
        estimate(&problem, args, &options)?;
    }
    Ok(Outcome::Done)
}

fn estimate(problem: &Problem, args: &EstimateArgs, options: &Options) -> anyhow::Result<()> {
    let size = problem.size();
    let estimate = progress::watch(
        &format!("sampling {problem}"),
        args.machine.running.progress,
        options,
        |options, report| match problem {
            Problem::Board(board) => nqueens::estimate(board, options, report),
            Problem::Large(board) => {
                nqueens::estimate_completions(&board.to_puzzle(), options, report)
            }
            Problem::Symmetric(problem) => problem.estimate(options, report),
        },
    )?;
    let nqueens::Estimate {
        method,
        simd,
        threads,
        wall_time,
        cpu_time,
        ..
    } = estimate;
    if args.json {
        let common = Common {
            n: size,
            count: None,
            method: Some(method.to_string()),
            plan: Some(estimate.plan),
            profile: estimate
                .profile
                .as_ref()
                .map(|it| profile::Fields::of(it, None)),
            simd: Some(simd.to_string()),
            threads: Some(threads),
            wall_seconds: seconds(wall_time),
            cpu_seconds: seconds(cpu_time),
        };
        let own = Fields {
            estimated_seconds: seconds(estimate.time),
            shortest_seconds: seconds(estimate.shortest),
            longest_seconds: seconds(estimate.longest),
            core_hours: human::core_hours(estimate.core_time),
            tasks: estimate.tasks,
            longest_task_seconds: seconds(estimate.longest_task),
            memory_bytes: estimate.memory,
            samples: estimate.samples,
            few_samples: estimate.has_few_samples,
            symmetric: problem.turn().map(Text),
        };
        json::write(common, own)?;
    } else {
        let [time, shortest, longest] =
            [estimate.time, estimate.shortest, estimate.longest].map(human::time);
        console::result(format_args!(
            "estimate for {problem}: {method}, {simd}, {}, from {}\ntime        {time} ({shortest} to {longest})\ncore-hours  {}\ntasks       {}, of which the longest takes {} of CPU time\nmemory      {}",
            human::plural(threads, "thread"),
            human::plural(estimate.samples, "sample"),
            human::number(human::core_hours(estimate.core_time)),
            estimate.tasks,
            human::time(estimate.longest_task),
            human::bytes(estimate.memory as f64),
        ))?;
    }
    if let Some(profile) = &estimate.profile {
        console::remark(profile::forecast(size, &estimate, profile));
    }
    if threads > estimate.cores {
        console::note(format_args!(
            "{problem}: the time is for the {} of this machine; {threads} such cores would take {}, if all were kept busy",
            human::plural(estimate.cores, "core"),
            human::time(estimate.core_time / threads as u32)
        ));
    }
    if estimate.core_time == Duration::MAX {
        console::note(format_args!(
            "{problem}: these are the largest figures that can be given, and the true ones are larger"
        ));
    }
    if estimate.has_few_samples {
        let samples = human::plural(estimate.samples, "sample");
        console::note(format_args!(
            "{problem}: too few samples ({samples}), so the time may be well outside the range; --for takes more"
        ));
    }
    Ok(())
}
