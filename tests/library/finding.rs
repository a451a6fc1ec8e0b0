//! One solution at any size.

use crate::naive::random_board;
use nqueens::{Conflict, Error, Found, Options, Puzzle, Square};

/// The queens of the solution, which must exist.
fn solved(size: usize, puzzle: &Puzzle) -> Vec<Square> {
    let Found::Solution(columns) = nqueens::find(puzzle).unwrap() else {
        panic!("no solution of {puzzle:?}");
    };
    let queens = Vec::from_iter(
        (0..)
            .zip(columns)
            .map(|(row, column)| Square::new(row, column as usize)),
    );
    assert_eq!(nqueens::check(size, queens.clone()), Ok(()));
    queens
}

#[test]
fn every_size_up_to_2000_is_solved_with_and_without_a_seed() {
    for size in 0..=2000 {
        for puzzle in [Puzzle::new(size), Puzzle::new(size).seed(size as u64)] {
            match size {
                2 | 3 => assert_eq!(nqueens::find(&puzzle).unwrap(), Found::Impossible),
                _ => drop(solved(size, &puzzle)),
            }
        }
    }
}

#[test]
fn a_fixed_queen_is_kept_wherever_it_stands() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in (8..100).chain((100..=1000).step_by(50)) {
        for queen in [
            Square::new(0, 0),
            Square::new(rng.usize(..size), rng.usize(..size)),
        ] {
            assert!(solved(size, &Puzzle::new(size).queens([queen, queen])).contains(&queen));
        }
    }
}

#[test]
fn it_agrees_with_the_count_on_whether_there_is_one() {
    let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(2), [0; 2]);
    for round in 0..300 {
        let board = random_board(round % 15, &mut rng);
        let puzzle = Puzzle::new(board.size())
            .queens(board.queens())
            .blocked(board.blocked());
        let exists = nqueens::count(&board, &Options::new()).unwrap().total > 0;
        outcomes[usize::from(exists)] += 1;
        if exists {
            let queens = solved(board.size(), &puzzle);
            assert!(board.queens().all(|queen| queens.contains(&queen)));
            assert!(board.blocked().all(|square| !queens.contains(&square)));
        } else {
            let found = nqueens::find(&puzzle).unwrap();
            assert!(
                matches!(found, Found::Impossible | Found::Conflict(_)),
                "{board:?}"
            );
        }
    }
    assert!(outcomes.iter().all(|&boards| boards > 30));
}

#[test]
fn large_boards_with_many_constraints_are_completed() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (size, fixed, blocked) in [(100, 20, 0), (100, 93, 0), (1000, 500, 0), (60, 0, 2000)]
        .into_iter()
        .chain([(33, 17, 0), (40, 25, 0), (40, 20, 0), (100, 65, 0)].repeat(5))
    {
        let known = solved(size, &Puzzle::new(size).seed(9));
        let squares =
            Vec::from_iter((0..blocked).map(|_| Square::new(rng.usize(..size), rng.usize(..size))));
        let puzzle =
            Puzzle::new(size).blocked(squares.into_iter().filter(|it| !known.contains(it)));
        solved(size, &puzzle.queens(rng.choose_multiple(known, fixed)));
    }
}

#[test]
fn a_seed_fixes_the_solution() {
    let with = |seed| solved(50, &Puzzle::new(50).seed(seed));
    assert_eq!(with(1), with(1));
    assert_ne!(with(1), with(2));
}

#[test]
fn giving_up_is_not_a_proof() {
    let without_a_row =
        |size| Puzzle::new(size).blocked((0..size).map(|column| Square::new(5, column)));
    assert_eq!(
        nqueens::find(&without_a_row(32)).unwrap(),
        Found::Impossible
    );
    assert_eq!(nqueens::find(&without_a_row(33)).unwrap(), Found::GaveUp);
}

#[test]
fn faulty_puzzles_are_named() {
    let (a, b, large) = (Square::new(1, 1), Square::new(900, 900), Puzzle::new(1000));
    let find = |puzzle: Puzzle| nqueens::find(&puzzle);
    assert_eq!(
        find(large.clone().queens([b, a])).unwrap(),
        Found::Conflict(Conflict::Attack(a, b))
    );
    assert_eq!(
        find(large.queens([a]).blocked([a])).unwrap(),
        Found::Conflict(Conflict::BlockedQueen(a))
    );
    assert!(matches!(
        find(Puzzle::new(900).blocked([b])),
        Err(Error::OffBoard { .. })
    ));
    assert!(matches!(
        find(Puzzle::new(usize::MAX)),
        Err(Error::Invalid(_))
    ));
}
