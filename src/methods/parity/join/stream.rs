//! The placements on one set of rows, as keys.

use super::Spare;
use super::keys::{FIELD_SCALE, Keys, fields, fits_a_field};
use crate::engine::Work;
use crate::engine::simd::Vectors;
use crate::methods::parity::identity::SubBoard;
use crate::methods::parity::placements::{
    Central, Classes, Interruption, List, Lister, MAX_GROUPS, Piece, Pieces,
};
use std::convert::Infallible;
use std::sync::Arc;

pub struct Stream<'a> {
    pub(super) pieces: Arc<Pieces>,
    pub(super) keys: Spare<Keys>,
    classes: &'a Classes,
}

/// A stream that belongs to no thread and to no tile.
pub(super) struct Listed {
    pieces: Arc<Pieces>,
    keys: List<3>,
}

impl<'a> Stream<'a> {
    /// Lists those of the first classes that are `wanted` on `rows`, unless they hold more than `limit` placements.
    pub(super) fn new<V: Vectors>(
        v: V,
        (board, rows): (&SubBoard, u32),
        (classes, wanted): (&'a Classes, &[bool]),
        limit: usize,
        work: &Work,
    ) -> Result<Stream<'a>, Interruption> {
        let pieces = Pieces::new(board, rows);
        let central = Central::new(board);
        assert!(
            pieces
                .groups
                .iter()
                .map(Vec::len)
                .chain([wanted.len()])
                .all(fits_a_field)
        );
        let words = |group: usize, index: usize, piece: &Piece| {
            let fields = ((index * FIELD_SCALE) as u64) << (16 * group);
            let [rising, falling] = piece.directions();
            [
                rising,
                falling,
                fields as u32,
                (fields >> 32) as u32,
                central.of(piece.diagonals),
            ]
        };
        let mut lister = Spare::<Lister<5>>::take();
        let mut keys = Spare::<Keys>::take();
        keys.replace(v, |list| {
            lister.list(v, (&pieces, words), (classes, wanted), (list, limit), work)?;
            name_classes(v, &pieces, list);
            Ok::<_, Interruption>(())
        })?;
        Ok(Stream {
            pieces: Arc::new(pieces),
            keys,
            classes,
        })
    }

    pub(super) fn to_keep<V: Vectors>(&self, v: V) -> Listed {
        let mut keys = List::default();
        keys.copy_runs(v, self.keys.list(), 0..self.classes.sets().len());
        Listed {
            pieces: self.pieces.clone(),
            keys,
        }
    }

    /// Copies the first of some `classes` from a `listed` stream, in which they have these `numbers`.
    pub(super) fn copied<V: Vectors>(
        v: V,
        listed: &Listed,
        classes: &'a Classes,
        numbers: impl Iterator<Item = usize> + Clone,
    ) -> Stream<'a> {
        let mut keys = Spare::<Keys>::take();
        let Ok(()) = keys.replace(v, |list| {
            list.copy_runs(v, &listed.keys, numbers);
            name_classes(v, &listed.pieces, list);
            Ok::<_, Infallible>(())
        });
        Stream {
            pieces: listed.pieces.clone(),
            keys,
            classes,
        }
    }

    /// The class of a key. The caller passes the number of `groups`, which it may know as a constant.
    #[inline(always)]
    pub(super) fn class_of(&self, groups: usize, (front, back): (u32, u32)) -> u32 {
        let fields = fields(front, back);
        if groups < MAX_GROUPS {
            return fields[MAX_GROUPS - 1] / FIELD_SCALE as u32;
        }
        let groups = self.pieces.groups[..MAX_GROUPS].iter().zip(fields);
        let columns = groups.fold(0, |columns, (group, field)| {
            columns | group[field as usize / FIELD_SCALE].columns
        });
        self.classes.number(columns).into()
    }
}

/// Puts each key's class in its last field, unless a group needs that.
fn name_classes<V: Vectors>(v: V, pieces: &Pieces, keys: &mut List<3>) {
    if pieces.groups.len() == MAX_GROUPS {
        return;
    }
    let backs = &mut keys.words[1][..];
    let starts = &keys.starts;
    v.run(
        #[inline(always)]
        move || {
            for (class, ends) in starts.windows(2).enumerate() {
                let name = v.splat(((class * FIELD_SCALE) as u32) << 16);
                // What spills over is named again with its own class, or lies behind the list.
                for at in (ends[0] as usize..ends[1] as usize).step_by(V::LANES) {
                    let piece = v.and(v.load(&backs[at..]), v.splat(0xffff));
                    v.store(&mut backs[at..], v.or(piece, name));
                }
            }
        },
    )
}
