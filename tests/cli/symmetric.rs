//! `--symmetric`, in each command that takes it.

use crate::common::*;
use crate::records::with_a_wrong_sum;

#[test]
fn symmetric_counts_come_alone_or_with_the_fundamental_one() {
    assert_eq!(run("12 --symmetric half").ok(), "80\n");
    assert_eq!(
        run("count 23..24 --symmetric half").ok(),
        "23 3581240\n24 11675080\n"
    );
    assert_eq!(
        run("count 33..36 --symmetric quarter").ok(),
        "33 667904\n34 0\n35 0\n36 5845504\n"
    );
    let from_input = run_with_input("count --symmetric quarter", "37\n");
    assert_eq!(from_input.ok(), "8650752\n");
    let line = run("12 --symmetric half --json").json();
    assert_eq!([&line["count"], &line["symmetric"]], ["80", "half"]);
    let line = run("12 --fundamental --json").json();
    assert_eq!(
        [&line["symmetric_half"], &line["symmetric_quarter"]],
        ["80", "8"]
    );
}

#[test]
fn only_symmetric_problems_go_beyond_32() {
    for command in ["count", "print", "estimate"] {
        run(&format!("{command} 49 --symmetric half")).refused("48 with --symmetric");
        run(&format!("{command} 33")).refused("from 0 to 32");
        run(&format!("{command} 8 --symmetric half --queen 0,0")).refused("cannot be used with");
    }
    run("count 30..40").refused("from 0 to 32");
    run("48 --symmetric half --memory 1M").refused("too little memory");
    let scratch = Scratch::new();
    let idle = "48 --symmetric half --checkpoint run --shard 999999999/1000000000";
    scratch.run(idle).ok();
    let merge = scratch.run("merge run");
    let finish = "nqueens count 48 --symmetric half --checkpoint run";
    assert!(
        merge.status == Some(1) && merge.stderr.contains(finish),
        "{merge:?}"
    );
}

#[test]
fn shards_are_merged_and_audited() {
    for (problem, total) in [
        ("20 --symmetric half", "144620"),
        ("21 --symmetric half", "375664"),
        ("33 --symmetric quarter", "667904"),
    ] {
        let scratch = Scratch::new();
        for shard in ["0/2", "1/2"] {
            assert_eq!(scratch.run("merge run").stdout, "");
            let command = format!("{problem} --checkpoint run --shard {shard}");
            scratch.run(&command).ok();
        }
        let merged = scratch.run("merge run --json").json();
        assert_eq!(merged["count"], total);
        assert!(problem.ends_with(merged["symmetric"].as_str().unwrap()));
        assert!(merged["published"] == total && merged["digest"].is_string());
        let resumed = scratch.run(&format!("{problem} --checkpoint run --json"));
        assert_eq!(resumed.json()["tasks_resumed"], merged["tasks"]);
        scratch.run("audit run --sample 100").ok();
        scratch.write(
            "wrong/a.records",
            with_a_wrong_sum(&scratch.files("run")[0]),
        );
        let audit = scratch.run("audit wrong --sample 100");
        assert!(
            audit.status == Some(1) && audit.stdout.contains("MISMATCH in 1 record"),
            "{audit:?}"
        );
    }
}

#[test]
fn a_wrong_symmetric_total_fails() {
    for problem in ["22 --symmetric half", "33 --symmetric quarter"] {
        let scratch = Scratch::new();
        scratch.run(&format!("{problem} --checkpoint run")).ok();
        scratch.write(
            "wrong/a.records",
            with_a_wrong_sum(&scratch.files("run")[0]),
        );
        for command in [
            "merge wrong".into(),
            format!("{problem} --checkpoint wrong"),
        ] {
            let run = scratch.run(&command);
            let is_named = run.stderr.contains("MISMATCH: the published value is");
            assert!(run.status == Some(1) && is_named, "{run:?}");
        }
    }
}

#[test]
fn records_of_one_kind_are_refused_by_the_others() {
    let kinds = ["12", "12 --symmetric half", "12 --symmetric quarter"];
    for recorded in kinds {
        let scratch = Scratch::new();
        scratch.run(&format!("{recorded} --checkpoint run")).ok();
        for other in kinds.into_iter().filter(|&other| other != recorded) {
            (scratch.run(&format!("{other} --checkpoint run"))).refused("another problem");
        }
    }
}

#[test]
fn an_estimate_is_of_the_symmetric_count() {
    for problem in ["14 --symmetric half", "36 --symmetric quarter"] {
        let line = run(&format!("estimate {problem} --json")).json();
        assert!(problem.ends_with(line["symmetric"].as_str().unwrap()));
        assert!(line["samples"].as_u64() > Some(0) && line["method"] == "symmetric");
    }
}

#[test]
fn print_lists_the_symmetric_solutions() {
    assert_eq!(
        run("print 8 --symmetric half --fundamental --format columns").ok(),
        "2 4 1 7 0 6 3 5\n"
    );
    assert!(run("print 12 --symmetric half").ok().ends_with("\n\n80\n"));
    assert_eq!(run("print 46 --symmetric quarter").ok(), "0\n");
    let large = run("print 36 --symmetric quarter --limit 3").ok();
    assert!(run_with_input("check --size 36", large).ok().contains("3 "));
    let sheet = run("print 33 --symmetric quarter --limit 2 --format svg").ok();
    assert_eq!(sheet.matches("href=\"#queen\"").count(), 66);
}

#[test]
fn the_sheet_of_fundamental_solutions_adds_up_their_images() {
    let sheet = run("print 8 --fundamental --format svg").ok();
    let captions = [">8 images<", ">4 images<", ">92 = 11 x 8 + 4<"];
    assert_eq!(captions.map(|it| sheet.matches(it).count()), [11, 1, 1]);
    let sheet = run("print 12 --fundamental --symmetric half --format svg").ok();
    assert!(sheet.contains(">80 = 18 x 4 + 4 x 2<"));
    assert!(!run("print 8 --format svg").ok().contains("images"));
}
