//! What a count used and did: as JSON, as a profile for people, and as a trace.

use super::human;
use anyhow::Context;
use nqueens::{Method, Profile, Simd, Stats};
use serde_json::{Value, json};
use std::fmt::Write as _;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The fields that every command's JSON has. Those that do not apply are null.
#[derive(Default)]
pub struct Common {
    pub method: Option<Method>,
    pub simd: Option<Simd>,
    pub threads: Option<usize>,
    pub wall_time: Duration,
    pub cpu_time: Duration,
}

impl From<&Stats> for Common {
    fn from(stats: &Stats) -> Common {
        Common {
            method: Some(stats.method),
            simd: Some(stats.simd),
            threads: Some(stats.threads),
            wall_time: stats.wall_time,
            cpu_time: stats.cpu_time,
        }
    }
}

/// A count for JSON: a string, because many readers round numbers above 2^53.
pub fn digits(count: Option<u128>) -> Value {
    count.map(|count| count.to_string()).into()
}

pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// The common fields, followed by those of the object `more`.
pub fn json_line(size: usize, count: Option<u128>, common: Common, more: Value) -> Value {
    let mut line = json!({
        "n": size,
        "count": digits(count),
        "method": common.method.map(|method| method.to_string()),
        "simd": common.simd.map(|simd| simd.to_string()),
        "threads": common.threads,
        "wall_seconds": seconds(common.wall_time),
        "cpu_seconds": seconds(common.cpu_time),
        "version": env!("CARGO_PKG_VERSION"),
    });
    for (key, value) in more.as_object().into_iter().flatten() {
        line[key] = value.clone();
    }
    line
}

pub fn profile(size: usize, stats: &Stats, profile: &Profile) -> String {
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

/// A Chrome trace. Each n is a process in it, and each stretch of work on a task an event.
pub struct Trace {
    path: PathBuf,
    file: File,
    runs: Vec<(usize, Profile)>,
}

impl Trace {
    /// Opens the file now, so that a bad path fails before the work. It keeps its contents until then.
    pub fn open(path: &Path) -> anyhow::Result<Trace> {
        let file = File::options()
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Trace {
            path: path.to_owned(),
            file,
            runs: Vec::new(),
        })
    }

    pub fn add(&mut self, size: usize, profile: Profile) {
        self.runs.push((size, profile));
    }

    pub fn write(self) -> anyhow::Result<()> {
        if self.runs.is_empty() {
            return Ok(());
        }
        let events = self.runs.iter().flat_map(|(size, profile)| {
            let name = json!({"name": "process_name", "ph": "M", "pid": size, "args": {"name": format!("n = {size}")}});
            std::iter::once(name).chain(profile.spans.iter().map(move |span| {
                let [start, duration] = [span.start, span.duration].map(|time| time.as_nanos() as f64 / 1e3);
                json!({"name": format!("task {}", span.task), "ph": "X", "pid": size, "tid": span.thread, "ts": start, "dur": duration})
            }))
        });
        let write = || {
            if self.file.metadata()?.is_file() {
                self.file.set_len(0)?;
            }
            let mut output = BufWriter::new(&self.file);
            write!(output, "{{\"traceEvents\":[")?;
            for (index, event) in events.enumerate() {
                write!(output, "{}\n{event}", if index == 0 { "" } else { "," })?;
            }
            writeln!(output, "\n]}}")?;
            output.flush()
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
