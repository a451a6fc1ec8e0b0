use super::*;
use crate::methods::plan::Plan;
use crate::run::checkpoint::Writer;
use crate::testing::{empty, published_total};
use crate::{Board, Method};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread::sleep;
use std::time::Duration;

const SIZE: usize = 16;

/// Leaders of their own with and without a pool for the parts, and a pool that leads.
const WAYS: [(Method, usize); 3] = [(Method::Parity, 1), (Method::Parity, 3), (Method::Rows, 3)];

fn start(method: Method, threads: usize) -> (Plan, Runner) {
    let plan = Plan::new(&empty(SIZE), method, None).unwrap();
    let options = Options::new().threads(threads);
    let workload = Workload::of(&plan, &options).unwrap();
    let runner = Runner::new(&workload, &options, Instant::now()).unwrap();
    (plan, runner)
}

#[test]
fn only_a_search_is_led_by_the_threads_that_do_its_parts() {
    for (method, threads) in WAYS {
        let (_, runner) = start(method, threads);
        let pool = runner.monitor.pool.as_ref();
        let is_in_pool = || Ok(pool.is_some_and(Pool::has_this_thread));
        let job = |_, work: &Work| Ok((is_in_pool()?, work.spread(5, |_| is_in_pool())?));
        let mut results = Vec::new();
        let report = |event| {
            if let Event::Finished(_, result) = event {
                results.push(result);
            }
            Ok(())
        };
        let tasks = (0..4).map(|task| (task, 0.25));
        runner.run(tasks, job, report).unwrap();
        let expected = (method == Method::Rows, vec![threads > 1; 5]);
        assert_eq!(results, vec![expected; 4]);
    }
}

#[test]
fn no_thread_outlives_its_runner() {
    /// Makes its thread slow to end.
    struct Lingering(#[expect(dead_code)] Arc<()>);
    impl Drop for Lingering {
        fn drop(&mut self) {
            sleep(Duration::from_millis(20));
        }
    }
    thread_local!(static HELD: RefCell<Option<Lingering>> = const { RefCell::new(None) });

    for (method, threads) in WAYS {
        let holders = Arc::new(());
        let hold = || {
            HELD.with_borrow_mut(|held| {
                held.get_or_insert_with(|| Lingering(holders.clone()));
            });
            Ok::<_, Stopped>(())
        };
        let (_, runner) = start(method, threads);
        let job = |_, work: &Work| hold().and_then(|()| work.spread(5, |_| hold()));
        let tasks = (0..4).map(|task| (task, 0.25));
        runner.run(tasks, job, |_| Ok(())).unwrap();
        drop(runner);
        assert_eq!(Arc::strong_count(&holders), 1, "{method} on {threads}");
    }
}

#[test]
fn a_panic_in_a_leader_ends_the_run() {
    for (method, threads) in WAYS {
        assert_a_panic_ends_the_run(method, threads, threads, |_, step| step());
    }
}

#[test]
fn a_panic_in_a_part_ends_the_run() {
    for (method, threads) in WAYS {
        assert_a_panic_ends_the_run(method, threads, 1, |work, step| {
            work.spread(threads, |_| step()).map(|sums| sums[0])
        });
    }
}

type Step<'a> = &'a (dyn Fn() -> Result<u128, Stopped> + Sync);

/// Records a real task, and then has so many `faulty` ones, which `take` a step on every thread.
/// The last thread to get there panics, while the others wait to be stopped.
fn assert_a_panic_ends_the_run(
    method: Method,
    threads: usize,
    faulty: usize,
    take: impl Fn(&Work, Step) -> Result<u128, Stopped> + Sync,
) {
    let (plan, runner) = start(method, threads);
    let arrivals = AtomicUsize::new(0);
    let was_left_waiting = AtomicBool::new(false);
    let wait_or_panic = |work: &Work| {
        assert!(arrivals.fetch_add(1, Relaxed) + 1 < threads, "the fault");
        // The limit only keeps a failure from hanging.
        for _ in 0..60_000 {
            work.check()?;
            sleep(Duration::from_millis(1));
        }
        was_left_waiting.store(true, Relaxed);
        Err(Stopped)
    };
    let job = |task, work: &Work| match task {
        0 => plan.sum(task, &runner.settings, work),
        _ => take(work, &|| wait_or_panic(work)),
    };
    let mut series = Vec::from_iter((1..=faulty).map(|task| vec![(task, 0.0)]));
    series[0].insert(0, (0, 0.0));

    let directory = tempfile::tempdir().unwrap();
    let simd = runner.settings.backend.simd();
    let mut writer = Writer::create(directory.path(), &plan.problem, simd).unwrap();
    let record = |event| match event {
        Event::Finished(task, result) => writer.append(task, result, Duration::ZERO),
        Event::Tick => Ok(()),
    };
    let run = || runner.run_series(series.into_iter(), job, record);
    let panic = catch_unwind(AssertUnwindSafe(run)).unwrap_err();
    assert!(!was_left_waiting.into_inner(), "{method} on {threads}");
    assert_eq!(panic.downcast_ref(), Some(&"the fault"));

    let options = Options::new().checkpoint(directory.path());
    let resumed = crate::count(&Board::new(SIZE).unwrap(), &options).unwrap();
    assert_eq!(resumed.total, published_total(SIZE));
    assert_eq!(resumed.stats.tasks_resumed, 1);
}
