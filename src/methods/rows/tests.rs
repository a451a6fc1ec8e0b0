use super::plan_v1::two_rows;
use super::*;
use crate::engine::simd::Backend;
use crate::testing::*;
use fastrand::Rng;

fn sums(plan: &Search, backend: Backend) -> Vec<u128> {
    task_sums(plan.task_count(), |task, work| {
        plan.sum(task, &settings(backend), work)
    })
}

/// Checks every search and back end against the plain search, task by task, and returns the total.
fn agreed_total(board: &OpenSquares, subtree_rows: usize) -> u128 {
    let plan = |is_tight: bool, subtree_rows| Search {
        guide: is_tight.then(|| Guide::new(board, true)),
        subtree_rows,
        ..Search::new(board)
    };
    let expected = sums(&plan(false, SUBTREE_ROWS), Backend::Scalar);
    for backend in Backend::all() {
        assert_eq!(
            sums(&plan(false, subtree_rows), backend),
            expected,
            "{backend:?} {board:?}"
        );
    }
    assert_eq!(
        sums(&plan(true, subtree_rows), Backend::Scalar),
        expected,
        "tight {board:?}"
    );
    expected.iter().sum()
}

#[test]
fn every_back_end_gives_the_published_counts() {
    for size in 0..=13 {
        assert_eq!(
            agreed_total(&empty(size), SUBTREE_ROWS),
            published_total(size),
            "n = {size}"
        );
    }
}

#[test]
fn subtrees_of_any_depth_add_up() {
    for subtree_rows in 0..9 {
        assert_eq!(agreed_total(&empty(9), subtree_rows), 352);
    }
}

#[test]
fn random_constraints_match_a_naive_search() {
    let mut rng = Rng::with_seed(1);
    for round in 0..130 {
        let board = random_board(round % 13, &mut rng);
        let total = agreed_total(&board.open_squares(), rng.usize(..12));
        assert_eq!(total, naive_solutions(&board).len() as u128, "{board:?}");
    }
}

#[test]
fn the_masks_hold_up_to_32_columns() {
    let mut rng = Rng::with_seed(2);
    for size in 17..=32 {
        let board = nearly_solved(size, 11, &mut rng);
        let total = agreed_total(&board.open_squares(), SUBTREE_ROWS);
        assert_eq!(total, naive_solutions(&board).len() as u128, "{board:?}");
    }
}

#[test]
fn the_mirror_keeps_half_of_the_subproblems() {
    for size in 2..=32 {
        let all = (size - 1) * (size - 2);
        assert_eq!(two_rows(&empty(size), false).len(), all);
        assert_eq!(two_rows(&empty(size), true).len(), all / 2);
    }
}

#[test]
fn queens_on_the_top_rows_still_leave_many_tasks() {
    let mut board = empty(24);
    board.rows[..4].copy_from_slice(&[1, 1 << 2, 1 << 4, 1 << 6]);
    assert!((2048..65_536).contains(&RowsPlan::new(&board).task_count()));
}

#[test]
fn a_subtree_cannot_overflow_its_counter() {
    let permutations = (1..=SUBTREE_ROWS as u64).try_fold(1, u64::checked_mul);
    assert!(permutations.is_some_and(|most| most < 1 << 41));
}

/// Stored records name tasks by number. If this fails, the change needs a new plan version.
#[test]
fn plan_version_1_is_unchanged() {
    let mut fingerprint = crc32fast::Hasher::new();
    for board in boards_of_every_size() {
        let plan = RowsPlan::new(&board);
        fingerprint.update(&(plan.task_count() as u64).to_le_bytes());
        for task in (0..plan.task_count()).step_by(plan.task_count() / 200 + 1) {
            let Position {
                free_columns,
                rightward,
                leftward,
                ..
            } = plan.position(task);
            let cost = plan.cost(task);
            fingerprint.update(format!("{free_columns} {rightward} {leftward} {cost}").as_bytes());
        }
    }
    assert_eq!(fingerprint.finalize(), 1_807_211_490);
}
