//! The placements on one set of rows as plain masks, class by class.

use super::{Classes, Interruption, Pieces, Placement, Sink};
use crate::engine::Work;
use crate::parity::identity::SubBoard;
use crate::simd::Vectors;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
struct Tagged {
    diagonals: u64,
    tag: u16,
}

#[derive(Default)]
pub struct ByClass {
    /// In the order of listing, tagged with the class. It is longer than `len`.
    unsorted: Vec<Tagged>,
    len: usize,
    limit: usize,
    masks: Vec<u64>,
    /// Where each class starts among the masks, and where the last ends.
    starts: Vec<usize>,
}

impl ByClass {
    /// Becomes the first `wanted` classes on `rows`, unless they hold more than `limit` placements.
    pub fn list<V: Vectors>(
        &mut self,
        v: V,
        (board, rows): (&SubBoard, u32),
        (classes, wanted): (&Classes, usize),
        limit: usize,
        work: &Work,
    ) -> Result<(), Interruption> {
        (self.len, self.limit) = (0, limit);
        self.starts.clear();
        self.starts.resize(wanted + 1, 0);
        Pieces::new(board, rows).list(v, classes, self, work)?;

        let (unsorted, starts) = (&self.unsorted[..self.len], &mut self.starts[..]);
        (unsorted.iter()).for_each(|placement| starts[usize::from(placement.tag)] += 1);
        (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
        self.masks.resize(self.masks.len().max(self.len), 0);
        let masks = &mut self.masks[..];
        for placement in unsorted {
            let start = &mut starts[usize::from(placement.tag)];
            *start -= 1;
            masks[*start] = placement.diagonals;
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn class(&self, class: usize) -> &[u64] {
        &self.masks[self.starts[class]..self.starts[class + 1]]
    }
}

impl Sink for ByClass {
    #[inline(always)]
    fn extend(
        &mut self,
        most: usize,
        placements: impl Iterator<Item = (Placement, u16)>,
    ) -> Result<(), Interruption> {
        if self.len > self.limit {
            return Err(Interruption::OutOfRoom);
        }
        if self.len + most > self.unsorted.len() {
            (self.unsorted).resize(self.len + most + 512, Tagged::default());
        }
        let (unsorted, wanted, mut len) = (&mut self.unsorted[..], self.starts.len() - 1, self.len);
        for (Placement { diagonals, .. }, tag) in placements {
            unsorted[len] = Tagged { diagonals, tag };
            len += usize::from(usize::from(tag) < wanted);
        }
        self.len = len;
        Ok(())
    }
}
