//! The limits of Linux's control groups, in version 1 or 2. Those of every parent hold too.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Groups {
    mount: PathBuf,
    /// As in `/proc/self/cgroup`.
    lines: String,
}

fn number(file: PathBuf) -> Option<u64> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}

impl Groups {
    pub fn own() -> Groups {
        Groups {
            mount: "/sys/fs/cgroup".into(),
            lines: fs::read_to_string("/proc/self/cgroup").unwrap_or_default(),
        }
    }

    /// The least `limit` in any folder from the process's own group up.
    fn tightest(&self, controller: &str, limit: impl Fn(&Path) -> Option<u64>) -> Option<u64> {
        let above = |line: &str| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            let root = match controllers {
                "" => self.mount.clone(),
                _ if controllers.split(',').any(|name| name == controller) => {
                    self.mount.join(controller)
                }
                _ => return None,
            };
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            groups.filter_map(|group| limit(&root.join(group))).min()
        };
        self.lines.lines().filter_map(above).min()
    }

    /// In bytes. Above `memory.high` a process is not killed, but it crawls.
    pub fn memory(&self) -> Option<u64> {
        let files = ["memory.max", "memory.high", "memory.limit_in_bytes"];
        self.tightest("memory", |group| {
            files
                .iter()
                .filter_map(|file| number(group.join(file)))
                .min()
        })
    }

    /// The quota of CPU time, rounded up to whole CPUs.
    pub fn cpus(&self) -> Option<u64> {
        self.tightest("cpu", |group| {
            let (quota, period): (u64, u64) = match fs::read_to_string(group.join("cpu.max")) {
                Ok(line) => {
                    let (quota, period) = line.trim().split_once(' ')?;
                    (quota.parse().ok()?, period.parse().ok()?)
                }
                Err(_) => number(group.join("cpu.cfs_quota_us"))
                    .zip(number(group.join("cpu.cfs_period_us")))?,
            };
            Some(quota.div_ceil(period.max(1)).max(1))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/step/memory.max", "max\n"),
            ("job/step/cpu.max", "max 100000\n"),
            ("job/memory.max", "3000\n"),
            ("job/cpu.max", "250000 100000\n"),
            ("slow/memory.high", "10\n"),
            ("slow/step/memory.max", "20\n"),
            ("memory/old/memory.limit_in_bytes", "2000\n"),
            ("cpu/old/cpu.cfs_quota_us", "50000\n"),
            ("cpu/old/cpu.cfs_period_us", "100000\n"),
            ("cpu/old/step/cpu.cfs_quota_us", "-1\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        for (lines, memory, cpus) in [
            ("0::/job/step\n", Some(3000), Some(3)),
            ("0::/slow/step\n", Some(10), None),
            (
                "4:cpu,cpuacct:/old/step\n3:memory:/old\n",
                Some(2000),
                Some(1),
            ),
            ("0::/\n", None, None),
        ] {
            let groups = Groups {
                mount: mount.path().into(),
                lines: lines.into(),
            };
            assert_eq!((groups.memory(), groups.cpus()), (memory, cpus), "{lines}");
        }
    }
}
