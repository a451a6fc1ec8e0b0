//! Why a call failed.

use crate::{MAX_FREE_ROWS, MAX_SIZE, MAX_THREADS, Simd, Square};
use std::io;
use std::path::{Path, PathBuf};

/// Why a call failed. Each displays as one line that names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The size is above [`MAX_SIZE`].
    #[error("n = {0} is too large: n runs from 0 to {MAX_SIZE}")]
    BoardTooLarge(usize),
    /// A puzzle to count or to list has this many free rows, which is above [`MAX_FREE_ROWS`].
    #[error("{0} rows have no fixed queen, and a count or a listing takes at most {MAX_FREE_ROWS}")]
    TooManyFreeRows(usize),
    /// A square is not on the board.
    #[error("square {square} is off the {size} x {size} board")]
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's size.
        size: usize,
    },
    /// The number of threads is 0 or above [`MAX_THREADS`].
    #[error("cannot use {0} threads: the number runs from 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    /// The system would not start the threads.
    #[error("cannot start {threads} threads: {reason}")]
    #[non_exhaustive]
    ThreadPool {
        /// How many were asked for.
        threads: usize,
        /// What the system said.
        reason: String,
    },
    /// This CPU lacks the instruction set.
    #[error("this CPU does not have {0}")]
    SimdUnavailable(Simd),
    /// Even one thread with the smallest tiles needs more memory than it may use.
    #[error("too little memory for this board: one thread needs {} KiB, and it may use {} KiB", needed.div_ceil(1024), allowed / 1024)]
    #[non_exhaustive]
    TooLittleMemory {
        /// The fewest bytes that would do.
        needed: u64,
        /// The ceiling in bytes.
        allowed: u64,
    },
    /// The arguments do not go together.
    #[error("{0}")]
    Invalid(String),
    /// The run was stopped through its [`CancelToken`](crate::CancelToken).
    #[error("cancelled")]
    Cancelled,
    /// A file or directory could not be read or written.
    #[error("cannot {action} {}: {reason}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried.
        action: &'static str,
        /// On what.
        path: PathBuf,
        /// What the system said. The message has it, so it is not the error's `source` too.
        reason: io::Error,
    },
    /// The records are of another problem or a newer format, or there are none.
    #[error("{0}")]
    UnusableRecords(String),
    /// Results contradict each other, so that no count can be trusted.
    #[error("{0}")]
    Inconsistent(String),
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |reason| Error::Io {
            action,
            path: path.to_owned(),
            reason,
        }
    }
}
