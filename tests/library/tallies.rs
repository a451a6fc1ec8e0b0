//! Counts by square and by symmetry, against tallies of the listing.

use crate::naive::random_board;
use nqueens::{Board, Options, Order, Solution, Square, Symmetric, Turn};

fn tally(board: &Board) -> Vec<Vec<u128>> {
    let mut counts = vec![vec![0; board.size()]; board.size()];
    for solution in nqueens::solutions(board, Order::Lex) {
        solution
            .queens()
            .for_each(|queen| counts[queen.row][queen.column] += 1);
    }
    counts
}

/// Empty, random, and with each kind of symmetry that a blocked square or two can leave.
fn boards(size: usize, rng: &mut fastrand::Rng) -> Vec<Board> {
    let blocking = |squares: &[(usize, usize)]| {
        let mut board = Board::new(size).unwrap();
        (squares.iter()).for_each(|&(row, column)| board.block(Square::new(row, column)).unwrap());
        board
    };
    let mut boards = vec![
        blocking(&[]),
        random_board(size, rng),
        random_board(size, rng),
    ];
    if let Some(last @ 3..) = size.checked_sub(1) {
        let turned = [(0, 1), (last, last - 1), (1, last), (last - 1, 0)];
        boards.extend([&[(1, 1)][..], &[(0, 1), (last, 1)], &turned[..2], &turned].map(blocking));
    }
    boards
}

#[test]
fn squares_are_a_tally_of_the_listing() {
    let mut rng = fastrand::Rng::with_seed(1);
    for board in (0..=12).flat_map(|size| boards(size, &mut rng)) {
        let squares = |row| nqueens::squares(&board, row, &Options::new(), |_| {}).unwrap();
        let (expected, mut whole) = (tally(&board), squares(None));
        assert_eq!(whole.rows, expected, "{board:?}");
        assert!(whole.sums_agree());
        if board.size() > 1 {
            assert_eq!(squares(Some(1)).rows, expected[1..2]);
            // The rows keep their sums. Two columns lose theirs, unless the counts were equal.
            whole.rows[0].swap(0, 1);
            assert_eq!(whole.sums_agree(), expected[0][0] == expected[0][1]);
            whole.total += 1;
            assert!(!whole.sums_agree());
        }
    }
}

#[test]
fn squares_have_one_progress_and_resume() {
    let directory = tempfile::tempdir().unwrap();
    let (board, options) = (
        Board::new(13).unwrap(),
        Options::new().checkpoint(directory.path()),
    );
    let first_row = nqueens::squares(&board, Some(0), &options, |_| {}).unwrap();
    let mut fractions = Vec::new();
    let whole = nqueens::squares(&board, None, &options, |progress| {
        fractions.push(progress.fraction)
    })
    .unwrap();
    assert_eq!(whole.stats.tasks_resumed, first_row.stats.tasks_computed);
    assert_eq!(whole.rows, tally(&board));
    assert!(fractions.is_sorted() && fractions.iter().filter(|&&it| it == 1.0).count() == 1);
}

fn is_unchanged(solution: &Solution, turn: Turn) -> bool {
    let columns = solution.columns();
    let opposite = |line: usize| columns.len() - 1 - line;
    solution
        .queens()
        .all(|Square { row, column, .. }| match turn {
            Turn::Half => usize::from(columns[opposite(row)]) == opposite(column),
            _ => usize::from(columns[column]) == opposite(row),
        })
}

#[test]
fn symmetric_solutions_are_those_of_the_listing_in_its_order() {
    for (size, order) in (0..=13).flat_map(|size| [(size, Order::Lex), (size, Order::Swap)]) {
        let board = Board::new(size).unwrap();
        let all = Vec::from_iter(nqueens::solutions(&board, order));
        let tallies = [Turn::Half, Turn::Quarter].map(|turn| {
            let expected = Vec::from_iter(all.iter().copied().filter(|it| is_unchanged(it, turn)));
            let mut listing = Symmetric::new(size, turn).unwrap().solutions(order);
            let mut fractions = vec![0.0];
            for &solution in &expected {
                assert_eq!(listing.next(), Some(solution));
                fractions.push(listing.fraction_done());
            }
            assert!(listing.next().is_none() && listing.fraction_done() == 1.0);
            assert!(fractions.is_sorted() && fractions.last() <= Some(&1.0));
            let found = Symmetric::new(board.size(), turn)
                .unwrap()
                .count(&Options::new(), |_| {});
            assert_eq!(found.unwrap().total, expected.len() as u128);
            Some(expected.len() as u128)
        });
        let count = nqueens::count(&board, &Options::new().fundamental(true)).unwrap();
        assert_eq!([count.symmetric_half, count.symmetric_quarter], tallies);
        let fundamental = all.iter().filter(|it| it.is_fundamental());
        assert_eq!(fundamental.map(Solution::images).sum::<usize>(), all.len());
    }
}

#[test]
fn the_guess_at_a_symmetric_listing_is_within_a_factor_of_two() {
    let half = (14..=24).map(|size| (size, Turn::Half));
    for (size, turn) in half.chain([24, 25, 32, 37].map(|size| (size, Turn::Quarter))) {
        let problem = Symmetric::new(size, turn).unwrap();
        let total = problem.count(&Options::new(), |_| {}).unwrap().total as f64;
        let ratio = problem.solutions(Order::Lex).rough_total() / total;
        assert!((0.5..2.0).contains(&ratio), "{problem:?}: {ratio}");
    }
}

#[test]
fn the_largest_symmetric_count_and_listing_can_be_cancelled() {
    let problem = Symmetric::new(nqueens::MAX_SYMMETRIC_SIZE, Turn::Half).unwrap();
    for simd in [nqueens::Simd::Auto, nqueens::Simd::Scalar] {
        let token = nqueens::CancelToken::new();
        let options = Options::new().threads(1).simd(simd);
        let result = problem.count(&options.cancel_token(token.clone()), |progress| {
            if progress.fraction > 0.0 {
                token.cancel();
            }
        });
        assert!(matches!(result, Err(nqueens::Error::Cancelled)));
        assert!(
            problem
                .solutions(Order::Lex)
                .cancel_token(token)
                .next()
                .is_none()
        );
    }
    assert!(Symmetric::new(49, Turn::Quarter).is_err());
}
