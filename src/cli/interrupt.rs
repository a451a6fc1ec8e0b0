//! SIGINT and SIGTERM. They end the program at once, unless a run has asked to finish its records.

use anyhow::Context;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("interrupted{advice}")]
pub struct Interrupted {
    signal: usize,
    pub advice: String,
}

impl Interrupted {
    pub fn status(&self) -> u8 {
        128 + self.signal as u8
    }
}

pub fn install() -> anyhow::Result<()> {
    let handle = |signal| {
        flag::register_conditional_shutdown(signal, 128 + signal, EXIT_AT_ONCE.clone())?;
        flag::register_usize(signal, RECEIVED.clone(), signal as usize).map(drop)
    };
    // Beyond `ulimit -f`, a write should fail like one to a full disk and not kill the process.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())
        .context("cannot handle signals")?;
    [SIGINT, SIGTERM]
        .into_iter()
        .try_for_each(handle)
        .context("cannot handle signals")
}

/// While this lives, a signal is only noted, for [`received`].
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Deferral {
        EXIT_AT_ONCE.store(false, SeqCst);
        Deferral(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        EXIT_AT_ONCE.store(true, SeqCst);
    }
}

pub fn received() -> Option<Interrupted> {
    let signal = RECEIVED.load(SeqCst);
    (signal != 0).then(|| Interrupted {
        signal,
        advice: String::new(),
    })
}
