//! What the program asks on standard input.

use super::read::text::{Text, TooLong};
use super::{console, human, values};
use anyhow::{Context, anyhow, bail};
use std::io::{IsTerminal, stderr, stdin, stdout};

const MOST_BYTES: u64 = 64 << 10;

/// The first line that is not empty, as n. It waits for no further line. A terminal is shown the `question`.
pub fn size(question: &str) -> anyhow::Result<usize> {
    if stdin().is_terminal() {
        console::remark(question);
    }
    let mut text = Text::new("standard input", stdin());
    text.limit_length(MOST_BYTES);
    let explain = |why: anyhow::Error| match why.is::<TooLong>() {
        true => anyhow!("standard input has no n in its first 64 KiB"),
        false => why.context("standard input"),
    };
    let mut line = String::new();
    while line.is_empty()
        && let Some((_, next)) = text.line().map_err(explain)?
    {
        line = next.trim().into();
    }
    let excerpt = human::excerpt(&line);
    match line.split_whitespace().count() {
        0 => bail!("standard input is empty: give n there or as an argument, as in `nqueens 8`"),
        1 => values::board_size(&line)
            .map_err(|why| anyhow!("invalid value {excerpt} on standard input: {why}")),
        _ => bail!(
            "the line {excerpt} on standard input has more than the size: give n alone, or a board with --board -"
        ),
    }
}

/// Whether someone would see a question, could answer it, and will see the results.
pub fn is_interactive() -> bool {
    stdin().is_terminal() && stdout().is_terminal() && stderr().is_terminal()
}

/// Anything but yes is no.
pub fn agrees(question: &str) -> anyhow::Result<bool> {
    console::remark(format_args!("{question} [y/N] "));
    let mut answer = String::new();
    stdin().read_line(&mut answer).context("standard input")?;
    Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}
