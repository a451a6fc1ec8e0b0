//! Who does the parts: the threads of a run, from their start to their end.

use super::locked;
use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

/// When it has been dropped, its threads have ended.
pub(crate) struct Pool {
    /// It is dropped first, which tells the threads to end.
    rayon: ThreadPool,
    threads: Mutex<Vec<JoinedOnDrop>>,
}

/// The system would not start all threads. Those that it did start have ended again.
pub(crate) struct Refusal {
    pub started: usize,
    pub reason: String,
}

impl Pool {
    pub fn start(threads: usize) -> Result<Pool, Refusal> {
        let mut workers = Vec::new();
        let rayon = ThreadPoolBuilder::new()
            .num_threads(threads)
            .spawn_handler(|worker| {
                workers.push(worker);
                Ok(())
            })
            .build()
            .expect("it has started no thread that could be refused");
        let (sender, attempts) = mpsc::channel();
        start_by_halves(workers, sender);
        let mut handles = Vec::new();
        let mut refusal = None;
        for attempt in attempts {
            match attempt {
                Ok(handle) => handles.push(JoinedOnDrop(Some(handle))),
                Err(error) => refusal = Some(error.to_string()),
            }
        }
        let started = handles.len();
        let pool = Pool {
            rayon,
            threads: Mutex::new(handles),
        };
        refusal.map_or(Ok(pool), |reason| Err(Refusal { started, reason }))
    }

    pub fn has_this_thread(&self) -> bool {
        self.rayon.current_thread_index().is_some()
    }

    /// Does `job` once on each of its threads, and `meanwhile` on this one. A panic in any of them is
    /// passed on when all have ended.
    pub fn on_each_thread<R>(&self, job: impl Fn() + Sync, meanwhile: impl FnOnce() -> R) -> R {
        self.rayon.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| job());
            meanwhile()
        })
    }

    /// Does `count` parts side by side. After an error, those that have not begun are left out.
    pub(super) fn do_parts<T: Send, E: Send>(
        &self,
        count: usize,
        part: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        if self.has_this_thread() {
            // This thread does them, but for those that idle ones take away.
            let parts = (0..count).into_par_iter().with_max_len(1);
            return parts.map(&part).collect();
        }
        // Each part is a job of its own, so that none of the pool's threads waits for another.
        let mut results = Vec::from_iter((0..count).map(|_| None));
        let has_failed = AtomicBool::new(false);
        let attempt = &|index| {
            let fail = |_: &E| has_failed.store(true, Relaxed);
            (!has_failed.load(Relaxed)).then(|| part(index).inspect_err(fail))
        };
        self.rayon.in_place_scope(|scope| {
            for (index, result) in results.iter_mut().enumerate() {
                scope.spawn(move |_| *result = attempt(index));
            }
        });
        results.into_iter().flatten().collect()
    }

    /// Tells the threads of an `other` pool to end, and waits for them only when it waits for its own.
    pub fn dismiss(&self, other: Pool) {
        locked(&self.threads).append(&mut locked(&other.threads));
    }

    /// Has its threads drop these `values` side by side, before they end. This one does not wait.
    pub fn free(&self, values: Vec<impl Send + 'static>) {
        self.rayon.spawn(|| values.into_par_iter().for_each(drop));
    }
}

struct JoinedOnDrop(Option<JoinHandle<()>>);

impl Drop for JoinedOnDrop {
    fn drop(&mut self) {
        // Rayon hands the panic of a job to whoever waits for that, so a thread has none to report.
        let _ = self.0.take().map(JoinHandle::join);
    }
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
