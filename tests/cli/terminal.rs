//! What someone at a terminal is asked.

#![cfg(target_os = "linux")]

use crate::common::*;
use std::io::{Read, Write};
use std::process::Stdio;

/// What the screen shows after these keys. Standard output goes to it unless it `is_piped`.
fn screen(arguments: &str, keys: &str, is_piped: bool) -> String {
    let (mut keyboard, terminal) = terminal();
    let mut command = command_in(".".as_ref(), arguments);
    let output = match is_piped {
        true => Stdio::null(),
        false => terminal.try_clone().unwrap().into(),
    };
    command
        .stdin(terminal.try_clone().unwrap())
        .stdout(output)
        .stderr(terminal);
    let mut child = command.spawn().unwrap();
    drop(command);
    keyboard.write_all(keys.as_bytes()).unwrap();
    let mut shown = Vec::new();
    // A terminal that the program has left ends in an error.
    let _ = keyboard.read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    String::from_utf8(shown).unwrap()
}

#[test]
fn a_long_listing_is_printed_only_after_a_yes() {
    let declined = screen("", "18\n\n", false);
    for part in [
        "prints every board",
        "228 GB",
        "`nqueens 18` gives",
        "[y/N]",
    ] {
        assert!(declined.contains(part), "{declined}");
    }
    assert!(!declined.contains("Q."));
    assert!(screen("print 13", "y\n", false).ends_with("\n73712\r\n"));
}

#[test]
fn a_short_listing_or_one_that_goes_elsewhere_needs_no_answer() {
    let short = screen("", "6\n", false);
    assert!(
        short.ends_with("\n4\r\n") && !short.contains("[y/N]"),
        "{short}"
    );
    assert!(!screen("print 18 --limit 2", "", false).contains("[y/N]"));
    assert!(!screen("print 13", "", true).contains("[y/N]"));
    assert!(!screen("count", "8\n", false).contains("every board"));
}
