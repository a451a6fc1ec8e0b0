use super::budget::Budget;
use super::*;
use crate::JoinKind;
use crate::engine::simd::Backend;
use crate::engine::{Joins, Monitor, Tuning};
use crate::methods::parity::join::{Side, Wanted};
use crate::methods::parity::placements::Interruption;
use crate::methods::parity::plans::v1;
use crate::testing::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A tile that claims to have empty classes. It counts the attempts at it and its parts.
struct Boastful<'a, T>(T, &'a AtomicUsize);

impl<T: Joinable> Joinable for Boastful<'_, T> {
    fn terms(&self) -> u64 {
        self.0.terms()
    }

    fn extents(&self) -> Vec<Extent> {
        let empty = |extent| Extent {
            class_sizes: [0.0; 2],
            ..extent
        };
        self.0.extents().into_iter().map(empty).collect()
    }

    fn wanted(&self, side: usize) -> Wanted<'_> {
        self.1.fetch_add(usize::from(side == 0), Relaxed);
        self.0.wanted(side)
    }

    fn flipped(&self) -> Option<Self> {
        Some(Boastful(self.0.flipped()?, self.1))
    }

    fn cut(&self, cut: Cut) -> Option<Vec<Self>> {
        let parts = self.0.cut(cut)?.into_iter();
        Some(parts.map(|part| Boastful(part, self.1)).collect())
    }

    fn join(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption> {
        self.0.join(sides, share, work)
    }
}

#[test]
fn only_tiles_with_short_streams_are_flipped() {
    let (roomy, monitor) = (settings(Backend::Scalar), Monitor::default());
    let work = monitor.work(0, 1.0);
    for (size, expected) in [(20, &[][..]), (21, &[6, 7]), (23, &[6, 7]), (27, &[])] {
        let tiled = Tiled::new(size, v1::PlanV1::new(&empty(size)));
        let tasks = tiled.plan.largest_tasks().into_iter();
        let tiles = tasks.filter_map(|task| tiled.plan.tile(task));
        let flipped = tiles.filter_map(|tile| probe::flipped(&tile, tiled.means(&roomy, &work)));
        let mut levels = Vec::from_iter(flipped.map(|tile| tile.wanted(0).level));
        levels.dedup();
        assert_eq!(levels, expected, "n = {size}");
    }
}

#[test]
fn a_tile_that_outgrows_its_forecast_is_cut_and_loses_nothing() {
    outgrow(false);
    outgrow(true);
}

fn outgrow(is_flipped: bool) {
    let (tiled, monitor) = (
        Tiled::new(16, v1::PlanV1::new(&empty(16))),
        Monitor::default(),
    );
    let (roomy, work) = (settings(Backend::Scalar), monitor.work(0, 1.0));
    let tight = Settings {
        allotment: tiled.memory().divide(640 << 10, 1, 1),
        // A probe would ask what is wanted too.
        tuning: Tuning {
            joins: Joins::All(JoinKind::Dense),
            flips: Some(is_flipped),
            ..Tuning::FASTEST
        },
        ..roomy
    };
    let (attempts, task) = (AtomicUsize::new(0), 0);
    let tile = Boastful(tiled.plan.tile(task).unwrap(), &attempts);
    let means = tiled.means(&tight, &work);
    assert!(
        Budget::new(vec![JoinKind::Dense; 2], means.shares, &tight)
            .cut(&tile)
            .is_none()
    );
    assert_eq!(
        Summable::sum(&tile, 1.0, means).unwrap(),
        tiled.sum(task, &roomy, &work).unwrap()
    );
    assert!(attempts.into_inner() >= 3);
}
