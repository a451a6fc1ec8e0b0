//! Each kernel on each instruction set, by a board that spends its time there:
//! `cargo bench --bench kernels`.

use divan::Bencher;
use nqueens::{Board, JoinKind, Method, Options, Simd, Square};

fn main() {
    divan::main();
}

fn bench(bencher: Bencher, board: &Board, options: Options) {
    let options = options.threads(1);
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
    let options = Options::new().method(Method::Rows).simd(simd);
    bench(bencher, &Board::new(13).unwrap(), options);
}

/// The black rows of units of n = 24. With 12 many pairs match, and with 16 few do.
const fn black_rows(queens: u32) -> u32 {
    if queens == 12 { 0xfc003f } else { 0xf3c3cf }
}

fn join(bencher: Bencher, simd: Simd, queens: u32, kind: JoinKind) {
    let options = Options::new().method(Method::Parity).simd(simd).join(kind);
    bench(bencher, &unit(24, black_rows(queens)), options);
}

#[divan::bench(args = Simd::available(), consts = [12, 16], sample_count = 5)]
fn dense_join<const QUEENS: u32>(bencher: Bencher, simd: Simd) {
    join(bencher, simd, QUEENS, JoinKind::Dense);
}

#[divan::bench(args = Simd::available(), consts = [12, 16], sample_count = 5)]
fn sliced_join<const QUEENS: u32>(bencher: Bencher, simd: Simd) {
    join(bencher, simd, QUEENS, JoinKind::Sliced);
}

#[divan::bench(args = Simd::available(), consts = [12, 16], sample_count = 5)]
fn sparse_join<const QUEENS: u32>(bencher: Bencher, simd: Simd) {
    join(bencher, simd, QUEENS, JoinKind::Sparse);
}
