//! How to count.

mod choices;
mod spelling;

pub use choices::{JoinKind, Method, Order, Simd};

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The most threads that a run may have.
pub const MAX_THREADS: usize = 4096;

/// Stops a run from another thread or from its progress callback. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> CancelToken {
        CancelToken::default()
    }

    /// Makes each run that has this token return [`Error::Cancelled`](crate::Error::Cancelled)
    /// within about a second, with its checkpoint saved.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](CancelToken::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// The settings of a run. The defaults use as many cores as the work repays, and the fastest way.
///
/// ```
/// use nqueens::{Board, Method, Options};
///
/// let options = Options::new().method(Method::Rows).threads(2);
/// assert_eq!(nqueens::count(&Board::new(9)?, &options)?.total, 352);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) method: Method,
    pub(crate) plan: Option<u32>,
    pub(crate) simd: Simd,
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
    pub(crate) cancel: CancelToken,
    pub(crate) profile: bool,
    pub(crate) fundamental: bool,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) join: Option<JoinKind>,
    pub(crate) sampling_time: Option<Duration>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Options {
        Options::default()
    }

    /// The method.
    pub fn method(self, method: Method) -> Options {
        Options { method, ..self }
    }

    /// The version of the method's plan of tasks. Each method has plan 1, and `parity` has
    /// plan 2 for empty boards of even size. The default is that of the checkpoint directory
    /// if it has records, or else the one that is faster at this size.
    pub fn plan(self, version: u32) -> Options {
        Options {
            plan: Some(version),
            ..self
        }
    }

    /// The instruction set. One that this CPU lacks is an error.
    pub fn simd(self, simd: Simd) -> Options {
        Options { simd, ..self }
    }

    /// The threads of the run's own pool. The default is `RAYON_NUM_THREADS`, or else as many as the work
    /// repays, up to the CPUs that this process may use. If the system will not start those,
    /// the run goes on with fewer. No run starts more than 64, or than two for each CPU if that is more.
    pub fn threads(self, threads: usize) -> Options {
        Options {
            threads: Some(threads),
            ..self
        }
    }

    /// A ceiling on memory, in bytes, kept by doing fewer tasks at once, and then by
    /// smaller tiles or fewer threads. It includes about 6 MB for the
    /// program, so one below 20 MB may be passed by that much. The lines of a split count
    /// against it, and so do the records of a checkpoint, unless they would take over half.
    /// The default is three quarters of what the machine or its cgroup allows, divided among the
    /// ranks of an MPI or Slurm launch on this node. The limits of the process hold in any case.
    pub fn memory(self, bytes: u64) -> Options {
        Options {
            memory: Some(bytes),
            ..self
        }
    }

    /// A token that stops the run.
    pub fn cancel_token(self, cancel: CancelToken) -> Options {
        Options { cancel, ..self }
    }

    /// Whether to keep a [`Profile`](crate::Profile).
    pub fn profile(self, profile: bool) -> Options {
        Options { profile, ..self }
    }

    /// How long an [`estimate`](crate::estimate) may sample the work. The default is five seconds.
    pub fn sampling_time(self, time: Duration) -> Options {
        Options {
            sampling_time: Some(time),
            ..self
        }
    }

    /// Whether to count solutions up to rotation and reflection too. The board must be empty.
    pub fn fundamental(self, fundamental: bool) -> Options {
        Options {
            fundamental,
            ..self
        }
    }

    /// For the benchmarks, and no part of the API: the one join that `parity` takes.
    #[doc(hidden)]
    pub fn join(self, kind: JoinKind) -> Options {
        Options {
            join: Some(kind),
            ..self
        }
    }

    /// Records finished tasks in `directory`, and skips those that are there already.
    pub fn checkpoint(self, directory: impl Into<PathBuf>) -> Options {
        Options {
            checkpoint: Some(directory.into()),
            ..self
        }
    }
}
