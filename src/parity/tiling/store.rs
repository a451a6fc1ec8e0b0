//! All matrices of one side, and the tiles that fill them.

use super::{Cut, Extent, Means, Summable, Tile};
use crate::engine::{Phase, Stopped, Work};
use crate::parity::join::{Join, Pairing, Side, Wanted};
use crate::parity::placements::Interruption;
use crate::parity::settings::Settings;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// A set of rows and a stream have one run of cells: those of each pairing that has both, in
/// order and row by row. A stream's runs lie together, so that threads fill them apart.
pub struct Store<'a> {
    pub settings: &'a Settings,
    wanted: &'a Wanted<'a>,
    by_stream: Vec<&'a [u16]>,
}

/// The cells that `pairings` give to one set of rows of a cohort, and one stream.
fn cells_of(wanted: &Wanted, pairings: &[Pairing], cohort: usize, stream: usize) -> usize {
    let own = (pairings.iter()).filter(|it| it.cohort == cohort && it.streams.contains(&stream));
    own.map(|it| wanted.ranges[it.range].len() * it.classes.len())
        .sum()
}

/// Where the run of a cohort's set lies among a stream's cells. It is padded for a transposition.
fn run(wanted: &Wanted, cohort: usize, set: usize, stream: usize) -> Range<usize> {
    let length = |cohort| cells_of(wanted, &wanted.pairings, cohort, stream).next_multiple_of(8);
    let before: usize = (0..cohort)
        .map(|it| wanted.cohorts[it].len() * length(it))
        .sum();
    before + set * length(cohort)..before + (set + 1) * length(cohort)
}

fn stream_cells(wanted: &Wanted, stream: usize) -> usize {
    run(wanted, wanted.cohorts.len(), 0, stream).start
}

impl<'a> Store<'a> {
    pub(super) fn cells_for(wanted: &Wanted) -> usize {
        (0..wanted.streams.len())
            .map(|stream| stream_cells(wanted, stream))
            .sum()
    }

    /// Joins all that is wanted into `cells`, which is `share` of the task.
    pub(super) fn fill(
        wanted: &'a Wanted,
        mut cells: &'a mut [u16],
        share: f64,
        means: Means<'a>,
    ) -> Result<Store<'a>, Stopped> {
        let own = |stream| {
            cells
                .split_off_mut(..stream_cells(wanted, stream))
                .map(Mutex::new)
        };
        let by_stream = Vec::from_iter((0..wanted.streams.len()).filter_map(own));
        Summable::sum(
            &Fill {
                by_stream: &by_stream,
                ..Fill::dry(wanted)
            },
            share,
            means,
        )?;
        let filled = |cells: Mutex<&'a mut [u16]>| {
            &*cells.into_inner().unwrap_or_else(PoisonError::into_inner)
        };
        Ok(Store {
            settings: means.settings,
            wanted,
            by_stream: by_stream.into_iter().map(filled).collect(),
        })
    }

    /// With zeros up to a multiple of 8 cells.
    pub fn matrix(&self, cohort: usize, set: usize, stream: usize) -> &'a [u16] {
        &self.by_stream[stream][run(self.wanted, cohort, set, stream)]
    }
}

/// A box of the wanted cells. As a tile, it writes them to a store.
#[derive(Clone)]
pub(super) struct Fill<'a, 'b> {
    whole: &'a Wanted<'a>,
    /// Counted through all cohorts.
    row_sets: Range<usize>,
    classes: [Range<usize>; 2],
    by_stream: &'a [Mutex<&'b mut [u16]>],
}

/// The part of `range` that is `within` another, counted from that one's start.
fn inside(range: &Range<usize>, within: &Range<usize>) -> Range<usize> {
    let place = |at: usize| at.clamp(within.start, within.end) - within.start;
    place(range.start)..place(range.end)
}

impl<'a> Fill<'a, '_> {
    /// All of them, and nowhere to write: for forecasts.
    pub fn dry(whole: &'a Wanted) -> Self {
        Fill {
            whole,
            row_sets: 0..whole.cohorts.iter().map(Vec::len).sum(),
            classes: whole.classes.each_ref().map(|classes| 0..classes.len()),
            by_stream: &[],
        }
    }

    /// Its sets of a cohort.
    fn sets(&self, cohort: usize) -> Range<usize> {
        let first = self.whole.cohorts[..cohort].iter().map(Vec::len).sum();
        inside(
            &self.row_sets,
            &(first..first + self.whole.cohorts[cohort].len()),
        )
    }

    /// Joins one stream for pairing number `index`.
    fn write(
        &self,
        index: usize,
        stream: usize,
        join: &mut Join,
        to: &mut [u16],
    ) -> Result<(), Stopped> {
        let whole = self.whole;
        let pairing = &self.whole.pairings[index];
        let cohort = pairing.cohort;
        let pitch = pairing.classes.len();
        let rows = inside(&self.classes[0], &whole.ranges[pairing.range]);
        let first = cells_of(whole, &whole.pairings[..index], cohort, stream)
            + inside(&self.classes[1], &pairing.classes).start;
        let length = cells_of(whole, &whole.pairings, cohort, stream);
        for (unit, set) in self.sets(cohort).enumerate() {
            let matrix = join.unmeasured(unit)?;
            let to = &mut to[run(whole, cohort, set, stream)];
            to[length..].fill(0);
            for (own, row) in rows.clone().enumerate() {
                to[first + row * pitch..][..matrix.columns].copy_from_slice(matrix.row(own));
            }
        }
        Ok(())
    }
}

/// The outcome of a [`Fill`]: its cells are in the store.
pub(super) struct Written;

impl std::iter::Sum for Written {
    fn sum<I: Iterator<Item = Written>>(parts: I) -> Written {
        parts.for_each(drop);
        Written
    }
}

impl Tile for Fill<'_, '_> {
    type Output = Written;

    fn terms(&self) -> u64 {
        self.wanted(0).all_cells()
    }

    fn extents(&self) -> Vec<Extent> {
        vec![Extent {
            row_sets: self.row_sets.len(),
            classes: self.classes.each_ref().map(Range::len),
            class_sizes: self.whole.class_sizes,
        }]
    }

    fn wanted(&self, _: usize) -> Wanted<'_> {
        let Fill { whole, classes, .. } = self;
        let pairing = |it: &Pairing| Pairing {
            classes: inside(&it.classes, &classes[1]),
            ..it.clone()
        };
        Wanted {
            classes: [0, 1].map(|role| whole.classes[role][classes[role].clone()].into()),
            cohorts: Vec::from_iter(
                (0..whole.cohorts.len()).map(|at| whole.cohorts[at][self.sets(at)].into()),
            ),
            ranges: whole
                .ranges
                .iter()
                .map(|range| inside(range, &classes[0]))
                .collect(),
            streams: whole.streams.clone(),
            pairings: whole.pairings.iter().map(pairing).collect(),
            ..**whole
        }
    }

    fn cut(&self, cut: Cut) -> Option<Vec<Self>> {
        let lengths = self.classes.each_ref().map(Range::len);
        let [mut first, mut second] = [self.clone(), self.clone()];
        let [low, high] =
            [&mut first, &mut second].map(|part| match cut.list(self.row_sets.len(), lengths) {
                None => &mut part.row_sets,
                Some(role) => &mut part.classes[role],
            });
        let middle = low.start.midpoint(low.end);
        (low.end, high.start) = (middle, middle);
        let has_cells = |part: &Self| part.terms() > 0;
        (middle > low.start).then(|| [first, second].into_iter().filter(has_cells).collect())
    }

    fn join(&self, sides: &[Side], share: f64, work: &Work) -> Result<Written, Interruption> {
        let side = &sides[0];
        let wanted = &sides[0].wanted;
        let per_cell = share / wanted.all_cells() as f64;
        work.spread(wanted.streams.len(), |index| {
            let meets =
                |it: &(usize, &Pairing)| it.1.streams.contains(&index) && wanted.cells(it.1) > 0;
            let pairings = Vec::from_iter(wanted.pairings.iter().enumerate().filter(meets));
            if !pairings.is_empty() {
                let stream = side.stream(index, work)?;
                let cells = self.by_stream[index].lock();
                let mut cells = cells.unwrap_or_else(PoisonError::into_inner);
                for (number, pairing) in pairings {
                    let mut join = side.join(
                        pairing,
                        &stream,
                        per_cell * wanted.cells(pairing) as f64,
                        work,
                    );
                    work.phase(Phase::Join, || {
                        self.write(number, index, &mut join, &mut cells)
                    })?;
                }
            }
            Ok::<_, Interruption>(())
        })?;
        Ok(Written)
    }
}
