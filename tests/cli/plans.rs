//! Which plan a count takes, and that plans never mix.

use crate::common::*;

/// A shard that has no task, so that a run only begins its directory.
const IDLE: &str = "--shard 999999999/1000000000 --json";

#[test]
fn a_new_run_takes_plan_2_by_its_board_alone() {
    for (problem, plan) in [
        ("18", 1),
        ("20", 2),
        ("20 -t 1 --simd scalar --memory 20M", 2),
        ("21", 1),
        ("28", 2),
        ("20 --method rows", 1),
        ("20 --block 0,0", 1),
        ("20 --plan 1", 1),
        ("6 --plan 2", 2),
    ] {
        let run = Scratch::new().run(&format!("{problem} --checkpoint run {IDLE}"));
        assert_eq!(run.json()["plan"], plan, "{problem}");
    }
}

#[test]
fn a_directory_keeps_its_plan() {
    let scratch = Scratch::new();
    scratch
        .run(&format!("20 --plan 1 --checkpoint run {IDLE}"))
        .ok();
    for command in [&format!("20 --checkpoint run {IDLE}"), "merge run --json"] {
        assert_eq!(scratch.run(command).json()["plan"], 1);
    }
    (scratch.run("20 --plan 2 --checkpoint run")).refused("follows plan 1 and this count plan 2");
}

#[test]
fn a_merge_of_two_plans_says_how_to_finish() {
    let scratch = Scratch::new();
    scratch.run("16 --plan 1 --checkpoint old --shard 0/2").ok();
    scratch.run("16 --plan 2 --checkpoint new --shard 1/2").ok();
    (scratch.run("merge old new")).refused("run the missing shards there with --plan");
    scratch.run("16 --plan 1 --checkpoint old --shard 1/2").ok();
    assert_eq!(scratch.run("merge old").ok(), "14772512\n");
}

#[test]
fn plan_2_is_estimated_and_audited() {
    let scratch = Scratch::new();
    let estimate = scratch.run("estimate 14 --plan 2 --json --profile");
    assert_eq!(estimate.json()["plan"], 2);
    assert!(estimate.stderr.contains("level 4"), "{estimate:?}");
    scratch.run("14 --plan 2 --checkpoint run").ok();
    for audit in [
        "audit run --sample 99",
        "audit run --sample 99 --simd scalar",
    ] {
        assert!(scratch.run(audit).ok().starts_with("ok"));
    }
}
