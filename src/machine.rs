//! What the operating system says about CPUs, clocks and memory.

use std::fs;
use std::path::Path;
use std::time::Duration;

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

/// Without CPU clocks, elapsed time stands in.
#[cfg(not(unix))]
mod clock {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    pub fn thread() -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    pub use thread as process;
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
    kibibyte_field(Path::new("/proc/self/status"), "VmHWM:")
}

/// The tightest of the machine's memory and the limits on this process, where the system tells.
pub(crate) fn memory_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let installed = kibibyte_field(Path::new("/proc/meminfo"), "MemTotal:");
    [
        installed,
        cgroup_limit(Path::new("/sys/fs/cgroup"), &groups),
        address_share(),
    ]
    .into_iter()
    .flatten()
    .min()
}

/// The most threads that fit `ulimit -v`. Each reserves a stack and a 64 MiB heap of its own.
pub(crate) fn thread_limit() -> Option<u64> {
    Some((address_share()? / (66 << 20)).max(1))
}

/// A third of `ulimit -v`: growing lists and the allocator reserve more than they use.
fn address_share() -> Option<u64> {
    #[cfg(target_os = "linux")]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    let limit: Option<u64> = None;
    Some(limit? / 3)
}

fn cgroup_limit(mount: &Path, groups: &str) -> Option<u64> {
    let limits_above = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| {
            fs::read_to_string(root.join(group).join(file))
                .ok()?
                .trim()
                .parse()
                .ok()
        };
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .filter_map(read)
            .min()
    };
    groups.lines().filter_map(limits_above).min()
}

fn kibibyte_field(file: &Path, name: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_cgroup_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/step/memory.max", "max\n"),
            ("job/memory.max", "3000\n"),
            ("other/memory.max", "10\n"),
            ("memory/old/memory.limit_in_bytes", "2000\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(cgroup_limit(mount.path(), "0::/job/step\n"), Some(3000));
        assert_eq!(
            cgroup_limit(mount.path(), "4:cpu:/other\n3:memory:/old\n"),
            Some(2000)
        );
        assert_eq!(cgroup_limit(mount.path(), "0::/\n"), None);
    }
}
