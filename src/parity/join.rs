//! Joins a stream with a panel: takes it down the tree, and to a kernel at each leaf.

use super::cells::{BAND, Cells};
use super::dense::Dense;
use super::line::Line;
use super::panel::{Node, Panel};
use super::records::{Prefix, Records};
use super::sparse::{Queue, Sparse};
use super::stream::Stream;
use super::table::TableSpace;
use super::tally::Tally;
use crate::simd::Vectors;
use crate::work::{Meter, Stopped};
use std::ops::Range;

pub(super) const MAX_DEPTH: usize = 24;

/// The buffers of a join, kept from one to the next.
pub(super) struct Joiner {
    /// The records that are left at each depth of the tree.
    lists: [Records; MAX_DEPTH],
    space: TableSpace,
    counters: Box<[[Line; BAND]; 2]>,
    queue: Box<Queue>,
}

impl Default for Joiner {
    fn default() -> Joiner {
        Joiner {
            lists: Default::default(),
            space: TableSpace::default(),
            counters: Box::new([[Line::ZERO; BAND]; 2]),
            queue: Box::default(),
        }
    }
}

/// A meter, and the share of the task that a join is.
type Progress<'a, 'b> = (&'a mut Meter<'b>, f64);

impl Joiner {
    /// Adds the matches to `cells`, by the panel's class and the stream's. The stream must be in
    /// class order; its classes beyond the matrix are left out.
    pub fn dense<V: Vectors>(
        &mut self,
        v: V,
        panel: &Panel,
        stream: &Stream,
        cells: &mut Cells,
        counter_limit: u8,
        progress: Progress,
    ) -> Result<(), Stopped> {
        let Joiner {
            lists,
            space,
            counters,
            ..
        } = self;
        let records = stream.records().first_classes(cells.columns);
        let mut dense = Dense {
            v,
            panel,
            stream,
            cells,
            space,
            counters,
            counter_limit,
        };
        // SAFETY: a walk only drops records, so those that arrive are the stream's.
        walk(
            v,
            panel,
            records,
            lists,
            progress,
            |leaves, records| unsafe { dense.join(leaves, records) },
        )
    }

    /// Adds the matches to `tally`, by the panel's tag and the stream's class.
    pub fn sparse<V: Vectors>(
        &mut self,
        v: V,
        panel: &Panel,
        stream: &Stream,
        tally: &mut Tally,
        progress: Progress,
    ) -> Result<(), Stopped> {
        let Joiner {
            lists,
            space,
            queue,
            ..
        } = self;
        let mut sparse = Sparse {
            v,
            panel,
            stream,
            tally,
            space,
            queue,
        };
        walk(
            v,
            panel,
            stream.records().all(),
            lists,
            progress,
            |leaves, records| {
                // SAFETY: a walk only drops records, so those that arrive are the stream's.
                leaves.for_each(|leaf| unsafe { sparse.join(leaf, records) })
            },
        )
    }
}

/// Calls `visit` with the leaves, one or two at a time, and the records that reach them.
fn walk<V: Vectors>(
    v: V,
    panel: &Panel,
    records: Prefix,
    lists: &mut [Records],
    (meter, share): Progress,
    mut visit: impl FnMut(Range<usize>, Prefix),
) -> Result<(), Stopped> {
    if panel.leaves.is_empty() || records.len == 0 {
        return meter.advance(share, 0);
    }
    let share_per_weight = share / panel.weight;
    descend(v, &panel.root, records, lists, &mut |node, records| {
        for first in node.leaves.clone().step_by(2) {
            let leaves = first..node.leaves.end.min(first + 2);
            meter.advance(
                share_per_weight * node.leaf_weight * leaves.len() as f64,
                records.len,
            )?;
            if records.len > 0 {
                visit(leaves, records);
            }
        }
        Ok(())
    })
}

fn descend<V: Vectors>(
    v: V,
    node: &Node,
    records: Prefix,
    lists: &mut [Records],
    visit: &mut impl FnMut(&Node, Prefix) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    for (diagonal, branch) in &node.branches {
        let (kept, deeper) = lists
            .split_first_mut()
            .expect("a tree is at most MAX_DEPTH deep");
        kept.keep_avoiding(v, records, *diagonal, branch.branches.is_empty());
        descend(v, branch, kept.all(), deeper, visit)?;
    }
    visit(node, records)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parity::panel::{Entry, Skipping};
    use crate::parity::placements::Classes;
    use crate::parity::subboard::SubBoard;
    use crate::simd::{Backend, with_vectors};
    use crate::testing::empty;
    use crate::work::Monitor;

    /// Eight placements without diagonals fill a byte, and match all 92 of the eight queens.
    #[test]
    fn a_byte_counter_that_passes_255_loses_nothing() {
        let (board, monitor) = (SubBoard::new(&empty(16), 0, 0), Monitor::default());
        let (classes, work) = (Classes::new(8, [0xff].into_iter()), monitor.work(0, 1.0));
        let skipping = Skipping {
            central: board.central(),
            stream_use: board.central_lengths(),
            max_depth: 0,
        };
        for backend in Backend::all() {
            let (mut cells, [mut listed, mut sorted]) =
                (Cells::zero(1, 1), <[Records; 2]>::default());
            with_vectors!(backend, v => {
                let panel = Panel::dense(v, vec![Entry::default(); 8], 1, &skipping, &work).unwrap();
                let stream = Stream::new(v, (&board, 0xff), &classes, &mut listed, usize::MAX, &work);
                let stream = stream.unwrap().sorted(&classes, &mut sorted);
                let progress = (&mut Meter::new(&work), 1.0);
                Joiner::default().dense(v, &panel, &stream, &mut cells, u8::MAX, progress).unwrap();
                assert_eq!(cells.largest(v), 8 * 92);
            });
        }
    }
}
