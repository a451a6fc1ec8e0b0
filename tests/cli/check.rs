//! `check`, as a user runs it. The forms of a listing are tried in its unit tests.

use crate::common::*;

#[test]
fn all_that_print_writes_passes() {
    for format in ["board", "columns", "json"] {
        for (size, options) in [(4, ""), (5, ""), (10, ""), (8, "--fundamental")] {
            let boards = run(&format!("print {size} --format {format} {options}")).ok();
            let summary = run_with_input(&format!("check --all {options}"), boards).ok();
            assert!(summary.starts_with("ok: ") && summary.lines().count() == 1);
        }
        let board = run(&format!("print 12 --format {format} --limit 1")).ok();
        assert_eq!(run_with_input("count --board -", board).ok(), "1\n");
    }
    for smallest in ["0", "1", "0 --format json", "1 --format json"] {
        run_with_input("check --all", run(&format!("print {smallest}")).ok()).ok();
    }
}

#[test]
fn faults_come_first_and_then_one_line_of_summary() {
    let listing = "1 3 5 0 2 4\n0 1 2 3 5 4\n1 3 5 0 2 4\n2 5 1 4 0 3\nTotal: 5\n";
    let run = run_with_input("check - --all", listing);
    let expected = "line 2 (board 2): the queens on 0,0 and 1,1 attack each other\n\
        line 3 (board 3) repeats line 1 (board 1)\n\
        line 5 states a total of 5, but the listing has 4 boards\n\
        missing: 3 0 4 1 5 2 (columns from 0)\n\
        missing: 4 2 0 5 3 1 (columns from 0)\n\
        FAILED: 4 boards, 1 wrong, 1 repeated, 1 wrong total; 2 of the 4 solutions of n = 6\n";
    assert_eq!((run.status, &*run.stdout), (Some(1), expected));
    assert!(run.stderr.contains("read columns from 0"), "{run:?}");

    let line = run_with_input("check --json", listing).json();
    for (key, value) in [
        ("count", "2"),
        ("boards", "4"),
        ("missing", "2"),
        ("verdict", "mismatch"),
    ] {
        assert_eq!(line[key], value);
    }
    assert_eq!(line["faults"][1]["line"], 3);
}

#[test]
fn some_of_the_solutions_pass_unless_all_are_asked_for() {
    let boards = run("print 8 --limit 91").ok();
    let summary = run_with_input("check", &boards).ok();
    assert_eq!(summary, "ok: 91 boards; 91 of the 92 solutions of n = 8\n");
    for options in ["--all", "--fundamental"] {
        assert_eq!(
            run_with_input(&format!("check {options}"), &boards).status,
            Some(1)
        );
    }
}

#[test]
fn a_long_list_is_checked_to_its_end() {
    let size = 100_003;
    let mut columns: Vec<_> = (0..size).map(|row| (2 * row % size).to_string()).collect();
    let summary = run_with_input("check", columns.join(" ")).ok();
    assert_eq!(summary, "ok: 1 board; 1 solution of n = 100003\n");
    run_with_input("check --all", columns.join(" ")).refused("--all takes up to");
    columns.swap(size - 1, size - 2);
    assert_eq!(run_with_input("check", columns.join(", ")).status, Some(1));
}

#[test]
fn input_without_a_board_is_refused() {
    for input in [
        "",
        "No solution\n",
        "0\n",
        "[]\n",
        "n,count\n8,92\n9,352\n",
        "-----\n",
    ] {
        run_with_input("check", input).refused("no board");
    }
    run_with_input("check", [0; 100]).refused("binary");
    run_with_input("check", format!("Q{}\n", ".".repeat(4096)).repeat(2)).refused("up to 4096");
    run("check no-such-file").refused("no-such-file");
}
