//! Counts by square and by symmetry, against tallies of the listing.

use crate::naive::random_board;
use nqueens::{Board, Options, Order, Square, Turn};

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

#[test]
fn symmetric_counts_are_a_tally_of_the_listing() {
    for size in 0..=13 {
        let board = Board::new(size).unwrap();
        let unchanged = |turn: fn(Square, usize) -> Square| {
            let keeps = |solution: &nqueens::Solution| {
                let mut images = solution.queens().map(|queen| turn(queen, size - 1));
                images.all(|image| usize::from(solution.columns()[image.row]) == image.column)
            };
            nqueens::solutions(&board, Order::Lex).filter(keeps).count() as u128
        };
        let expected = [
            unchanged(|it, last| Square::new(last - it.row, last - it.column)),
            unchanged(|it, last| Square::new(it.column, last - it.row)),
        ];
        let count = |turn| {
            nqueens::count_symmetric(&board, turn, &Options::new(), |_| {})
                .unwrap()
                .count
        };
        assert_eq!([Turn::Half, Turn::Quarter].map(count), expected);
        let all = nqueens::count(&board, &Options::new().fundamental(true)).unwrap();
        assert_eq!(
            [all.symmetric_half, all.symmetric_quarter],
            expected.map(Some)
        );
    }
}
