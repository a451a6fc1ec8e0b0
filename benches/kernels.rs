//! Each kernel on each instruction set, by a board that spends its time there:
//! `cargo bench --bench kernels`.

use divan::Bencher;
use nqueens::{Board, Method, Options, Simd, Square};

fn main() {
    divan::main();
}

fn bench(bencher: Bencher, board: &Board, method: Method, simd: Simd) {
    let options = Options::new().method(method).simd(simd).threads(1);
    bencher.bench(|| nqueens::count(board, &options).unwrap().total);
}

/// One unit of the parity join: black queens on `black_rows`, white ones on the others.
fn unit(size: usize, black_rows: u32) -> Board {
    let mut board = Board::new(size).unwrap();
    for row in 0..size {
        let first_blocked = (row + (black_rows >> row & 1) as usize) % 2;
        for column in (first_blocked..size).step_by(2) {
            board.block(Square::new(row, column)).unwrap();
        }
    }
    board
}

#[divan::bench(args = Simd::available(), sample_count = 10)]
fn bitmask_search(bencher: Bencher, simd: Simd) {
    bench(bencher, &Board::new(13).unwrap(), Method::Rows, simd);
}

/// As many black queens as white, so many pairs match.
#[divan::bench(args = Simd::available(), sample_count = 10)]
fn dense_join(bencher: Bencher, simd: Simd) {
    bench(bencher, &unit(24, 0xfc003f), Method::Parity, simd);
}

/// Sixteen black queens of 24, so few pairs match.
#[divan::bench(args = Simd::available(), sample_count = 10)]
fn sparse_join(bencher: Bencher, simd: Simd) {
    bench(bencher, &unit(24, 0xf3c3cf), Method::Parity, simd);
}
