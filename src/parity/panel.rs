//! The vector side of a join: placements stored bit-sliced, in a tree that skips hopeless pairs.
//!
//! A *leaf* holds 512 placements as one line per diagonal, with a bit set for each placement that
//! leaves the diagonal free. A *branch* holds only placements that use one central diagonal, so
//! streamed placements that use it too need not enter.

use super::line::Line;
use super::placements::{Placement, Sink};
use super::subboard::Central;
use super::tile::Interruption;
use crate::simd::Vectors;
use crate::work::{Stopped, Work};
use std::ops::Range;

/// The placements in a byte of a line, and the bytes in a line.
const LANE: usize = 8;
pub(super) const LANES: usize = Line::BYTES;

/// The placements looked at to choose a branch's diagonal.
const SAMPLE: usize = 128;

/// About this share of a stream passes each branch.
const PASSING: f64 = 0.55;

pub(super) type Leaf = [Line; 64];

#[derive(Default)]
pub(super) struct Node {
    /// Each with the central diagonal, as a mask, that all its placements use.
    pub branches: Vec<(u32, Node)>,
    pub leaves: Range<usize>,
    /// The expected work of one of these leaves, in passes over the whole stream.
    pub leaf_weight: f64,
}

pub(super) struct Panel {
    pub root: Node,
    pub leaves: Vec<Leaf>,
    /// The expected work of all leaves.
    pub weight: f64,
    /// A dense panel has a tag for each byte of a leaf, a sparse one for each bit.
    pub tags: Vec<u16>,
}

/// A placement on its way into a panel.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(super) struct Entry {
    pub diagonals: u64,
    pub tag: u16,
}

/// Collects entries, tagged with their class plus `first_tag`.
pub(super) struct Entries {
    entries: Vec<Entry>,
    len: usize,
    limit: usize,
    pub classes: u16,
    pub first_tag: u16,
}

impl Entries {
    pub fn new(reserved: usize, limit: usize) -> Entries {
        Entries {
            entries: Vec::with_capacity(reserved.min(limit.saturating_add(1024))),
            len: 0,
            limit,
            classes: 0,
            first_tag: 0,
        }
    }

    pub fn finish(mut self) -> Vec<Entry> {
        self.entries.truncate(self.len);
        self.entries
    }
}

impl Sink for Entries {
    #[inline(always)]
    fn extend(
        &mut self,
        most: usize,
        placements: impl Iterator<Item = (Placement, u16)>,
    ) -> Result<(), Interruption> {
        if self.len > self.limit {
            return Err(Interruption::OutOfRoom);
        }
        if self.len + most > self.entries.len() {
            self.entries.resize(self.len + most + 512, Entry::default());
        }
        let (entries, classes, first_tag, mut len) = (
            &mut self.entries[..],
            self.classes,
            self.first_tag,
            self.len,
        );
        for (placement, class) in placements {
            entries[len] = Entry {
                diagonals: placement.diagonals,
                tag: class.wrapping_add(first_tag),
            };
            len += usize::from(class < classes);
        }
        self.len = len;
        Ok(())
    }
}

/// What decides the shape of the tree.
pub(super) struct Skipping {
    pub central: Central,
    /// In proportion to how often streamed placements use each central diagonal.
    pub stream_use: [u32; 32],
    pub max_depth: usize,
}

impl Panel {
    /// A panel whose bytes each hold one class. The tags are the classes, below `classes`.
    pub fn dense<V: Vectors>(
        v: V,
        entries: Vec<Entry>,
        classes: usize,
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Panel, Stopped> {
        let mut ends = vec![0; classes];
        entries
            .iter()
            .for_each(|entry| ends[usize::from(entry.tag)] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let starts = ends.clone();
        let mut sorted = vec![0u64; entries.len()];
        for entry in entries {
            let end = &mut ends[usize::from(entry.tag)];
            sorted[*end] = entry.diagonals;
            *end += 1;
        }
        Builder::build(v, sorted, starts, &ends, skipping, work)
    }

    /// A panel that mixes classes freely, which lets its tree grow deeper.
    pub fn sparse<V: Vectors>(
        v: V,
        entries: Vec<Entry>,
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Panel, Stopped> {
        let end = entries.len();
        Builder::build(v, entries, vec![0], &[end], skipping, work)
    }
}

trait Item: Copy {
    fn diagonals(self) -> u64;
    /// Appends the tags of one byte lane, which may be short or empty.
    fn tag_lane(lane: &[Self], bin: usize, tags: &mut Vec<u16>);
    const TAGS_PER_LEAF: usize;
    /// A branch holds a multiple of this many lanes.
    const BRANCH_LANES: usize;
}

impl Item for u64 {
    const TAGS_PER_LEAF: usize = LANES;
    // The dense kernel is fastest on two leaves at once.
    const BRANCH_LANES: usize = 2 * LANES;

    #[inline(always)]
    fn diagonals(self) -> u64 {
        self
    }

    #[inline(always)]
    fn tag_lane(_: &[u64], bin: usize, tags: &mut Vec<u16>) {
        tags.push(bin as u16);
    }
}

impl Item for Entry {
    const TAGS_PER_LEAF: usize = Line::BITS;
    const BRANCH_LANES: usize = LANES;

    #[inline(always)]
    fn diagonals(self) -> u64 {
        self.diagonals
    }

    #[inline(always)]
    fn tag_lane(lane: &[Entry], _: usize, tags: &mut Vec<u16>) {
        tags.extend(lane.iter().map(|entry| entry.tag));
    }
}

/// Builds a tree in place. The items lie in *bins*, and a byte lane never mixes bins.
/// Each bin is used up from its start; a node sees each bin up to an end of its own.
struct Builder<'a, V, T> {
    v: V,
    items: Vec<T>,
    starts: Vec<usize>,
    skipping: &'a Skipping,
    work: &'a Work<'a>,
    panel: Panel,
}

impl<V: Vectors, T: Item> Builder<'_, V, T> {
    fn build(
        v: V,
        items: Vec<T>,
        starts: Vec<usize>,
        ends: &[usize],
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Panel, Stopped> {
        let lanes: usize = starts
            .iter()
            .zip(ends)
            .map(|(start, end)| (end - start).div_ceil(LANE))
            .sum();
        let leaves = lanes.div_ceil(LANES);
        let panel = Panel {
            root: Node::default(),
            leaves: Vec::with_capacity(leaves),
            weight: 0.0,
            tags: Vec::with_capacity(leaves * T::TAGS_PER_LEAF),
        };
        let mut builder = Builder {
            v,
            items,
            starts,
            skipping,
            work,
            panel,
        };
        let root = builder.node(ends, 0, 0)?;
        Ok(Panel {
            root,
            ..builder.panel
        })
    }

    /// Makes as many full leaves as it can and leaves the other items to its parent.
    /// The root takes all that is left.
    fn node(&mut self, ends: &[usize], depth: usize, mut tried: u32) -> Result<Node, Stopped> {
        let mut node = Node {
            leaf_weight: PASSING.powi(depth as i32),
            ..Node::default()
        };
        while depth < self.skipping.max_depth {
            self.work.check()?;
            let Some(diagonal) = self.best_diagonal(ends, tried) else {
                break;
            };
            tried |= 1 << diagonal;
            let users = self.move_users_to_front(ends, self.skipping.central.mask(diagonal));
            if self.full_lanes(&users) < T::BRANCH_LANES {
                break;
            }
            node.branches
                .push((1 << diagonal, self.node(&users, depth + 1, tried)?));
        }
        let first = self.panel.leaves.len();
        if depth == 0 {
            self.make_leaves(ends, usize::MAX, 1);
        } else {
            self.make_leaves(
                ends,
                self.full_lanes(ends) / T::BRANCH_LANES * T::BRANCH_LANES,
                LANE,
            );
        }
        node.leaves = first..self.panel.leaves.len();
        self.panel.weight += node.leaf_weight * node.leaves.len() as f64;
        Ok(node)
    }

    fn full_lanes(&self, ends: &[usize]) -> usize {
        self.starts
            .iter()
            .zip(ends)
            .map(|(start, end)| (end - start) / LANE)
            .sum()
    }

    /// The untried diagonal on which most pairs clash, if it is likely to fill a leaf.
    fn best_diagonal(&self, ends: &[usize], tried: u32) -> Option<usize> {
        let available = self.full_lanes(ends) * LANE;
        if available <= T::BRANCH_LANES * LANE {
            return None;
        }
        let (central, stride) = (self.skipping.central, (available / SAMPLE) | 1);
        let (uses, sampled) = self.v.run(
            #[inline(always)]
            || {
                let (mut uses, mut sampled, mut skip) = ([0u32; 32], 0, 0);
                for (&start, &end) in self
                    .starts
                    .iter()
                    .zip(ends)
                    .filter(|&(start, end)| end - start >= LANE)
                {
                    let mut at = start + skip;
                    while at < end {
                        let used = central.of(self.items[at].diagonals());
                        for (diagonal, count) in uses.iter_mut().enumerate() {
                            *count += u32::from(used & 1 << diagonal != 0);
                        }
                        sampled += 1;
                        at += stride;
                    }
                    skip = at - end;
                }
                (uses, sampled)
            },
        );
        (0..32)
            .filter(|&diagonal| tried >> diagonal & 1 == 0)
            .filter(|&diagonal| {
                uses[diagonal] as usize * available >= T::BRANCH_LANES * LANE * sampled
            })
            .max_by_key(|&diagonal| uses[diagonal] * self.skipping.stream_use[diagonal])
    }

    /// Returns where the items that use `diagonal` end in each bin.
    fn move_users_to_front(&mut self, ends: &[usize], diagonal: u64) -> Vec<usize> {
        let partition = |(&start, &end): (&usize, &usize)| {
            if end - start < LANE {
                return start;
            }
            let (bin, mut users) = (&mut self.items[start..end], 0);
            for at in 0..bin.len() {
                let uses = bin[at].diagonals() & diagonal != 0;
                bin.swap(at, users);
                users += usize::from(uses);
            }
            start + users
        };
        self.starts.iter().zip(ends).map(partition).collect()
    }

    /// Packs up to `lanes` byte lanes, each of at least `shortest` items, into new leaves.
    fn make_leaves(&mut self, ends: &[usize], lanes: usize, shortest: usize) {
        let Panel { leaves, tags, .. } = &mut self.panel;
        let (first, mut filled) = (leaves.len(), 0);
        self.v.run(
            #[inline(always)]
            || {
                for (bin, (start, &end)) in self.starts.iter_mut().zip(ends).enumerate() {
                    while filled < lanes && end - *start >= shortest {
                        let (leaf, lane) = (first + filled / LANES, filled % LANES);
                        if lane == 0 {
                            // An empty place leaves no diagonal free, so it matches nothing.
                            leaves.push([Line::ZERO; 64]);
                        }
                        let items = &self.items[*start..end.min(*start + LANE)];
                        for (line, item) in leaves[leaf][lane % 8 * LANE..].iter_mut().zip(items) {
                            line.0[lane / 8] = !item.diagonals();
                        }
                        T::tag_lane(items, bin, tags);
                        *start += items.len();
                        filled += 1;
                    }
                }
                for leaf in &mut leaves[first..] {
                    transpose_bits(leaf);
                }
            },
        );
        tags.resize(leaves.len() * T::TAGS_PER_LEAF, 0);
    }
}

/// Transposes eight 64 x 64 bit matrices at once, one in each word of the lines.
#[inline(always)]
fn transpose_bits(leaf: &mut Leaf) {
    let mut low_halves = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for square in leaf.chunks_exact_mut(2 * half) {
            let (top, bottom) = square.split_at_mut(half);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let (mut upper, mut lower) = (top.0, bottom.0);
                for word in 0..8 {
                    let swapped = (upper[word] >> half ^ lower[word]) & low_halves;
                    upper[word] ^= swapped << half;
                    lower[word] ^= swapped;
                }
                (top.0, bottom.0) = (upper, lower);
            }
        }
        low_halves ^= low_halves << (half / 2);
    }
}
