//! What Windows leaves to the program, and advice as cmd.exe reads it.

#![cfg(windows)]

use crate::common::*;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

/// Runs a line as if it were typed, with the program on the path.
fn typed(scratch: &Scratch, line: &str) -> Run {
    let folder = Path::new(env!("CARGO_BIN_EXE_nqueens")).parent().unwrap();
    let mut shell = Command::new(std::env::var_os("COMSPEC").unwrap());
    shell.raw_arg(format!("/s /c \"{line}\""));
    shell.env("PATH", folder).current_dir(scratch.path(""));
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(shell.spawn().unwrap())
}

#[test]
fn wildcards_name_files_and_directories() {
    let scratch = Scratch::new();
    scratch.write("class [a]/ann.txt", "1 3 0 2\n");
    scratch.write("class [a]/BOB.TXT", "0 1 2 3\n");
    scratch.write("class [a]/notes.md", "0 1 2 3\n");
    let run = typed(&scratch, r#"nqueens check "class [a]\*.txt""#);
    assert!(
        run.stdout
            .ends_with("2 files: 1 right, 1 wrong, 0 unclear\n")
    );
    assert_eq!(run.status, Some(1));
    scratch.write("class [a]/no dot", "0 1 2 3\n");
    let run = typed(&scratch, r#"nqueens check "class [a]\**.*" *.out"#);
    assert!(
        run.stdout
            .ends_with("5 files: 1 right, 3 wrong, 1 unclear\n")
    );
    scratch.run("verify *.csv").refused("no file matches *.csv");
    scratch.run("verify --max-n 4").ok();
    assert_eq!(
        typed(&scratch, "echo 1 3 0 2| nqueens check").status,
        Some(0)
    );

    scratch.run("9 --checkpoint q0 --shard 0/2").ok();
    scratch.run("9 --checkpoint q1 --shard 1/2").ok();
    assert_eq!(scratch.run("merge q?").ok(), "352\n");
}

#[test]
fn a_star_that_is_no_path_stays_a_star() {
    let scratch = Scratch::new();
    scratch.write("board", ".*..\n....\n....\n....\n");
    assert_eq!(scratch.run("--board board --queen-mark *").ok(), "1\n");
}

#[test]
fn cmd_follows_the_advice_of_a_refusal() {
    let scratch = Scratch::new();
    for name in ["my cpu", "a&b", "a|b"] {
        scratch.write("table", format!("n,solutions,{name}\n8,92,91\n9,352,350\n"));
        let refusal = scratch.run("verify table").stderr;
        let (_, options) = refusal.trim_end().rsplit_once("say ").unwrap();
        typed(&scratch, &format!("nqueens verify table {options}")).ok();
    }
}

#[test]
fn cmd_finishes_a_merge_as_advised_and_loses_nothing_to_a_backup() {
    let scratch = Scratch::new();
    let count = "nqueens 12 --method rows --checkpoint";
    typed(&scratch, &format!("{count} \"my run\" --shard 0/3")).ok();
    typed(&scratch, &format!("{count} other --shard 1/3")).ok();
    let recorded = scratch.records("my run") + scratch.records("other");
    let file = scratch.path("my run").read_dir().unwrap().next().unwrap();
    let backup = format!("other/{}", file.unwrap().file_name().display());
    let start = scratch.files("my run").remove(0);
    scratch.write(
        &backup,
        String::from_iter(start.split_inclusive('\n').take(3)),
    );

    let status = typed(&scratch, "nqueens merge \"my run\" other").stderr;
    let (_, command) = status.trim_end().rsplit_once("run: ").unwrap();
    typed(&scratch, &format!("{command} --json > result")).ok();
    let result = std::fs::read(scratch.path("result")).unwrap();
    let result: serde_json::Value = serde_json::from_slice(&result).unwrap();
    assert_eq!(result["count"], "14200");
    assert_eq!(result["tasks_resumed"], recorded);
}
