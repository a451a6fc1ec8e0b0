//! Gathers all that is unclear in a file, so that one message and one more run settle it.

use crate::cli::shell;
use anyhow::{Result, bail};
use std::fmt::Display;

const MOST_SHOWN: usize = 10;
/// Nobody would type more.
const MOST_OPTIONS: usize = 40;

#[derive(Debug, Default)]
pub struct Doubts {
    shown: Vec<(u64, String)>,
    more: usize,
    options: Vec<String>,
    /// Whether there is something that no option settles.
    is_stuck: bool,
}

impl Doubts {
    /// Something that only a change to the file can settle.
    pub fn add(&mut self, line: u64, why: impl Display) {
        self.is_stuck = true;
        self.show(line, why);
    }

    /// Something that an option settles. It is shown once for each value.
    pub fn offer(&mut self, line: u64, why: impl Display, option: &str, value: &str) {
        let option = format!("{option} {}", shell::word(value));
        if self.options.len() == MOST_OPTIONS && !self.options.contains(&option) {
            self.add(line, why);
        } else if !self.options.contains(&option) {
            self.options.push(option);
            self.show(line, why);
        }
    }

    fn show(&mut self, line: u64, why: impl Display) {
        match self.shown.len() < MOST_SHOWN {
            true => self.shown.push((line, why.to_string())),
            false => self.more += 1,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    pub fn absorb(&mut self, other: Doubts) {
        (other.shown.into_iter()).for_each(|(line, why)| self.show(line, why));
        self.options.extend(other.options);
        self.more += other.more;
        self.is_stuck |= other.is_stuck;
    }

    /// Fails if there is a doubt. The message ends with the options, or else with the `forms`.
    pub fn refuse(&mut self, forms: &str) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        self.shown.sort_by_key(|doubt| doubt.0);
        let located = |(line, why): &(u64, String)| match line {
            0 => format!("{why}; "),
            _ => format!("line {line}: {why}; "),
        };
        let mut message = String::from_iter(self.shown.iter().map(located));
        message.extend((self.more > 0).then(|| format!("and {} more; ", self.more)));
        let options = self.options.join(" ");
        match self.is_stuck {
            true if message.contains(char::REPLACEMENT_CHARACTER) => {
                bail!("{message}save the file as UTF-8")
            }
            true => bail!("{message}{forms}"),
            false if options.contains("--skip") => {
                bail!("{message}if no count is among these, say {options}")
            }
            false => bail!("{message}if that is meant, say {options}"),
        }
    }
}
