use super::identity::{SubBoards, Term};
use super::plans::v1::{self, level::Level};
use crate::JoinKind;
use crate::engine::simd::Backend;
use crate::engine::{Allotment, Joins, Monitor, Settings, Tasks, Tuning};
use crate::problem::board::OpenSquares;
use crate::testing::*;
use fastrand::Rng;

pub const JOINS: [JoinKind; 3] = [JoinKind::Dense, JoinKind::Sliced, JoinKind::Sparse];

fn first_plan(board: &OpenSquares) -> Box<dyn Tasks> {
    super::tasks(board, 1).unwrap()
}

/// The plans that an empty board has.
fn versions(size: usize) -> std::ops::RangeInclusive<u32> {
    1..=2 - size as u32 % 2
}

fn sums(plan: &dyn Tasks, settings: &Settings) -> Vec<u128> {
    task_sums(plan.task_count(), |task, work| {
        plan.sum(task, settings, work)
    })
}

fn total(sums: &[u128]) -> u128 {
    let thirds: u128 = sums.iter().sum();
    assert_eq!(thirds % 3, 0);
    thirds / 3
}

/// Each choice at one of its extremes or in between. Low limits force the wider paths.
fn random_settings(backend: Backend, plan: &dyn Tasks, rng: &mut Rng) -> Settings {
    let needs = plan.memory();
    let (least, most) = (needs.least, needs.for_a_task + needs.for_a_thread);
    let joins = rng
        .choice(Vec::from_iter(
            JOINS
                .map(Joins::All)
                .into_iter()
                .chain([Joins::Fastest, Joins::Others]),
        ))
        .unwrap();
    let mut pick = |choices: &[usize]| choices[rng.usize(..choices.len())];
    let tuning = Tuning {
        max_depth: pick(&[0, 1, 3, Tuning::FASTEST.max_depth]),
        branch_keys: pick(&[0, 0, 100]) as f64,
        max_classes: pick(&[7, 31, 33, 64, 65, Tuning::FASTEST.max_classes]),
        joins,
        flips: Some(pick(&[0, 1]) == 1),
        drops_hopeless: pick(&[0, 1]) == 1,
        counter_limit: pick(&[0, 2, 9, 255]) as u8,
        cell_limit: pick(&[20, 60, 65535]) as u16,
    };
    let team = pick(&[1, 1, 2]);
    let bytes = team * pick(&[least + 20_000, least + 200_000, most]);
    let allotment = Allotment {
        for_a_run: pick(&[0, 30_000, usize::MAX]),
        ..needs.divide(bytes, team, 1)
    };
    Settings {
        tuning,
        allotment,
        ..settings(backend)
    }
}

/// Checks every back end under a random tuning against the plainest settings, task by task.
fn agreed_total(board: &OpenSquares, version: u32, rng: &mut Rng) -> u128 {
    let plan = super::tasks(board, version).unwrap();
    let expected = sums(&*plan, &tuned(Backend::Scalar, Tuning::PLAIN));
    for backend in Backend::all() {
        let settings = random_settings(backend, &*plan, rng);
        assert_eq!(sums(&*plan, &settings), expected, "{settings:?} {board:?}");
    }
    total(&expected)
}

#[test]
fn every_back_end_gives_the_published_counts() {
    for (size, version) in (0..=16).flat_map(|size| versions(size).map(move |it| (size, it))) {
        let plan = super::tasks(&empty(size), version).unwrap();
        for backend in Backend::all() {
            // No real run takes the wide portable one, which is slow.
            if size > 14 && matches!(backend, Backend::WidePortable) {
                continue;
            }
            let found = total(&sums(&*plan, &settings(backend)));
            assert_eq!(found, published_total(size), "n = {size}, {backend:?}");
        }
    }
}

#[test]
fn the_weighted_terms_alone_give_the_published_counts() {
    let monitor = Monitor::default();
    for size in 0..=12 {
        let (boards, mut thirds) = (SubBoards::new(&empty(size)), 0);
        for level in Level::all(size, &boards, true) {
            for (&even_rows, terms) in level.even_rows.iter().zip(&level.kept) {
                for rows in 0..terms.odd_rows.end {
                    for even in 0..terms.even_columns.end {
                        for odd in 0..terms.odd_columns.end {
                            let term = Term {
                                rows: [even_rows, level.odd_rows[rows]],
                                columns: [level.even_columns[even], level.odd_columns[odd]],
                            };
                            let solutions = term.solutions(&boards, &monitor.work(0, 1.0)).unwrap();
                            thirds += solutions * u128::from(terms.weight(rows, even, odd));
                        }
                    }
                }
            }
        }
        assert_eq!(thirds, 3 * published_total(size), "n = {size}");
    }
}

#[test]
fn no_tuning_changes_a_task() {
    let mut rng = Rng::with_seed(1);
    for size in (0..=14).chain(8..=12) {
        for version in versions(size) {
            assert_eq!(
                agreed_total(&empty(size), version, &mut rng),
                published_total(size)
            );
        }
    }
}

/// Any task may follow any other: what was kept must serve only the tasks that it suits.
#[test]
fn a_task_has_the_same_sum_in_a_series() {
    let mut rng = Rng::with_seed(5);
    let backend = Backend::new(crate::Simd::Auto).unwrap();
    for (size, version) in [(14, 2), (15, 1), (16, 2), (16, 2), (18, 2)] {
        let plan = super::tasks(&empty(size), version).unwrap();
        let alone = sums(&*plan, &settings(backend));
        let settings = match size {
            18 => settings(backend),
            _ => random_settings(backend, &*plan, &mut rng),
        };
        let monitor = Monitor::default();
        let mut work = monitor.work(0, 1.0);
        let mut order = Vec::from_iter(0..plan.task_count());
        if size < 18 {
            order.extend(rng.choose_multiple(0..plan.task_count(), 12));
        }
        for task in order {
            work = work.followed_by(task, 1.0);
            let sum = plan.sum(task, &settings, &work).unwrap();
            assert_eq!(sum, alone[task], "n = {size}, task {task}, {settings:?}");
        }
    }
}

#[test]
fn tiles_of_one_class_and_cells_that_always_saturate() {
    for (size, version) in [(8, 1), (9, 1), (8, 2)] {
        let plan = super::tasks(&empty(size), version).unwrap();
        for backend in Backend::all() {
            for (max_classes, cell_limit, join) in
                [(1, u16::MAX, 0), (1, u16::MAX, 1), (1, 2, 2), (64, 1, 0)]
            {
                let tuning = Tuning {
                    max_classes,
                    cell_limit,
                    joins: Joins::All(JOINS[join]),
                    ..Tuning::FASTEST
                };
                let settings = Settings {
                    tuning,
                    allotment: Allotment::LEAST,
                    ..settings(backend)
                };
                assert_eq!(
                    total(&sums(&*plan, &settings)),
                    published_total(size),
                    "{settings:?}"
                );
            }
        }
    }
}

#[test]
fn random_constraints_match_a_naive_search() {
    let mut rng = Rng::with_seed(2);
    for round in 0..52 {
        let board = random_board(round % 13, &mut rng);
        let found = agreed_total(&board.open_squares(), 1, &mut rng);
        assert_eq!(found, naive_solutions(&board).len() as u128, "{board:?}");
    }
}

#[test]
fn every_field_is_wide_enough_up_to_32() {
    let mut rng = Rng::with_seed(3);
    for size in (17..=32).chain([31, 32, 32]) {
        let board = nearly_solved(size, 11, &mut rng);
        let found = agreed_total(&board.open_squares(), 1, &mut rng);
        assert_eq!(found, naive_solutions(&board).len() as u128, "{board:?}");
    }
}

/// One unit of a large board has long lists, so deep trees and every number of groups.
#[test]
fn back_ends_agree_on_units_with_long_lists() {
    let mut rng = Rng::with_seed(4);
    for (size, black_rows) in [(19, 0x2d6d3), (20, 0xb6d9c), (20, 0x7bde9), (20, 0xe1639)] {
        let colour = |row: usize| 0x5555_5555u32 << ((row + 1 + (black_rows >> row & 1)) % 2);
        let rows = (0..size)
            .map(|row| colour(row) & crate::problem::bits::first(size))
            .collect();
        let plan = first_plan(&OpenSquares { rows });
        let expected = sums(&*plan, &tuned(Backend::Scalar, Tuning::PLAIN));
        assert!(total(&expected) > 0, "n = {size}");
        for backend in Backend::all() {
            for join in JOINS {
                let tuning = Tuning {
                    joins: Joins::All(join),
                    flips: Some(rng.bool()),
                    branch_keys: 0.0,
                    counter_limit: rng.u8(8..),
                    ..Tuning::FASTEST
                };
                assert_eq!(sums(&*plan, &tuned(backend, tuning)), expected);
            }
        }
    }
}

/// A board of one term: a square is open if its row and its column both belong to its colour.
fn one_term(size: usize, black_rows: u32, black_columns: u32) -> OpenSquares {
    let open = |row: usize| {
        let black_squares = 0x5555_5555u32 << (row % 2);
        let own = match black_rows >> row & 1 {
            1 => black_squares & black_columns,
            _ => !black_squares & !black_columns,
        };
        own & crate::problem::bits::first(size)
    };
    OpenSquares {
        rows: (0..size).map(open).collect(),
    }
}

/// The counts come from a separate brute-force search.
#[test]
fn single_terms_of_the_largest_boards() {
    for (size, rows, columns, expected) in [
        (32, 0x9630_7fef, 0x1df7_a26f, 1296),
        (32, 0xbf8d_470e, 0xcd32_b0fd, 144_371),
        (31, 0x5ea7_7861, 0x6391_f636, 168_434),
    ] {
        let plan = first_plan(&one_term(size, rows, columns));
        assert!(plan.memory().least < 256 << 20);
        for backend in Backend::all() {
            for join in JOINS {
                let tuning = Tuning {
                    joins: Joins::All(join),
                    ..Tuning::FASTEST
                };
                let settings = tuned(backend, tuning);
                assert_eq!(total(&sums(&*plan, &settings)), expected, "{settings:?}");
            }
        }
    }
}

#[test]
fn no_level_has_more_rows_than_the_groups_hold() {
    use super::placements::{MAX_GROUP_ROWS, MAX_GROUPS};
    for size in 0..=32 {
        let boards = SubBoards::new(&empty(size));
        for level in Level::all(size, &boards, false) {
            let black =
                [level.even_rows[0], level.odd_rows[0]].map(|set| set.count_ones() as usize);
            let white = [size.div_ceil(2) - black[0], size / 2 - black[1]];
            let most = black.into_iter().chain(white).max().unwrap();
            assert!(most <= MAX_GROUPS * MAX_GROUP_ROWS, "n = {size} has {most}");
        }
    }
}

/// Stored records name tasks by number. If this fails, the change needs a new plan version.
#[test]
fn plan_version_1_is_unchanged() {
    let mut fingerprint = crc32fast::Hasher::new();
    let mut add = |text: String| fingerprint.update(text.as_bytes());
    for board in boards_of_every_size() {
        for level in Level::all(
            board.size(),
            &SubBoards::new(&board),
            board.is_unconstrained(),
        ) {
            add(format!(
                "{:?}",
                [
                    &level.even_rows,
                    &level.odd_rows,
                    &level.even_columns,
                    &level.odd_columns
                ]
            ));
            for terms in &level.kept {
                let kept = [terms.odd_rows, terms.even_columns, terms.odd_columns];
                add(format!(
                    "{:?}{:?}",
                    kept.map(|kept| [kept.first_tied, kept.end]),
                    terms.weights
                ));
            }
        }
        let plan = v1::PlanV1::new(&board);
        add(plan.task_count().to_string());
        for task in (0..plan.task_count()).step_by(plan.task_count() / 200 + 1) {
            let tile = plan.terms(task);
            add(format!(
                "{:?} {:?} {}",
                tile.even_rows,
                tile.odd_rows,
                plan.cost(task)
            ));
        }
    }
    assert_eq!(fingerprint.finalize(), 354_559_329);
}
