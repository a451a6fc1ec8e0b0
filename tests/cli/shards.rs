//! `--shard` and `merge`.

use crate::common::*;

/// The command that an unfinished merge advises, as a line for `Scratch::shell`.
#[cfg(unix)]
fn finishing_command(merge: &Run) -> String {
    let (_, command) = merge.stderr.split_once("run: ").unwrap();
    command.trim().replace("nqueens", "$0")
}

#[test]
fn shards_do_each_task_once_in_any_order() {
    for (problem, total) in [
        ("17", "95815104\n"),
        ("12 --method rows", "14200\n"),
        ("8 --queen 0,3 --method parity", "18\n"),
        ("2", "0\n"),
    ] {
        let scratch = Scratch::new();
        for shard in [3, 0, 4, 2, 1] {
            assert_eq!(
                scratch
                    .run(&format!(
                        "{problem} --checkpoint part{shard} --shard {shard}/5"
                    ))
                    .ok(),
                ""
            );
        }
        let merged = scratch
            .run("merge part0 part1 part2 part3 part4 --json")
            .json();
        let records: usize = (0..5)
            .map(|shard| scratch.records(&format!("part{shard}")))
            .sum();
        assert_eq!(
            (merged["count"].as_str(), &merged["tasks"]),
            (Some(total.trim()), &records.into())
        );
    }
}

#[test]
fn no_work_is_redone_under_another_number_of_shards() {
    let scratch = Scratch::new();
    for shard in ["0/3", "2/7", "0/2", "1/2", "5/1000"] {
        scratch
            .run(&format!(
                "12 --method rows --checkpoint run --shard {shard}"
            ))
            .ok();
    }
    let merged = scratch.run("merge run --json").json();
    assert_eq!(
        (&merged["count"], &merged["tasks"]),
        (&"14200".into(), &scratch.records("run").into())
    );
}

#[test]
fn the_rank_comes_from_the_launcher() {
    let scratch = Scratch::new();
    let arguments = "12 --checkpoint run --shard rank/4 --json";
    let child = scratch
        .command(arguments)
        .env("SLURM_ARRAY_TASK_ID", "2")
        .env("SLURM_PROCID", "0")
        .spawn();
    let run = finish(child.unwrap());
    let line = run.json();
    assert!(run.stderr.contains("from SLURM_ARRAY_TASK_ID=2"), "{run:?}");
    assert_eq!(
        (&line["shard"], &line["count"]),
        (&"2/4".into(), &serde_json::Value::Null)
    );
    scratch.run(arguments).refused("no launcher");
}

#[test]
#[cfg(unix)]
fn an_unfinished_merge_gives_the_command_that_finishes_it() {
    let scratch = Scratch::new();
    scratch
        .shell("for i in 0 1; do $0 9 --queen 4,4 --checkpoint \"it's $i\" --shard $i/4; done")
        .ok();
    let status = scratch.shell("$0 merge it*");
    assert_eq!((status.status, &*status.stdout), (Some(1), ""));
    assert!(
        status.stderr.contains("of the work is missing"),
        "{status:?}"
    );
    let command = finishing_command(&status);
    assert_eq!(scratch.shell(&command).ok(), run("9 --queen 4,4").ok());
}

#[test]
#[cfg(unix)]
fn the_finishing_command_loses_nothing_to_an_old_backup() {
    let scratch = Scratch::new();
    scratch
        .run("12 --method rows --checkpoint run --shard 0/2")
        .ok();
    let recorded = scratch.records("run");
    scratch
        .shell("mkdir old; cd run; head -3 * > ../old/$(ls)")
        .ok();
    let command = finishing_command(&scratch.run("merge run old"));
    assert_eq!(
        scratch.shell(&format!("{command} --json")).json()["tasks_resumed"],
        recorded
    );
}

#[test]
fn more_shards_than_tasks_get_a_warning() {
    for (shards, warned) in [(9, false), (10, true)] {
        let run = Scratch::new().run(&format!("18 --checkpoint run --shard 8/{shards}"));
        assert_eq!(
            run.stderr.contains("more shards than tasks"),
            warned,
            "{run:?}"
        );
    }
}

#[test]
fn wrong_shards_and_directories_are_refused() {
    let scratch = Scratch::new();
    scratch.run("8 --shard 0/2").refused("--checkpoint");
    scratch
        .run("8 --checkpoint run --shard 2/2")
        .refused("from 0 to 1");
    scratch
        .run("8 --checkpoint run --shard 0/0")
        .refused("K runs from 1");
    scratch.run("merge nowhere").refused("nowhere");
    scratch.run("merge .").refused("no .records file");
}
