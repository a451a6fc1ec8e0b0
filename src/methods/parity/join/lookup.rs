//! The tables that turn a key into its matches among the 512 placements of a leaf.
//!
//! They hold a plane for every piece of the stream: the leaf's placements that get along with that
//! piece. They can serve two leaves at once, which halves the work of reading keys.

use crate::engine::simd::{LANE_NUMBERS, MAX_LANES, Vectors, first_lanes};
use crate::methods::parity::placements::{Leaf, Piece, Pieces, Plane};

/// The memory for the tables.
#[derive(Default)]
pub struct Lookup {
    squares: Vec<Plane>,
    pieces: Vec<Plane>,
    /// The numbers of the pieces of one group that are needed.
    needed: Vec<u32>,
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
    /// A table for each group of pieces. Those that use an `avoided` central diagonal are in no key
    /// that comes here, so their entries are left as they are.
    pub fn tables<V: Vectors, const GROUPS: usize, const LEAVES: usize>(
        &mut self,
        v: V,
        pieces: &Pieces,
        avoided: u32,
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
        self.needed
            .resize(self.needed.len().max(total + MAX_LANES), 0);
        let needed = &mut self.needed[..];
        v.run(
            #[inline(always)]
            move || {
                for (planes, &[rising, falling]) in squares.iter_mut().zip(&pieces.squares) {
                    for (plane, leaf) in planes.iter_mut().zip(leaves) {
                        *plane =
                            leaf[usize::from(rising % 64)].and(v, &leaf[usize::from(falling % 64)]);
                    }
                }
                for (number, table) in by_group.iter_mut().enumerate() {
                    let group = &pieces.groups[number][..table.len()];
                    let pairs = group.first().is_some_and(|piece| piece.squares[2] == 0);
                    let all = group.len();
                    // Where few are spared, picking the others out costs more than it saves.
                    if avoided.count_ones() < 2 {
                        for (planes, piece) in table.iter_mut().zip(group) {
                            *planes = planes_of(v, piece, pairs, squares);
                        }
                        continue;
                    }
                    let mut count = 0;
                    for at in (0..all).step_by(V::LANES) {
                        let centrals = v.load(&pieces.centrals[number][at..]);
                        let using = v.lanes_overlapping(centrals, v.splat(avoided));
                        let avoiding = first_lanes::<V>(all - at) & !using;
                        let numbers = v.or(v.splat(at as u32), v.load(&LANE_NUMBERS));
                        v.store(&mut needed[count..], v.compress_lanes(numbers, avoiding));
                        count += avoiding.count_ones() as usize;
                    }
                    for &index in &needed[..count] {
                        table[index as usize] =
                            planes_of(v, &group[index as usize], pairs, squares);
                    }
                }
            },
        );
        tables.map(|table| &*table)
    }
}

/// The AND of the planes of a piece's squares. A piece that `is_pair` has at most two.
#[inline(always)]
fn planes_of<V: Vectors, const LEAVES: usize>(
    v: V,
    piece: &Piece,
    is_pair: bool,
    squares: &[[Plane; LEAVES]; 256],
) -> [Plane; LEAVES] {
    let [a, b, c] = piece.squares;
    let both = Plane::and_each(v, &squares[usize::from(a)], &squares[usize::from(b)]);
    match is_pair {
        true => both,
        false => Plane::and_each(v, &both, &squares[usize::from(c)]),
    }
}
