//! Whole counts by both methods: `cargo bench --bench methods`.

use nqueens::{Board, Method, Options, Order};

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
