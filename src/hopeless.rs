//! Boards that plainly have no solution, though a search would take ages to find that out.

use crate::board::OpenSquares;
use crate::parity;

/// Whether one colour would have to hold too many queens, or some rows have too few columns or
/// diagonals between them.
pub(crate) fn is_hopeless(board: &OpenSquares) -> bool {
    let has_lines_for = |shift: fn(usize, usize) -> usize| {
        let lines = |(row, &open): (usize, &u32)| u64::from(open) << shift(row, board.size());
        each_has_its_own(&Vec::from_iter(board.rows.iter().enumerate().map(lines)))
    };
    let directions: [fn(usize, usize) -> usize; 3] =
        [|_, _| 0, |row, _| row, |row, size| size - 1 - row];
    !board.is_unconstrained()
        && (!directions.into_iter().all(has_lines_for) || parity::has_no_terms(board))
}

/// Whether each row can be matched to another line of its set.
fn each_has_its_own(sets: &[u64]) -> bool {
    let mut owners = [None; u64::BITS as usize];
    (0..sets.len()).all(|row| claim(sets, row, &mut owners, &mut 0))
}

/// Finds a line for `row`, and if need be another for that line's owner.
fn claim(sets: &[u64], row: usize, owners: &mut [Option<usize>], tried: &mut u64) -> bool {
    while let line @ ..64 = (sets[row] & !*tried).trailing_zeros() as usize {
        *tried |= 1 << line;
        if owners[line].is_none_or(|owner| claim(sets, owner, owners, tried)) {
            owners[line] = Some(row);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_few_columns_or_diagonals_are_noticed() {
        let is_hopeless_with = |is_open: fn(usize, usize) -> bool| {
            let row = |row| {
                (0..32)
                    .filter(|&column| is_open(row, column))
                    .fold(0, |set, column| set | 1 << column)
            };
            is_hopeless(&OpenSquares {
                rows: (0..32).map(row).collect(),
            })
        };
        assert!(is_hopeless_with(|row, column| row > 16 || column < 16));
        assert!(!is_hopeless_with(|row, column| row > 15 || column < 16));
        assert!(is_hopeless_with(|row, column| row.abs_diff(column) < 16));
        assert!(is_hopeless_with(
            |row, column| row.abs_diff(31 - column) < 16
        ));
    }
}
