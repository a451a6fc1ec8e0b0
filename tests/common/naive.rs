//! A search with no bit tricks, symmetry or shared code, and random boards to try it on.

use super::{Board, Square};

/// Every solution as its columns, in ascending order.
pub fn naive_solutions(board: &Board) -> Vec<Vec<u8>> {
    let size = board.size();
    let (queens, blocked): (Vec<_>, Vec<_>) = (board.queens().collect(), board.blocked().collect());
    let attack = |a: Square, b: Square| {
        let (rows, columns) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        a != b && (rows == 0 || columns == 0 || rows == columns)
    };
    let mut starts = vec![Vec::new()];
    for row in 0..size {
        let allowed: Vec<Square> = (0..size)
            .map(|column| Square::new(row, column))
            .filter(|square| !blocked.contains(square))
            .filter(|&square| queens.iter().all(|&queen| !attack(queen, square)))
            .collect();
        let mut longer = Vec::new();
        for start in &starts {
            let placed = || {
                (0..)
                    .zip(start)
                    .map(|(row, &column)| Square::new(row, usize::from(column)))
            };
            for &square in &allowed {
                if placed().all(|queen| !attack(queen, square)) {
                    longer.push([&start[..], &[square.column as u8]].concat());
                }
            }
        }
        starts = longer;
    }
    starts
}

/// A board with up to two queens, which may clash, and anything from no blocked squares to many.
pub fn random_board(size: usize, rng: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(size).unwrap();
    if size > 0 {
        let blocks = rng.usize(..=size * size / [2, 4, 16][size % 3]);
        let queens = rng.usize(..5).saturating_sub(2);
        for index in 0..blocks + queens {
            let square = Square::new(rng.usize(..size), rng.usize(..size));
            let added = if index < blocks {
                board.block(square)
            } else {
                board.place_queen(square)
            };
            added.unwrap();
        }
    }
    board
}
