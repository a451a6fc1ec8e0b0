//! All matrices of one side, and the tiles that fill them.

use crate::engine::{Phase, Settings, Stopped, Work, locked};
use crate::methods::parity::buffer::Buffer;
use crate::methods::parity::join::{BLOCK, Digits, Join, Pairing, Side, Wanted};
use crate::methods::parity::placements::Interruption;
use crate::methods::parity::tiling::{self, Cut, Joinable};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// A set of rows and a stream have one run of cells: those of each pairing that has both, in
/// order and row by row. The runs of a stream and a cohort make a *block*, which one thread fills.
pub struct Store<'a> {
    pub settings: &'a Settings,
    wanted: &'a Wanted<'a>,
    blocks: Vec<Block<'a>>,
}

struct Block<'a> {
    /// The low bytes of its cells.
    low: &'a mut [u8],
    /// It stays empty until a cell needs its high byte.
    high: Buffer<u8>,
}

/// The cells that `pairings` give to one set of rows of a cohort, and one stream.
fn cells_of(wanted: &Wanted, pairings: &[Pairing], cohort: usize, stream: usize) -> usize {
    let own = (pairings.iter()).filter(|it| it.cohort == cohort && it.streams.contains(&stream));
    own.map(|it| wanted.ranges[it.range].len() * it.classes.len())
        .sum()
}

/// Where the run of a cohort's set lies in its block. It is padded for a transposition.
fn run(wanted: &Wanted, cohort: usize, set: usize, stream: usize) -> Range<usize> {
    let length = cells_of(wanted, &wanted.pairings, cohort, stream).next_multiple_of(BLOCK);
    set * length..(set + 1) * length
}

fn block(wanted: &Wanted, cohort: usize, stream: usize) -> usize {
    stream * wanted.cohorts.len() + cohort
}

/// The cells of each block, in order.
fn block_cells<'a>(wanted: &'a Wanted) -> impl Iterator<Item = usize> + 'a {
    (0..wanted.streams.len()).flat_map(move |stream| {
        let cohorts = wanted.cohorts.iter().enumerate();
        cohorts.map(move |(cohort, sets)| run(wanted, cohort, sets.len(), stream).start)
    })
}

impl<'a> Store<'a> {
    pub fn cells_for(wanted: &Wanted) -> usize {
        block_cells(wanted).sum()
    }

    /// Joins all that is wanted into `cells`, which is `share` of the task.
    pub fn fill(
        wanted: &'a Wanted,
        mut cells: &'a mut [u8],
        share: f64,
        settings: &'a Settings,
        work: &Work,
    ) -> Result<Store<'a>, Stopped> {
        let own = |length: usize| {
            Mutex::new(Block {
                low: cells.split_off_mut(..length).expect("they are enough"),
                high: Buffer::default(),
            })
        };
        let blocks = Vec::from_iter(block_cells(wanted).map(own));
        let fill = Fill {
            blocks: &blocks,
            ..Fill::dry(wanted)
        };
        let written = tiling::sum(&fill, share, settings, work)?;
        // A cell that no part has written would hold what an earlier tile left there.
        assert_eq!(written, wanted.all_cells().into());
        let filled = |block: Mutex<_>| block.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Store {
            settings,
            wanted,
            blocks: blocks.into_iter().map(filled).collect(),
        })
    }

    /// With zeros up to a whole block of a transposition.
    pub fn matrix(&self, cohort: usize, set: usize, stream: usize) -> Digits<'_> {
        let Block { low, high } = &self.blocks[block(self.wanted, cohort, stream)];
        let run = run(self.wanted, cohort, set, stream);
        Digits {
            low: &low[run.clone()],
            high: high.get(run),
        }
    }
}

/// A box of the wanted cells. As a tile, it writes them to a store.
#[derive(Clone)]
pub struct Fill<'a, 'b> {
    whole: &'a Wanted<'a>,
    /// Counted through all cohorts.
    row_sets: Range<usize>,
    classes: [Range<usize>; 2],
    blocks: &'a [Mutex<Block<'b>>],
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
            row_sets: 0..whole.row_sets(),
            classes: whole.class_counts().map(|count| 0..count),
            blocks: &[],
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
        to: &mut Block,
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
            let matrix = join.matrix(unit)?;
            let run = run(whole, cohort, set, stream);
            to.low[run.clone()][length..].fill(0);
            for (own, row) in rows.clone().enumerate() {
                let start = run.start + first + row * pitch;
                let Digits { low, high } = matrix.row(own);
                to.low[start..][..matrix.columns].copy_from_slice(&low[..matrix.columns]);
                if let Some(high) = high {
                    if to.high.is_empty() {
                        to.high = Buffer::of_zeros(to.low.len());
                    }
                    to.high[start..][..matrix.columns].copy_from_slice(&high[..matrix.columns]);
                }
            }
        }
        Ok(())
    }
}

impl Joinable for Fill<'_, '_> {
    fn terms(&self) -> u64 {
        self.sides()[0].all_cells()
    }

    fn sides(&self) -> Vec<Wanted<'_>> {
        let Fill { whole, classes, .. } = self;
        let pairing = |it: &Pairing| Pairing {
            classes: inside(&it.classes, &classes[1]),
            ..it.clone()
        };
        vec![Wanted {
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
        }]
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

    /// Returns the number of cells that it has written.
    fn join(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption> {
        let side = &sides[0];
        let wanted = side.wanted;
        let per_cell = share / wanted.all_cells() as f64;
        let pairings = |stream: usize| {
            let meets =
                |it: &(usize, &Pairing)| it.1.streams.contains(&stream) && wanted.cells(it.1) > 0;
            Vec::from_iter(wanted.pairings.iter().enumerate().filter(meets))
        };
        let by_stream = Vec::from_iter((0..wanted.streams.len()).map(pairings));
        // A part for each block is finer, but lists its stream again.
        let by_blocks = work.is_among_the_last();
        let mut parts = Vec::new();
        for (stream, pairings) in by_stream.iter().enumerate() {
            let own = pairings.chunk_by(|a, b| !by_blocks || a.1.cohort == b.1.cohort);
            parts.extend(own.map(|pairings| (stream, pairings)));
        }
        work.spread(parts.len(), |part| {
            let (index, pairings) = parts[part];
            let stream = side.stream(index, work)?;
            for &(number, pairing) in pairings {
                let mut cells = locked(&self.blocks[block(wanted, pairing.cohort, index)]);
                let share = per_cell * wanted.cells(pairing) as f64;
                let mut join = side.join(pairing, &stream, share, work);
                work.phase(Phase::Join, || {
                    self.write(number, index, &mut join, &mut cells)
                })?;
            }
            Ok::<_, Interruption>(())
        })?;
        Ok(wanted.all_cells().into())
    }
}
