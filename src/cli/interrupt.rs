//! Signals that ask the program to stop. They end it at once, unless a run has records to finish.

use anyhow::Context;
use nqueens::CancelToken;
use signal_hook::consts::signal::*;
use signal_hook::low_level;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

/// LSF and Grid Engine warn of a job's limits with the last three.
#[cfg(unix)]
const STOPPING: [i32; 6] = [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU];
#[cfg(not(unix))]
const STOPPING: [i32; 2] = [SIGINT, SIGTERM];

static DEFERRED: AtomicBool = AtomicBool::new(false);
static RECEIVED: AtomicI32 = AtomicI32::new(0);
static WAS_TYPED: AtomicBool = AtomicBool::new(false);

/// Stops any run. A signal cancels it.
pub static STOP: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);

#[derive(Debug, thiserror::Error)]
#[error("interrupted{advice}")]
pub struct Interrupted {
    advice: String,
}

/// Adds to an interruption how to resume from the checkpoint, if there is one.
pub fn with_advice(mut error: anyhow::Error, checkpoint: Option<&Path>) -> anyhow::Error {
    if let (Some(interrupted), Some(directory)) = (error.downcast_mut::<Interrupted>(), checkpoint)
    {
        let command: Vec<String> = std::env::args_os().map(super::shell::word).collect();
        interrupted.advice = format!(
            "; the finished tasks are saved in {}; to resume, run the same command: {}",
            directory.display(),
            command.join(" ")
        );
    }
    error
}

/// Ends the program for the signal that it has received.
pub fn exit() -> ! {
    let signal = RECEIVED.load(SeqCst);
    if WAS_TYPED.load(SeqCst) {
        // A shell leaves its loop only if its child died by the signal. On failure, the status will do.
        let _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(128 + signal)
}

/// All that it calls is safe in a signal handler.
fn handle(signal: i32, was_typed: bool) {
    if !WAS_TYPED.fetch_or(was_typed, SeqCst) {
        RECEIVED.store(signal, SeqCst);
    }
    STOP.cancel();
    if !DEFERRED.load(SeqCst) {
        exit();
    }
}

pub fn install() -> anyhow::Result<()> {
    LazyLock::force(&STOP);
    // Beyond `ulimit -f`, a write should fail like one to a full disk and not kill the process.
    #[cfg(unix)]
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())
        .context("cannot handle signals")?;
    STOPPING
        .into_iter()
        .try_for_each(register)
        .context("cannot handle signals")
}

/// A signal that the parent has set to be ignored stays so, as `nohup` expects.
#[cfg(unix)]
fn register(signal: i32) -> std::io::Result<()> {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it.
    let is_ignored = unsafe {
        let mut inherited: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut inherited) == 0
            && inherited.sa_sigaction == libc::SIG_IGN
    };
    if is_ignored {
        return Ok(());
    }
    let action =
        move |info: &libc::siginfo_t| handle(signal, signal == SIGINT && is_from_a_terminal(info));
    // SAFETY: `handle` only uses atomics, and then raises a signal or calls `_exit`.
    unsafe { signal_hook_registry::register_sigaction(signal, action) }.map(drop)
}

#[cfg(target_os = "linux")]
fn is_from_a_terminal(info: &libc::siginfo_t) -> bool {
    info.si_code == libc::SI_KERNEL
}

/// macOS names a sender even for a typed signal, so the two kinds cannot be told apart. Dying by the
/// signal is right for both: a shell reports the same status.
#[cfg(all(unix, not(target_os = "linux")))]
fn is_from_a_terminal(_: &libc::siginfo_t) -> bool {
    true
}

#[cfg(not(unix))]
fn register(signal: i32) -> std::io::Result<()> {
    // SAFETY: `handle` only uses atomics, and then calls `_exit`.
    unsafe { low_level::register(signal, move || handle(signal, false)) }.map(drop)
}

/// While this lives, a signal is only noted, for [`received`].
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Deferral {
        DEFERRED.store(true, SeqCst);
        Deferral(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRED.store(false, SeqCst);
    }
}

pub fn received() -> Option<Interrupted> {
    (RECEIVED.load(SeqCst) != 0).then(|| Interrupted {
        advice: String::new(),
    })
}
