//! Takes a stream's keys down a tree, to the leaves that they may match.

use super::Spare;
use super::keys::{Keys, Selection};
use crate::engine::simd::Vectors;
use crate::engine::{Meter, Stopped, Tuning};
use crate::methods::parity::placements::{Node, Tree};
use std::ops::Range;

/// A meter, and the share of the task that a walk is.
pub type Progress<'a, 'b> = (&'a mut Meter<'b>, f64);

/// Calls `visit` with the leaves, one or two at a time, and the keys that reach them.
pub fn walk<V: Vectors>(
    v: V,
    tree: &Tree,
    keys: Selection,
    (meter, share): Progress,
    mut visit: impl FnMut(Range<usize>, Selection),
) -> Result<(), Stopped> {
    if tree.leaves.is_empty() || keys.span().is_empty() {
        return meter.advance(share, 0);
    }
    let share_per_weight = share / tree.effort;
    let mut lists = Spare::<[Keys; Tuning::MAX_DEPTH]>::take();
    descend(v, &tree.root, keys, &mut *lists, &mut |node, keys| {
        for first in node.leaves.clone().step_by(2) {
            let leaves = first..node.leaves.end.min(first + 2);
            let steps = keys.span().len();
            meter.advance(
                share_per_weight * node.leaf_effort * leaves.len() as f64,
                steps,
            )?;
            if steps > 0 {
                visit(leaves, keys);
            }
        }
        Ok(())
    })
}

/// `lists` has room for the keys that are left at each further depth.
fn descend<V: Vectors>(
    v: V,
    node: &Node,
    keys: Selection,
    lists: &mut [Keys],
    visit: &mut impl FnMut(&Node, Selection) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    for (diagonal, branch) in &node.branches {
        let (list, deeper) = lists
            .split_first_mut()
            .expect("a tree is at most Tuning::MAX_DEPTH deep");
        let kept = list.keep_avoiding(v, keys, *diagonal, branch.branches.is_empty());
        descend(v, branch, kept, deeper, visit)?;
    }
    visit(node, keys)
}
