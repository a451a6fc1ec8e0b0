//! The `parity` method: a join of partial placements. `docs/parity.md` derives it.
//!
//! Queens on black squares and queens on white squares meet only through rows and columns. Once
//! it is fixed which even and odd rows and columns hold black queens, each colour is a pair of
//! placements on two half-size boards that share no diagonal, and the two colours multiply:
//!
//! ```text
//! Q(n) = sum over Re, Ro, Ce, Co of
//!        join(EE[Re, Ce], OO[Ro, Co]) * join(EO[~Re, ~Co], OE[~Ro, ~Ce])
//! ```
//!
//! A *term* is one choice of the four sets, a *unit* is all terms of one `(Re, Ro)`, and a *task*
//! is a block of units. Read `exact` for one term, `level` for which terms there are, and then
//! `units`, `join`, `table` and `dense` for the fast way.

mod budget;
mod cells;
mod cost;
mod dense;
mod exact;
mod forecast;
mod join;
mod level;
mod line;
mod panel;
mod placements;
mod plan;
mod probe;
mod records;
mod sparse;
mod stream;
mod subboard;
mod table;
mod tally;
mod task;
mod tile;
mod units;

pub(crate) use plan::Plan;

/// Choices that change the speed and never a task's sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The depth of the skipping trees.
    max_depth: usize,
    /// The classes of a tile.
    max_classes: usize,
    /// Whether the fuller colour takes the sparse join. `None` leaves it to `probe`.
    sparse: Option<bool>,
    /// The values from which a byte counter and a cell count as saturated.
    counter_limit: u8,
    cell_limit: u16,
}

impl Tuning {
    const FASTEST: Tuning = Tuning {
        max_depth: join::MAX_DEPTH,
        max_classes: tile::MAX_CLASSES,
        sparse: None,
        counter_limit: u8::MAX,
        cell_limit: u16::MAX,
    };

    /// For audits: every pair is tested, densely, in tiles of another size.
    pub const PLAIN: Tuning = Tuning {
        max_depth: 0,
        max_classes: 200,
        sparse: Some(false),
        ..Tuning::FASTEST
    };
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning::FASTEST
    }
}

#[cfg(test)]
mod tests;
