//! Judging several files in one run.

use crate::cli::{console, human};
use anyhow::{Error, Result, ensure};
use std::path::{Path, PathBuf};

pub fn refuse_input_twice<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    ensure!(
        paths.filter(|path| *path == Path::new("-")).count() < 2,
        "standard input can be read only once: name the other files"
    );
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Mark {
    Right,
    Wrong,
    Unclear,
}

impl Mark {
    pub fn word(self) -> &'static str {
        match self {
            Mark::Right => "ok",
            Mark::Wrong => "FAILED",
            Mark::Unclear => "NOT JUDGED",
        }
    }
}

/// The text for several files: a line for each, its faults below it, and at last their tally.
#[derive(Default)]
pub struct Sheet {
    right: usize,
    wrong: usize,
    unclear: usize,
}

impl Sheet {
    /// A line end in a name or a fault cannot forge another line.
    pub fn add(&mut self, name: &str, mark: Mark, summary: &str, faults: &[String]) -> Result<()> {
        match mark {
            Mark::Right => self.right += 1,
            Mark::Wrong => self.wrong += 1,
            Mark::Unclear => self.unclear += 1,
        }
        let colon = if summary.is_empty() { "" } else { ": " };
        let line = format!("{name}: {}{colon}{summary}", mark.word());
        console::result(console::shown(line))?;
        (faults.iter()).try_for_each(|fault| console::result(console::shown(format!("  {fault}"))))
    }

    pub fn add_refusal(&mut self, name: &str, why: &Error) -> Result<()> {
        let why = format!("{why:#}");
        let why = why.strip_prefix(&format!("{name}: ")).unwrap_or(&why);
        self.add(name, Mark::Unclear, "", &[why.into()])
    }

    /// Writes the tally, unless the sheet was not used.
    pub fn finish(self) -> Result<()> {
        let Sheet {
            right,
            wrong,
            unclear,
        } = self;
        match right + wrong + unclear {
            0 => Ok(()),
            files => console::result(format_args!(
                "{}: {right} right, {wrong} wrong, {unclear} unclear",
                human::plural(files, "file")
            )),
        }
    }
}

/// One fault that stands for `more` of its kind.
pub fn folded(fault: &str, more: usize) -> String {
    match more {
        0 => fault.into(),
        _ => format!("{fault} (and {more} more of this kind)"),
    }
}
