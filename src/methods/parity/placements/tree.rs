//! Placements stored bit-sliced, in a tree that skips hopeless pairs.
//!
//! A *leaf* holds 512 placements as one plane per diagonal, with a bit set for each placement that
//! leaves the diagonal free. A *branch* holds only placements that use one central diagonal, so
//! streamed placements that use it too need not enter.

use super::draft::{Arrays, Parted};
use super::{Central, Draft, Plane};
use crate::engine::simd::Vectors;
use crate::engine::{Stopped, Work};
use crate::methods::parity::buffer::Buffer;
use std::ops::Range;

/// The placements in a byte of a plane, and the bytes in a plane.
const BUNCH: usize = 8;
const BUNCHES: usize = Plane::BYTES;

/// The placements looked at to choose a branch's diagonal.
const SAMPLE: usize = 128;

/// About this share of a stream passes each branch.
const PASSING: f64 = 0.55;

/// A branch hands its last placements back once they are fewer than this share of those that its parent
/// has left. Among so many they will find a deeper place than in the tail of the branch.
const LEAST_BRANCH: f64 = 0.15;

pub type Leaf = [Plane; 64];

#[derive(Default)]
pub struct Node {
    /// Each with the central diagonal, as a mask, that all its placements use.
    pub branches: Vec<(u32, Node)>,
    pub leaves: Range<usize>,
    /// The expected work of one of these leaves, in passes over the whole stream.
    pub leaf_effort: f64,
}

pub struct Tree {
    pub root: Node,
    pub leaves: Buffer<Leaf>,
    /// The expected work of all leaves.
    pub effort: f64,
    /// For each byte of each leaf, or for each bit.
    pub tags: Buffer<u16>,
}

/// What decides the shape of the tree.
pub struct Skipping {
    pub central: Central,
    /// In proportion to how often streamed placements use each central diagonal.
    pub stream_use: [u32; 32],
    pub max_depth: usize,
    /// Whether each byte of a leaf holds one bin, and has one tag. Else each bit has its own.
    pub by_bytes: bool,
}

impl Tree {
    /// The first depth that fewer than `least` of some `keys` come to.
    pub fn depth_for(keys: f64, least: f64) -> usize {
        (least / keys).log(PASSING).ceil() as usize
    }

    pub fn new<V: Vectors>(
        v: V,
        draft: &mut Draft,
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Tree, Stopped> {
        let (draft, ends) = draft.finish();
        let starts = Vec::from_iter([0].iter().chain(ends).take(ends.len()).copied());
        let bunches = |(start, end): (&usize, &usize)| (end - start).div_ceil(BUNCH);
        let leaves = (starts.iter().zip(ends).map(bunches).sum::<usize>()).div_ceil(BUNCHES);
        // The join by bytes takes two leaves at once, and a further branch costs it more than it skips.
        let (tags_per_leaf, branch_leaves) = if skipping.by_bytes {
            (BUNCHES, 4)
        } else {
            (Plane::BITS, 1)
        };
        let mut builder = TreeBuilder {
            v,
            draft,
            parted: Parted::new(),
            starts,
            skipping,
            branch_bunches: branch_leaves * BUNCHES,
            work,
            tree: Tree {
                root: Node::default(),
                leaves: Buffer::with_capacity(leaves),
                effort: 0.0,
                tags: Buffer::with_capacity(leaves * tags_per_leaf),
            },
        };
        let root = builder.node(ends, 0, 0)?;
        builder.tree.tags.resize(leaves * tags_per_leaf);
        Ok(Tree {
            root,
            ..builder.tree
        })
    }
}

/// Builds a tree in place. A bunch never mixes bins.
/// Each bin is used up from its start; a node sees each bin up to an end of its own.
struct TreeBuilder<'a, V> {
    v: V,
    draft: Arrays<'a>,
    parted: Parted,
    starts: Vec<usize>,
    skipping: &'a Skipping,
    /// A branch holds a multiple of this many bunches.
    branch_bunches: usize,
    work: &'a Work<'a>,
    tree: Tree,
}

impl<V: Vectors> TreeBuilder<'_, V> {
    /// Makes the node whose placements all use the central diagonals in `path`. It makes full leaves
    /// while it has `floor` bunches, and leaves the others to its parent. The root takes all that is left.
    fn node(&mut self, ends: &[usize], path: u32, floor: usize) -> Result<Node, Stopped> {
        let depth = path.count_ones() as usize;
        let mut node = Node {
            leaf_effort: PASSING.powi(depth as i32),
            ..Node::default()
        };
        let mut tried = path;
        let mut available = self.full_bunches(ends);
        while depth < self.skipping.max_depth && available >= floor {
            self.work.check()?;
            let Some(diagonal) = self.best_diagonal(ends, available * BUNCH, tried) else {
                break;
            };
            tried |= 1 << diagonal;
            let users = self.move_users_to_front(ends, self.skipping.central.bit(diagonal));
            let taken = self.full_bunches(&users);
            if taken < self.branch_bunches {
                continue;
            }
            let floor = ((available - taken) as f64 * LEAST_BRANCH) as usize;
            let leaves = self.tree.leaves.len();
            let branch = self.node(&users, path | 1 << diagonal, floor)?;
            if self.tree.leaves.len() > leaves {
                node.branches.push((1 << diagonal, branch));
            }
            available = self.full_bunches(ends);
        }
        let first = self.tree.leaves.len();
        if depth == 0 {
            self.make_leaves(ends, usize::MAX, 1);
        } else if available >= floor {
            self.make_leaves(
                ends,
                available / self.branch_bunches * self.branch_bunches,
                BUNCH,
            );
        }
        node.leaves = first..self.tree.leaves.len();
        self.tree.effort += node.leaf_effort * node.leaves.len() as f64;
        Ok(node)
    }

    fn full_bunches(&self, ends: &[usize]) -> usize {
        self.starts
            .iter()
            .zip(ends)
            .map(|(start, end)| (end - start) / BUNCH)
            .sum()
    }

    /// The untried diagonal on which most pairs clash, if it is likely to fill a leaf.
    fn best_diagonal(&self, ends: &[usize], available: usize, tried: u32) -> Option<usize> {
        if available <= self.branch_bunches * BUNCH {
            return None;
        }
        let central = self.skipping.central;
        let stride = (available / SAMPLE) | 1;
        let (uses, sampled) = self.v.run(
            #[inline(always)]
            || {
                let mut uses = [0u32; 32];
                let mut sampled = 0;
                let mut skip = 0;
                for (&start, &end) in self
                    .starts
                    .iter()
                    .zip(ends)
                    .filter(|&(start, end)| end - start >= BUNCH)
                {
                    let mut at = start + skip;
                    while at < end {
                        let used = central.of(self.draft.diagonals(at));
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
            .filter(|&diagonal| {
                tried >> diagonal & 1 == 0 && self.skipping.stream_use[diagonal] > 0
            })
            .filter(|&diagonal| {
                uses[diagonal] as usize * available >= self.branch_bunches * BUNCH * sampled
            })
            .max_by_key(|&diagonal| uses[diagonal] * self.skipping.stream_use[diagonal])
    }

    /// Returns where the items that use `diagonal` end in each bin.
    fn move_users_to_front(&mut self, ends: &[usize], bit: usize) -> Vec<usize> {
        let v = self.v;
        let mut users = self.starts.clone();
        v.run(
            #[inline(always)]
            || {
                for (users, &end) in users.iter_mut().zip(ends) {
                    if end - *users >= BUNCH {
                        *users =
                            (self.draft).move_users_to_front(v, *users..end, bit, &mut self.parted);
                    }
                }
            },
        );
        users
    }

    /// Packs up to `bunches` bunches, each of at least `shortest` items, into new leaves.
    fn make_leaves(&mut self, ends: &[usize], bunches: usize, shortest: usize) {
        let Tree { leaves, tags, .. } = &mut self.tree;
        let first = leaves.len();
        let mut filled = 0;
        self.v.run(
            #[inline(always)]
            || {
                for (start, &end) in self.starts.iter_mut().zip(ends) {
                    while filled < bunches && end - *start >= shortest {
                        let leaf = first + filled / BUNCHES;
                        let bunch = filled % BUNCHES;
                        if bunch == 0 {
                            // An empty place leaves no diagonal free, so it matches nothing.
                            leaves.resize(leaf + 1);
                        }
                        let items = *start..end.min(*start + BUNCH);
                        for (plane, at) in leaves[leaf][bunch % 8 * BUNCH..]
                            .iter_mut()
                            .zip(items.clone())
                        {
                            plane.0[bunch / 8] = !self.draft.diagonals(at);
                        }
                        let tagged = if self.skipping.by_bytes {
                            *start..*start + 1
                        } else {
                            items.clone()
                        };
                        for (to, tag) in
                            (tags.lengthen(tagged.len()).iter_mut()).zip(self.draft.tags(tagged))
                        {
                            *to = tag;
                        }
                        *start += items.len();
                        filled += 1;
                    }
                }
                for leaf in &mut leaves[first..] {
                    transpose_bits(leaf);
                }
            },
        );
    }
}

/// Transposes eight 64 x 64 bit matrices at once, one in each word of the planes.
#[inline(always)]
fn transpose_bits(leaf: &mut Leaf) {
    let mut low_halves = u64::from(u32::MAX);
    for span in [32, 16, 8, 4, 2, 1] {
        for square in leaf.chunks_exact_mut(2 * span) {
            let (top, bottom) = square.split_at_mut(span);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let mut upper = top.0;
                let mut lower = bottom.0;
                for word in 0..8 {
                    let swapped = (upper[word] >> span ^ lower[word]) & low_halves;
                    upper[word] ^= swapped << span;
                    lower[word] ^= swapped;
                }
                (top.0, bottom.0) = (upper, lower);
            }
        }
        low_halves ^= low_halves << (span / 2);
    }
}
