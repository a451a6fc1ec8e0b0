//! What the unit tests of both methods share.

use crate::engine::simd::Backend;
use crate::engine::{Allotment, Monitor, Settings, Stopped, Tuning, Work};
use crate::problem::board::OpenSquares;
use crate::{Board, Square, published};
use fastrand::Rng;

#[path = "../tests/common/naive.rs"]
mod naive;
pub use naive::{naive_solutions, random_board};

pub fn empty(size: usize) -> OpenSquares {
    Board::new(size).unwrap().open_squares()
}

/// For the fingerprints of plans: each size, empty and with a queen and a blocked square.
pub fn boards_of_every_size() -> impl Iterator<Item = OpenSquares> {
    let constrained = |size| {
        let mut board = Board::new(size).unwrap();
        board.place_queen(Square::new(1, 0)).unwrap();
        board.block(Square::new(size - 1, 1)).unwrap();
        board.open_squares()
    };
    (0..=32).map(empty).chain((2..=32).map(constrained))
}

pub fn published_total(size: usize) -> u128 {
    published(size).unwrap().total
}

pub fn settings(backend: Backend) -> Settings {
    tuned(backend, Tuning::FASTEST)
}

pub fn tuned(backend: Backend, tuning: Tuning) -> Settings {
    let allotment = Allotment {
        for_a_task: 72 << 20,
        for_a_thread: 24 << 20,
        ..Allotment::LEAST
    };
    Settings {
        tuning,
        ..Settings::new(backend, allotment)
    }
}

/// The sum of each task. Each must also report the whole of its progress.
pub fn task_sums(tasks: usize, sum: impl Fn(usize, &Work) -> Result<u128, Stopped>) -> Vec<u128> {
    let checked = |task| {
        let monitor = Monitor::default();
        let sum = sum(task, &monitor.work(task, 1.0)).unwrap();
        assert!(
            monitor.done() > 0.999,
            "task {task} reports {}",
            monitor.done()
        );
        sum
    };
    (0..tasks).map(checked).collect()
}

/// A random solution with all but `free` of its queens fixed: a large board with a small search.
pub fn nearly_solved(size: usize, free: usize, rng: &mut Rng) -> Board {
    let clashes = |columns: &[usize]| {
        let pairs = (0..size).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs
            .filter(|&(a, b)| columns[a].abs_diff(columns[b]) == a - b)
            .count()
    };
    let mut columns: Vec<usize> = (0..size).collect();
    rng.shuffle(&mut columns);
    let mut fewest = clashes(&columns);
    while fewest > 0 {
        let a = rng.usize(..size);
        let b = rng.usize(..size);
        columns.swap(a, b);
        // A rare step uphill leaves dead ends.
        match clashes(&columns) {
            now if now <= fewest || rng.u32(..2000) == 0 => fewest = now,
            _ => columns.swap(a, b),
        }
    }
    let mut board = Board::new(size).unwrap();
    for row in rng.choose_multiple(0..size, size - free) {
        board.place_queen(Square::new(row, columns[row])).unwrap();
    }
    board
}
