//! Boards with constraints above n = 32.

use crate::common::*;
use std::io::{BufRead, BufReader};

/// A board file with the top `rows` queens of a solution.
fn started(size: usize, rows: usize) -> String {
    let solution = run(&format!("find {size} --seed 1 --format columns")).ok();
    let queens = solution.split_whitespace().take(rows).enumerate();
    let queens = Vec::from_iter(queens.map(|(row, column)| format!("[{row}, {column}]")));
    format!(
        "letting n = {size}\nletting init = [{}]\n",
        queens.join(", ")
    )
}

#[test]
fn count_print_find_and_check_agree() {
    let scratch = Scratch::new();
    for (size, rows) in [(33, 20), (60, 44), (3000, 2990)] {
        scratch.write("puzzle.param", started(size, rows));
        let run = |command: &str| scratch.run(&format!("{command} --board puzzle.param"));
        let listing = run("print --format columns").ok();
        let boards = listing.lines().count().to_string();
        assert_eq!(run("count").ok().trim(), boards);
        assert!(listing.contains(&run("find --format columns").ok()));
        scratch.write("listing.txt", &listing);
        assert!(run("check listing.txt").ok().starts_with("ok"));
        let line = run("count --json").json();
        assert!(line["total"] == boards && line["constrained"] == true);
        assert!(run("estimate --json").json()["estimated_seconds"].is_number());
    }
}

#[test]
fn two_boards_tell_whether_a_puzzle_has_only_one_solution() {
    for (rows, boards) in [(99, "\n1\n"), (100, "\n1\n"), (10, "\n2\n")] {
        let listing = run_with_input("print --limit 2 --board -", started(100, rows));
        assert!(listing.ok().ends_with(boards));
    }
    let listing = run_with_input("print --board -", started(2001, 2001)).ok();
    assert_eq!(listing.lines().count(), 1);
}

#[test]
fn a_conflict_counts_zero_and_is_named() {
    let run = run("1000 --queen 0,0 --queen 5,5");
    assert!(run.stderr.contains("0,0 and 5,5 attack"), "{run:?}");
    assert_eq!(run.ok(), "0\n");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_reason() {
    let scratch = Scratch::new();
    for (arguments, reason) in [
        ("count 40 --checkpoint run", "no fixed plan"),
        ("count 40 --checkpoint run --shard 0/2", "no fixed plan"),
        ("count 40 --method parity", "only rows"),
        ("print 40 --order lex", "own order"),
        ("print 130", "129 rows have no fixed queen"),
        ("estimate 130", "nqueens find"),
    ] {
        (scratch.run(&format!("{arguments} --queen 0,0"))).refused(reason);
    }
    assert!(!scratch.path("run").exists());
    run_with_input("squares --board -", started(40, 30)).refused("from 0 to 32");
    run_with_input("print --format svg --board -", started(300, 295)).refused("--format columns");
}

#[test]
fn an_endless_count_or_listing_says_so() {
    for (command, warning) in [
        ("count -t 1", "will take hours"),
        ("print", "this listing will be"),
    ] {
        let mut child = start(&format!("{command} 60 --queen 0,0"));
        let mut line = String::new();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut line).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(
            line.contains(warning) && !line.contains("checkpoint"),
            "{line}"
        );
    }
}

#[test]
fn find_reports_and_its_threads_change_nothing() {
    let reported = run("find 200 --seed 1 -t 3 --progress always");
    assert!(reported.stderr.contains("100.0% done"), "{reported:?}");
    assert_eq!(reported.ok(), run("find 200 --seed 1 -t 1").ok());
}
