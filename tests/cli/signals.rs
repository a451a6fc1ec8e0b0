//! Interrupts from a terminal and from programs.

#![cfg(target_os = "linux")]

use crate::common::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Child;

fn next_message(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stderr.as_mut().unwrap())
        .read_line(&mut line)
        .unwrap();
    line
}

#[test]
fn a_long_count_says_so_without_an_early_figure() {
    let mut child = start("count 28 --method rows -t 1");
    let warning = next_message(&mut child);
    send_signal(&child, "INT");
    let run = finish(child);
    assert!(
        warning.contains("will take hours") && !warning.contains("roughly"),
        "{warning}"
    );
    assert_eq!((run.status, &*run.stdout), (Some(130), ""));
}

/// A shell goes on with its loop unless the child died by the signal.
#[test]
fn a_typed_interrupt_saves_and_then_kills() {
    let scratch = Scratch::new();
    let (mut keyboard, terminal) = terminal();
    let mut command = scratch.command("20 --method rows --simd scalar --checkpoint run -t 1");
    // SAFETY: both are plain system calls, which are safe between fork and exec.
    unsafe {
        command.stdin(terminal).pre_exec(|| {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
        });
    }
    let child = command.spawn().unwrap();
    wait_until(|| scratch.records("run") > 0);
    keyboard.write_all(b"\x03").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(libc::SIGINT));
    assert!(String::from_utf8_lossy(&output.stderr).contains("to resume"));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let line = "trap '' INT HUP; $0 20 --method rows --simd scalar --checkpoint run -t 1 & \
        more() { until [ $(cat run/* 2>/dev/null | wc -l) -gt $1 ] || ! kill -0 $!; do sleep 0.01; done; }; \
        more 1; kill -INT $!; kill -HUP $!; more $(($(cat run/* | wc -l) + 1)); kill -TERM $!; wait $!";
    assert_eq!(Scratch::new().shell(line).status, Some(143));
}

/// The record file is made only when the planning is over. The planning cannot get past its first
/// report, which waits for room on standard error, until the signal has been sent.
#[test]
fn planning_shows_progress_and_can_be_interrupted() {
    let scratch = Scratch::new();
    let (mut messages, full) = full_socket();
    let arguments = "32 --block 0,0 --checkpoint run --shard 0/2 --progress always";
    let child = scratch.command(arguments).stderr(full).spawn().unwrap();
    let mut naps = 0;
    wait_until(|| {
        let state = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        naps = if state.contains(") S ") { naps + 1 } else { 0 };
        naps > 200
    });
    send_signal(&child, "INT");
    let mut text = String::new();
    messages.read_to_string(&mut text).unwrap();
    assert!(text.contains("0.0% done"), "{}", text.replace('\0', ""));
    assert_eq!(finish(child).status, Some(130));
    assert_eq!(scratch.files("run").len(), 0);
}
