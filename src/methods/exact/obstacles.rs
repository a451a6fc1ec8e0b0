//! Counting arguments that rule a puzzle out, where a search would take ages to see that.

use crate::methods::parity::{Colour, colour_can_hold};
use crate::{Puzzle, Square};

/// The arguments take at least the square of the rows that they look at. With this many, that is
/// still a fraction of a second.
const MOST_ROWS: usize = 1024;

/// Whether some rows have too few columns or diagonals between them, or one colour would have to
/// hold too many queens. The fixed queens must be at peace.
pub(crate) fn is_ruled_out(puzzle: &Puzzle) -> bool {
    let free = puzzle.free_count();
    let can_have_a_suspect = free <= MOST_ROWS || puzzle.blocked.len() > free / 2;
    if !puzzle.is_constrained() || !can_have_a_suspect {
        return false;
    }
    let is_suspect = |&row: &usize| free <= MOST_ROWS || puzzle.blocked_in(row) > free / 2;
    let suspects = Vec::from_iter(puzzle.free_rows().filter(is_suspect).take(MOST_ROWS));
    if suspects.is_empty() {
        return false;
    }
    let is_open = puzzle.open_squares();
    let columns = Vec::from_iter(puzzle.free_columns());
    let open_in = |row| {
        let squares = columns.iter().map(|&column| Square::new(row, column));
        Vec::from_iter(squares.filter(|&square| is_open(square)))
    };
    let rows = Vec::from_iter(suspects.into_iter().map(open_in));
    let has_lines = |line_of: &dyn Fn(Square) -> usize| {
        let mut matching = Matching {
            rows: &rows,
            line_of,
            owners: vec![None; 4 * puzzle.size],
        };
        (0..rows.len()).all(|row| matching.claim(row, &mut vec![false; rows.len()]))
    };
    !(has_lines(&|square| square.column)
        && has_lines(&|square| puzzle.diagonals(square)[0])
        && has_lines(&|square| puzzle.diagonals(square)[1])
        && (puzzle.size > MOST_ROWS || has_colours(puzzle, &rows)))
}

/// Gives each row a line of its own through one of its open squares.
struct Matching<'a> {
    rows: &'a [Vec<Square>],
    line_of: &'a dyn Fn(Square) -> usize,
    /// The row that has each line, as its place among at most `MOST_ROWS`.
    owners: Vec<Option<u16>>,
}

impl Matching<'_> {
    /// Finds a line for `row`, and if need be another for that line's owner.
    fn claim(&mut self, row: usize, has_tried: &mut [bool]) -> bool {
        has_tried[row] = true;
        let mut lines = self.rows[row].iter().copied().map(self.line_of);
        let unowned = lines.clone().find(|&line| self.owners[line].is_none());
        let line = unowned.or_else(|| {
            lines.find(|&line| {
                let owner = self.owners[line].map_or(row, usize::from);
                !has_tried[owner] && self.claim(owner, has_tried)
            })
        });
        line.map(|line| self.owners[line] = Some(row as u16))
            .is_some()
    }
}

/// Whether some number of black queens suits both the board and the colours that each line offers.
///
/// A black square has an even row and an even column, or an odd row and an odd column. If k black
/// queens are of the first kind, then k - n mod 2 are of the second.
fn has_colours(puzzle: &Puzzle, open: &[Vec<Square>]) -> bool {
    let size = puzzle.size;
    // Whether each row, and each column, has a black square and a white one.
    let mut offers = [vec![[false; 2]; size], vec![[false; 2]; size]];
    for &Square { row, column } in open.iter().flatten().chain(&puzzle.queens) {
        offers[0][row][(row + column) % 2] = true;
        offers[1][column][(row + column) % 2] = true;
    }
    let mut least = size % 2;
    let mut most = size;
    for (lines, parity) in offers.iter().flat_map(|lines| [(lines, 0), (lines, 1)]) {
        let lines = || lines.iter().skip(parity).step_by(2);
        let shift = parity * (size % 2);
        least = least.max(shift + lines().filter(|[_, white]| !white).count());
        most = most.min(shift + lines().filter(|[black, _]| *black).count());
    }
    (least..=most).map(|k| 2 * k - size % 2).any(|black| {
        colour_can_hold(size, Colour::Black, black)
            && colour_can_hold(size, Colour::White, size - black)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_ruled_out_with(size: usize, is_open: impl Fn(usize, usize) -> bool) -> bool {
        let squares = (0..size * size).map(|index| Square::new(index / size, index % size));
        is_ruled_out(&Puzzle::new(size).blocked(squares.filter(|at| !is_open(at.row, at.column))))
    }

    #[test]
    fn too_few_columns_or_diagonals_are_noticed() {
        for size in [32, 200] {
            let half = size / 2;
            assert!(is_ruled_out_with(size, |row, column| row > half || column < half));
            assert!(!is_ruled_out_with(size, |row, column| row >= half || column < half));
            assert!(is_ruled_out_with(size, |row, column| row.abs_diff(column) < half));
            assert!(is_ruled_out_with(size, |row, column| (row + column + 1)
                .abs_diff(size)
                < half));
        }
    }

    #[test]
    fn two_rows_with_one_column_are_noticed_on_a_large_board() {
        let rest_of = |row| (1..5000).map(move |column| Square::new(row, column));
        let one_row = Puzzle::new(5000).blocked(rest_of(7));
        assert!(!is_ruled_out(&one_row));
        assert!(is_ruled_out(&one_row.blocked(rest_of(4000))));
    }

    #[test]
    fn too_many_queens_of_one_colour_are_noticed() {
        for (size, colour) in [(30, 0), (30, 1), (31, 0), (31, 1), (200, 0)] {
            let with_one_colour_in = |rows| {
                is_ruled_out_with(size, |row, column| {
                    row >= rows || (row + column) % 2 == colour
                })
            };
            assert!(with_one_colour_in(size * 9 / 10), "n = {size}");
            assert!(!with_one_colour_in(size / 2), "n = {size}");
        }
    }
}
