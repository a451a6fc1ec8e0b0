//! `verify`, with and without a file.

use crate::common::*;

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
        "count 0..9 --json --profile",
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
    let Run {
        status,
        stdout: report,
        ..
    } = run_with_input("verify -", table);
    assert_eq!(status, Some(2));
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
        ("9 704", "twice the count"),
        ("9 352.5", "no exact whole number"),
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
fn a_wrong_column_beside_a_right_one_fails() {
    let run = run_with_input("verify - --json", "N | Expected | Got\n8 | 92 | 93\n");
    assert_eq!((run.status, &run.json()["listed"]), (Some(1), &"93".into()));
}

#[test]
fn a_table_in_any_style_passes_until_a_fault_is_planted() {
    let mut rng = fastrand::Rng::with_seed(1);
    let styles = [
        ("", "N C"),
        ("n,count,note\n", "N,C,slow; a & b | c"),
        ("n;unique;total\n", "N;F;C"),
        ("| N | Expected | Got |\n|---|---|---|\n", "| N | T | C |"),
        ("Results\n\n", "N queens => C solutions (3 ms)"),
        ("", "size : N\nsolutions : C\ntime : 0.1\n"),
        ("", "With board size N, C solutions seen."),
        ("", "{\"n\": N, \"count\": C}"),
        ("n\tsolutions\tms\n", "N\tC\t123456"),
    ];
    for (header, style) in styles.repeat(12) {
        let first = rng.usize(4..=15);
        let sizes = first..first + rng.usize(1..6);
        let (faulty, fault) = (rng.usize(sizes.clone()), rng.u8(..5));
        let table = |planted: bool| {
            let row = |size: usize| {
                let known = nqueens::published(size).unwrap();
                let fault = Some(fault).filter(|_| planted && size == faulty);
                let wrong = (known.total + 1).to_string();
                let (lead, size_text, count) = match fault {
                    None => ("", size.to_string(), known.total.to_string()),
                    Some(0) => ("", size.to_string(), format!("{}x", known.total)),
                    Some(1) if style.starts_with("N,") => ("", "#N/A".into(), wrong),
                    Some(2) => ("<!-- ", size.to_string(), wrong),
                    Some(_) => ("", size.to_string(), wrong),
                };
                let field = |letter| match letter {
                    'N' => size_text.clone(),
                    'C' => count.clone(),
                    'T' => known.total.to_string(),
                    'F' => known.fundamental.unwrap().to_string(),
                    _ => String::from(letter),
                };
                format!("{lead}{}\n", String::from_iter(style.chars().map(field)))
            };
            header.to_owned() + &String::from_iter(sizes.clone().map(row))
        };
        let right = run_with_input("verify - --max-n 4 --json", table(false));
        assert_eq!(
            verdicts(&right),
            vec!["ok"; sizes.len()],
            "{}{right:?}",
            table(false)
        );
        let wrong = run_with_input("verify - --max-n 4", table(true));
        assert!(
            matches!(wrong.status, Some(1 | 2)),
            "{}{wrong:?}",
            table(true)
        );
    }
}

#[test]
fn terms_without_their_n_are_settled_by_first_n() {
    for terms in ["The counts are 2, 10, 4, 40.", "2, 10, 4, 40, 92"] {
        let run = run_with_input("verify -", terms);
        assert!(
            run.status != Some(0) && run.stderr.contains("--first-n"),
            "{run:?}"
        );
        let length = terms
            .split(' ')
            .filter(|word| word.starts_with(char::is_numeric))
            .count();
        let told = run_with_input("verify - --first-n 4 --json", terms);
        assert_eq!(verdicts(&told), vec!["ok"; length], "{terms}");
        let wrong = run_with_input("verify - --first-n 4", terms.replace("10", "11"));
        assert_eq!(wrong.status, Some(1), "{terms}");
    }
}

#[test]
fn a_range_with_a_colon_is_told_from_a_count() {
    let scratch = Scratch::new();
    for (line, status) in [
        (">> results = nqueens_sweep(4:12)", 0),
        ("> solve(4:2:12, threads)", 0),
        ("n=5:10", 0),
        ("for n = 4:12", 2),
        ("n=8:12", 1),
        ("n=7:41", 1),
        ("n=5: 11", 1),
    ] {
        scratch.write("log", format!("{line}\nn solutions\n4 2\n8 92\n"));
        assert_eq!(scratch.run("verify log").status, Some(status), "{line}");
    }
}

#[test]
fn a_listing_is_no_table() {
    run_with_input("verify -", run("print 5").ok()).refused("nqueens check");
    for format in ["json", "columns"] {
        let boards = run(&format!("print 5 --format {format}")).ok();
        assert_ne!(run_with_input("verify -", boards).status, Some(0));
    }
}

#[test]
fn an_unusable_file_is_refused() {
    run_with_input("verify -", "just words\n").refused("no rows");
    run("verify 16").refused("--max-n 16");
    run_with_input("verify -", b"PK\x03\x04\0\0").refused("binary");
    run_with_input("verify -", vec![b'\n'; 17 << 20]).refused("16 MiB");
    let commas = format!("n,count\n8,92{}\n", ",".repeat(1 << 16));
    run_with_input("verify -", commas).refused("line 2 is longer than the limit of 64 KiB");
    run_with_input("verify -", b"8 92\n".repeat(300_000)).refused("500000 numbers");
    let sparse = format!("n,count{}\n{}", ",a".repeat(1000), "8,92\n".repeat(2000));
    run_with_input("verify -", sparse).refused("1000000 cells");
    run("verify no-such-file").refused("no-such-file");
}

#[test]
fn the_options_that_a_refusal_names_settle_it() {
    for (options, table) in [
        ("", "8 92 2057\n9 352 8394\n"),
        ("", "n,oeis,cpu,gpu,laps\n8,92,0,92,3\n9,352,0,352,5\n"),
        (
            "",
            "n=8: ought to give 92 solutions, gives 1\nn=9: 352 solutions, laps=2\n",
        ),
        (
            "",
            "{\"n\": 9, \"count\": 352, \"cpu\": 3}\nTotal flips: 3\n",
        ),
        (
            "--strict",
            "Lab 3\nn,threads,count,note\n9,4,352,run 2\n# 7 solutions\nexit 3\n",
        ),
    ] {
        let table = format!("{table}n = 9: 352 solutions\n");
        let fault = ("= 9: 352", "= 9: 353");
        settled_in_one_round(&format!("verify - --max-n 4 {options}"), &table, fault);
    }
    // No option may remove what could be a count.
    for table in ["n,count,cpu\n8,92,0\n9,ERROR,0\n", "n,cpu\n8,0\n"] {
        let run = run_with_input("verify -", table);
        assert!(!run.stderr.contains("--skip"), "{run:?}");
        run.refused("`verify` reads");
    }
    let told = "verify - --skip solutions --skip gpu";
    for table in ["n,solutions\n8,93\n", "n,gpu\n8,92\n9,353\n"] {
        assert_eq!(run_with_input(told, table).status, Some(1));
    }
}

#[test]
fn the_verdict_says_what_it_rests_on() {
    let table = "Job title 17\nn,threads,solutions,time\n8,4,92,0.1\nN = 16 was too slow\n";
    let run = run_with_input("verify -", table);
    let account = "1 count judged; skipped 'threads', 'time'; passed over numbers in 1 line, first '17' on line 1; no count for n = 16\n";
    assert!(
        run.status == Some(0) && run.stderr.ends_with(account),
        "{run:?}"
    );
    let row = run_with_input("verify - --json", table).json();
    assert_eq!(row["skipped"], serde_json::json!(["threads", "time"]));
    assert_eq!(row["passed_over_lines"], 1);
    run_with_input("verify - --strict", table).refused("'threads'");
    run_with_input("verify - --strict --columns n,skip,total", "8,4,92\n").ok();
}

#[test]
fn the_usual_faults_with_mirror_images_are_named() {
    for (table, cause) in [
        ("1 0\n4 1\n5 5\n6 2\n7 20\n8 46\n", "half the true one"),
        (
            "n,expected,got\n4,2,4\n5,10,20\n6,4,8\n",
            "twice the true one",
        ),
        ("4 2\n5 12\n6 4\n7 46\n8 92\n", "only the odd sizes"),
    ] {
        let run = run_with_input("verify -", table);
        assert!(
            run.status == Some(1) && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn several_files_are_judged_one_by_one_and_the_worst_status_counts() {
    let scratch = Scratch::new();
    scratch.write("right", "8 92\n");
    scratch.write("wrong", "8 93\n9 352\n10 725\n");
    scratch.run("verify right right").ok();
    assert_eq!(scratch.run("verify wrong right").status, Some(1));
    let run = scratch.run("verify absent wrong right");
    let lines = Vec::from_iter(run.stdout.lines());
    assert_eq!(lines[0], "absent: NOT JUDGED");
    assert!(lines[1].starts_with("  cannot read absent"), "{run:?}");
    let rest = [
        "wrong: FAILED: 3 rows: 1 right, 2 wrong, 0 unknown; 3 counts judged",
        "  line 1 has 93 as the total for n = 8, not 92: too large by 1 (and 1 more of this kind)",
        "right: ok: 1 row: 1 right, 0 wrong, 0 unknown; 1 count judged",
        "3 files: 1 right, 1 wrong, 1 unclear",
    ];
    assert_eq!(lines[2..], rest);
    assert_eq!((run.status, &*run.stderr), (Some(2), ""));
    let run = scratch.run("verify --json right absent");
    assert_eq!(verdicts(&run), ["ok", "error"]);
    assert!(run.stdout.contains(r#""file":"absent""#), "{run:?}");
    scratch.run("verify - -").refused("only once");
}
