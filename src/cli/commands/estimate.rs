//! `nqueens estimate`.

use crate::cli::args::EstimateArgs;
use crate::cli::write::json::{self, Common, seconds};
use crate::cli::write::profile;
use crate::cli::{Outcome, console, human, progress};
use nqueens::Board;
use serde::Serialize;

#[derive(Serialize)]
struct Fields {
    estimated_seconds: f64,
    shortest_seconds: f64,
    longest_seconds: f64,
    core_hours: f64,
    memory_bytes: u64,
    samples: usize,
}

pub fn run(args: &EstimateArgs) -> anyhow::Result<Outcome> {
    let (size, options) = (
        args.size,
        args.way
            .applied_to(args.machine.options()?)
            .profile(args.profile),
    );
    let board = Board::new(size)?;
    let estimate = progress::watch(
        &format!("sampling n = {size}"),
        args.machine.progress,
        &options,
        |options, report| nqueens::estimate(&board, options, report),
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
            memory_bytes: estimate.memory,
            samples: estimate.samples,
        };
        json::write(common, own)?;
    } else {
        let [time, shortest, longest] =
            [estimate.time, estimate.shortest, estimate.longest].map(human::time);
        console::result(format_args!(
            "estimate for n = {size}: {method}, {simd}, {}, from {}\ntime        {time} ({shortest} to {longest})\ncore-hours  {}\nmemory      {}",
            human::plural(threads, "thread"),
            human::plural(estimate.samples, "sample"),
            human::number(human::core_hours(estimate.core_time)),
            human::bytes(estimate.memory as f64),
        ))?;
    }
    if let Some(profile) = &estimate.profile {
        console::remark(profile::forecast(size, &estimate, profile));
    }
    Ok(Outcome::Done)
}
