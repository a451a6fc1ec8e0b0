//! `count`, `estimate`, and what all commands share.

use crate::common::*;
use std::io::Write;

#[test]
fn a_count_is_the_digits_alone() {
    for arguments in [
        "8",
        "count 8",
        "count 8 --method parity -t 3",
        "--simd scalar 8",
        "08",
    ] {
        let run = run(arguments);
        assert_eq!(
            (run.status, &*run.stdout, &*run.stderr),
            (Some(0), "92\n", ""),
            "{arguments}"
        );
    }
    assert_eq!(run("0").ok(), "1\n");
    assert_eq!(run("count 3..6").ok(), "3 0\n4 2\n5 10\n6 4\n");
    assert_eq!(run("8 --fundamental").ok(), "12\n");
}

#[test]
fn n_is_the_first_line_of_standard_input() {
    run_with_input("count", "8 3\n0 1\n").refused("'8 3' on standard input has more than the size");
    run_with_input("", "4 x").refused("more than the size");
    for input in ["6", "\n\n +6 \n", "\u{feff}06\r\n", "6\n7"] {
        assert_eq!(run_with_input("count", input).ok(), "4\n", "{input:?}");
    }
    let mut child = start("count");
    let mut still_open = child.stdin.take().unwrap();
    still_open.write_all(b"6\n").unwrap();
    assert_eq!(finish(child).ok(), "4\n");
}

#[test]
fn json_says_what_ran() {
    let line = run("count 14 --json --threads 2 --simd scalar --method parity").json();
    for (key, value) in [
        ("count", "365596"),
        ("method", "parity"),
        ("simd", "scalar"),
        ("version", env!("CARGO_PKG_VERSION")),
    ] {
        assert_eq!(line[key], value);
    }
    assert_eq!(
        (line["n"].as_u64(), line["threads"].as_u64()),
        (Some(14), Some(2))
    );
    assert!(line["wall_seconds"].is_number() && line["cpu_seconds"].is_number());
}

#[test]
fn json_keeps_its_fields() {
    let scratch = Scratch::new();
    let common = "n count method simd threads wall_seconds cpu_seconds version";
    for (arguments, own) in [
        (
            "8",
            "tasks_computed tasks_resumed total fundamental constrained",
        ),
        (
            "8 --checkpoint run --shard 0/1",
            "tasks_computed tasks_resumed shard",
        ),
        (
            "merge run",
            "core_hours tasks tasks_missing share_missing constrained published matches_published",
        ),
        (
            "estimate 8",
            "estimated_seconds shortest_seconds longest_seconds core_hours memory_bytes samples",
        ),
        (
            "verify --max-n 0",
            "verdict published self_published compared_with line listed listed_fundamental faults",
        ),
    ] {
        let object = scratch.run(&format!("{arguments} --json")).json();
        for field in common.split(' ').chain(own.split(' ')) {
            assert!(object.get(field).is_some(), "{field}: {object}");
        }
    }
}

#[test]
fn the_option_outranks_the_variable_for_threads() {
    for (arguments, threads) in [("12 --json", 3), ("12 --json -t 2", 2)] {
        let child = Scratch::new()
            .command(arguments)
            .current_dir(".")
            .env("RAYON_NUM_THREADS", "3")
            .spawn();
        assert_eq!(finish(child.unwrap()).json()["threads"], threads);
    }
}

#[test]
fn a_run_that_fails_keeps_an_earlier_trace() {
    let scratch = Scratch::new();
    scratch.write("traces/old.json", "earlier");
    scratch
        .run("20 --memory 10K --trace traces/old.json")
        .refused("too little memory");
    assert_eq!(scratch.files("traces"), ["earlier"]);
}

#[test]
fn a_profile_and_a_trace_cover_the_run() {
    let scratch = Scratch::new();
    scratch.write("trace.json", "longer than the trace ".repeat(1 << 16));
    let run = scratch.run("15 -t 2 --profile --trace trace.json");
    let mut rest = run.stderr.as_str();
    for part in [
        "busy threads",
        "wall time",
        "CPU time",
        "useful cores",
        "peak memory",
        "instruction set",
        "parity",
        "plan             1",
        "task times",
        "long task",
        "thread 1",
        "phase join",
        "Phases and busy shares are wall time",
    ] {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("{part}: {run:?}")).1;
    }
    assert_eq!(run.ok(), "2279184\n");
    let trace: serde_json::Value =
        serde_json::from_slice(&std::fs::read(scratch.path("trace.json")).unwrap()).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    assert!(
        events
            .iter()
            .any(|event| event["ph"] == "X" && event["name"] == "task 0")
    );
}

#[test]
fn progress_without_a_terminal_is_plain_lines() {
    let run = run("14 --progress always");
    assert!(
        run.stderr.contains("100.0% done") && !run.stderr.contains(['\r', '\x1b']),
        "{run:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_a_count_quietly() {
    let mut child = start("count 30 --method rows -t 1");
    drop(child.stdout.take());
    let run = finish(child);
    assert_eq!((run.status, &*run.stderr), (Some(141), ""));
}

#[test]
fn bad_arguments_get_one_line() {
    let foreign = if cfg!(target_arch = "aarch64") {
        "8 --simd avx2"
    } else {
        "8 --simd neon"
    };
    for (arguments, cause) in [
        ("-1", "from 0 to 32"),
        ("count 33", "from 0 to 32"),
        (
            "99999999999999999999999999999999999999999999",
            "from 0 to 32",
        ),
        ("8.5", "whole number"),
        ("eight", "neither a whole number nor a command"),
        ("9..4", "reversed"),
        ("8 --threads 0", "from 1 to 4096"),
        ("8 -t 1000000", "from 1 to 4096"),
        ("20 --memory 10K", "too little memory"),
        ("8..10 --plan 2", "one even n"),
        (
            "-t 2 count 8",
            "the command comes first: nqueens count -t 2 8",
        ),
        ("8 --plan 3", "from 1 to 2"),
        ("9 --plan 2", "parity has no plan 2 for this board"),
        (
            "8 --plan 2 --queen 0,0",
            "needs an empty board of even size",
        ),
        ("8 --plan 2 --method rows", "rows has no plan 2"),
        ("8 --memory lots", "512M"),
        ("8 --method guess", "auto, rows, parity"),
        ("8 --fundamental --queen 0,0", "cannot be used with"),
        ("30 --trace no/such/folder/trace.json", "cannot write"),
        (foreign, "this CPU does not have"),
    ] {
        run(arguments).refused(cause);
    }
}

#[test]
fn bad_standard_input_gets_one_line() {
    run_with_input("", "").refused("empty");
    run_with_input("", "-4\n").refused("from 0 to 32");
    run_with_input("count", "four\n").refused("whole number");
    run_with_input("count", vec![b'7'; 1 << 20]).refused("first 64 KiB");
    run_with_input("count", vec![b'\n'; 1 << 20]).refused("first 64 KiB");
}

#[test]
#[cfg(target_os = "linux")]
fn a_machine_that_refuses_gets_one_line() {
    let scratch = Scratch::new();
    for arguments in [
        "8",
        "print 8",
        "verify --max-n 4",
        "man",
        "completions bash",
        "--help",
    ] {
        scratch
            .shell(&format!("$0 {arguments} > /dev/full"))
            .refused("No space left");
    }
    scratch
        .shell("RUST_MIN_STACK=999999999999999 $0 12 -t 2")
        .refused("cannot start");
}

#[test]
fn an_estimate_has_a_range_and_no_count() {
    for arguments in ["estimate 14 --json", "estimate 11 --json --method rows"] {
        let line = run(arguments).json();
        let seconds = ["shortest_seconds", "estimated_seconds", "longest_seconds"]
            .map(|key| line[key].as_f64().unwrap());
        assert!(seconds.is_sorted() && seconds[0] > 0.0, "{line}");
        assert!(
            line["count"].is_null() && line["memory_bytes"].as_u64() > Some(0),
            "{line}"
        );
    }
    for size in [0, 2] {
        assert!(run(&format!("estimate {size}")).ok().contains("core-hours"));
    }
}

#[test]
fn an_estimate_takes_what_a_count_does() {
    assert_eq!(
        run("estimate 8..10 --fundamental --json")
            .ok()
            .lines()
            .count(),
        3
    );
    let line = run("estimate 30 --queen 0,0 --queen 1,1 --json").json();
    assert!(
        line["estimated_seconds"].as_f64().unwrap() < 3600.0,
        "{line}"
    );
}

#[test]
fn the_shortest_estimate_still_has_a_sample() {
    let line = run("estimate 18 --for 0s --json --progress always").json();
    assert!(line["samples"].as_u64() > Some(0), "{line}");
    assert!(line["estimated_seconds"].as_f64() > Some(0.0), "{line}");
    run("estimate 18 --for soon").refused("--for");
}

#[test]
fn an_estimate_says_when_its_samples_are_few() {
    for arguments in ["estimate 12 --json", "estimate 25 -t 1 --json --for 1ms"] {
        let run = run(arguments);
        let are_few = run.json()["samples"].as_u64().unwrap() < 30;
        assert_eq!(run.json()["few_samples"], are_few);
        assert_eq!(run.stderr.contains("too few samples"), are_few);
    }
}

#[test]
fn json_holds_the_profile_and_names_the_cpu() {
    let line = run("14 --json --profile -t 2").json();
    let profile = &line["profile"];
    assert!(profile["phase_wall_seconds"]["join"].is_number(), "{line}");
    assert_eq!(profile["stages"][0]["join"], "dense");
    assert_eq!(profile["busy_wall_seconds"].as_array().unwrap().len(), 2);
    assert!(profile["useful_cores"].as_f64().unwrap() >= 1.0);
    assert!(line["cpu"].is_string() || cfg!(not(target_arch = "x86_64")));
    assert!(run("14 --json").json()["profile"].is_null());
}

#[test]
fn the_manual_and_completions_name_the_options() {
    let page = run("man").ok();
    for part in [
        "EXAMPLES",
        r"[\fB\-\-checkpoint\fR \fIDIR\fR]",
        "permutation generator",
        "row by row",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(run("--help").ok().contains("Examples:"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            run(&format!("completions {shell}"))
                .ok()
                .contains("fundamental")
        );
    }
}

#[test]
fn time_takes_one_line_of_standard_error() {
    let run = run("13 --time -t 3");
    assert!(run.stderr.starts_with("nqueens: n = 13 took "), "{run:?}");
    assert!(run.stderr.ends_with(" on 3 threads\n") && run.stderr.lines().count() == 1);
    assert_eq!(run.ok(), "73712\n");
}

#[test]
fn options_for_boards_point_to_print() {
    for arguments in ["8 --print", "count 8 --format svg", "8 --format=json"] {
        run(arguments).refused("`nqueens print`");
    }
}

#[test]
fn a_profile_and_a_trace_name_a_task_of_rows_by_its_queens() {
    let scratch = Scratch::new();
    let run = scratch.run("8 --profile --json --trace trace.json");
    assert!(run.stderr.contains(", queens "), "{run:?}");
    let longest = &run.json()["profile"]["longest_tasks"][0];
    assert_eq!(longest["queens"].as_array().unwrap().len(), 2);
    let trace = std::fs::read_to_string(scratch.path("trace.json")).unwrap();
    assert!(trace.contains("\"task 0, queens 0 2\"") && trace.contains("task 20, queens 3 7"));
}

#[test]
fn only_an_estimate_has_the_levels_in_its_text() {
    assert!(!run("14 --profile").stderr.contains("level"));
    assert!(run("estimate 14 --profile").stderr.contains("level 4"));
}

#[test]
fn an_estimate_names_its_tasks_and_its_machine() {
    let object = run("estimate 17 --for 10ms --json").json();
    let longest = object["longest_task_seconds"].as_f64().unwrap();
    let all = 3600.0 * object["core_hours"].as_f64().unwrap();
    assert_eq!(object["tasks"], 11);
    assert!(all / 11.0 < longest && longest < all, "{object}");
    let threads = num_cpus::get() + 1;
    let run = run(&format!("estimate 12 -t {threads}"));
    assert!(run.stderr.contains("of this machine"), "{run:?}");
    assert!(
        run.ok()
            .contains("tasks       55, of which the longest takes")
    );
}
