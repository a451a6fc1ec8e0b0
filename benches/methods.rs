//! Whole counts by both methods, and the other commands: `cargo bench --bench methods`.

use nqueens::{Board, Found, Method, Options, Order, Puzzle, Square};

fn main() {
    divan::main();
}

fn total(size: usize, method: Method, threads: usize) -> u128 {
    let options = Options::new().method(method).threads(threads);
    nqueens::count(&Board::new(size).unwrap(), &options)
        .unwrap()
        .total
}

#[divan::bench(args = [8, 12, 13, 14, 15], sample_count = 10)]
fn rows(size: usize) -> u128 {
    total(size, Method::Rows, 1)
}

#[divan::bench(args = [8, 12, 13, 14, 16, 17, 18], sample_count = 10)]
fn parity(size: usize) -> u128 {
    total(size, Method::Parity, 1)
}

#[divan::bench(args = [Method::Rows, Method::Parity], sample_count = 10)]
fn n_15_on_all_cores(method: Method) -> u128 {
    total(15, method, num_cpus::get())
}

#[divan::bench(args = [Order::Lex, Order::Swap], sample_count = 10)]
fn listing_of_12(order: Order) -> usize {
    nqueens::solutions(&Board::new(12).unwrap(), order).count()
}

#[divan::bench(args = ["empty", "with a queen", "with a seed"], sample_count = 10)]
fn find_a_million(board: &str) -> Found {
    let empty = Puzzle::new(1_000_000);
    let puzzle = match board {
        "with a queen" => empty.queens([Square::new(7, 500_000)]),
        "with a seed" => empty.seed(1),
        _ => empty,
    };
    nqueens::find(&puzzle).unwrap()
}

/// On one thread, to be set beside `parity`.
#[divan::bench(args = [13, 18], sample_count = 3)]
fn squares(size: usize) -> u128 {
    let (board, options) = (Board::new(size).unwrap(), Options::new().threads(1));
    nqueens::squares(&board, None, &options, |_| {})
        .unwrap()
        .total
}
