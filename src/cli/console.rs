//! Standard output and standard error, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, Write};

/// The reader of standard output has gone, which ends the program quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub struct PipeClosed;

pub fn write_error(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => PipeClosed.into(),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    }
}

/// Writes a line of results.
pub fn result(line: impl Display) -> anyhow::Result<()> {
    write(format!("{line}\n").as_bytes())
}

pub fn write(bytes: &[u8]) -> anyhow::Result<()> {
    let mut output = io::stdout().lock();
    output
        .write_all(bytes)
        .and_then(|()| output.flush())
        .map_err(write_error)
}

/// Writes a message as one line.
pub fn note(message: impl Display) {
    remark(format_args!("nqueens: {}\n", shown(message)));
}

/// A text as one line. Control characters from a file or an argument are shown, not obeyed.
pub fn shown(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        // Unicode's own line ends, and its marks that reorder a line.
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character.is_control() || is_layout {
            true => line.extend(character.escape_default()),
            false => line.push(character),
        }
    }
    line
}

/// Writes to standard error as it is. A failure there has nowhere to be reported.
pub fn remark(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Whether standard output is a pipe that nobody reads any more.
pub fn reader_has_gone() -> bool {
    #[cfg(unix)]
    {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        use rustix::fs::{FileType, fstat};
        let output = io::stdout();
        // A terminal that hangs up must not end a detached run.
        let kind = fstat(&output).map(|status| FileType::from_raw_mode(status.st_mode));
        if !matches!(kind, Ok(FileType::Fifo | FileType::Socket)) {
            return false;
        }
        let mut watched = [PollFd::new(&output, PollFlags::OUT)];
        poll(&mut watched, Some(&Timespec::default())).is_ok()
            && watched[0]
                .revents()
                .intersects(PollFlags::ERR | PollFlags::HUP)
    }
    #[cfg(not(unix))]
    false
}
