//! Where a run's time went, for people and for programs.

use super::{balance, cpu_name, seconds, task_name};
use crate::cli::human;
use nqueens::{Estimate, Profile, Split, Stage, Stats};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::time::Duration;

#[derive(Serialize)]
pub struct Fields {
    busy_threads: Option<f64>,
    phase_wall_seconds: BTreeMap<String, f64>,
    stages: Vec<StageFields>,
    busy_wall_seconds: Vec<f64>,
    task_cpu_seconds: Option<BTreeMap<&'static str, f64>>,
    longest_tasks: Vec<TaskFields>,
    peak_memory_bytes: Option<u64>,
    useful_cores: Option<f64>,
    tasks_at_once: usize,
    schedules: Option<Vec<balance::Speedup>>,
}

#[derive(Serialize)]
struct TaskFields {
    task: usize,
    queens: Option<Vec<u8>>,
    cpu_seconds: f64,
}

#[derive(Serialize)]
struct StageFields {
    level: usize,
    queens: usize,
    join: String,
    cpu_seconds: f64,
}

impl Fields {
    /// The sampling of an estimate has no `stats`.
    pub fn of(profile: &Profile, stats: Option<&Stats>) -> Fields {
        let stage = |&(stage, time): &(Stage, Duration)| StageFields {
            level: stage.level,
            queens: stage.queens,
            join: stage.join.to_string(),
            cpu_seconds: seconds(time),
        };
        let task = |(time, task)| TaskFields {
            task,
            queens: profile.task_queens.get(&task).cloned(),
            cpu_seconds: seconds(time),
        };
        let named = |times: [Duration; 4]| {
            ["min", "median", "p90", "max"]
                .into_iter()
                .zip(times.map(seconds))
                .collect()
        };
        Fields {
            busy_threads: stats.map(Stats::busy_threads),
            phase_wall_seconds: (profile.phases.iter())
                .map(|&(phase, time)| (phase.to_string(), seconds(time)))
                .collect(),
            stages: profile.stages.iter().map(stage).collect(),
            busy_wall_seconds: profile.busy.iter().copied().map(seconds).collect(),
            task_cpu_seconds: task_quantiles(profile).map(named),
            longest_tasks: longest_tasks(profile).into_iter().map(task).collect(),
            peak_memory_bytes: profile.peak_memory,
            useful_cores: profile.useful_cores(),
            tasks_at_once: profile.tasks_at_once,
            schedules: None,
        }
    }

    pub fn of_split(split: &Split) -> Option<Fields> {
        let mut fields = Fields::of(split.stats.profile.as_ref()?, Some(&split.stats));
        for task in &mut fields.longest_tasks {
            task.queens = Some(split.subproblems[task.task].columns.clone());
        }
        fields.schedules = Some(balance::speedups(&split.subproblems));
        Some(fields)
    }
}

/// The least time of a task, the median, the 90th percentile and the most.
fn task_quantiles(profile: &Profile) -> Option<[Duration; 4]> {
    let mut times = profile.task_times.clone();
    times.sort_unstable();
    let last = times.len().checked_sub(1)?;
    Some([0, 50, 90, 100].map(|percent| times[last * percent / 100]))
}

/// The time and the number of the three longest, or of fewer.
fn longest_tasks(profile: &Profile) -> Vec<(Duration, usize)> {
    let times = profile.task_times.iter().copied();
    let mut tasks = Vec::from_iter(times.zip(profile.tasks.iter().copied()));
    tasks.sort_unstable_by(|a, b| b.cmp(a));
    tasks.truncate(3);
    tasks
}

struct Table(String);

impl Table {
    fn row(&mut self, name: &str, value: impl Display) {
        writeln!(self.0, "  {name:<16} {value}").expect("a string takes any text")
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
    for (stage, time) in &profile.stages {
        let time = with_share(*time, estimate.core_time);
        let value = format!("{} queens, {} join: {time}", stage.queens, stage.join);
        table.row(&format!("level {}", stage.level), value);
    }
    table.0
}

/// What a user can act on comes first, and the inner parts of the method last.
pub fn text(size: usize, stats: &Stats, profile: &Profile) -> String {
    let mut table = Table(format!("profile of n = {size}\n"));
    let busy = format!(
        "{:.1} of {}, on average",
        stats.busy_threads(),
        stats.threads
    );
    table.row("busy threads", busy);
    table.row("wall time", human::time(stats.wall_time));
    table.row("CPU time", human::time(stats.cpu_time));
    if let Some(cores) = profile.useful_cores() {
        let tasks = human::plural(profile.tasks_at_once, "task");
        table.row(
            "useful cores",
            format!("at most {cores:.0}, with {tasks} at once"),
        );
    }
    let peak = profile.peak_memory.map(|bytes| human::bytes(bytes as f64));
    table.row(
        "peak memory",
        peak.as_deref().unwrap_or("unknown on this system"),
    );
    table.row("CPU", cpu_name().unwrap_or("unknown"));
    table.row("instruction set", stats.simd);
    table.row("method", stats.method);
    table.row("plan", stats.plan);
    let tasks = format!(
        "{} computed, {} resumed",
        stats.tasks_computed, stats.tasks_resumed
    );
    table.row("tasks", tasks);
    if let Some(times) = task_quantiles(profile) {
        let [least, median, high, most] = times.map(human::time);
        table.row(
            "task times",
            format!("min {least}, median {median}, 90% {high}, max {most}"),
        );
    }
    for (time, task) in longest_tasks(profile) {
        table.row(
            "long task",
            format!("{}: {}", task_name(task, profile), human::time(time)),
        );
    }
    for (thread, busy) in profile.busy.iter().enumerate() {
        let percent = 100.0 * busy.div_duration_f64(stats.wall_time);
        table.row(&format!("thread {thread}"), format!("{percent:.1}% busy"));
    }
    let all_phases: Duration = profile.phases.iter().map(|phase| phase.1).sum();
    for &(phase, time) in &profile.phases {
        table.row(&format!("phase {phase}"), with_share(time, all_phases));
    }
    table.0
        + "  Phases and busy shares are wall time, summed over the threads. Tasks are CPU time.\n"
}
