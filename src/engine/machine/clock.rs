//! The CPU time of this thread, and of the process.

use std::time::Duration;

// `cpu-time` would do here too, but would be one more crate for every dependent to build.
#[cfg(unix)]
use rustix::time::{ClockId, clock_gettime};

#[cfg(unix)]
pub(crate) fn thread_cpu_time() -> Duration {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.try_into().unwrap_or_default()
}

#[cfg(unix)]
pub(crate) fn process_cpu_time() -> Duration {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.try_into().unwrap_or_default()
}

/// Windows books CPU time in ticks, and most parts of a task are far shorter than one. So this
/// follows the wall clock, but between two readings it gains at most a tick on the booked time.
#[cfg(windows)]
pub(crate) fn thread_cpu_time() -> Duration {
    use std::cell::Cell;
    use std::time::Instant;

    const TICK: Duration = Duration::from_micros(15_625);

    #[derive(Clone, Copy)]
    struct Reading {
        at: Instant,
        booked: Duration,
        fine: Duration,
    }
    thread_local!(static LAST: Cell<Option<Reading>> = const { Cell::new(None) });

    let booked = cpu_time::ThreadTime::now().as_duration();
    let at = Instant::now();
    let fine = LAST.get().map_or(booked, |last| {
        last.fine + (at - last.at).min(booked.saturating_sub(last.booked) + TICK)
    });
    LAST.set(Some(Reading { at, booked, fine }));
    fine
}

#[cfg(windows)]
pub(crate) fn process_cpu_time() -> Duration {
    cpu_time::ProcessTime::now().as_duration()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threads_clock_moves_in_small_steps() {
        let step = |_| {
            let start = thread_cpu_time();
            let mut steps = std::iter::repeat_with(|| thread_cpu_time() - start);
            steps.find(|step| !step.is_zero()).unwrap()
        };
        assert!((0..100).map(step).min().unwrap() < Duration::from_millis(1));
    }

    #[test]
    fn a_threads_clock_leaves_out_its_sleep() {
        let start = thread_cpu_time();
        std::thread::sleep(Duration::from_millis(400));
        assert!(thread_cpu_time() - start < Duration::from_millis(200));
    }
}
