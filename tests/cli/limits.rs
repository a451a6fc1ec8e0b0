//! What the system and the scheduler allow.

#![cfg(target_os = "linux")]

use crate::common::*;

fn threads(line: &str) -> u64 {
    let line = Scratch::new()
        .shell(&format!("unset RAYON_NUM_THREADS; {line} --json"))
        .json();
    assert_eq!(line["count"], "365596");
    line["threads"].as_u64().unwrap()
}

#[test]
fn an_address_limit_means_fewer_threads() {
    for kibibytes in [100_000, 400_000, 2_000_000] {
        // Each thread reserves 64 MiB.
        assert!(threads(&format!("ulimit -v {kibibytes}; $0 14 -t 500")) <= kibibytes >> 16);
    }
}

#[test]
fn the_limits_of_the_process_outrank_a_larger_ceiling() {
    for limit in ["-v 100000", "-d 30000"] {
        let line = format!("ulimit {limit}; $0 20 --memory 8G -t 8 --checkpoint run --shard 0/999");
        Scratch::new().shell(&line).ok();
    }
}

#[test]
fn a_lack_of_memory_is_an_error_and_no_abort() {
    for line in [
        "ulimit -v 200000; $0 find 100000000",
        "ulimit -d 30000; $0 find 10000000 --seed 1",
    ] {
        Scratch::new().shell(line).refused("out of memory");
    }
}

#[test]
fn threads_far_beyond_the_cpus_are_not_started() {
    assert!(threads("$0 14 -t 4096") <= 64.max(2 * num_cpus::get() as u64));
}

#[test]
fn the_cpus_that_a_scheduler_grants_are_respected() {
    for variable in ["NCPUS", "PBS_NUM_PPN", "LSB_DJOB_NUMPROC", "NSLOTS"] {
        assert_eq!(threads(&format!("{variable}=1 $0 14")), 1);
        assert_eq!(threads(&format!("{variable}=1 $0 14 -t 3")), 3);
        assert_eq!(threads(&format!("{variable}=9999 $0 14")), threads("$0 14"));
    }
}

#[test]
fn torque_grants_a_cpu_for_each_line_of_this_host() {
    let scratch = Scratch::new();
    let with_nodes = |variables: &str, nodes: String| {
        scratch.write("nodes", nodes);
        let file = scratch.path("nodes").display().to_string();
        threads(&format!("{variables} PBS_NODEFILE='{file}' $0 14"))
    };
    let name = rustix::system::uname();
    let host = name.nodename().to_str().unwrap().split('.').next().unwrap();
    let all = threads("$0 14");
    for line in [format!("{host}\n"), format!("{host}.example.org\n")] {
        assert_eq!(with_nodes("PBS_NUM_PPN=1", line.repeat(32)), all);
    }
    let others = format!("{host}0\n").repeat(31);
    assert_eq!(with_nodes("PBS_NUM_PPN=31", format!("{others}{host}\n")), 1);
    // The file may know this host by another name.
    assert_eq!(with_nodes("PBS_NUM_PPN=32", others.clone()), all);
    assert_eq!(with_nodes("PBS_NUM_PPN=1", others), 1);
    // PBS Pro has a line for each MPI rank, however many CPUs that has.
    assert_eq!(with_nodes("NCPUS=32", format!("{host}\n")), all);
}

#[test]
fn openmp_threads_count_only_in_a_job_of_htcondor() {
    let job = "_CONDOR_SCRATCH_DIR=/scratch";
    assert_eq!(threads(&format!("{job} OMP_NUM_THREADS=1 $0 14")), 1);
    assert_eq!(threads("OMP_NUM_THREADS=1 $0 14"), threads("$0 14"));
}

#[test]
fn the_memory_that_slurm_grants_is_respected() {
    // The smallest tiles of n = 32 fit none of these, so the refusal names the ceiling.
    let refusal = |prefix: &str, options: &str| {
        let run = Scratch::new().shell(&format!("{prefix} $0 32 {options}"));
        assert!(run.stderr.contains("too little memory"), "{run:?}");
        run.stderr
    };
    let expected = refusal("", "--memory 6M");
    for grant in [
        "SLURM_MEM_PER_NODE=8",
        "SLURM_MEM_PER_CPU=2 SLURM_CPUS_ON_NODE=4",
        "SLURM_MEM_PER_NODE=0 SLURM_MEM_PER_CPU=8",
        "SLURM_MEM_PER_NODE=16 SLURM_STEP_TASKS_PER_NODE=2",
    ] {
        assert_eq!(refusal(grant, ""), expected, "{grant}");
    }
}

#[test]
fn ranks_on_one_node_divide_its_memory() {
    let line = "OMPI_COMM_WORLD_LOCAL_SIZE=1000000000 $0 14";
    Scratch::new().shell(line).refused("too little memory");
}

/// No such stack can be had, which fails as a limit on processes does, and for root too.
#[test]
fn the_calling_thread_is_enough() {
    let alone = |arguments| {
        Scratch::new()
            .shell(&format!("RUST_MIN_STACK=999999999999999 $0 {arguments}"))
            .ok()
    };
    for arguments in ["count 12..14 --fundamental", "14 --plan 2", "print 6"] {
        assert_eq!(alone(arguments), run(arguments).ok());
    }
}

/// Of 8 stacks of a gigabyte, two fit.
#[test]
fn the_threads_that_do_start_are_used() {
    assert_eq!(
        threads("ulimit -d 2600000; RUST_MIN_STACK=1073741824 RAYON_NUM_THREADS=8 $0 14"),
        2
    );
}

/// Two stacks fit, so each count can start only when the threads of the last one have ended.
#[test]
fn each_count_of_a_range_gets_the_threads_of_the_last() {
    let line = "ulimit -d 2600000; RUST_MIN_STACK=1073741824 $0 count 4..14 -t 2";
    assert_eq!(Scratch::new().shell(line).ok(), run("count 4..14").ok());
}

#[test]
#[expect(clippy::zombie_processes, reason = "`wait4` waits for it")]
fn a_huge_board_is_refused_before_it_takes_memory() {
    let child = start("100000000 --queen 0,0");
    // SAFETY: all zeros is a valid `rusage`, and `wait4` writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as i32, std::ptr::null_mut(), 0, &mut usage);
        usage
    };
    let message = std::io::read_to_string(child.stderr.unwrap()).unwrap();
    assert!(
        message.contains("99999999 rows have no fixed queen"),
        "{message}"
    );
    assert!(
        (1..90_000).contains(&usage.ru_maxrss),
        "{} KiB",
        usage.ru_maxrss
    );
}

#[test]
fn an_estimate_includes_the_streams_that_a_run_keeps() {
    let bytes = |options: &str| {
        run(&format!("estimate 20 -t 1 --for 0s --json {options}")).json()["memory_bytes"]
            .as_u64()
            .unwrap()
    };
    assert!(bytes("") > bytes("--memory 160M") + 100_000_000);
}
