//! Builds the trees of a side's panels.
//!
//! A *bundle* is the sets of rows that share a tree. For the sparse join that is a whole group,
//! which makes the tree deep. The dense join needs its matrices in the cache, so it takes one set.

use super::wanted::{CLASS_BITS, RowSet, Wanted};
use super::{Room, Spare};
use crate::engine::{Phase, Settings, Work};
use crate::parity::placements::{ByClass, Central, Classes, Interruption, Skipping, Tagged, Tree};
use crate::simd::{Vectors, with_vectors};
use std::ops::Range;

pub(super) struct Bundle {
    pub group: usize,
    /// Of the group's sets of rows.
    pub sets: Range<usize>,
    /// One for each range of classes.
    pub trees: Vec<Tree>,
}

struct Builder<'a> {
    wanted: &'a Wanted<'a>,
    classes: Classes,
    skipping: Skipping,
    work: &'a Work<'a>,
}

/// The bundles of all groups, in order.
pub(super) fn bundles(
    wanted: &Wanted,
    sparse: bool,
    room: Room,
    settings: &Settings,
    work: &Work,
) -> Result<Vec<Bundle>, Interruption> {
    let ([board, stream_board], central) = (wanted.boards, Central::new(wanted.boards[0]));
    let builder = Builder {
        wanted,
        classes: Classes::new(board.width, &wanted.classes[0]),
        skipping: Skipping {
            central,
            stream_use: central.lengths(stream_board),
            max_depth: settings.tuning.max_depth,
        },
        work,
    };
    let most_sets = if sparse {
        1 << (u16::BITS - CLASS_BITS)
    } else {
        1
    };
    let mut parts = Vec::new();
    for (group, sets) in wanted.groups.iter().enumerate() {
        let part = |first: usize| (group, first..sets.len().min(first + most_sets));
        parts.extend((0..sets.len()).step_by(most_sets).map(part));
    }
    let all_sets: usize = wanted.groups.iter().map(Vec::len).sum();
    work.spread(parts.len(), |part| {
        let (group, sets) = parts[part].clone();
        let own = &wanted.groups[group][sets.clone()];
        let limit = room.panels / all_sets * own.len();
        let trees = work.phase(Phase::Panels, || {
            with_vectors!(settings.backend, v => match sparse {
                true => builder.sparse(v, own, limit),
                false => builder.dense(v, own, limit),
            })
        })?;
        Ok(Bundle { group, sets, trees })
    })
}

impl Builder<'_> {
    /// Calls `visit` with each class that is wanted: its range, set of rows and place in the range.
    fn each_class<V: Vectors>(
        &self,
        v: V,
        sets: &[RowSet],
        mut limit: usize,
        mut visit: impl FnMut([usize; 3], &[u64]),
    ) -> Result<(), Interruption> {
        let (board, mut list) = (self.wanted.boards[0], Spare::<ByClass>::take());
        for (index, set) in sets.iter().enumerate() {
            let classes = (&self.classes, set.needs(0, &(0..self.classes.count)).end);
            list.list(v, (board, set.rows), classes, limit, self.work)?;
            limit = limit.saturating_sub(list.len());
            for (range, classes) in self.wanted.ranges.iter().enumerate() {
                for (place, class) in set.needs(0, classes).enumerate() {
                    visit([range, index, place], list.class(class));
                }
            }
        }
        Ok(())
    }

    /// A tag is a row of the bundle's matrices, one below the other.
    fn dense<V: Vectors>(
        &self,
        v: V,
        sets: &[RowSet],
        limit: usize,
    ) -> Result<Vec<Tree>, Interruption> {
        let mut drafts = vec![(Vec::new(), Vec::new()); self.wanted.ranges.len()];
        self.each_class(v, sets, limit, |[range, ..], class| {
            let (masks, ends) = &mut drafts[range];
            masks.extend_from_slice(class);
            ends.push(masks.len());
        })?;
        let tree =
            |(masks, ends): (_, Vec<_>)| Tree::dense(v, masks, &ends, &self.skipping, self.work);
        Ok(drafts.into_iter().map(tree).collect::<Result<_, _>>()?)
    }

    /// A tag is a matrix of the bundle, and a row in it.
    fn sparse<V: Vectors>(
        &self,
        v: V,
        sets: &[RowSet],
        limit: usize,
    ) -> Result<Vec<Tree>, Interruption> {
        let mut drafts = vec![Vec::new(); self.wanted.ranges.len()];
        self.each_class(v, sets, limit, |[range, set, row], class| {
            let tag = (set << CLASS_BITS | row) as u16;
            drafts[range].extend(class.iter().map(|&diagonals| Tagged { diagonals, tag }));
        })?;
        let tree = |draft| Tree::sparse(v, draft, &self.skipping, self.work);
        Ok(drafts.into_iter().map(tree).collect::<Result<_, _>>()?)
    }
}
