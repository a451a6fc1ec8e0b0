//! Judging several files in one run.

use crate::cli::console;
use anyhow::{Error, Result, ensure};
use std::path::{Path, PathBuf};

pub fn refuse_input_twice<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    ensure!(
        paths.filter(|path| *path == Path::new("-")).count() < 2,
        "standard input can be read only once: name the other files"
    );
    Ok(())
}

/// Writes one line about a file. A line end in its name cannot forge another.
pub fn write_line(name: &str, text: &str) -> Result<()> {
    console::result(console::shown(format_args!("{name}: {text}")))
}

pub fn write_refusal(name: &str, why: &Error) -> Result<()> {
    console::note(format!("{why:#}"));
    write_line(name, "NOT JUDGED")
}

/// One fault that stands for `more` of its kind.
pub fn folded(fault: &str, more: usize) -> String {
    match more {
        0 => fault.into(),
        _ => format!("{fault} (and {more} more of this kind)"),
    }
}
