use super::tiler::Tiler;
use super::{Cut, Joinable, probe, sum};
use crate::JoinKind;
use crate::engine::simd::Backend;
use crate::engine::{Joins, Monitor, Settings, Tasks, Tuning, Work};
use crate::methods::parity::join::{Side, Wanted};
use crate::methods::parity::placements::Interruption;
use crate::methods::parity::plans::v1::PlanV1;
use crate::testing::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A tile that claims to have empty classes. It counts the parts that are joined.
struct Boastful<'a, T>(T, &'a AtomicUsize);

impl<T: Joinable> Joinable for Boastful<'_, T> {
    fn terms(&self) -> u64 {
        self.0.terms()
    }

    fn sides(&self) -> Vec<Wanted<'_>> {
        let mut sides = self.0.sides();
        for side in &mut sides {
            side.class_sizes = [0.0; 2];
        }
        sides
    }

    fn flipped(&self) -> Option<Self> {
        Some(Boastful(self.0.flipped()?, self.1))
    }

    fn cut(&self, cut: Cut) -> Option<Vec<Self>> {
        let parts = self.0.cut(cut)?.into_iter();
        Some(parts.map(|part| Boastful(part, self.1)).collect())
    }

    fn join(&self, sides: &[Side], share: f64, work: &Work) -> Result<u128, Interruption> {
        self.1.fetch_add(1, Relaxed);
        self.0.join(sides, share, work)
    }
}

#[test]
fn only_tiles_with_short_streams_are_flipped() {
    let roomy = settings(Backend::Scalar);
    for (size, expected) in [(20, &[][..]), (21, &[6, 7]), (23, &[6, 7]), (27, &[])] {
        let plan = PlanV1::new(&empty(size));
        let tiles = plan.largest_tiles();
        let flipped = tiles.filter_map(|tile| probe::flipped(&tile, &roomy));
        let mut levels = Vec::from_iter(flipped.map(|tile| tile.sides()[0].level));
        levels.dedup();
        assert_eq!(levels, expected, "n = {size}");
    }
}

#[test]
fn a_tile_that_outgrows_its_forecast_is_cut_and_loses_nothing() {
    let plan = PlanV1::new(&empty(16));
    let roomy = settings(Backend::Scalar);
    for is_flipped in [false, true] {
        let tight = Settings {
            allotment: plan.memory().divide(640 << 10, 1, 1),
            tuning: Tuning {
                joins: Joins::All(JoinKind::Dense),
                flips: Some(is_flipped),
                ..Tuning::FASTEST
            },
            ..roomy
        };
        let monitor = Monitor::default();
        let work = monitor.work(0, 1.0);
        let parts_joined = AtomicUsize::new(0);
        let tile = Boastful(plan.tile(0).unwrap(), &parts_joined);
        let tiler = Tiler {
            joins: vec![JoinKind::Dense; 2],
            settings: &tight,
        };
        assert!(tiler.cut(&tile, &tile.sides()).is_none());
        assert_eq!(
            sum(&tile, 1.0, &tight, &work).unwrap(),
            plan.sum(0, &roomy, &work).unwrap()
        );
        assert!(parts_joined.into_inner() >= 2);
    }
}
