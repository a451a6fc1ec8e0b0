//! What the operating system says about CPUs, clocks and memory.

mod cgroup;
mod clock;
mod limits;

pub(crate) use clock::{process_cpu_time, thread_cpu_time};
pub(crate) use limits::{allowed_memory, cpus, granted_cpus, thread_limit};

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
