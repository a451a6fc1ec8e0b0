//! How counts share their threads and their memory.

use crate::naive::random_board;
use nqueens::{Board, Method, Options};

#[test]
fn odd_numbers_of_threads_and_low_ceilings_change_no_count() {
    let mut rng = fastrand::Rng::with_seed(24);
    let mut most_threads = 0;
    for round in 0..300 {
        let size = rng.usize(4..=15);
        let board = match rng.bool() {
            true => Board::new(size).unwrap(),
            false => random_board(size, &mut rng),
        };
        let plainly = Options::new().method(Method::Rows).threads(1);
        let expected = match board.is_constrained() {
            true => nqueens::count(&board, &plainly).unwrap().total,
            false => nqueens::published(size).unwrap().total,
        };
        let has_plan_2 = size.is_multiple_of(2) && !board.is_constrained();
        let options = match rng.u8(..4) {
            0 if size < 14 => Options::new().method(Method::Rows),
            1 | 2 if has_plan_2 => Options::new().plan(2),
            _ => Options::new().method(Method::Parity),
        };
        let threads = 2 * rng.usize(..9) + 1;
        let options = options.threads(threads).memory(rng.u64(2..150) << 20);
        let count = nqueens::count(&board, &options).unwrap();
        assert_eq!(count.total, expected, "round {round}: {options:?}");
        most_threads = most_threads.max(count.stats.threads);
    }
    assert_eq!(most_threads, 17);
}

#[test]
fn a_panic_in_the_callback_ends_the_run_and_leaves_its_records() {
    for threads in [1, 3] {
        let directory = tempfile::tempdir().unwrap();
        let merged = || nqueens::merge(&[directory.path()]);
        let has_a_record = || merged().is_ok_and(|it| it.tasks_missing < it.tasks);
        let options = Options::new().method(Method::Rows).threads(threads);
        let options = options.checkpoint(directory.path());
        let count = || {
            nqueens::count_with_progress(&Board::new(20).unwrap(), &options, |_| {
                assert!(!has_a_record(), "the fault");
            })
        };
        let panic = std::panic::catch_unwind(count).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"the fault"));
        let merged = merged().unwrap();
        assert!((1..merged.tasks).contains(&merged.tasks_missing) && merged.warnings.is_empty());
    }
}

/// These hold whatever the machine's speed.
#[test]
fn a_profile_claims_no_more_than_its_run_could_use() {
    let profiled = |options: Options| {
        let count = nqueens::count(&Board::new(16).unwrap(), &options.profile(true));
        count.unwrap().stats
    };
    let stats = profiled(Options::new().threads(3));
    assert!(stats.busy_threads() > 0.0 && stats.busy_threads() <= 3.0);
    let profile = stats.profile.unwrap();
    assert_eq!(stats.busy_time, profile.busy.iter().sum());
    assert_eq!(profile.tasks_at_once, 3);

    // One task at a time must go through the chains of all five.
    let profile = profiled(Options::new().threads(1)).profile.unwrap();
    let work: std::time::Duration = profile.task_times.iter().sum();
    assert!(profile.useful_cores().unwrap() < work.div_duration_f64(profile.longest_chain));
}
