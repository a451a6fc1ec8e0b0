//! Who leads: the loop that feeds tasks to the threads, and reports their results.
//!
//! A *leader* takes one task after another, and hands their parts to the [`Pool`].

use super::progress::TICK;
use super::workload::Workload;
use crate::engine::{Joins, Monitor, Pool, Recorder, Settings, Stopped, Work, locked};
use crate::{Error, Options};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

/// Leaders wait when the calling thread is so many results behind. More would ride out a slower disk,
/// and take more memory.
const WAITING_RESULTS: usize = 1024;

pub(crate) enum Event<T> {
    /// A task, and its result.
    Finished(usize, T),
    Tick,
}

/// Takes each event in turn. An error ends the run.
type Report<'a, T> = &'a mut dyn FnMut(Event<T>) -> Result<(), Error>;

pub(crate) struct Runner {
    has_teams: bool,
    pub settings: Settings,
    pub monitor: Monitor,
}

impl Runner {
    /// Checks the options that concern the machine, and starts the threads.
    pub fn new(workload: &Workload, options: &Options, start: Instant) -> Result<Runner, Error> {
        let (allotment, pool) = workload.start_threads(options)?;
        let mut settings = Settings::new(workload.backend, allotment);
        settings.tuning.joins = options.join.map_or(Joins::Fastest, Joins::All);
        let recorder = (options.profile)
            .then(|| Recorder::new(start, allotment.threads, allotment.tasks_at_once));
        let mut monitor = Monitor::new(options.cancel.clone(), recorder);
        monitor.pool = pool;
        Ok(Runner {
            has_teams: workload.needs.has_teams(),
            settings,
            monitor,
        })
    }

    pub fn tasks_at_once(&self) -> usize {
        self.settings.allotment.tasks_at_once
    }

    /// Does `job` for each task, given with its share of the whole, and reports on this thread.
    pub fn run<T: Send>(
        &self,
        tasks: impl Iterator<Item = (usize, f64)> + Send,
        job: impl Fn(usize, &Work) -> Result<T, Stopped> + Sync,
        report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.run_series(tasks.map(|task| vec![task]), job, report)
    }

    /// The same for *series*: tasks that one thread leads in turn, so that each can use what the
    /// others have kept.
    pub fn run_series<T: Send>(
        &self,
        series: impl Iterator<Item = Vec<(usize, f64)>> + Send,
        job: impl Fn(usize, &Work) -> Result<T, Stopped> + Sync,
        mut report: impl FnMut(Event<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let series = Mutex::new(series.peekable());
        let next_series = || {
            let mut series = locked(&series);
            let next = series.next();
            (self.monitor.is_ending).store(series.peek().is_none(), Relaxed);
            next
        };
        let lead = |deliver: Report<T>| self.lead(next_series, &job, deliver);
        let pool = self.monitor.pool.as_ref();
        let own_leaders = self.own_leaders();
        let outcome = match own_leaders.as_ref().or(pool) {
            Some(leaders) => self.lead_on(leaders, lead, &mut report),
            // The system has no thread to spare, so this one leads, and reports between tasks.
            None => lead(&mut |event| report(event).and_then(|()| report(Event::Tick))),
        };
        if let Some((pool, leaders)) = pool.zip(own_leaders) {
            // Leaders take a while to free their buffers, and the pool's threads can end meanwhile.
            pool.dismiss(leaders);
        }
        outcome
    }

    /// Threads that only lead, unless the pool's own are to do that, or the system refuses more.
    ///
    /// A task that a team shares has several stages. A pool thread that waited for a stage would take
    /// up other work meanwhile, and its own task would stand still. The parts of a search hold nothing up.
    fn own_leaders(&self) -> Option<Pool> {
        let are_wanted = self.has_teams || self.monitor.pool.is_none();
        are_wanted.then(|| Pool::start(self.tasks_at_once()).ok())?
    }

    /// What one leader does, until no series is left.
    fn lead<T>(
        &self,
        next_series: impl Fn() -> Option<Vec<(usize, f64)>>,
        job: impl Fn(usize, &Work) -> Result<T, Stopped>,
        deliver: Report<T>,
    ) -> Result<(), Error> {
        let _guard = self.monitor.halt_on_panic();
        while let Some(series) = next_series() {
            let mut work = self.monitor.work(0, 0.0);
            for (task, share) in series {
                work = work.followed_by(task, share);
                let result = work.check().and_then(|()| job(task, &work));
                let result = result.map_err(|Stopped| Error::Cancelled)?;
                deliver(Event::Finished(task, result))?;
            }
        }
        Ok(())
    }

    /// Has a thread of the `leaders` lead for each task that may be under way, while this one reports.
    fn lead_on<T: Send>(
        &self,
        leaders: &Pool,
        lead: impl Fn(Report<T>) -> Result<(), Error> + Sync,
        report: Report<T>,
    ) -> Result<(), Error> {
        let (sender, results) = mpsc::sync_channel(WAITING_RESULTS);
        // Each leader takes one, so the channel ends with the last leader.
        let senders = Mutex::new(vec![sender; self.tasks_at_once()]);
        let lead_if_needed = || {
            let Some(sender) = locked(&senders).pop() else {
                return;
            };
            let send = |result| sender.send(result).map_err(|_| Error::Cancelled);
            if let Err(error) = lead(&mut |event| send(Ok(event))) {
                // If nobody listens, the run has an error already.
                let _ = send(Err(error));
            }
        };
        leaders.on_each_thread(lead_if_needed, || self.report_all(results, report))
    }

    /// Reports results and ticks until all leaders have gone.
    fn report_all<T>(
        &self,
        results: Receiver<Result<Event<T>, Error>>,
        report: Report<T>,
    ) -> Result<(), Error> {
        let _guard = self.monitor.halt_on_panic();
        let mut report = |event| report(event).inspect_err(|_| self.monitor.halt());
        let mut next_tick = Instant::now() + TICK;
        let mut outcome = Ok(());
        loop {
            match results.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                Ok(Ok(finished)) => report(finished)?,
                // Tasks that finish while the others stop are still worth recording.
                Ok(Err(error)) => outcome = Err(error),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return outcome,
            }
            if Instant::now() >= next_tick {
                next_tick = Instant::now() + TICK;
                report(Event::Tick)?;
            }
        }
    }
}

#[cfg(test)]
mod tests;
