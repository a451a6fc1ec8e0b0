//! The tables that turn a key into its matches among the 512 placements of a leaf.
//!
//! They hold a plane for every piece of the stream: the leaf's placements that get along with that
//! piece. They can serve two leaves at once, which halves the work of reading keys.

use crate::parity::placements::{Leaf, Pieces, Plane};
use crate::simd::Vectors;

/// The memory for the tables.
#[derive(Default)]
pub struct Lookup {
    squares: Vec<Plane>,
    pieces: Vec<Plane>,
}

/// Evaluates `$body` with `$groups` as a constant: the number of groups in `$pieces`.
macro_rules! with_group_count {
    ($pieces:expr, $groups:ident => $body:expr) => {
        match $pieces.groups.len() {
            2 => {
                const $groups: usize = 2;
                $body
            }
            3 => {
                const $groups: usize = 3;
                $body
            }
            _ => {
                const $groups: usize = 4;
                $body
            }
        }
    };
}
pub(super) use with_group_count;

impl Lookup {
    /// A table for each group of pieces.
    pub fn tables<V: Vectors, const GROUPS: usize, const LEAVES: usize>(
        &mut self,
        v: V,
        pieces: &Pieces,
        leaves: &[Leaf; LEAVES],
    ) -> [&[[Plane; LEAVES]]; GROUPS] {
        assert_eq!(pieces.groups.len(), GROUPS);
        let total: usize = pieces.groups.iter().map(Vec::len).sum();
        (self.pieces).resize(self.pieces.len().max(total * LEAVES), Plane::ZERO);
        (self.squares).resize(self.squares.len().max(256 * LEAVES), Plane::ZERO);
        let squares: &mut [[Plane; LEAVES]; 256] =
            &mut self.squares.as_chunks_mut().0.as_chunks_mut().0[0];
        let mut unused = self.pieces.as_chunks_mut().0;
        let mut tables: [&mut [[Plane; LEAVES]]; GROUPS] = std::array::from_fn(|group| {
            (unused.split_off_mut(..pieces.groups[group].len())).expect("just resized")
        });
        let by_group = &mut tables;
        v.run(
            #[inline(always)]
            move || {
                for (planes, &[rising, falling]) in squares.iter_mut().zip(&pieces.squares) {
                    for (plane, leaf) in planes.iter_mut().zip(leaves) {
                        *plane =
                            leaf[usize::from(rising % 64)].and(v, &leaf[usize::from(falling % 64)]);
                    }
                }
                let square = |index: u8| &squares[usize::from(index)];
                for (table, group) in by_group.iter_mut().zip(&pieces.groups) {
                    let pairs = group.first().is_some_and(|piece| piece.squares[2] == 0);
                    for (planes, piece) in table.iter_mut().zip(group) {
                        let [a, b, c] = piece.squares;
                        let both = Plane::and_each(v, square(a), square(b));
                        *planes = if pairs {
                            both
                        } else {
                            Plane::and_each(v, &both, square(c))
                        };
                    }
                }
            },
        );
        tables.map(|table| &*table)
    }
}
