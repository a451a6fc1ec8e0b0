//! The library's check of solutions that were found elsewhere.

use crate::naive::naive_solutions;
use nqueens::{Board, Checklist, Flaw, Order, Solution, Square};

fn queens(columns: &[usize]) -> impl Iterator<Item = Square> {
    (columns.iter().enumerate()).map(|(row, &column)| Square::new(row, column))
}

#[test]
fn of_all_lists_of_columns_just_the_solutions_pass() {
    for size in 0..=6u8 {
        let list = |index: u32| {
            let digit =
                |place| (index / u32::from(size + 1).pow(place) % u32::from(size + 1)) as u8;
            (0..size.into()).rev().map(digit).collect::<Vec<u8>>()
        };
        let lists = (0..u32::from(size + 1).pow(size.into())).map(list);
        let passed: Vec<_> = lists
            .filter(|list| Solution::from_columns(list).is_ok())
            .collect();
        assert_eq!(passed, naive_solutions(&Board::new(size.into()).unwrap()));
    }
}

#[test]
fn a_flaw_names_its_squares() {
    let at = Square::new;
    for (queens, flaw) in [
        (vec![at(0, 1), at(0, 3)], Flaw::Attack(at(0, 1), at(0, 3))),
        (
            vec![at(1, 0), at(3, 1), at(2, 2)],
            Flaw::Attack(at(3, 1), at(2, 2)),
        ),
        (vec![at(0, 1), at(0, 1)], Flaw::Attack(at(0, 1), at(0, 1))),
        (vec![at(0, 1), at(1, 3), at(3, 2)], Flaw::EmptyRow(2)),
        (vec![at(0, 4)], Flaw::OffBoard(at(0, 4))),
        (vec![at(usize::MAX, 0)], Flaw::OffBoard(at(usize::MAX, 0))),
    ] {
        assert_eq!(nqueens::check(4, queens), Err(flaw));
    }
    assert!(matches!(
        nqueens::check(usize::MAX, []),
        Err(Flaw::TooLarge(_))
    ));
    assert_eq!(Solution::from_columns(&[0; 33]), Err(Flaw::TooLarge(32)));
}

#[test]
fn a_checklist_finds_repeats_families_and_gaps() {
    let mut all: Vec<_> = nqueens::solutions(&Board::new(9).unwrap(), Order::Lex).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut all);
    let (mut each, mut families) = (Checklist::new(9), Checklist::fundamental(9));
    assert_eq!(families.missing().unwrap().count(), 46);
    for (index, solution) in all.iter().enumerate().skip(1) {
        assert_eq!(each.tick(solution.queens(), index), Ok(None));
        families.tick(solution.queens(), index).unwrap();
    }
    assert_eq!(each.tick(all[7].queens(), 0), Ok(Some(&7)));
    assert_eq!((each.ticked(), families.ticked()), (351, 46));
    assert!(each.missing().unwrap().eq([all[0]]));
    assert_eq!(families.missing().unwrap().count(), 0);
}

#[test]
fn large_boards_are_told_apart_too() {
    for size in [31, 37, 1009] {
        // On a board of prime size, most slopes give a solution.
        let line = |slope: usize| (0..size).map(|row| row * slope % size).collect::<Vec<_>>();
        let mirrored: Vec<_> = line(2).into_iter().rev().collect();
        for (mut list, twin) in [
            (Checklist::new(size), None),
            (Checklist::fundamental(size), Some(&2)),
        ] {
            assert_eq!(list.tick(queens(&line(2)), 2), Ok(None));
            assert_eq!(list.tick(queens(&line(3)), 3), Ok(None));
            assert_eq!(list.tick(queens(&line(3)), 0), Ok(Some(&3)));
            assert_eq!(list.tick(queens(&mirrored), 0), Ok(twin));
        }
    }
}
