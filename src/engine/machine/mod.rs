//! What the operating system says about CPUs, clocks and memory.

mod cgroup;
mod limits;

pub(crate) use limits::{allowed_memory, cpus, granted_cpus, thread_limit};

use std::time::Duration;

// `cpu-time` would do here too, but would be one more crate for every dependent to build.
#[cfg(unix)]
mod clock {
    use rustix::time::{ClockId, clock_gettime};
    use std::time::Duration;

    pub fn thread() -> Duration {
        clock_gettime(ClockId::ThreadCPUTime)
            .try_into()
            .unwrap_or_default()
    }

    pub fn process() -> Duration {
        clock_gettime(ClockId::ProcessCPUTime)
            .try_into()
            .unwrap_or_default()
    }
}

#[cfg(windows)]
mod clock {
    use cpu_time::{ProcessTime, ThreadTime};
    use std::time::Duration;

    pub fn thread() -> Duration {
        ThreadTime::now().as_duration()
    }

    pub fn process() -> Duration {
        ProcessTime::now().as_duration()
    }
}

pub(crate) fn thread_cpu_time() -> Duration {
    clock::thread()
}

pub(crate) fn process_cpu_time() -> Duration {
    clock::process()
}

pub(crate) fn host_name() -> String {
    #[cfg(unix)]
    let name = rustix::system::uname()
        .nodename()
        .to_string_lossy()
        .into_owned();
    #[cfg(not(unix))]
    let name = std::env::var("COMPUTERNAME").unwrap_or_default();
    name
}

/// The most memory that this process has held, where the system tells.
pub(crate) fn peak_memory() -> Option<u64> {
    kibibyte_field("/proc/self/status", "VmHWM:")
}

fn kibibyte_field(file: &str, name: &str) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
