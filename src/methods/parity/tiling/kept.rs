//! The panels that a series of tasks keeps, so that its tiles need not build the same ones again.

use crate::JoinKind;
use crate::methods::parity::join::{Panels, Wanted};
use std::sync::Arc;

/// The newest come last.
#[derive(Default)]
pub struct KeptPanels(Vec<Arc<Panels>>);

impl KeptPanels {
    /// The join that was chosen for the same placements before.
    pub fn join_for(&self, wanted: &Wanted) -> Option<JoinKind> {
        let panels = self.0.iter().find(|panels| panels.are_of(wanted))?;
        Some(panels.stage.join)
    }

    pub fn find(&self, fits: impl Fn(&Panels) -> bool) -> Option<Arc<Panels>> {
        self.0.iter().find(|panels| fits(panels)).cloned()
    }

    /// Drops the oldest until those that no side is using hold at most `bytes`, and returns theirs.
    pub fn shrink_to(&mut self, bytes: usize) -> usize {
        let is_idle = |panels: &Arc<Panels>| Arc::strong_count(panels) == 1;
        let mut held: usize = self
            .0
            .iter()
            .filter(|it| is_idle(it))
            .map(|it| it.bytes())
            .sum();
        self.0.retain(|panels| {
            let must_go = held > bytes && is_idle(panels);
            held -= if must_go { panels.bytes() } else { 0 };
            !must_go
        });
        held
    }

    pub fn add(&mut self, panels: Panels) -> Arc<Panels> {
        let panels = Arc::new(panels);
        self.0.push(panels.clone());
        panels
    }
}
