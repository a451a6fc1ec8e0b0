//! Placements stored bit-sliced, in a tree that skips hopeless pairs.
//!
//! A *leaf* holds 512 placements as one plane per diagonal, with a bit set for each placement that
//! leaves the diagonal free. A *branch* holds only placements that use one central diagonal, so
//! streamed placements that use it too need not enter.

use super::{Central, Plane};
use crate::engine::{Stopped, Work};
use crate::simd::Vectors;
use std::ops::Range;

/// The placements in a byte of a plane, and the bytes in a plane.
const BUNCH: usize = 8;
const BUNCHES: usize = Plane::BYTES;

/// The placements looked at to choose a branch's diagonal.
const SAMPLE: usize = 128;

/// About this share of a stream passes each branch.
const PASSING: f64 = 0.55;

pub type Leaf = [Plane; 64];

#[derive(Default)]
pub struct Node {
    /// Each with the central diagonal, as a mask, that all its placements use.
    pub branches: Vec<(u32, Node)>,
    pub leaves: Range<usize>,
    /// The expected work of one of these leaves, in passes over the whole stream.
    pub leaf_weight: f64,
}

pub struct Tree {
    pub root: Node,
    pub leaves: Vec<Leaf>,
    /// The expected work of all leaves.
    pub weight: f64,
    /// A dense tree has a tag for each byte of a leaf, a sparse one for each bit.
    pub tags: Vec<u16>,
}

/// A placement on its way into a tree.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub struct Tagged {
    pub diagonals: u64,
    pub tag: u16,
}

/// What decides the shape of the tree.
pub struct Skipping {
    pub central: Central,
    /// In proportion to how often streamed placements use each central diagonal.
    pub stream_use: [u32; 32],
    pub max_depth: usize,
}

impl Tree {
    /// A tree whose bytes each hold one class. The masks lie class by class, up to `ends`, and the
    /// tags number the classes.
    pub fn dense<V: Vectors>(
        v: V,
        masks: Vec<u64>,
        ends: &[usize],
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Tree, Stopped> {
        assert!(ends.len() <= 1 << u16::BITS);
        let starts = [0].iter().chain(ends).take(ends.len()).copied().collect();
        Builder::build(v, masks, starts, ends, skipping, work)
    }

    /// A tree that mixes classes freely, which lets its tree grow deeper.
    pub fn sparse<V: Vectors>(
        v: V,
        placements: Vec<Tagged>,
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Tree, Stopped> {
        let end = placements.len();
        Builder::build(v, placements, vec![0], &[end], skipping, work)
    }
}

trait Item: Copy {
    fn diagonals(self) -> u64;
    /// Appends the tags of one bunch, which may be short or empty.
    fn tag_bunch(bunch: &[Self], bin: usize, tags: &mut Vec<u16>);
    const TAGS_PER_LEAF: usize;
    /// A branch holds a multiple of this many bunches.
    const BRANCH_BUNCHES: usize;
}

impl Item for u64 {
    const TAGS_PER_LEAF: usize = BUNCHES;
    // The dense join is fastest on two leaves at once.
    const BRANCH_BUNCHES: usize = 2 * BUNCHES;

    #[inline(always)]
    fn diagonals(self) -> u64 {
        self
    }

    #[inline(always)]
    fn tag_bunch(_: &[u64], bin: usize, tags: &mut Vec<u16>) {
        tags.push(bin as u16);
    }
}

impl Item for Tagged {
    const TAGS_PER_LEAF: usize = Plane::BITS;
    const BRANCH_BUNCHES: usize = BUNCHES;

    #[inline(always)]
    fn diagonals(self) -> u64 {
        self.diagonals
    }

    #[inline(always)]
    fn tag_bunch(bunch: &[Tagged], _: usize, tags: &mut Vec<u16>) {
        tags.extend(bunch.iter().map(|placement| placement.tag));
    }
}

/// Builds a tree in place. The items lie in *bins*, and a bunch never mixes bins.
/// Each bin is used up from its start; a node sees each bin up to an end of its own.
struct Builder<'a, V, T> {
    v: V,
    items: Vec<T>,
    starts: Vec<usize>,
    skipping: &'a Skipping,
    work: &'a Work<'a>,
    tree: Tree,
}

impl<V: Vectors, T: Item> Builder<'_, V, T> {
    fn build(
        v: V,
        items: Vec<T>,
        starts: Vec<usize>,
        ends: &[usize],
        skipping: &Skipping,
        work: &Work,
    ) -> Result<Tree, Stopped> {
        let bunches: usize = starts
            .iter()
            .zip(ends)
            .map(|(start, end)| (end - start).div_ceil(BUNCH))
            .sum();
        let leaves = bunches.div_ceil(BUNCHES);
        let tree = Tree {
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
            tree,
        };
        let root = builder.node(ends, 0, 0)?;
        Ok(Tree {
            root,
            ..builder.tree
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
            if self.full_bunches(&users) < T::BRANCH_BUNCHES {
                break;
            }
            node.branches
                .push((1 << diagonal, self.node(&users, depth + 1, tried)?));
        }
        let first = self.tree.leaves.len();
        if depth == 0 {
            self.make_leaves(ends, usize::MAX, 1);
        } else {
            self.make_leaves(
                ends,
                self.full_bunches(ends) / T::BRANCH_BUNCHES * T::BRANCH_BUNCHES,
                BUNCH,
            );
        }
        node.leaves = first..self.tree.leaves.len();
        self.tree.weight += node.leaf_weight * node.leaves.len() as f64;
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
    fn best_diagonal(&self, ends: &[usize], tried: u32) -> Option<usize> {
        let available = self.full_bunches(ends) * BUNCH;
        if available <= T::BRANCH_BUNCHES * BUNCH {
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
                    .filter(|&(start, end)| end - start >= BUNCH)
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
                uses[diagonal] as usize * available >= T::BRANCH_BUNCHES * BUNCH * sampled
            })
            .max_by_key(|&diagonal| uses[diagonal] * self.skipping.stream_use[diagonal])
    }

    /// Returns where the items that use `diagonal` end in each bin.
    fn move_users_to_front(&mut self, ends: &[usize], diagonal: u64) -> Vec<usize> {
        let partition = |(&start, &end): (&usize, &usize)| {
            if end - start < BUNCH {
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

    /// Packs up to `bunches` bunches, each of at least `shortest` items, into new leaves.
    fn make_leaves(&mut self, ends: &[usize], bunches: usize, shortest: usize) {
        let Tree { leaves, tags, .. } = &mut self.tree;
        let (first, mut filled) = (leaves.len(), 0);
        self.v.run(
            #[inline(always)]
            || {
                for (bin, (start, &end)) in self.starts.iter_mut().zip(ends).enumerate() {
                    while filled < bunches && end - *start >= shortest {
                        let (leaf, bunch) = (first + filled / BUNCHES, filled % BUNCHES);
                        if bunch == 0 {
                            // An empty place leaves no diagonal free, so it matches nothing.
                            leaves.push([Plane::ZERO; 64]);
                        }
                        let items = &self.items[*start..end.min(*start + BUNCH)];
                        for (plane, item) in leaves[leaf][bunch % 8 * BUNCH..].iter_mut().zip(items)
                        {
                            plane.0[bunch / 8] = !item.diagonals();
                        }
                        T::tag_bunch(items, bin, tags);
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

/// Transposes eight 64 x 64 bit matrices at once, one in each word of the planees.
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
