//! Finds the classes whose lines lie too close together for any placement to have a match.
//!
//! The *scatter* of q numbers is q times their sum of squared distances from their mean. Since
//! (r + c)^2 + (r - c)^2 = 2 (r^2 + c^2), the scatters of a colour's two kinds of diagonal add up to
//! twice those of its rows and its columns. Its diagonals differ by 2 or more, so each kind has a
//! scatter of at least q^2 (q^2 - 1) / 3. Its rows and columns together must have as much.

use super::Wanted;
use crate::engine::Settings;
use crate::methods::parity::identity::SubBoard;
use crate::problem::bits;

/// For the classes of one role. It rests on no other set of the tile, so that panels serve any streams.
pub struct Reach {
    size: usize,
    row_parity: usize,
    /// The queens of this colour on the other sub-board.
    others: usize,
    /// For each class, the least scatter of the rows that its columns can make up for.
    needs: Vec<usize>,
}

impl Reach {
    pub fn of(wanted: &Wanted, role: usize, classes: &[u32], settings: &Settings) -> Reach {
        let others = wanted.classes[1 - role][0].count_ones() as usize;
        let mut reach = Reach::new(wanted.boards[role], classes, others);
        if !settings.tuning.drops_hopeless {
            reach.needs.fill(0);
        }
        reach
    }

    fn new(board: &SubBoard, classes: &[u32], others: usize) -> Reach {
        let size = board.whole_size;
        let queens = classes[0].count_ones() as usize + others;
        let least = (queens.pow(4) - queens.pow(2)) / 3;
        let need = |&columns: &u32| {
            least.saturating_sub(widest_scatter(size, board.column_parity, columns, others))
        };
        Reach {
            size,
            row_parity: board.row_parity,
            others,
            needs: classes.iter().map(need).collect(),
        }
    }

    /// For each of the first `classes`, whether a placement on these `rows` may have a match.
    pub fn on_rows(&self, rows: u32, classes: usize) -> Vec<bool> {
        let scatter = widest_scatter(self.size, self.row_parity, rows, self.others);
        Vec::from_iter(self.needs[..classes].iter().map(|&need| scatter >= need))
    }
}

/// The most scatter that a `set` of lines of one parity can have with so many `others` of the other
/// parity. Scatter is convex, so those then lie at the two ends of the board.
fn widest_scatter(size: usize, parity: usize, set: u32, others: usize) -> usize {
    let own = bits::members(set).map(|line| 2 * line + parity);
    let other_lines = (1 - parity..size).step_by(2);
    let count = set.count_ones() as usize + others;
    let with_first = |first: usize| {
        let near = other_lines.clone().take(first);
        let far = other_lines.clone().rev().take(others - first);
        let add = |(sum, squares), line| (sum + line, squares + line * line);
        let (sum, squares) = own.clone().chain(near).chain(far).fold((0, 0), add);
        count * squares - sum * sum
    };
    (0..=others).map(with_first).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::parity::identity::{Colour, SubBoards, plain_class};
    use crate::testing::empty;

    fn sets(width: usize, members: usize) -> Vec<u32> {
        Vec::from_iter((0..1 << width).filter(|set: &u32| set.count_ones() as usize == members))
    }

    /// Each placement with the rows and the number of the class that it is in.
    fn placements(board: &SubBoard, queens: usize) -> Vec<(u32, usize, u64)> {
        let mut all = Vec::new();
        for rows in sets(board.open.len(), queens) {
            for (class, &columns) in sets(board.width, queens).iter().enumerate() {
                all.extend(
                    plain_class(board, rows, columns)
                        .iter()
                        .map(|&it| (rows, class, it)),
                );
            }
        }
        all
    }

    #[test]
    fn a_class_out_of_reach_has_no_match() {
        let mut dropped = 0;
        for size in 6..=13 {
            let boards = SubBoards::new(&empty(size));
            for (colour, role) in [Colour::Black, Colour::White]
                .map(|it| [(it, 0), (it, 1)])
                .concat()
            {
                let [own, other] = [role, 1 - role].map(|role| boards.of(colour)[role]);
                for (queens, others) in [
                    (2, 2),
                    (3, 2),
                    (2, 3),
                    (3, 3),
                    (4, 3),
                    (4, 4),
                    (5, 4),
                    (5, 5),
                ] {
                    if queens.max(others) > size / 2 {
                        continue;
                    }
                    let reach = Reach::new(own, &sets(own.width, queens), others);
                    let partners = placements(other, others);
                    for (rows, class, diagonals) in placements(own, queens) {
                        if !reach.on_rows(rows, class + 1)[class] {
                            dropped += 1;
                            assert!(
                                partners.iter().all(|it| it.2 & diagonals != 0),
                                "n = {size}"
                            );
                        }
                    }
                }
            }
        }
        assert!(dropped > 1000, "{dropped}");
    }
}
