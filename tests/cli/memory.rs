//! The real peak of memory, against `--memory`.

#![cfg(target_os = "linux")]

use crate::common::*;
use std::process::Stdio;

const MEBIBYTE: u64 = 1 << 20;

/// The most bytes that the program holds. `wait4` would include those of the test that started it.
fn peak(scratch: &Scratch, arguments: &str) -> u64 {
    let mut command = scratch.command(arguments);
    // A heap for each thread, as on a large machine.
    command.env("MALLOC_ARENA_MAX", "512").stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let status_file = format!("/proc/{}/status", child.id());
    let mut kibibytes = None;
    wait_until(|| {
        let status = std::fs::read_to_string(&status_file).unwrap();
        if let Some((_, rest)) = status.split_once("VmHWM:") {
            kibibytes = rest.split_whitespace().next().unwrap().parse::<u64>().ok();
        }
        child.try_wait().unwrap().is_some()
    });
    finish(child).ok();
    kibibytes.expect("it was seen at work") * 1024
}

/// Without a ceiling the command must take more, or this would prove nothing.
#[track_caller]
fn assert_keeps_to(mebibytes: u64, scratch: &Scratch, arguments: &str) {
    let free = peak(scratch, arguments);
    let held = peak(scratch, &format!("{arguments} --memory {mebibytes}M"));
    assert!(
        (held..free).contains(&(mebibytes * MEBIBYTE)),
        "{arguments} takes {held} bytes, and {free} without a ceiling"
    );
}

#[test]
fn a_count_keeps_its_ceiling() {
    assert_keeps_to(24, &Scratch::new(), "18 -t 32");
    assert_keeps_to(60, &Scratch::new(), "18 -t 16 --plan 2");
}

#[test]
fn counts_by_square_keep_their_ceiling() {
    assert_keeps_to(24, &Scratch::new(), "squares 17 --row 8 -t 16");
}

#[test]
fn an_audit_keeps_its_ceiling() {
    let scratch = Scratch::new();
    scratch.run("18 --checkpoint run").ok();
    assert_keeps_to(24, &scratch, "audit run --sample 9 -t 16");
}

#[test]
fn a_split_keeps_the_ceiling_that_its_refusal_asks_for() {
    let scratch = Scratch::new();
    for output in ["--profile", "--format csv", "--json", "--json --profile"] {
        let split = format!("split 14 --rows 7 -t 16 {output}");
        let refusal = scratch.run(&format!("{split} --memory 20M"));
        let message = refusal.stderr.clone();
        refusal.refused("too little memory");
        let kibibytes = message.split(' ').find_map(|word| word.parse::<u64>().ok());
        let kibibytes = kibibytes.unwrap();
        let held = peak(&scratch, &format!("{split} --memory {kibibytes}K"));
        assert!(held <= kibibytes * 1024, "{output}: {held}, {message}");
    }
}

#[test]
fn a_run_resumes_even_if_its_records_outgrow_the_ceiling() {
    let scratch = Scratch::new();
    // This shard has no task, so it writes only a header.
    let count = "24 --method rows --checkpoint run --shard 9999999/10000000";
    scratch.run(count).ok();
    let header = scratch.files("run").remove(0);
    let record = |task| crate::records::resealed(&header, &format!("{task} 0 0")) + "\n";
    let records = String::from_iter((0..500_000).map(record));
    scratch.write("run/a.records", header + &records);
    scratch.run(&format!("{count} --memory 20M")).ok();
}
