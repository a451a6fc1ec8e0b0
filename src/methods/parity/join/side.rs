//! One colour of a tile: its panels, and their joins with its streams.

use super::catalogue::Catalogue;
use super::panel::{Bundle, Panels, Room};
use super::reach::Reach;
use super::stream::Stream;
use super::tally::Tally;
use super::{Cells, MAX_CLASSES, Matrix, Pairing, Spare, Wanted, dense, sliced, sparse};
use crate::JoinKind;
use crate::engine::simd::{with_counting_vectors, with_vectors};
use crate::engine::{Meter, Phase, Settings, Stage, Stopped, Work};
use crate::methods::parity::placements::{Classes, Interruption};
use std::sync::Arc;

pub struct Side<'a> {
    pub wanted: &'a Wanted<'a>,
    pub settings: &'a Settings,
    pub stage: Stage,
    room: Room,
    panels: Arc<Panels>,
    stream_classes: Classes,
    stream_reach: Reach,
    catalogue: Option<Arc<Catalogue>>,
}

impl<'a> Side<'a> {
    pub fn new(
        wanted: &'a Wanted<'a>,
        panels: Arc<Panels>,
        room: Room,
        settings: &'a Settings,
        work: &Work,
    ) -> Side<'a> {
        assert!(panels.are_of(wanted));
        assert!((wanted.classes.iter()).all(|classes| classes.len() <= MAX_CLASSES));
        Side {
            stream_classes: Classes::new(wanted.boards[1].width, &wanted.classes[1]),
            stream_reach: Reach::of(wanted, 1, &wanted.classes[1], settings),
            catalogue: Catalogue::of(wanted, settings, work),
            wanted,
            settings,
            stage: panels.stage,
            room,
            panels,
        }
    }

    /// Lists stream number `index`.
    pub fn stream(&self, index: usize, work: &Work) -> Result<Stream<'_>, Interruption> {
        let place = (self.wanted.boards[1], self.wanted.streams[index]);
        let pairings = (self.wanted.pairings.iter()).filter(|it| it.streams.contains(&index));
        let class_count = pairings.map(|it| it.classes.end).max().unwrap_or(0);
        let classes = &self.stream_classes;
        let list = || {
            with_vectors!(self.settings.backend, v => match &self.catalogue {
                Some(catalogue) => catalogue.stream(v, place.1, (classes, class_count), work),
                None => {
                    let in_reach = self.stream_reach.on_rows(place.1, class_count);
                    Stream::new(v, place, (classes, &in_reach), self.room.stream, work)
                }
            })
        };
        work.phase(Phase::Streams, || work.stage(self.stage, list))
    }

    /// The joins of a pairing's panel with one stream, which are `share` of the task.
    pub fn join<'j>(
        &'j self,
        pairing: &'j Pairing,
        stream: &'j Stream,
        share: f64,
        work: &'j Work,
    ) -> Join<'j> {
        let shapes: Vec<[usize; 2]> = self.wanted.shapes(pairing).collect();
        Join {
            side: self,
            pairing,
            stream,
            share_per_cell: share / self.wanted.cells(pairing).max(1) as f64,
            share_left: share,
            shapes,
            joined: None,
            cells: Spare::take(),
            tally: self.stage.join.lists_its_matches().then(Spare::take),
            work,
            meter: Meter::new(work),
        }
    }
}

/// Has a matrix for each set of rows in a panel. A bundle is joined when one of its own is asked for.
pub struct Join<'a> {
    side: &'a Side<'a>,
    pairing: &'a Pairing,
    stream: &'a Stream<'a>,
    shapes: Vec<[usize; 2]>,
    /// The bundle whose matches are in `cells`, or in `tally` for the sparse join.
    joined: Option<&'a Bundle>,
    cells: Spare<Cells>,
    tally: Option<Spare<Tally>>,
    work: &'a Work<'a>,
    meter: Meter<'a>,
    share_per_cell: f64,
    share_left: f64,
}

impl<'a> Join<'a> {
    fn join_bundle_of(&mut self, set: usize) -> Result<&'a Bundle, Stopped> {
        let Join {
            side,
            pairing,
            stream,
            ..
        } = *self;
        let is_before = |bundle: &Bundle| (bundle.cohort, bundle.sets.end) <= (pairing.cohort, set);
        let bundles = &side.panels.bundles;
        let bundle = &bundles[bundles.partition_point(is_before)];
        let tree = &bundle.trees[pairing.range];
        let shapes = &self.shapes[bundle.sets.clone()];
        let columns = shapes.iter().map(|shape| shape[1]).max().unwrap_or(0);
        let classes = pairing.classes.start..pairing.classes.start + columns;
        let cells: usize = shapes.iter().map(|[rows, columns]| rows * columns).sum();
        let share = self.share_per_cell * cells as f64;
        self.share_left -= share;
        let progress = (&mut self.meter, share);
        let keys = (stream, classes);
        let Settings {
            backend, tuning, ..
        } = *side.settings;
        if let Some(tally) = &mut self.tally {
            tally.reset(shapes);
            with_vectors!(backend, v => sparse::join(v, tree, keys, tally, progress))?;
        } else {
            let cells = &mut *self.cells;
            let limit = tuning.counter_limit;
            cells.clear(
                [shapes.iter().map(|shape| shape[0]).sum(), columns],
                backend.width(),
            );
            match side.stage.join {
                JoinKind::Dense => {
                    with_counting_vectors!(backend, v => dense::join(v, tree, keys, cells, limit, progress))
                }
                JoinKind::Sliced => {
                    with_vectors!(backend, v => sliced::join(v, tree, keys, cells, progress))
                }
                JoinKind::Sparse => unreachable!("it has a tally"),
            }?;
        }
        Ok(self.joined.insert(bundle))
    }

    /// The matrix of a set of rows.
    pub fn matrix(&mut self, set: usize) -> Result<Matrix<'_>, Stopped> {
        let work = self.work;
        let Side {
            stage, settings, ..
        } = self.side;
        let bundle = match self.joined {
            Some(bundle) if bundle.sets.contains(&set) => bundle,
            _ => work.stage(*stage, || self.join_bundle_of(set))?,
        };
        let above = &self.shapes[bundle.sets.start..set];
        let first_row = match &self.tally {
            Some(tally) => {
                work.stage(*stage, || {
                    tally.take(above.len(), &mut self.cells, settings.backend.width())
                });
                0
            }
            None => above.iter().map(|shape| shape[0]).sum(),
        };
        Ok((self.cells).matrix(first_row, self.shapes[set], settings.backend))
    }
}

impl Drop for Join<'_> {
    /// Reports the bundles that were not needed as done.
    fn drop(&mut self) {
        self.meter.add(self.share_left);
    }
}
