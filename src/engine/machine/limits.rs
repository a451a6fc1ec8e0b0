//! The CPUs and the memory that this process may use.

use super::cgroup::Groups;

/// Where PBS Pro, LSF and Grid Engine say how many CPUs a job has. They need not enforce it.
const GRANTED_CPUS: [&str; 3] = ["NCPUS", "LSB_DJOB_NUMPROC", "NSLOTS"];

/// Where Open MPI, MPICH and `srun` say how many processes they have started on a node.
const RANKS_ON_A_NODE: [&str; 3] = [
    "OMPI_COMM_WORLD_LOCAL_SIZE",
    "MPI_LOCALNRANKS",
    "SLURM_STEP_TASKS_PER_NODE",
];

/// Those that the system lets it run on at once.
pub(crate) fn cpus() -> usize {
    let quota = Groups::own().cpus().unwrap_or(u64::MAX);
    quota.min(num_cpus::get() as u64) as usize
}

type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

fn positive(name: &str, environment: Environment) -> Option<u64> {
    let number = environment(name)?.trim().parse().ok()?;
    (number > 0).then_some(number)
}

/// Those of them that a scheduler has granted.
pub(crate) fn granted_cpus() -> usize {
    // HTCondor grants through `OMP_NUM_THREADS`, which other sites set to 1 for everyone.
    let in_htcondor = variable("_CONDOR_SCRATCH_DIR").map(|_| "OMP_NUM_THREADS");
    let names = GRANTED_CPUS.into_iter().chain(in_htcondor);
    let grants = names.filter_map(|name| positive(name, &variable));
    let grants = grants.chain(granted_by_torque());
    grants.fold(cpus() as u64, u64::min) as usize
}

/// Torque's file has a line for each CPU, while its variable is 1 for a job that asks for `procs`.
/// PBS Pro has that file too, with a line for each MPI rank, but not the variable.
fn granted_by_torque() -> Option<u64> {
    let per_node = positive("PBS_NUM_PPN", &variable)?;
    let file = std::env::var_os("PBS_NODEFILE");
    let nodes = file.and_then(|file| std::fs::read_to_string(file).ok());
    let without_domain = |name: &str| name.trim().split('.').next().map(str::to_lowercase);
    let host = without_domain(&super::host_name());
    let is_own = |line: &&str| without_domain(line) == host;
    match nodes.unwrap_or_default().lines().filter(is_own).count() {
        0 => Some(per_node),
        lines => Some(lines as u64),
    }
}

/// The bytes that Slurm has granted on this node. It need not enforce them, and 0 means all.
fn granted_memory(environment: Environment) -> Option<u64> {
    let by_cpu = || {
        let each = positive("SLURM_MEM_PER_CPU", environment)?;
        Some(each.saturating_mul(positive("SLURM_CPUS_ON_NODE", environment).unwrap_or(1)))
    };
    let grants = [positive("SLURM_MEM_PER_NODE", environment), by_cpu()];
    let mebibytes = grants.into_iter().flatten().min()?;
    Some(mebibytes.saturating_mul(1 << 20))
}

/// The bytes for a run: those `asked` for, as far as the process can have them, or else its part of
/// three quarters of what it has on the node.
pub(crate) fn allowed_memory(asked: Option<u64>) -> u64 {
    // Growing lists and the allocator reserve more than they use.
    let reserved = process_limits().map(|limit| Some(limit? / 4));
    let group = Groups::own().memory();
    let by_default = || {
        let limits = [installed_memory(), group, granted_memory(&variable)];
        let on_node = limits.into_iter().flatten().min()?;
        Some(on_node / 4 * 3 / ranks_on_node(variable))
    };
    let limits = [asked.or_else(by_default), group]
        .into_iter()
        .chain(reserved);
    limits.flatten().min().unwrap_or(u64::MAX)
}

/// The most threads whose stacks and heaps fit a third of the process's limits. glibc reserves
/// 64 MiB of addresses for each heap.
pub(crate) fn thread_limit() -> usize {
    let fitting = |(limit, each): (Option<u64>, u64)| usize::try_from(limit? / 3 / each).ok();
    let limits = process_limits().into_iter().zip([66 << 20, 4 << 20]);
    limits
        .filter_map(fitting)
        .min()
        .unwrap_or(usize::MAX)
        .max(1)
}

/// Slurm has a list for all nodes, such as `4(x2),3`, of which the largest is safe.
fn ranks_on_node(environment: impl Fn(&str) -> Option<String>) -> u64 {
    let largest = |list: String| {
        let counts = list
            .split(',')
            .filter_map(|item| item.split('(').next()?.trim().parse().ok());
        counts.max()
    };
    RANKS_ON_A_NODE
        .into_iter()
        .filter_map(environment)
        .filter_map(largest)
        .fold(1, u64::max)
}

/// `ulimit -v` and `ulimit -d`. Only Linux counts mapped memory against both.
fn process_limits() -> [Option<u64>; 2] {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current)
    }
    #[cfg(not(target_os = "linux"))]
    [None; 2]
}

#[cfg(target_os = "linux")]
fn installed_memory() -> Option<u64> {
    super::kibibyte_field("/proc/meminfo", "MemTotal:")
}

#[cfg(not(target_os = "linux"))]
fn installed_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_on_a_node_are_counted_under_each_launcher() {
        for (name, value, ranks) in [
            ("OMPI_COMM_WORLD_LOCAL_SIZE", "4", 4),
            ("MPI_LOCALNRANKS", "3", 3),
            ("SLURM_STEP_TASKS_PER_NODE", "2(x30),5", 5),
            ("SLURM_STEP_TASKS_PER_NODE", "0", 1),
            ("SLURM_NTASKS", "8", 1),
        ] {
            assert_eq!(
                ranks_on_node(|asked| (asked == name).then(|| value.into())),
                ranks
            );
        }
    }

    #[test]
    fn every_system_has_a_default_ceiling() {
        assert!(allowed_memory(None) < installed_memory().unwrap());
    }
}
