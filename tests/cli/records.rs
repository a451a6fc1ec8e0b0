//! Damaged, repeated and foreign records give the right total or a refusal, never a wrong number.

use crate::common::*;
use nqueens::{Board, Error, Method, Options};

const TOTAL: u128 = 724;

/// The file of a finished count of n = 10 by rows.
fn finished() -> String {
    let scratch = Scratch::new();
    scratch.run("10 --method rows --checkpoint run").ok();
    scratch.files("run").remove(0)
}

/// Merges and resumes a directory that holds only `contents`. Returns the tasks that were missing.
fn missing_from(contents: &[u8]) -> Result<usize, Error> {
    let scratch = Scratch::new();
    scratch.write("run/a.records", contents);
    if let Ok(merged) = nqueens::merge(&[scratch.path("run")]) {
        assert_eq!(merged.total, (merged.tasks_missing == 0).then_some(TOTAL));
    }
    let options = Options::new()
        .method(Method::Rows)
        .checkpoint(scratch.path("run"));
    let count = nqueens::count(&Board::new(10).unwrap(), &options)?;
    assert_eq!(count.total, TOTAL);
    Ok(count.stats.tasks_computed)
}

/// The line with another body and the checksum that `docs/internals/records.md` prescribes.
pub fn resealed(header: &str, body: &str) -> String {
    let identity = &header[header.find("n=").unwrap()..header.find("version=").unwrap()];
    format!(
        "{body} {:08x}",
        crc32fast::hash(format!("{identity}{body}").as_bytes())
    )
}

/// The file with the sum on line 2 raised by 6.
pub fn with_a_wrong_sum(file: &str) -> String {
    let lines: Vec<&str> = file.lines().collect();
    let words: Vec<&str> = lines[1].split(' ').collect();
    let body = format!(
        "{} {} {}",
        words[0],
        words[1].parse::<u128>().unwrap() + 6,
        words[2]
    );
    file.replace(lines[1], &resealed(lines[0], &body))
}

#[test]
fn a_file_cut_at_any_byte_loses_only_the_cut_records() {
    let file = finished();
    let tasks = file.lines().count() - 1;
    for length in (0..170).chain(file.len() - 70..=file.len()) {
        let whole = file[..length].matches('\n').count().saturating_sub(1);
        assert_eq!(
            missing_from(&file.as_bytes()[..length]).unwrap(),
            tasks - whole,
            "{length} bytes"
        );
    }
}

#[test]
fn a_changed_byte_costs_at_most_two_records() {
    let (file, mut rng) = (finished().into_bytes(), fastrand::Rng::with_seed(1));
    for at in (0..170).chain(file.len() - 70..file.len()) {
        let mut damaged = file.clone();
        damaged[at] ^= if rng.bool() {
            1 << rng.u8(..8)
        } else {
            rng.u8(1..)
        };
        match missing_from(&damaged) {
            Ok(missing) => assert!(missing <= 2, "byte {at}"),
            Err(error) => assert!(
                error.to_string().contains("record format"),
                "byte {at}: {error}"
            ),
        }
    }
}

#[test]
fn a_damaged_record_is_reported_and_recomputed() {
    let (scratch, file) = (Scratch::new(), finished());
    let third = file.lines().nth(2).unwrap();
    scratch.write(
        "run/a.records",
        file.replace(third, &third.replacen(' ', " 1", 1)),
    );
    let run = scratch.run("10 --checkpoint run --json");
    assert!(
        run.stderr.contains("a.records line 3 is damaged"),
        "{run:?}"
    );
    assert_eq!(
        (&run.json()["count"], &run.json()["tasks_computed"]),
        (&"724".into(), &1.into())
    );
}

#[test]
fn repeated_joined_and_resaved_files_count_once() {
    let (scratch, file) = (Scratch::new(), finished());
    scratch.write("one/a.records", file.repeat(2));
    scratch.write("one/a (copy).records", file.replace('\n', "\r\n"));
    scratch.write("one/empty.records", "");
    scratch.write("one/slurm-1.out", "some log\n");
    scratch.write("two/b.records", finished());
    let run = scratch.run("merge one two one");
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
    assert_eq!(run.ok(), "724\n");
}

#[test]
fn a_file_without_a_line_is_named() {
    let (scratch, file) = (Scratch::new(), finished());
    scratch.write(
        "run/a.records",
        format!("{}\n", file.lines().next().unwrap()),
    );
    scratch.write(
        "run/returns.records",
        file.replace('\n', "\r").split_at(500).0,
    );
    scratch.write("run/empty.records", "");
    let run = scratch.run("merge run");
    for part in [
        "returns.records has no whole line",
        "empty.records has no whole line",
        "under 0.01 core-hours",
    ] {
        assert!(run.stderr.contains(part), "{run:?}");
    }
}

#[test]
fn an_audit_has_json_and_passes_a_count_without_tasks() {
    let scratch = Scratch::new();
    scratch.write("bad/a.records", with_a_wrong_sum(&finished()));
    scratch.run("2 --checkpoint none").ok();
    scratch.run("10 --checkpoint begun --shard 998/999").ok();
    for (directory, status, verdict) in [
        ("bad", 1, "mismatch"),
        ("none", 0, "ok"),
        ("begun", 1, "unknown"),
    ] {
        let run = scratch.run(&format!("audit {directory} --sample 999 --json"));
        assert_eq!(
            (run.status, run.json()["verdict"].as_str()),
            (Some(status), Some(verdict))
        );
        assert_eq!(
            run.json()["mismatches"][0]["line"] == 2,
            verdict == "mismatch"
        );
    }
}

#[test]
fn records_under_the_header_of_another_problem_are_void() {
    let scratch = Scratch::new();
    scratch
        .run("10 --method rows --block 9,4 --checkpoint other")
        .ok();
    let (ours, theirs) = (finished(), scratch.files("other").remove(0));
    let mixed = [
        ours.split_once('\n').unwrap().0,
        theirs.split_once('\n').unwrap().1,
    ]
    .join("\n");
    assert_eq!(
        missing_from(mixed.as_bytes()).unwrap(),
        ours.lines().count() - 1
    );
}

#[test]
fn another_problem_is_refused_and_left_untouched() {
    let (scratch, file) = (Scratch::new(), finished());
    scratch.write("run/a.records", &file);
    for other in ["11", "10 --method parity", "10 --queen 0,0"] {
        scratch
            .run(&format!("{other} --checkpoint run"))
            .refused("another problem");
    }
    assert_eq!(scratch.files("run"), [file]);
    scratch.run("9 --checkpoint nine").ok();
    scratch.run("merge run nine").refused("another problem");
}

#[test]
fn a_newer_format_or_plan_is_refused_and_left_untouched() {
    let file = finished();
    let header = file
        .lines()
        .next()
        .unwrap()
        .rsplit_once(' ')
        .unwrap()
        .0
        .replace("plan=1", "plan=99");
    let later_plan = format!("{header} {:08x}\n", crc32fast::hash(header.as_bytes()));
    for newer in [
        file.replace("nqueens-records 1", "nqueens-records 2"),
        later_plan,
    ] {
        let scratch = Scratch::new();
        scratch.write("run/a.records", &newer);
        for command in ["10 --checkpoint run", "merge run", "audit run"] {
            scratch.run(command).refused("use a newer nqueens");
        }
        assert_eq!(scratch.files("run"), [newer]);
    }
}

#[test]
fn a_header_that_fits_no_plan_is_refused_for_that() {
    let file = finished();
    let header = file.lines().next().unwrap().rsplit_once(' ').unwrap().0;
    for (word, wrong, cause) in [
        ("tasks=", "tasks=1", "tasks, where its plan has"),
        ("plan=1", "plan=0", "plan '0', which is no plan"),
        ("plan=1", "plan=x", "plan 'x', which is no plan"),
    ] {
        let (scratch, header) = (Scratch::new(), header.replace(word, wrong));
        let checksum = crc32fast::hash(header.as_bytes());
        scratch.write("run/a.records", format!("{header} {checksum:08x}\n"));
        for command in ["10 --checkpoint run", "merge run"] {
            scratch.run(command).refused(cause);
        }
    }
}

#[test]
fn two_sums_for_one_task_give_no_total() {
    let (scratch, file) = (Scratch::new(), finished());
    scratch.write("run/a.records", &file);
    scratch.write("run/b.records", with_a_wrong_sum(&file));
    for command in ["merge run", "10 --checkpoint run"] {
        let run = scratch.run(command);
        assert_eq!((run.status, &*run.stdout), (Some(1), ""));
        assert!(
            run.stderr.contains("a.records line 2") && run.stderr.contains("b.records line 2"),
            "{run:?}"
        );
    }
}

#[test]
fn an_audit_finds_a_wrong_sum_under_a_valid_checksum() {
    for problem in [
        "10 --method rows",
        "10 --method rows --simd scalar",
        "14 --method parity",
    ] {
        let scratch = Scratch::new();
        scratch.run(&format!("{problem} --checkpoint good")).ok();
        assert!(
            scratch
                .run("audit good --sample 1000")
                .ok()
                .starts_with("ok")
        );
        let file = scratch.files("good").remove(0);
        scratch.write("bad/a.records", with_a_wrong_sum(&file));
        let task = file.lines().nth(1).unwrap().split(' ').next().unwrap();
        let audit = scratch.run("audit bad --sample 1000");
        assert!(
            audit.status == Some(1)
                && audit.stdout.starts_with(&format!(
                    "task {task} in bad{}a.records line 2",
                    std::path::MAIN_SEPARATOR
                )),
            "{audit:?}"
        );
        let resume = format!("{problem} --checkpoint bad");
        for command in ["merge bad", &resume, &format!("{resume} --json")] {
            let run = scratch.run(command);
            assert!(
                run.status == Some(1) && run.stderr.contains("MISMATCH: the published value is"),
                "{run:?}"
            );
        }
    }
}

#[test]
fn deleting_the_lines_that_an_audit_names_mends_the_count() {
    let (scratch, wrong) = (Scratch::new(), with_a_wrong_sum(&finished()));
    scratch.write("run/a.records", &wrong);
    scratch.write("run/b.records", &wrong);
    let audit = scratch.run("audit run --sample 1000").stdout;
    assert!(
        audit.contains("a.records line 2") && audit.contains("b.records line 2"),
        "{audit}"
    );
    for name in ["run/a.records", "run/b.records"] {
        scratch.write(name, wrong.replace(wrong.lines().nth(1).unwrap(), ""));
        scratch.write(&format!("{name}~"), &wrong);
    }
    let run = scratch.run("10 --checkpoint run");
    assert!(run.stderr.contains("a.records~ was left out"), "{run:?}");
    assert_eq!(run.ok(), "724\n");
}

#[test]
fn the_seed_fixes_an_audits_sample() {
    let scratch = Scratch::new();
    scratch.write("run/a.records", finished());
    let sample = |seed| {
        nqueens::audit(&[scratch.path("run")], 5, seed, &Options::new(), |_| {})
            .unwrap()
            .tasks_checked
    };
    assert_eq!((sample(1).len(), sample(1)), (5, sample(1)));
    assert_ne!(sample(1), sample(2));
}

/// Only a run of centuries has such sums, so they are written by hand.
#[test]
fn totals_pass_64_bits_and_never_wrap() {
    let file = finished();
    let (header, tasks) = (
        file.lines().next().unwrap(),
        file.lines().count() as u128 - 1,
    );
    let merged = |sum: u128| {
        let scratch = Scratch::new();
        let records: String = (0..tasks)
            .map(|task| resealed(header, &format!("{task} {sum} 1")) + "\n")
            .collect();
        scratch.write("run/a.records", format!("{header}\n{records}"));
        nqueens::merge(&[scratch.path("run")]).map(|merged| merged.total)
    };
    assert_eq!(merged(1 << 70).unwrap(), Some(tasks << 70));
    assert!(matches!(merged(1 << 127), Err(Error::Inconsistent(_))));
}
