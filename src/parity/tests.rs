use super::cells::{BAND, Cells};
use super::exact::Term;
use super::level::Level;
use super::line::Line;
use super::subboard::Quadrants;
use super::{Plan, Tuning};
use crate::board::OpenSquares;
use crate::plan::Kernel;
use crate::simd::{Backend, with_vectors};
use crate::testing::*;
use crate::work::Monitor;
use fastrand::Rng;

fn sums(plan: &Plan, kernel: &Kernel) -> Vec<u128> {
    task_sums(plan.task_count(), |task, work| plan.sum(task, kernel, work))
}

fn total(sums: &[u128]) -> u128 {
    Plan::total(sums.iter().sum()).expect("the sum is in thirds")
}

/// Each choice at one of its extremes or in between. Low limits force the wider paths.
fn random_kernel(backend: Backend, plan: &Plan, rng: &mut Rng) -> Kernel {
    let [least, most] = plan.memory_per_thread();
    let mut pick = |choices: &[usize]| choices[rng.usize(..choices.len())];
    let tuning = Tuning {
        max_depth: pick(&[0, 1, 3, Tuning::FASTEST.max_depth]),
        max_classes: pick(&[7, 31, 33, 64, 65, Tuning::FASTEST.max_classes]),
        sparse: [None, Some(false), Some(true)][pick(&[0, 1, 2])],
        counter_limit: pick(&[0, 2, 9, 255]) as u8,
        cell_limit: pick(&[20, 60, 65535]) as u16,
    };
    Kernel {
        tuning,
        memory: pick(&[least + 20_000, least + 200_000, most]),
        ..kernel(backend)
    }
}

/// Checks every back end under a random tuning against the plainest kernel, task by task.
fn agreed_total(board: &OpenSquares, rng: &mut Rng) -> u128 {
    let plan = Plan::new(board);
    let expected = sums(
        &plan,
        &Kernel {
            tuning: Tuning::PLAIN,
            ..kernel(Backend::Scalar)
        },
    );
    for backend in Backend::all() {
        let kernel = random_kernel(backend, &plan, rng);
        assert_eq!(sums(&plan, &kernel), expected, "{kernel:?} {board:?}");
    }
    total(&expected)
}

#[test]
fn every_back_end_gives_the_published_counts() {
    for size in 0..=16 {
        let plan = Plan::new(&empty(size));
        for backend in Backend::all() {
            // No real run takes the wide portable one, which is slow.
            if size > 14 && matches!(backend, Backend::WidePortable) {
                continue;
            }
            let found = total(&sums(&plan, &kernel(backend)));
            assert_eq!(found, published_total(size), "n = {size}, {backend:?}");
        }
    }
}

#[test]
fn the_weighted_terms_alone_give_the_published_counts() {
    let monitor = Monitor::default();
    for size in 0..=12 {
        let (boards, mut thirds) = (Quadrants::new(&empty(size)), 0);
        for level in Level::all(size, &boards, true) {
            for (&even_rows, terms) in level.even_rows.iter().zip(&level.terms) {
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
        assert_eq!(agreed_total(&empty(size), &mut rng), published_total(size));
    }
}

#[test]
fn tiles_of_one_class_and_cells_that_always_saturate() {
    for size in [8, 9] {
        let plan = Plan::new(&empty(size));
        for backend in Backend::all() {
            for (max_classes, cell_limit, sparse) in
                [(1, u16::MAX, false), (1, 2, true), (64, 1, false)]
            {
                let tuning = Tuning {
                    max_classes,
                    cell_limit,
                    sparse: Some(sparse),
                    ..Tuning::FASTEST
                };
                let kernel = Kernel {
                    tuning,
                    memory: 0,
                    ..kernel(backend)
                };
                assert_eq!(
                    total(&sums(&plan, &kernel)),
                    published_total(size),
                    "{kernel:?}"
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
        let found = agreed_total(&board.open_squares(), &mut rng);
        assert_eq!(found, naive_solutions(&board).len() as u128, "{board:?}");
    }
}

#[test]
fn every_field_is_wide_enough_up_to_32() {
    let mut rng = Rng::with_seed(3);
    for size in (17..=32).chain([31, 32, 32]) {
        let board = nearly_solved(size, 11, &mut rng);
        let found = agreed_total(&board.open_squares(), &mut rng);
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
            .map(|row| colour(row) & crate::bits::first(size))
            .collect();
        let plan = Plan::new(&OpenSquares { rows });
        let expected = sums(
            &plan,
            &Kernel {
                tuning: Tuning::PLAIN,
                ..kernel(Backend::Scalar)
            },
        );
        assert!(total(&expected) > 0, "n = {size}");
        for backend in Backend::all() {
            for sparse in [false, true] {
                let tuning = Tuning {
                    sparse: Some(sparse),
                    counter_limit: rng.u8(8..),
                    ..Tuning::FASTEST
                };
                assert_eq!(
                    sums(
                        &plan,
                        &Kernel {
                            tuning,
                            ..kernel(backend)
                        }
                    ),
                    expected
                );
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
        own & crate::bits::first(size)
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
        let plan = Plan::new(&one_term(size, rows, columns));
        assert!(plan.memory_per_thread()[0] < 256 << 20);
        for backend in Backend::all() {
            for sparse in [false, true] {
                let tuning = Tuning {
                    sparse: Some(sparse),
                    ..Tuning::FASTEST
                };
                let kernel = Kernel {
                    tuning,
                    ..kernel(backend)
                };
                assert_eq!(total(&sums(&plan, &kernel)), expected, "{kernel:?}");
            }
        }
    }
}

#[test]
fn cells_stop_at_their_largest_value() {
    for backend in Backend::all() {
        let mut cells = Cells::zero(3, 2);
        cells.increment(&vec![2 << 16 | 1; 70_000]);
        let mut counters = [Line::ZERO; BAND];
        counters[0] = Line([u64::MAX; 8]);
        // 64 lanes of 255, five times over, pass 2^16.
        for _ in 0..5 {
            with_vectors!(backend, v => cells.add_counters(v, &counters, 0..2, &[1; 64]));
        }
        assert_eq!(cells.reaching(1).collect::<Vec<_>>(), [(1, 0), (2, 1)]);
        assert_eq!(cells.reaching(u16::MAX).count(), 2);
        let square = u64::from(u16::MAX).pow(2);
        assert_eq!(
            with_vectors!(backend, v => cells.dot(v, &cells, 2, 1)),
            [[square, 0], [0, square]]
        );
    }
}

#[test]
fn no_level_has_more_rows_than_the_groups_hold() {
    use super::placements::{MAX_GROUP_ROWS, MAX_GROUPS};
    for size in 0..=32 {
        let boards = Quadrants::new(&empty(size));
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
            &Quadrants::new(&board),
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
            for terms in &level.terms {
                let kept = [terms.odd_rows, terms.even_columns, terms.odd_columns];
                add(format!(
                    "{:?}{:?}",
                    kept.map(|kept| [kept.first_tied, kept.end]),
                    terms.weights
                ));
            }
        }
        let plan = Plan::new(&board);
        add(plan.task_count().to_string());
        for task in (0..plan.task_count()).step_by(plan.task_count() / 200 + 1) {
            let tile = plan.locate(task).2;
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
