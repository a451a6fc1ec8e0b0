//! The placements on one set of odd rows, as keys.

use super::Spare;
use super::keys::{FIELD_SCALE, Keys, Parts, fields, fits_a_field};
use super::lookup::with_group_count;
use crate::engine::Work;
use crate::parity::identity::SubBoard;
use crate::parity::placements::{
    Central, Classes, Interruption, MAX_GROUPS, Pieces, Placement, Sink,
};
use crate::simd::Vectors;

pub struct Stream<'a> {
    pub(super) pieces: Pieces,
    pub(super) keys: Spare<Keys>,
    classes: &'a Classes,
}

impl<'a> Stream<'a> {
    /// Lists the placements on `rows`, unless there are more than `limit`.
    pub(super) fn new<V: Vectors>(
        v: V,
        (board, rows): (&SubBoard, u32),
        classes: &'a Classes,
        limit: usize,
        work: &Work,
    ) -> Result<Stream<'a>, Interruption> {
        let (pieces, mut parts) = (Pieces::new(board, rows), Spare::<Parts>::take());
        let mut counts = pieces.groups.iter().map(Vec::len).chain([classes.count]);
        assert!(counts.all(fits_a_field));
        parts.len = 0;
        let mut writer = Writer {
            parts: &mut parts,
            central: Central::new(board),
            classes: classes.count as u16,
            class_unit: u64::from(pieces.groups.len() < MAX_GROUPS) << 48,
            limit,
        };
        pieces.list(v, classes, &mut writer, work)?;
        let mut keys = Spare::<Keys>::take();
        with_group_count!(pieces, GROUPS => keys.sort(v, &parts, classes.count, #[inline(always)] |front, back| {
            class_of(&pieces, classes, GROUPS, (front, back)) as usize
        }));
        Ok(Stream {
            pieces,
            keys,
            classes,
        })
    }

    /// The class of a key. The caller passes the number of `groups`, which it may know as a constant.
    #[inline(always)]
    pub(super) fn class_of(&self, groups: usize, key: (u32, u32)) -> u32 {
        class_of(&self.pieces, self.classes, groups, key)
    }
}

#[inline(always)]
fn class_of(pieces: &Pieces, classes: &Classes, groups: usize, (front, back): (u32, u32)) -> u32 {
    let fields = fields(front, back);
    if groups < MAX_GROUPS {
        return fields[MAX_GROUPS - 1] / FIELD_SCALE as u32;
    }
    let groups = pieces.groups[..MAX_GROUPS].iter().zip(fields);
    let columns = groups.fold(0, |columns, (group, field)| {
        columns | group[field as usize / FIELD_SCALE].columns
    });
    classes.number(columns).into()
}

struct Writer<'a> {
    parts: &'a mut Parts,
    central: Central,
    classes: u16,
    /// Class 1 in the last field, or 0 if a group needs that field.
    class_unit: u64,
    limit: usize,
}

impl Sink for Writer<'_> {
    #[inline(always)]
    fn extend(
        &mut self,
        most: usize,
        placements: impl Iterator<Item = (Placement, u16)>,
    ) -> Result<(), Interruption> {
        let Writer {
            parts,
            central,
            classes,
            class_unit,
            limit,
        } = self;
        if parts.len > *limit {
            return Err(Interruption::OutOfRoom);
        }
        parts.make_room(parts.len + most);
        let (central, classes, class_unit, mut kept) = (*central, *classes, *class_unit, 0);
        let room = parts.len..parts.len + most;
        let (fronts, backs, centrals) = (
            &mut parts.fronts[room.clone()],
            &mut parts.backs[room.clone()],
            &mut parts.centrals[room],
        );
        for (placement, class) in placements {
            // Only the class of a key that is dropped can wrap.
            let fields = (placement.pieces | (u64::from(class) * class_unit))
                .wrapping_mul(FIELD_SCALE as u64);
            (fronts[kept], backs[kept]) = (fields as u32, (fields >> 32) as u32);
            centrals[kept] = central.of(placement.diagonals);
            kept += usize::from(class < classes);
        }
        parts.len += kept;
        Ok(())
    }
}
