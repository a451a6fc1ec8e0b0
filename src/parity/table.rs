//! The table that turns a record into its matches among the 512 placements of a leaf.
//!
//! It holds a line for every piece of the stream: the leaf's placements that get along with that
//! piece. A *step* ANDs the lines of a record's pieces. The table can serve two leaves at once,
//! which halves the work of reading records.

use super::line::Line;
use super::panel::Leaf;
use super::placements::Pieces;
use super::records::{FIELD_SCALE, fields};
use crate::simd::Vectors;

/// The memory for a table.
#[derive(Default)]
pub(super) struct TableSpace {
    squares: Vec<Line>,
    pieces: Vec<Line>,
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a, const GROUPS: usize, const LEAVES: usize> {
    groups: [&'a [[Line; LEAVES]]; GROUPS],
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

impl<'a, const GROUPS: usize, const LEAVES: usize> Table<'a, GROUPS, LEAVES> {
    pub fn new<V: Vectors>(
        v: V,
        pieces: &Pieces,
        leaves: &[Leaf; LEAVES],
        space: &'a mut TableSpace,
    ) -> Self {
        assert_eq!(pieces.groups.len(), GROUPS);
        let total: usize = pieces.groups.iter().map(Vec::len).sum();
        space
            .pieces
            .resize(space.pieces.len().max(total * LEAVES), Line::ZERO);
        space
            .squares
            .resize(space.squares.len().max(256 * LEAVES), Line::ZERO);
        let squares: &mut [[Line; LEAVES]; 256] =
            &mut space.squares.as_chunks_mut().0.as_chunks_mut().0[0];
        let mut unused = space.pieces.as_chunks_mut().0;
        let mut groups = std::array::from_fn(|group| {
            unused
                .split_off_mut(..pieces.groups[group].len())
                .expect("just resized")
        });
        let lines_by_group: &mut [&mut [[Line; LEAVES]]; GROUPS] = &mut groups;
        v.run(
            #[inline(always)]
            move || {
                for (lines, &[rising, falling]) in squares.iter_mut().zip(&pieces.squares) {
                    for (line, leaf) in lines.iter_mut().zip(leaves) {
                        *line =
                            leaf[usize::from(rising % 64)].and(v, &leaf[usize::from(falling % 64)]);
                    }
                }
                let square = |index: u8| &squares[usize::from(index)];
                for (lines, group) in lines_by_group.iter_mut().zip(&pieces.groups) {
                    let pairs = group.first().is_some_and(|piece| piece.squares[2] == 0);
                    for (lines, piece) in lines.iter_mut().zip(group) {
                        let [a, b, c] = piece.squares;
                        let both = and(v, square(a), square(b));
                        *lines = if pairs {
                            both
                        } else {
                            and(v, &both, square(c))
                        };
                    }
                }
            },
        );
        Table {
            groups: groups.map(|lines| &*lines),
        }
    }

    /// The placements of each leaf that match a record.
    ///
    /// # Safety
    /// The record must be made of the pieces that the table was made from.
    #[inline(always)]
    pub unsafe fn step<V: Vectors>(&self, v: V, front: u32, back: u32) -> [Line; LEAVES] {
        let mut matches = [Line([u64::MAX; 8]); LEAVES];
        for (lines, field) in self.groups.iter().zip(&fields(front, back)) {
            debug_assert!(*field as usize / FIELD_SCALE < lines.len());
            let offset = *field as usize * (LEAVES * Line::BYTES / FIELD_SCALE);
            // SAFETY: the field is `FIELD_SCALE` times the index of a piece of this group, and the
            // group has lines for each. A bounds check would make the step half as long again.
            matches = and(v, &matches, unsafe { &*lines.as_ptr().byte_add(offset) });
        }
        matches
    }
}

#[inline(always)]
fn and<V: Vectors, const LEAVES: usize>(
    v: V,
    a: &[Line; LEAVES],
    b: &[Line; LEAVES],
) -> [Line; LEAVES] {
    let mut both = [Line::ZERO; LEAVES];
    for leaf in 0..LEAVES {
        both[leaf] = a[leaf].and(v, &b[leaf]);
    }
    both
}
