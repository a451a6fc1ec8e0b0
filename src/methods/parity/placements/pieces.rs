//! Cuts given rows of a sub-board into *groups* of up to three, and lists each group's own
//! placements: its *pieces*. A whole placement is one piece from each group.

use super::Central;
use crate::engine::simd::MAX_LANES;
use crate::methods::parity::identity::SubBoard;
use crate::problem::bits;

pub const MAX_GROUPS: usize = 4;
pub const MAX_GROUP_ROWS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Piece {
    pub diagonals: u64,
    pub columns: u16,
    /// Indices into [`Pieces::squares`], padded with 0.
    pub squares: [u8; MAX_GROUP_ROWS],
}

impl Piece {
    /// Its rising and its falling diagonals.
    pub fn directions(&self) -> [u32; 2] {
        [self.diagonals as u32, (self.diagonals >> 32) as u32]
    }
}

pub struct Pieces {
    /// The two diagonals of each open square. Square 0 is a stand-in that attacks nothing.
    pub squares: Vec<[u8; 2]>,
    pub groups: Vec<Vec<Piece>>,
    /// For each group, the central diagonals of each piece, and a vector of zeros behind them.
    pub centrals: Vec<Vec<u32>>,
    /// The rows in each group.
    pub(super) sizes: [usize; MAX_GROUPS],
}

impl Pieces {
    /// Cuts `rows` into groups of two where it can. Listing needs two groups, even if they are empty.
    pub fn new(board: &SubBoard, rows: u32) -> Pieces {
        let count = rows.count_ones() as usize;
        assert!(
            count <= MAX_GROUPS * MAX_GROUP_ROWS,
            "no level has more rows on a sub-board"
        );
        let groups = match count {
            // These lists are long enough to pay for a larger table with a shorter step.
            5 if (10..=11).contains(&board.width) => 2,
            _ => count.div_ceil(2).clamp(2, MAX_GROUPS),
        };
        let mut sizes = [count / groups; MAX_GROUPS];
        (sizes[..count % groups].iter_mut()).for_each(|size| *size += 1);

        let mut squares = vec![[board.unused_diagonal(); 2]];
        let mut rows = bits::members(rows);
        let mut list = |&size: &usize| {
            let mut pieces = vec![Piece::default()];
            for (depth, row) in rows.by_ref().take(size).enumerate() {
                let alone = bits::members(board.open[row]).map(|column| {
                    squares.push(board.diagonals_through(row, column));
                    Piece {
                        diagonals: board.mask_of(row, column),
                        columns: 1 << column,
                        squares: [(squares.len() - 1) as u8, 0, 0],
                    }
                });
                let alone = Vec::from_iter(alone);
                pieces = lengthened(&pieces, &alone, depth);
            }
            pieces
        };
        let groups: Vec<Vec<Piece>> = sizes[..groups].iter().map(&mut list).collect();
        let central = Central::new(board);
        let centrals = |group: &Vec<Piece>| {
            let own = group.iter().map(|piece| central.of(piece.diagonals));
            own.chain([0; MAX_LANES]).collect()
        };
        Pieces {
            centrals: groups.iter().map(centrals).collect(),
            squares,
            groups,
            sizes,
        }
    }
}

/// Each of the `pieces` of `depth` queens, with each further queen that is at peace with it.
fn lengthened(pieces: &[Piece], queens: &[Piece], depth: usize) -> Vec<Piece> {
    let mut longer = vec![Piece::default(); pieces.len() * queens.len()];
    let mut len = 0;
    for piece in pieces {
        for queen in queens {
            // To write them all is faster than a branch that cannot be predicted.
            let next = &mut longer[len];
            next.diagonals = piece.diagonals | queen.diagonals;
            next.columns = piece.columns | queen.columns;
            next.squares = piece.squares;
            next.squares[depth] = queen.squares[0];
            let clashes =
                piece.diagonals & queen.diagonals | u64::from(piece.columns & queen.columns);
            len += usize::from(clashes == 0);
        }
    }
    longer.truncate(len);
    longer
}
