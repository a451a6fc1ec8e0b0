//! Runs that are killed, interrupted or out of disk, and then go on.

#![cfg(unix)]

use crate::common::*;
use nqueens::Simd;
use std::process::Child;
use std::time::Duration;

/// A count of hours, in short tasks, that has added a record to `run`.
fn under_way(scratch: &Scratch) -> Child {
    let arguments = "20 --method rows --simd scalar --checkpoint run -t 1";
    let before = scratch.records("run");
    let child = scratch.command(arguments).spawn().unwrap();
    wait_until(|| scratch.records("run") > before);
    child
}

#[test]
fn kills_at_random_points_never_change_the_total() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (problem, total) in [
        ("16 --method parity", "14772512\n"),
        ("16 --plan 2", "14772512\n"),
        ("14 --method rows", "365596\n"),
    ]
    .repeat(3)
    {
        let scratch = Scratch::new();
        let arguments = |rng: &mut fastrand::Rng| {
            let (simd, threads) = (rng.choice(Simd::available()).unwrap(), rng.usize(1..=4));
            format!("{problem} --checkpoint run --simd {simd} -t {threads}")
        };
        for _ in 0..6 {
            let before = scratch.records("run");
            // A run cannot end before it has written its total, so every kill finds it alive.
            let (_unread, full) = full_socket();
            let mut command = scratch.command(&arguments(&mut rng));
            let mut child = command.stdout(full).spawn().unwrap();
            if rng.bool() {
                wait_until(|| {
                    scratch.records("run") > before || scratch.run("merge run").status == Some(0)
                });
            }
            std::thread::sleep(Duration::from_micros(rng.u64(..8000)));
            child.kill().unwrap();
            assert_eq!(finish(child).status, None);
        }
        assert_eq!(scratch.run(&arguments(&mut rng)).ok(), total);
        assert_eq!(scratch.run("merge run").ok(), total);
    }
}

/// The count is far too long to end by itself, so the kill is sure to cut it off.
#[test]
fn a_kill_leaves_partial_work_that_the_next_run_does_not_repeat() {
    let scratch = Scratch::new();
    let tasks_missing = || {
        let merged = scratch.run("merge run --json");
        assert_eq!(merged.status, Some(1), "{merged:?}");
        let [all, missing] =
            ["tasks", "tasks_missing"].map(|name| merged.json()[name].as_u64().unwrap());
        assert_eq!((all - missing) as usize, scratch.records("run"));
        missing
    };
    let mut missing = u64::MAX;
    for _ in 0..2 {
        let mut child = under_way(&scratch);
        child.kill().unwrap();
        assert_eq!(finish(child).status, None);
        let before = std::mem::replace(&mut missing, tasks_missing());
        assert!((1..before).contains(&missing));
    }
}

#[test]
fn a_signal_saves_and_says_how_to_resume() {
    for (signal, number) in [
        ("INT", libc::SIGINT),
        ("TERM", libc::SIGTERM),
        ("HUP", libc::SIGHUP),
        ("USR1", libc::SIGUSR1),
        ("USR2", libc::SIGUSR2),
        ("XCPU", libc::SIGXCPU),
    ] {
        let scratch = Scratch::new();
        let child = under_way(&scratch);
        send_signal(&child, signal);
        let run = finish(child);
        let dies_by_it = number == libc::SIGINT && cfg!(not(target_os = "linux"));
        let status = (!dies_by_it).then_some(128 + number);
        assert_eq!((run.status, &*run.stdout), (status, ""));
        assert!(
            run.stderr.contains("to resume") && run.stderr.contains("--checkpoint run"),
            "{run:?}"
        );
        let merged = scratch.run("merge run --json").json();
        let recorded =
            merged["tasks"].as_u64().unwrap() - merged["tasks_missing"].as_u64().unwrap();
        assert_eq!(recorded as usize, scratch.records("run"));
    }
}

#[test]
fn a_resumed_run_adopts_the_method_and_carries_on_the_progress() {
    let scratch = Scratch::new();
    scratch
        .run("14 --method rows --checkpoint run --shard 0/2")
        .ok();
    let run = scratch.run("14 --checkpoint run --json --progress always");
    assert_eq!(
        (&run.json()["method"], &run.json()["count"]),
        (&"rows".into(), &"365596".into())
    );
    let first_report = run.stderr.lines().next().unwrap();
    assert!(
        first_report.contains(" 49.") || first_report.contains(" 50."),
        "{run:?}"
    );
}

#[test]
fn a_finished_directory_computes_and_writes_nothing() {
    let scratch = Scratch::new();
    for size in [0, 2, 15] {
        let arguments = format!("{size} --checkpoint run{size} --json");
        let (first, files) = (
            scratch.run(&arguments).json(),
            scratch.files(&format!("run{size}")),
        );
        let again = scratch.run(&arguments).json();
        assert_eq!(
            (&again["count"], &again["tasks_computed"]),
            (&first["count"], &0.into())
        );
        assert_eq!(scratch.files(&format!("run{size}")), files);
    }
}

#[test]
fn a_full_disk_stops_the_run_and_keeps_its_records() {
    let scratch = Scratch::new();
    scratch
        .shell("ulimit -f 1; $0 14 --method rows --checkpoint run")
        .refused("File too large");
    let recorded = scratch.records("run");
    let resumed = scratch.run("14 --checkpoint run --json").json();
    assert!(recorded > 0);
    assert_eq!(
        (&resumed["count"], &resumed["tasks_resumed"]),
        (&"365596".into(), &recorded.into())
    );
}

#[test]
fn a_run_whose_file_is_lost_stops() {
    // The second is what NFS makes of a deletion.
    for change in [
        "rm -r run",
        "mv run/* run/.nfs01",
        "cp run/* copy; mv copy run/*",
        "truncate -s 0 run/*",
        "printf junk | tee -a run/*",
    ] {
        let scratch = Scratch::new();
        let child = under_way(&scratch);
        scratch.shell(change).ok();
        finish(child).refused("deleted or replaced");
    }
}

#[test]
fn an_unusable_directory_fails_before_the_work() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    scratch.run("30 --checkpoint file").refused("file");
    let run = scratch.run("30 --checkpoint file/run");
    assert_eq!(run.stderr.matches("os error").count(), 1, "{run:?}");
    run.refused("cannot create");
    scratch.run("8..9 --checkpoint run").refused("one n");
}
