//! The scalar side of a join: the placements on one set of rows, as records.

use super::placements::{Classes, MAX_GROUPS, Pieces, Placement, Sink};
use super::records::{FIELD_SCALE, Records, fields};
use super::subboard::{Central, SubBoard};
use super::tile::Interruption;
use crate::simd::Vectors;
use crate::work::Work;

/// The records are always made of the pieces. The unchecked lookups of a join rest on that.
pub(super) struct Stream<'a> {
    pieces: Pieces,
    classes: &'a Classes,
    records: &'a Records,
}

impl<'a> Stream<'a> {
    /// Lists the placements on `rows` into `records`, unless there are more than `limit`.
    pub fn new<V: Vectors>(
        v: V,
        (board, rows): (&SubBoard, u32),
        classes: &'a Classes,
        records: &'a mut Records,
        limit: usize,
        work: &Work,
    ) -> Result<Stream<'a>, Interruption> {
        let pieces = Pieces::new(board, rows);
        records.len = 0;
        records.class_ends.clear();
        let mut writer = Writer {
            records,
            central: board.central(),
            classes: classes.count as u16,
            class_unit: u64::from(pieces.groups.len() < MAX_GROUPS) << 48,
            limit,
        };
        pieces.list(v, classes, &mut writer, work)?;
        records.make_room(records.len);
        Ok(Stream {
            pieces,
            classes,
            records,
        })
    }

    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    pub fn records(&self) -> &Records {
        self.records
    }

    /// The same stream in the order of its classes, as the dense join needs it.
    pub fn sorted<'b>(self, classes: &'b Classes, records: &'b mut Records) -> Stream<'b> {
        records.sort_by_class(self.records, classes.count, |front, back| {
            self.class_of(self.pieces.groups.len(), front, back) as usize
        });
        Stream {
            pieces: self.pieces,
            classes,
            records,
        }
    }

    /// The class of a record. The caller passes the number of `groups`, which it may know as a constant.
    #[inline(always)]
    pub fn class_of(&self, groups: usize, front: u32, back: u32) -> u32 {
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

struct Writer<'a> {
    records: &'a mut Records,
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
            records,
            central,
            classes,
            class_unit,
            limit,
        } = self;
        if records.len > *limit {
            return Err(Interruption::OutOfRoom);
        }
        records.make_room(records.len + most);
        let (central, classes, class_unit, mut kept) = (*central, *classes, *class_unit, 0);
        let room = records.len..records.len + most;
        let (fronts, backs, centrals) = (
            &mut records.fronts[room.clone()],
            &mut records.backs[room.clone()],
            &mut records.centrals[room],
        );
        for (placement, class) in placements {
            // Only the class of a record that is dropped can wrap.
            let fields = (placement.pieces | (u64::from(class) * class_unit))
                .wrapping_mul(FIELD_SCALE as u64);
            (fronts[kept], backs[kept]) = (fields as u32, (fields >> 32) as u32);
            centrals[kept] = central.of(placement.diagonals);
            kept += usize::from(class < classes);
        }
        records.len += kept;
        Ok(())
    }
}
