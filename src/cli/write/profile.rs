//! Where a run's time went, for people to read.

use crate::cli::human;
use nqueens::{Profile, Stats};
use std::fmt::Write as _;
use std::time::Duration;

pub fn text(size: usize, stats: &Stats, profile: &Profile) -> String {
    let mut text = format!("profile of n = {size}\n");
    let mut row = |name: &str, value: String| {
        writeln!(text, "  {name:<16} {value}").expect("a string takes any text")
    };
    row("method", stats.method.to_string());
    row("instruction set", stats.simd.to_string());
    row("threads", stats.threads.to_string());
    row("wall time", human::time(stats.wall_time));
    row("CPU time", human::time(stats.cpu_time));
    let all_phases: Duration = profile.phases.iter().map(|phase| phase.1).sum();
    for &(phase, time) in &profile.phases {
        row(
            &format!("phase {phase}"),
            format!(
                "{} ({:.1}%)",
                human::time(time),
                100.0 * time.div_duration_f64(all_phases)
            ),
        );
    }
    for (thread, busy) in profile.busy.iter().enumerate() {
        row(
            &format!("thread {thread}"),
            format!(
                "{:.1}% busy",
                100.0 * busy.div_duration_f64(stats.wall_time)
            ),
        );
    }
    row(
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
        row(
            "task times",
            format!("min {least}, median {median}, 90% {high}, max {most}"),
        );
    }
    row(
        "peak memory",
        profile
            .peak_memory
            .map_or("unknown on this system".into(), |bytes| {
                human::bytes(bytes as f64)
            }),
    );
    text
}
