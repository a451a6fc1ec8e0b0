//! Where a run's time went, for people to read.

use crate::cli::human;
use nqueens::{Estimate, Profile, Stage, Stats};
use std::fmt::{Display, Write as _};
use std::time::Duration;

struct Table(String);

impl Table {
    fn row(&mut self, name: &str, value: impl Display) {
        writeln!(self.0, "  {name:<16} {value}").expect("a string takes any text")
    }

    /// Each with its share of `all`.
    fn stages(&mut self, profile: &Profile, all: Duration) {
        for (
            Stage {
                level,
                queens,
                join,
                ..
            },
            time,
        ) in &profile.stages
        {
            let value = format!("{queens} queens, {join} join: {}", with_share(*time, all));
            self.row(&format!("level {level}"), value);
        }
    }
}

fn with_share(time: Duration, all: Duration) -> String {
    format!(
        "{} ({:.1}%)",
        human::time(time),
        100.0 * time.div_duration_f64(all)
    )
}

/// Where the time of a whole count is expected to go.
pub fn forecast(size: usize, estimate: &Estimate, profile: &Profile) -> String {
    let mut table = Table(format!("expected profile of n = {size}\n"));
    table.row("method", estimate.method);
    table.row("plan", estimate.plan);
    table.row("CPU time", human::time(estimate.core_time));
    table.stages(profile, estimate.core_time);
    table.0
}

pub fn text(size: usize, stats: &Stats, profile: &Profile) -> String {
    let mut table = Table(format!("profile of n = {size}\n"));
    table.row("method", stats.method);
    table.row("plan", stats.plan);
    table.row("instruction set", stats.simd);
    table.row("threads", stats.threads);
    table.row("wall time", human::time(stats.wall_time));
    table.row("CPU time", human::time(stats.cpu_time));
    let all_phases: Duration = profile.phases.iter().map(|phase| phase.1).sum();
    for &(phase, time) in &profile.phases {
        table.row(&format!("phase {phase}"), with_share(time, all_phases));
    }
    table.stages(profile, stats.cpu_time);
    for (thread, busy) in profile.busy.iter().enumerate() {
        table.row(
            &format!("thread {thread}"),
            format!(
                "{:.1}% busy",
                100.0 * busy.div_duration_f64(stats.wall_time)
            ),
        );
    }
    table.row(
        "tasks",
        format!(
            "{} computed, {} resumed",
            stats.tasks_computed, stats.tasks_resumed
        ),
    );
    let mut times = profile.task_times.clone();
    times.sort_unstable();
    if let Some(last) = times.len().checked_sub(1) {
        let [least, median, high, most] =
            [0, 50, 90, 100].map(|percent| human::time(times[last * percent / 100]));
        table.row(
            "task times",
            format!("min {least}, median {median}, 90% {high}, max {most}"),
        );
    }
    table.row(
        "peak memory",
        profile
            .peak_memory
            .map_or("unknown on this system".into(), |bytes| {
                human::bytes(bytes as f64)
            }),
    );
    table.0
}
