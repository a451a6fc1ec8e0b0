//! Builds the trees of a side's panels.
//!
//! A *bundle* is the sets of rows that share a tree. More of them make it deeper, but the dense and
//! the sliced join need the bundle's matrices in the cache.

use super::Spare;
use super::reach::Reach;
use super::wanted::{RowSet, Wanted};
use crate::JoinKind;
use crate::engine::simd::{Vectors, with_vectors};
use crate::engine::{Phase, Settings, Stage, Work};
use crate::methods::parity::identity::SubBoard;
use crate::methods::parity::placements::{
    Central, Classes, Draft, Interruption, List, Lister, Piece, Pieces, Skipping, Tree,
};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Room {
    /// The most placements that all panels of a side may hold, and that one stream may.
    pub panels: usize,
    pub stream: usize,
    /// The bytes for the matrices of a bundle.
    pub bundle: usize,
}

/// The trees of a side. They serve any streams.
pub struct Panels {
    pub stage: Stage,
    /// Those of all cohorts, in order.
    pub(super) bundles: Vec<Bundle>,
    /// These four say which placements they hold, as in [`Wanted`].
    board: SubBoard,
    classes: Vec<u32>,
    cohorts: Vec<Vec<RowSet>>,
    ranges: Vec<Range<usize>>,
}

impl Panels {
    pub fn new(
        wanted: &Wanted,
        join: JoinKind,
        room: Room,
        settings: &Settings,
        work: &Work,
    ) -> Result<Panels, Interruption> {
        let stage = Stage {
            level: wanted.level,
            queens: wanted.queens(),
            join,
        };
        Ok(Panels {
            stage,
            bundles: bundles(wanted, stage, room, settings, work)?,
            board: wanted.boards[0].clone(),
            classes: wanted.classes[0].clone(),
            cohorts: wanted.cohorts.clone(),
            ranges: wanted.ranges.clone(),
        })
    }

    /// Whether they hold just the placements that are wanted, under the same tags.
    pub fn are_of(&self, wanted: &Wanted) -> bool {
        self.stage.queens == wanted.queens()
            && self.board == *wanted.boards[0]
            && self.classes == wanted.classes[0]
            && self.cohorts == wanted.cohorts
            && self.ranges == wanted.ranges
    }

    /// Whether they also suit this join, and their matrices its room.
    pub fn serve(&self, wanted: &Wanted, join: JoinKind, room: Room) -> bool {
        let fits = |bundle: &Bundle| bundle.sets.len() <= most_sets(wanted, join, room);
        self.stage.join == join && self.are_of(wanted) && self.bundles.iter().all(fits)
    }

    pub fn bytes(&self) -> usize {
        let trees = self.bundles.iter().flat_map(|bundle| &bundle.trees);
        trees
            .map(|tree| size_of_val(&tree.leaves[..]) + size_of_val(&tree.tags[..]))
            .sum()
    }
}

pub(super) struct Bundle {
    pub cohort: usize,
    /// Of the cohort's sets of rows.
    pub sets: Range<usize>,
    /// One for each range of classes.
    pub trees: Vec<Tree>,
}

struct PanelBuilder<'a> {
    wanted: &'a Wanted<'a>,
    kind: JoinKind,
    classes: Classes,
    reach: Reach,
    skipping: Skipping,
    work: &'a Work<'a>,
}

/// One of the thread's drafts, which keeps its memory only if that is little.
struct OwnDraft(Spare<Draft>);

impl Drop for OwnDraft {
    fn drop(&mut self) {
        self.0.shrink();
    }
}

fn most_sets(wanted: &Wanted, join: JoinKind, room: Room) -> usize {
    let rows = wanted.ranges.iter().map(Range::len).max().unwrap_or(0);
    join.bundle_sets([rows, wanted.classes[1].len()], room.bundle)
}

fn bundles(
    wanted: &Wanted,
    stage: Stage,
    room: Room,
    settings: &Settings,
    work: &Work,
) -> Result<Vec<Bundle>, Interruption> {
    let [board, stream_board] = wanted.boards;
    let central = Central::new(wanted.boards[0]);
    let builder = PanelBuilder {
        wanted,
        kind: stage.join,
        classes: Classes::new(board.width, &wanted.classes[0]),
        reach: Reach::of(wanted, 0, &wanted.classes[0], settings),
        skipping: Skipping {
            central,
            stream_use: central.lengths(stream_board),
            max_depth: (settings.tuning.max_depth).min(Tree::depth_for(
                wanted.keys_per_panel(),
                settings.tuning.branch_keys,
            )),
            by_bytes: stage.join.keeps_classes_apart(),
        },
        work,
    };
    let most_sets = most_sets(wanted, stage.join, room);
    let mut parts = Vec::new();
    for (cohort, sets) in wanted.cohorts.iter().enumerate() {
        let count = sets.len().div_ceil(most_sets);
        let start = |part: usize| sets.len() * part / count;
        parts.extend((0..count).map(|part| (cohort, start(part)..start(part + 1))));
    }
    // A part for each tree is finer, but repeats the start of each listing.
    let ranges = Vec::from_iter(match settings.allotment.team() {
        1 => wanted.ranges.chunks(wanted.ranges.len()),
        _ => wanted.ranges.chunks(1),
    });
    let limit = |sets: &Range<usize>| room.panels / wanted.row_sets() * sets.len();
    let trees = work.spread(parts.len() * ranges.len(), |part| {
        let (cohort, sets) = &parts[part / ranges.len()];
        let own = &wanted.cohorts[*cohort][sets.clone()];
        let ranges = ranges[part % ranges.len()];
        let trees =
            || with_vectors!(settings.backend, v => builder.trees(v, own, ranges, limit(sets)));
        work.phase(Phase::Panels, || work.stage(stage, trees))
    })?;
    let mut trees = trees.into_iter();
    let bundle = |(cohort, sets): (usize, Range<usize>)| {
        let (trees, placements): (Vec<_>, Vec<_>) = trees.by_ref().take(ranges.len()).unzip();
        if placements.iter().sum::<usize>() > limit(&sets) {
            return Err(Interruption::OutOfRoom);
        }
        let trees = trees.into_iter().flatten().collect();
        Ok(Bundle {
            cohort,
            sets,
            trees,
        })
    };
    parts.into_iter().map(bundle).collect()
}

impl PanelBuilder<'_> {
    /// One for each of some `ranges` of classes, and their placements, unless those exceed `limit`.
    fn trees<V: Vectors>(
        &self,
        v: V,
        sets: &[RowSet],
        ranges: &[Range<usize>],
        limit: usize,
    ) -> Result<(Vec<Tree>, usize), Interruption> {
        let PanelBuilder {
            wanted, kind, work, ..
        } = *self;
        let draft = |range: &Range<usize>| {
            let classes: usize = sets.iter().map(|set| set.needs(0, range).len()).sum();
            let expected = (1.25 * classes as f64 * wanted.class_sizes[0]) as usize;
            let mut draft = OwnDraft(Spare::take());
            draft.0.reset(expected.min(limit));
            (draft, 0)
        };
        let mut drafts = Vec::from_iter(ranges.iter().map(draft));
        let mut placements = 0;
        let mut lister = Spare::<Lister<2>>::take();
        let mut list = Spare::<List<2>>::take();
        for (index, set) in sets.iter().enumerate() {
            let class_count = set.needs(0, &(0..self.classes.sets().len())).end;
            let mut in_reach = self.reach.on_rows(set.rows, class_count);
            for (class, is_wanted) in in_reach.iter_mut().enumerate() {
                *is_wanted &= ranges.iter().any(|range| range.contains(&class));
            }
            let classes = (&self.classes, &in_reach[..]);
            let pieces = (
                &Pieces::new(wanted.boards[0], set.rows),
                |_, _, piece: &Piece| piece.directions(),
            );
            lister.list(v, pieces, classes, (&mut *list, limit - placements), work)?;
            placements += list.len();
            for ((draft, rows), classes) in drafts.iter_mut().zip(ranges) {
                for (place, class) in set.needs(0, classes).enumerate() {
                    let tag = kind.tag(*rows, index, place);
                    draft.0.extend(
                        list.words.each_ref().map(|array| &array[list.run(class)]),
                        tag,
                    );
                    if kind.keeps_classes_apart() {
                        draft.0.end_bin();
                    }
                    *rows += 1;
                }
            }
        }
        let tree = |(mut draft, _): (OwnDraft, _)| Tree::new(v, &mut draft.0, &self.skipping, work);
        let trees = drafts.into_iter().map(tree).collect::<Result<_, _>>()?;
        Ok((trees, placements))
    }
}
