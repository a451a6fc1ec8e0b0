//! The rows of a benchmark, in each format.

use super::{Bench, Row};
use crate::cli::choices::TableFormat;
use crate::cli::write::json::{self, Common};
use crate::cli::write::{cpu_name, speedup_plot};
use crate::cli::{console, human};
use anyhow::Result;
use nqueens::Stats;
use serde::Serialize;

/// The marks in the bar of the fastest row.
const BAR_WIDTH: f64 = 32.0;

/// A row that has a time. Its `stats` name the threads that its counts really got.
struct Line<'a> {
    row: &'a Row,
    stats: &'a Stats,
    seconds: f64,
    fields: Fields,
}

#[derive(Serialize)]
struct Fields {
    runs: usize,
    speedup: f64,
    efficiency: f64,
}

pub fn write(bench: &Bench, format: TableFormat) -> Result<()> {
    let lines = lines(bench);
    let Some(first) = lines.first() else {
        return Ok(());
    };
    lines.iter().for_each(note_shortfalls);
    let machine = format!(
        "{}, {}, nqueens {}",
        cpu_name().unwrap_or("an unknown CPU"),
        first.stats.simd,
        env!("CARGO_PKG_VERSION")
    );
    let count = format!(
        "n = {} by {}, median of {}",
        bench.board.size(),
        first.stats.method,
        human::plural(first.fields.runs, "run")
    );
    match format {
        TableFormat::Text => write_text(&format!("{machine}: {count}"), &lines),
        TableFormat::Csv => write_csv(&lines),
        TableFormat::Json => lines.iter().try_for_each(|line| write_json(bench, line)),
        TableFormat::Svg => {
            let point = |line: &Line| (line.stats.threads, line.fields.speedup);
            let points = Vec::from_iter(lines.iter().map(point));
            console::write(speedup_plot::svg([&count, &machine], &points).as_bytes())
        }
    }
}

/// Each row is compared with the first.
fn lines(bench: &Bench) -> Vec<Line<'_>> {
    let mut first = None;
    let mut lines = Vec::new();
    for row in &bench.rows {
        let Some(stats) = &row.last else { continue };
        let seconds = row.wall_times.median_seconds();
        let (first_seconds, first_threads) = *first.get_or_insert((seconds, stats.threads));
        let speedup = first_seconds / seconds;
        let fields = Fields {
            runs: row.wall_times.count(),
            speedup,
            efficiency: speedup * first_threads as f64 / stats.threads as f64,
        };
        lines.push(Line {
            row,
            stats,
            seconds,
            fields,
        });
    }
    lines
}

fn note_shortfalls(Line { row, stats, .. }: &Line) {
    if stats.threads < row.threads {
        console::note(format_args!(
            "the row for {} threads got {}: the memory or the CPUs allow no more",
            row.threads, stats.threads
        ));
    }
    if let Some(share) = row.starved_share() {
        console::note(format_args!(
            "the row for {} is too slow: it had a CPU for only {:.0}% of its busy time, \
             so the machine is loaded or has fewer cores",
            human::plural(row.threads, "thread"),
            100.0 * share
        ));
    }
}

fn write_text(heading: &str, lines: &[Line]) -> Result<()> {
    let best = lines
        .iter()
        .map(|line| line.fields.speedup)
        .fold(1.0, f64::max);
    console::result(heading)?;
    console::result("threads   seconds  speed-up  efficiency")?;
    lines.iter().try_for_each(|line| {
        console::result(format_args!(
            "{:7} {:>9} {:9.2} {:10.0}%  {}",
            line.stats.threads,
            human::number(line.seconds),
            line.fields.speedup,
            100.0 * line.fields.efficiency,
            "#".repeat((BAR_WIDTH * line.fields.speedup / best).ceil() as usize)
        ))
    })
}

fn write_csv(lines: &[Line]) -> Result<()> {
    console::result("threads,seconds,speedup,efficiency")?;
    lines.iter().try_for_each(|line| {
        console::result(format_args!(
            "{},{:.6},{:.4},{:.4}",
            line.stats.threads, line.seconds, line.fields.speedup, line.fields.efficiency
        ))
    })
}

fn write_json(bench: &Bench, line: &Line) -> Result<()> {
    let common = Common {
        wall_seconds: line.seconds,
        cpu_seconds: line.row.cpu_times.median_seconds(),
        ..Common::of(bench.board.size(), Some(bench.expected), line.stats)
    };
    json::write(common, &line.fields)
}
