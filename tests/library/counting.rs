//! Counts, listings and estimates.

use crate::naive::{naive_solutions, random_board};
use nqueens::{Board, CancelToken, Conflict, Error, Method, Options, Order, Simd, Square};

const METHODS: [Method; 3] = [Method::Auto, Method::Rows, Method::Parity];

fn empty(size: usize) -> Board {
    Board::new(size).unwrap()
}

fn listed(board: &Board, order: Order) -> Vec<Vec<u8>> {
    nqueens::solutions(board, order)
        .map(|solution| solution.columns().to_vec())
        .collect()
}

#[test]
fn totals_and_fundamental_counts_are_the_published_ones() {
    for size in 1..=17 {
        let count = nqueens::count(&empty(size), &Options::new().fundamental(true)).unwrap();
        let published = nqueens::published(size).unwrap();
        assert_eq!(
            (count.total, count.fundamental),
            (published.total, published.fundamental)
        );
    }
}

#[test]
fn rows_counts_16_on_the_fastest_back_end_and_14_on_all() {
    let cases = Simd::available().into_iter().map(|simd| (14, simd));
    for (size, simd) in cases.chain([(15, Simd::Auto), (16, Simd::Auto)]) {
        let options = Options::new().method(Method::Rows).simd(simd).threads(3);
        let total = nqueens::count(&empty(size), &options).unwrap().total;
        assert_eq!(total, nqueens::published(size).unwrap().total, "{simd}");
    }
}

#[test]
fn all_methods_and_the_listing_agree_with_a_naive_search() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..260 {
        let board = random_board(round % 13, &mut rng);
        let expected = naive_solutions(&board);
        for method in METHODS {
            let options = Options::new().method(method).threads(rng.usize(1..=4));
            let total = nqueens::count(&board, &options).unwrap().total;
            assert_eq!(total, expected.len() as u128, "{method} {board:?}");
        }
        assert_eq!(listed(&board, Order::Lex), expected, "{board:?}");
    }
}

#[test]
fn the_swap_order_is_that_of_the_classic_generator() {
    fn permute(columns: &mut Vec<u8>, depth: usize, all: &mut Vec<Vec<u8>>) {
        if depth == columns.len() {
            return all.push(columns.clone());
        }
        for other in depth..columns.len() {
            columns.swap(depth, other);
            permute(columns, depth + 1, all);
            columns.swap(depth, other);
        }
    }
    let mut rng = fastrand::Rng::with_seed(2);
    for size in 0..=8 {
        let mut permutations = Vec::new();
        permute(&mut (0..size as u8).collect(), 0, &mut permutations);
        for board in [
            empty(size),
            random_board(size, &mut rng),
            random_board(size, &mut rng),
        ] {
            let (solutions, mut expected) = (naive_solutions(&board), permutations.clone());
            expected.retain(|columns| solutions.binary_search(columns).is_ok());
            assert_eq!(listed(&board, Order::Swap), expected, "{board:?}");
        }
    }
}

#[test]
fn one_solution_of_each_family_is_fundamental() {
    for size in 1..=11 {
        let least = nqueens::solutions(&empty(size), Order::Lex)
            .filter(|solution| solution.is_fundamental());
        assert_eq!(
            Some(least.count() as u128),
            nqueens::published(size).unwrap().fundamental
        );
    }
}

#[test]
fn progress_only_rises_and_ends_at_one() {
    for (size, method) in [(15, Method::Rows), (18, Method::Parity)] {
        let mut fractions = Vec::new();
        let options = Options::new().method(method);
        nqueens::count_with_progress(&empty(size), &options, |progress| {
            fractions.push(progress.fraction)
        })
        .unwrap();
        assert!(fractions.is_sorted(), "{fractions:?}");
        assert_eq!((fractions[0], fractions[fractions.len() - 1]), (0.0, 1.0));
    }
}

/// No task of these ends for minutes, so both must reach inside one.
#[test]
fn progress_and_cancellation_work_on_large_boards() {
    for (size, method) in [
        (27, Method::Parity),
        (28, Method::Parity),
        (32, Method::Rows),
    ] {
        let token = CancelToken::new();
        let options = Options::new()
            .method(method)
            .memory(400 << 20)
            .threads(2)
            .cancel_token(token.clone());
        let result = nqueens::count_with_progress(&empty(size), &options, |progress| {
            if progress.fraction > 0.0 {
                token.cancel();
            }
        });
        assert!(matches!(result, Err(Error::Cancelled)), "{result:?}");
    }
}

#[test]
fn little_memory_means_fewer_threads_and_the_same_count() {
    let options = Options::new().threads(8);
    let Err(Error::TooLittleMemory { needed, .. }) =
        nqueens::count(&empty(14), &options.clone().memory(1))
    else {
        panic!("one byte was enough");
    };
    // A second thread starts only if both have a few megabytes to spare.
    for (memory, threads) in [(needed, 1), (2 * needed, 1), (2 * needed + (20 << 20), 2)] {
        let count = nqueens::count(&empty(14), &options.clone().memory(memory)).unwrap();
        assert_eq!((count.total, count.stats.threads), (365_596, threads));
    }
}

#[test]
fn a_listing_can_be_cancelled_from_another_thread() {
    // Neither search ends for hours: one colour cannot fill the top 22 rows.
    let mut one_colour = empty(30);
    for index in (0..900).filter(|index| (index / 30 + index % 30) % 2 == 1 && *index < 22 * 30) {
        one_colour
            .block(Square::new(index / 30, index % 30))
            .unwrap();
    }
    for board in [empty(32), one_colour] {
        let token = CancelToken::new();
        let mut listing = nqueens::solutions(&board, Order::Lex).cancel_token(token.clone());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                // By then the search is all but surely under way. The test holds either way.
                std::thread::sleep(std::time::Duration::from_millis(50));
                token.cancel();
            });
            listing.by_ref().for_each(drop);
        });
        assert!(token.is_cancelled() && listing.next().is_none());
    }
}

#[test]
fn choices_are_parsed_as_they_are_displayed() {
    for method in METHODS {
        assert_eq!(method.to_string().parse::<Method>().unwrap(), method);
    }
    for simd in [
        Simd::Auto,
        Simd::Scalar,
        Simd::Avx2,
        Simd::Avx512,
        Simd::Neon,
    ] {
        assert_eq!(simd.to_string().parse::<Simd>().unwrap(), simd);
    }
    assert_eq!("swap".parse::<Order>().unwrap(), Order::Swap);
    let error = "random".parse::<Order>().unwrap_err();
    assert_eq!(error.to_string(), "'random' is none of lex, swap");
}

#[test]
fn an_estimate_heeds_every_option() {
    let (directory, board) = (tempfile::tempdir().unwrap(), empty(13));
    let options = Options::new().checkpoint(directory.path());
    nqueens::count(&board, &options.clone().method(Method::Rows)).unwrap();
    let estimate = |options: &Options| nqueens::estimate(&board, options, |_| {}).unwrap();
    let finished = estimate(&options);
    assert_eq!((finished.method, finished.samples), (Method::Rows, 0));
    assert!(finished.time.is_zero() && finished.profile.is_none());
    let symmetric = estimate(&options.fundamental(true).profile(true));
    assert!(!symmetric.time.is_zero() && symmetric.profile.is_some());
}

#[test]
fn wrong_arguments_are_errors() {
    assert!(matches!(Board::new(33), Err(Error::BoardTooLarge(33))));
    let mut board = empty(8);
    assert!(matches!(
        board.block(Square::new(8, 0)),
        Err(Error::OffBoard { .. })
    ));
    assert!(matches!(
        nqueens::count(&board, &Options::new().threads(0)),
        Err(Error::ThreadCount(0))
    ));
    board.place_queen(Square::new(0, 0)).unwrap();
    assert!(matches!(
        nqueens::count(&board, &Options::new().fundamental(true)),
        Err(Error::Invalid(_))
    ));
    board.place_queen(Square::new(3, 3)).unwrap();
    assert_eq!(
        board.conflict(),
        Some(Conflict::Attack(Square::new(0, 0), Square::new(3, 3)))
    );
    assert!(nqueens::Shard::new(2, 2).is_err());
}
