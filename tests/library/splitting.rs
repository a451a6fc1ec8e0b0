//! Counts by the top rows.

use crate::naive::{naive_solutions, random_board};
use nqueens::{Board, Error, Method, Options, Square};

fn attack(a: Square, b: Square) -> bool {
    let (rows, columns) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
    rows == 0 || columns == 0 || rows == columns
}

/// Each way to fill the top `rows` that attacks no queen, fixed or not, and its solutions.
fn naive_split(board: &Board, rows: usize) -> Vec<(Vec<u8>, u128)> {
    let square = |(row, &column): (usize, &u8)| Square::new(row, column.into());
    let mut openings = vec![Vec::new()];
    for row in 0..rows {
        let mut longer = Vec::new();
        for opening in &openings {
            for column in 0..board.size() {
                let queen = Square::new(row, column);
                let mut others = opening.iter().enumerate().map(square).chain(board.queens());
                if !others.any(|other| other != queen && attack(other, queen))
                    && !board.blocked().any(|blocked| blocked == queen)
                {
                    longer.push([&opening[..], &[column as u8]].concat());
                }
            }
        }
        openings = longer;
    }
    let solutions = naive_solutions(board);
    let count = |opening: &[u8]| {
        solutions
            .iter()
            .filter(|it| it.starts_with(opening))
            .count()
    };
    Vec::from_iter(openings.iter().map(|it| (it.clone(), count(it) as u128)))
}

fn assert_splits_naively(board: &Board, threads: usize) {
    for rows in board.size().min(1)..=board.size() {
        let split = nqueens::split(board, rows, &Options::new().threads(threads), |_| {}).unwrap();
        let found = Vec::from_iter(
            split
                .subproblems
                .into_iter()
                .map(|it| (it.columns, it.count)),
        );
        assert_eq!(found, naive_split(board, rows), "{rows} rows of {board:?}");
        assert_eq!(split.total, naive_solutions(board).len() as u128);
    }
}

#[test]
fn every_split_of_an_empty_board_is_that_of_a_naive_search() {
    (0..=9).for_each(|size| assert_splits_naively(&Board::new(size).unwrap(), 1 + size % 3));
}

#[test]
fn so_is_every_split_of_a_constrained_one() {
    let mut rng = fastrand::Rng::with_seed(26);
    let boards = (0..150).map(|round| random_board(round % 10, &mut rng));
    for board in boards.filter(|board| board.conflict().is_none()) {
        assert_splits_naively(&board, 2);
    }
}

#[test]
fn mirror_images_are_searched_once() {
    let split = nqueens::split(&Board::new(13).unwrap(), 2, &Options::new(), |_| {}).unwrap();
    assert_eq!(
        (split.subproblems.len(), split.stats.tasks_computed),
        (132, 66)
    );
}

#[test]
fn too_many_rows_or_lines_are_refused() {
    for (size, rows) in [(8, 0), (8, 9), (14, 8), (20, 6), (32, 32)] {
        let refusal = nqueens::split(&Board::new(size).unwrap(), rows, &Options::new(), |_| {});
        assert!(matches!(refusal, Err(Error::Invalid(_))), "{size} {rows}");
    }
}

/// Row by row, each of these would be searched for a minute or more.
#[test]
fn a_split_without_a_line_is_answered_or_refused() {
    let split = |rows, is_blocked: fn(usize, usize) -> bool| {
        let mut board = Board::new(17).unwrap();
        for (row, column) in (0..17 * 17).map(|at| (at / 17, at % 17)) {
            if is_blocked(row, column) {
                board.block(Square::new(row, column)).unwrap();
            }
        }
        nqueens::split(&board, rows, &Options::new(), |_| {}).map(|it| it.subproblems.len())
    };
    assert_eq!(split(17, |_, column| column == 0).unwrap(), 0);
    assert_eq!(split(16, |_, column| column < 2).unwrap(), 0);
    assert_eq!(split(17, |row, _| row == 16).unwrap(), 0);
    assert_eq!(
        split(17, |row, column| row >= 15 && column != 8).unwrap(),
        0
    );
    // Only a search shows that three rows in the middle need two columns.
    let refusal = split(17, |row, column| {
        (12..15).contains(&row) && column != 4 && column != 12
    });
    assert!(refusal.unwrap_err().to_string().contains("dead ends"));
    // Nothing lies below the top queen's first square, and 9,954 solutions below its second.
    let lines = split(17, |row, column| match row {
        0 => column > 1,
        15 => column != 0 && column != 8,
        16 => column != 8,
        _ => false,
    });
    assert_eq!(lines.unwrap(), 9954);
}

#[test]
fn a_profile_names_the_tasks_of_rows_as_a_split_does() {
    let mut constrained = Board::new(11).unwrap();
    constrained.place_queen(Square::new(1, 4)).unwrap();
    for board in [Board::new(9).unwrap(), Board::new(10).unwrap(), constrained] {
        let directory = tempfile::tempdir().unwrap();
        let options = Options::new()
            .method(Method::Rows)
            .profile(true)
            .checkpoint(directory.path());
        let profile = nqueens::count(&board, &options)
            .unwrap()
            .stats
            .profile
            .unwrap();
        let sums = nqueens::merge(&[directory.path()])
            .unwrap()
            .task_sums
            .unwrap();
        let rows = profile.task_queens[&0].len();
        let split = nqueens::split(&board, rows, &Options::new(), |_| {}).unwrap();
        let weight = if board.is_constrained() { 1 } else { 2 };
        assert_eq!(profile.task_queens.len(), sums.len());
        for (&task, queens) in &profile.task_queens {
            let line = split.subproblems.iter().find(|it| it.columns == *queens);
            assert_eq!(weight * line.unwrap().count, sums[task]);
        }
    }
}
