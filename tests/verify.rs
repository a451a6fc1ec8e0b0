//! `verify`, with and without a file.

mod common;

use common::*;

fn verdicts(run: &Run) -> Vec<String> {
    let verdict = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["verdict"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    run.stdout.lines().map(verdict).collect()
}

#[test]
fn both_methods_reproduce_the_published_table() {
    let table = run("verify --max-n 12 --method both").ok();
    assert_eq!(
        table.lines().filter(|row| row.ends_with("  ok")).count(),
        13,
        "{table}"
    );
    let last: Vec<_> = table
        .lines()
        .last()
        .unwrap()
        .split_whitespace()
        .take(7)
        .collect();
    assert_eq!(
        last,
        [
            "12",
            "rows",
            "14200",
            "parity",
            "14200",
            "published",
            "14200"
        ]
    );
}

#[test]
fn the_programs_own_output_passes() {
    for arguments in [
        "count 0..9",
        "count 0..9 --json",
        "count 0..9 --json --fundamental",
        "verify --max-n 9",
        "verify --max-n 9 --json",
    ] {
        let checked = run_with_input("verify - --json", run(arguments).ok());
        assert_eq!(verdicts(&checked), ["ok"; 10], "{arguments}");
    }
}

#[test]
fn each_row_says_what_it_was_compared_with() {
    let table = "8 92\n20 39029188884\n28 2564269152506723832\n30 123\n";
    let report = run_with_input("verify -", table).ok();
    for (row, words) in
        report
            .lines()
            .zip(["recomputed", " published", "self-published", "unknown"])
    {
        assert!(row.contains(words), "{report}");
    }
    assert_eq!(
        verdicts(&run_with_input("verify - --json", table)),
        ["ok", "ok", "ok", "unknown"]
    );
}

#[test]
fn a_mismatch_is_explained() {
    for (row, explanation) in [
        (
            "9 353",
            "line 2 has 353 as the total for n = 9, not 352: too large by 1",
        ),
        ("24 226732487925864", "short by 781684047872 (182 x 2^32"),
        ("26 22317699616364000", "rounded to 15 digits"),
        ("25 2.2E+15", "scientific notation"),
        ("26 2231769961636404", "a digit is missing"),
        ("26 22,317,699,616,364,44", "a digit is missing"),
        ("21 -3161357192", "74 x 2^32: a signed counter"),
        ("29 10452175870118606712", "1 x 2^64"),
    ] {
        let run = run_with_input("verify -", format!("8 92\n{row}\n"));
        assert!(
            run.status == Some(1) && run.stdout.contains(explanation),
            "{run:?}"
        );
    }
}

#[test]
fn a_column_of_fundamental_counts_is_checked_too() {
    let run = run_with_input(
        "verify - --json",
        "n,unique,total\n8,12,92\n9,47,352\n21,39333324974,314666222712\n",
    );
    assert_eq!(verdicts(&run), ["ok", "mismatch", "mismatch"]);
    assert_eq!(run.status, Some(1));
}

#[test]
fn an_unusable_file_is_refused() {
    run_with_input("verify -", "just words\n").refused("no rows");
    run_with_input("verify -", "8 92 2057\n9 352 8394\n").refused("--columns");
    run_with_input("verify -", b"PK\x03\x04\0\0").refused("binary");
    run_with_input("verify -", b"8 92\n".repeat(4 << 20)).refused("16 MiB");
    run("verify no-such-file").refused("no-such-file");
}
