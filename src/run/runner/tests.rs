use super::*;
use crate::Method;
use crate::testing::empty;
use std::cell::RefCell;
use std::sync::Arc;
use std::thread::sleep;

const SIZE: usize = 16;

/// Leaders of their own with and without a pool for the parts, and a pool that leads.
const WAYS: [(Method, usize); 3] = [(Method::Parity, 1), (Method::Parity, 3), (Method::Rows, 3)];

fn start(method: Method, threads: usize) -> (Plan, Runner) {
    let plan = Plan::new(&empty(SIZE), method, None).unwrap();
    let runner = Runner::new(&plan, &Options::new().threads(threads), Instant::now()).unwrap();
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
            if let Event::Finished { result, .. } = event {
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
