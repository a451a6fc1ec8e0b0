//! Starts the threads of a run.

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

/// The system would not start all threads. Those that it did start have ended again.
pub(super) struct Refusal {
    pub started: usize,
    pub reason: String,
}

pub(super) fn start(threads: usize) -> Result<ThreadPool, Refusal> {
    let mut workers = Vec::new();
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .spawn_handler(|worker| {
            workers.push(worker);
            Ok(())
        })
        .build()
        .expect("it has started no thread that could be refused");
    let (sender, receiver) = mpsc::channel();
    start_by_halves(workers, sender);
    let attempts = Vec::from_iter(receiver);
    let Some(error) = attempts.iter().find_map(|attempt| attempt.as_ref().err()) else {
        return Ok(pool);
    };
    let reason = error.to_string();
    drop(pool);
    let ended = attempts.into_iter().flatten().map(JoinHandle::join);
    Err(Refusal {
        started: ended.count(),
        reason,
    })
}

/// Each new thread starts half of those that are left. For one thread to start 64 others would take
/// as long as they all need for n = 18.
fn start_by_halves(mut workers: Vec<ThreadBuilder>, attempts: Sender<io::Result<JoinHandle<()>>>) {
    while let Some(worker) = workers.pop() {
        let half = workers.split_off(workers.len().div_ceil(2));
        let its_attempts = attempts.clone();
        let attempt = thread::Builder::new().spawn(move || {
            start_by_halves(half, its_attempts);
            worker.run();
        });
        // The receiver stays until every sender has gone.
        let _ = attempts.send(attempt);
    }
}
