//! What a finished count carries, and how a sceptic checks it.

use crate::common::*;
use crate::records::{resealed, with_a_wrong_sum};
use serde_json::json;

/// That of n = 17, as `sha256sum` gives it by the recipe in docs/long-runs.md.
const DIGEST: &str = "2e9381f630d42b15868d3c9c775e19b4b0d5956495472ca9c4199b0736979d46";

fn finished() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("17 --checkpoint run").ok();
    scratch
}

/// The file as another machine and another release would have written it.
fn written_by(file: &str, host: &str, version: &str) -> String {
    let (header, records) = file.split_once('\n').unwrap();
    let start = &header[..header.find("version=").unwrap()];
    let header = format!("{start}version={version} simd=avx2 host={host}");
    let checksum = crc32fast::hash(header.as_bytes());
    format!("{header} {checksum:08x}\n{records}")
}

#[test]
fn a_merge_gives_the_digest_of_a_complete_count_and_who_made_it() {
    let scratch = finished();
    let file = &scratch.files("run")[0];
    let (start, _) = file.trim_end().rsplit_once('\n').unwrap();
    let start = written_by(&format!("{start}\n"), "node2", "0.1.0");
    scratch.write("mixed/a.records", start);
    let merged = scratch.run("merge mixed --json").json();
    assert!(merged["digest"].is_null() && merged["hosts"] == json!(["node2"]));
    scratch
        .run("audit mixed --seed digest")
        .refused("lacks 1 of");

    scratch.write("mixed/b.records", written_by(file, "node1", "0.3.0"));
    scratch.write("mixed/c.records", written_by(file, "node2", "0.3.0"));
    let merged = scratch.run("merge mixed --json").json();
    assert_eq!(merged["digest"], DIGEST);
    assert_eq!(merged["hosts"], json!(["node1", "node2"]));
    assert_eq!(merged["versions"], json!(["0.1.0", "0.3.0"]));
    assert!(merged["fits_symmetric_counts"].is_null());
    let said = format!("digest {DIGEST}, of 11 tasks by version 0.1.0, 0.3.0 on node1, node2\n");
    assert!(scratch.run("merge mixed").stderr.contains(&said));
}

#[test]
fn the_digest_picks_the_sample() {
    let scratch = finished();
    let audit = scratch
        .run("audit run --seed digest --sample 3 --json")
        .json();
    assert_eq!([&audit["seed"], &audit["digest"]], ["digest", DIGEST]);
    // By the recipe in docs/long-runs.md.
    assert_eq!(audit["tasks_checked"], json!([4, 5, 8]));
    let all = scratch.run("audit run --seed digest --sample 99").ok();
    assert!(all.starts_with("ok: recomputed 11 of 11") && all.contains(DIGEST));
    scratch.run("audit run --seed lucky").refused("`digest`");
}

#[test]
fn chosen_tasks_are_audited() {
    let scratch = finished();
    let file = &scratch.files("run")[0];
    let wrong = file.lines().nth(1).unwrap().split(' ').next().unwrap();
    scratch.write("wrong/a.records", with_a_wrong_sum(file));
    let audit = scratch.run("audit run --task 9 --task 0 --task 9 --json");
    assert_eq!(audit.json()["tasks_checked"], json!([0, 9]));
    assert!(audit.json()["seed"].is_null() && audit.status == Some(0));
    let audit = scratch.run(&format!("audit wrong --task {wrong}"));
    let named = format!("task {wrong} in wrong/a.records line 2");
    assert!(
        audit.status == Some(1) && audit.stdout.replace('\\', "/").contains(&named),
        "{audit:?}"
    );
    (scratch.run("audit run --task 0 --task 11")).refused("task 11 has no record");
    (scratch.run("audit run --task 0 --sample 2")).refused("cannot be used with");
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_forge_a_line_of_an_audit() {
    let scratch = finished();
    let file = &scratch.files("run")[0];
    let task = file.lines().nth(1).unwrap().split(' ').next().unwrap();
    scratch.write("wrong/a\nok: \x1b[2K.records", with_a_wrong_sum(file));
    let audit = scratch.run(&format!("audit wrong --task {task}"));
    assert_eq!((audit.status, audit.stdout.lines().count()), (Some(1), 2));
    let shown = r"wrong/a\nok: \u{1b}[2K.records line 2";
    assert!(audit.stdout.contains(shown), "{audit:?}");
}

/// Each of the three runs counts the half turns of n = 30, which takes some seconds.
#[test]
fn a_total_without_a_published_value_must_fit_the_symmetric_counts() {
    let scratch = Scratch::new();
    let idle = "30 --plan 1 --checkpoint begun --shard 999999999/1000000000 --json";
    let tasks = scratch.run(idle).json()["tasks"].as_u64().unwrap();
    let header = &scratch.files("begun")[0];
    let record = |task, sum: u128| resealed(header, &format!("{task} {sum} 1")) + "\n";
    let zeros = String::from_iter((1..tasks).map(|task| record(task, 0)));
    let made_up = |total: u128| format!("{header}{}{zeros}", record(0, 3 * total));
    let fitting = 336_000_000_000_000_000_000;
    scratch.write("fits/a.records", made_up(fitting));
    scratch.write("wrong/a.records", made_up(fitting + 4));

    let merge = scratch.run("merge fits --json --progress always");
    assert_eq!(merge.json()["fits_symmetric_counts"], true);
    let said = "14589438024 half turns + 2 x 0 quarter turns is a multiple of 8";
    assert!(
        merge.status == Some(0) && merge.stderr.contains(said),
        "{merge:?}"
    );
    assert!(merge.stderr.contains("half turn: 100.0% done"), "{merge:?}");
    for command in ["merge wrong", "30 --checkpoint wrong"] {
        let run = scratch.run(command);
        assert_eq!(run.stdout, format!("{}\n", fitting + 4));
        assert!(
            run.status == Some(1) && run.stderr.contains("is not a multiple of 8"),
            "{run:?}"
        );
    }
}

#[test]
fn a_merge_says_when_it_is_not_of_a_plain_count() {
    let scratch = Scratch::new();
    for (name, problem, said) in [
        ("blocked", "--block 0,0", "n = 12 with constraints"),
        ("turns", "--symmetric half", "n = 12, half turn"),
    ] {
        scratch
            .run(&format!("12 {problem} --checkpoint {name}"))
            .ok();
        let merge = scratch.run(&format!("merge {name}"));
        assert!(merge.stderr.contains(said), "{merge:?}");
    }
}

#[test]
fn half_turns_are_counted_in_little_memory() {
    assert_eq!(run("22 --symmetric half --memory 256K").ok(), "1250692\n");
}
