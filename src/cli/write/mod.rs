//! The forms of the output, a file for each.

pub mod balance;
pub mod heat_map;
pub mod json;
pub mod listing;
mod marks;
pub mod profile;
pub mod speedup_plot;
pub mod svg;
pub mod trace;

use nqueens::Profile;
use std::sync::LazyLock;
use std::time::Duration;
use sysinfo::{CpuRefreshKind, System};

/// The make of the processor, where the system tells.
pub fn cpu_name() -> Option<&'static str> {
    static NAME: LazyLock<Option<String>> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        Some(system.cpus().first()?.brand().trim().to_owned())
    });
    NAME.as_deref().filter(|name| !name.is_empty())
}

/// A time as JSON gives it, to the microsecond.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// The name of a subproblem, such as `queens 0 2`.
pub fn queens(columns: &[u8]) -> String {
    let columns = columns.iter().map(|column| format!(" {column}"));
    format!("queens{}", String::from_iter(columns))
}

/// A task's number, and for `rows` its queens.
pub fn task_name(task: usize, profile: &Profile) -> String {
    match profile.task_queens.get(&task) {
        Some(columns) => format!("task {task}, {}", queens(columns)),
        None => format!("task {task}"),
    }
}
