use super::half::HalfTurns;
use super::*;
use crate::MAX_SYMMETRIC_SIZE;
use crate::Simd;
use crate::engine::simd::Backend;
use crate::engine::{Monitor, Settings};
use crate::testing::{settings, task_sums};
use crate::{Order, Solution};

fn plan(size: usize, turn: Turn) -> Box<dyn Tasks> {
    tasks(Symmetric::new(size, turn).unwrap(), 1).unwrap()
}

fn sums(plan: &dyn Tasks, backend: Backend, plain_search: bool) -> Vec<u128> {
    let settings = Settings {
        plain_search,
        ..settings(backend)
    };
    task_sums(plan.task_count(), |task, work| {
        plan.sum(task, &settings, work)
    })
}

/// The task that docs/internals/records.md gives a solution, and what it adds there.
fn task_of(solution: &Solution, turn: Turn) -> (usize, u128) {
    let size = solution.columns().len();
    let below = solution.queens().skip(size.div_ceil(2));
    if turn == Turn::Quarter {
        let outwards = |column: usize| column.max(size - 1 - column) - size.div_ceil(2);
        return (
            below.map(|it| outwards(it.column) - 1).next().unwrap_or(0),
            1,
        );
    }
    let is_black = Vec::from_iter(below.map(|queen| (queen.row + queen.column) % 2 == 0));
    let first = usize::from(size.is_multiple_of(2) && size > 0);
    let rows = (first..is_black.len().saturating_sub(6)).filter(|&row| is_black[row]);
    let weight = match first {
        0 => 1,
        _ => 2 * u128::from(is_black[0]),
    };
    (rows.map(|row| 1 << (row - first)).sum(), weight)
}

#[test]
fn both_searches_give_each_task_the_solutions_that_it_covers() {
    for (turn, largest) in [(Turn::Half, 19), (Turn::Quarter, 25)] {
        for size in 0..=largest {
            let plan = plan(size, turn);
            let mut expected = vec![0; plan.task_count()];
            for solution in Symmetric::new(size, turn).unwrap().solutions(Order::Lex) {
                let (task, weight) = task_of(&solution, turn);
                expected[task] += weight;
            }
            assert_eq!(sums(&*plan, Backend::Scalar, true), expected, "n = {size}");
            for backend in Backend::all() {
                assert_eq!(sums(&*plan, backend, false), expected, "n = {size}");
            }
        }
    }
}

#[test]
fn lists_in_parts_and_wide_ways_change_no_sum() {
    for size in [19, 20] {
        let expected = sums(&HalfTurns::new(size), Backend::Scalar, true);
        for (list_limit, is_wide) in [(1, false), (300, false), (300, true)] {
            let mut plan = HalfTurns::new(size);
            plan.list_limit = list_limit;
            plan.is_wide = is_wide;
            for backend in Backend::all() {
                assert_eq!(sums(&plan, backend, false), expected, "n = {size}");
            }
        }
    }
}

/// From n = 43 the diagonals reach the end of the second word, and then the third.
#[test]
fn ways_on_the_largest_boards_are_those_of_the_whole_board() {
    fn by_lists<const WORDS: usize>(size: usize, colour: usize, rows: u32) -> Vec<u64> {
        let quadrant = quadrant::Quadrant { size };
        let mut ways = ways::Ways::<WORDS>::new(quadrant, colour, 1000);
        let mut found = Vec::new();
        let mut keep = |batch: &[u32], _| {
            let columns = |way: &u32| u64::from(way & crate::problem::bits::first(size / 2));
            found.extend(batch.iter().map(columns));
            Ok(())
        };
        let v = crate::engine::simd::portable::Portable::<16>;
        ways.each(v, rows, &mut keep).unwrap();
        found.repeat(quadrant.flips())
    }
    for (size, colour) in (42..=MAX_SYMMETRIC_SIZE).flat_map(|size| [(size, 0), (size, 1)]) {
        let first = size.div_ceil(2);
        let rows = [0, 9, size / 2 - 3, size / 2 - 1];
        let start = lines::Lines::start(size);
        let mut boards = vec![start];
        for row in rows.map(|row| first + row) {
            let squares = (0..size).filter(|column| (row + column) % 2 == colour);
            let squares = squares.map(|column| crate::Square::new(row, column));
            let fuller =
                |square| (boards.iter()).filter_map(move |it| it.with_images(square, Turn::Half));
            boards = Vec::from_iter(squares.flat_map(fuller));
        }
        let mut expected = Vec::from_iter(
            boards
                .iter()
                .map(|it| (start.columns ^ it.columns) >> first),
        );
        let rows = rows.iter().map(|row| 1 << row).sum();
        let mut found = match HalfTurns::new(size).is_wide {
            false => by_lists::<2>(size, colour, rows),
            true => by_lists::<3>(size, colour, rows),
        };
        expected.sort_unstable();
        found.sort_unstable();
        assert!(!found.is_empty() && found == expected, "n = {size}");
    }
}

#[test]
fn a_sample_of_the_largest_board_ends_with_a_time() {
    let settings = settings(Backend::new(Simd::Auto).unwrap());
    let monitor = Monitor::default();
    let mut rng = fastrand::Rng::with_seed(1);
    let plan = plan(MAX_SYMMETRIC_SIZE, Turn::Half);
    let guess = plan.sample(0x5555, &settings, &mut rng, &monitor.work(0, 0.0));
    assert!(guess.unwrap().all.is_normal());
}

/// Stored records name tasks by number. If this fails, the change needs a new plan version.
#[test]
fn plan_version_1_is_unchanged() {
    let mut fingerprint = crc32fast::Hasher::new();
    let mut add = |text: String| fingerprint.update(text.as_bytes());
    for size in 0..=MAX_SYMMETRIC_SIZE {
        let half = HalfTurns::new(size);
        let quarter = plan(size, Turn::Quarter);
        for task in 0..half.task_count() {
            add(format!("{} {};", half.fixed_black(task), half.cost(task)));
        }
        for task in 0..quarter.task_count() {
            add(format!("{};", quarter.cost(task)));
        }
    }
    assert_eq!(fingerprint.finalize(), 1_839_434_940);
}
