//! `nqueens estimate`.

use crate::cli::args::EstimateArgs;
use crate::cli::report::{self, Common};
use crate::cli::{Outcome, console, human, progress};
use nqueens::Board;
use serde_json::json;

pub fn run(args: &EstimateArgs) -> anyhow::Result<Outcome> {
    let (size, options) = (
        args.size,
        args.machine.options()?.method(args.method.into()),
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
            method: Some(method),
            simd: Some(simd),
            threads: Some(threads),
            wall_time,
            cpu_time,
        };
        let more = json!({
            "estimated_seconds": report::seconds(estimate.time),
            "shortest_seconds": report::seconds(estimate.shortest),
            "longest_seconds": report::seconds(estimate.longest),
            "core_hours": human::core_hours(estimate.core_time),
            "memory_bytes": estimate.memory,
            "samples": estimate.samples,
        });
        console::result(report::json_line(size, None, common, more))?;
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
    Ok(Outcome::Done)
}
