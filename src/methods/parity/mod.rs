//! The `parity` method: a join of partial placements. `docs/internals/parity.md` derives it, with a picture.
//!
//! Queens on black squares and queens on white squares meet only through rows and columns. So fix
//! which even and odd rows (`A`, `B`) and which even and odd columns (`P`, `Q`) hold black queens.
//! Then each colour is counted on its own, and the two multiply:
//!
//! ```text
//! solutions = sum over A, B, P, Q of
//!             join(EE[A, P], OO[B, Q]) * join(EO[~A, ~Q], OE[~B, ~P])
//! ```
//!
//! | word | meaning |
//! | --- | --- |
//! | line | a row or a column |
//! | sub-board | the squares with one parity of row and one of column: `EE`, `EO`, `OE`, `OO` |
//! | placement | peaceful queens on a sub-board, kept as the mask of their diagonals |
//! | class | the placements on given rows with one set of columns, as `EE[A, P]` |
//! | join | the number of *matches* between two classes: pairs that share no diagonal |
//! | term | one `(A, B, P, Q)`; its *weight* is the number of mirror images that it stands for |
//! | level | the terms whose `A` has one size |
//! | unit | the terms of one `(A, B)` |
//! | matrix | one colour's joins of a unit, with a *cell* for each pair of classes |
//! | task | the terms that a plan gives one number, and a checkpoint one record |
//! | tile | as much of a task as fits the memory |
//! | panel | a tile's placements on even rows, stored to be tested 512 at a time |
//! | stream | the placements on one set of odd rows, which pass a panel one by one |
//! | flipped | of a tile: the other way round, with panels on odd rows and streams on even ones |
//! | band | the classes of a stream whose counters go to their cells together |
//! | leaf | 512 placements of a panel, as a *plane* of 512 bits for each diagonal |
//! | bundle | the sets of rows whose placements share one *tree* of leaves |
//! | key | a placement of a stream, named by its *pieces*: its queens on each few rows |
//! | pairing | a panel, and the streams that it meets |
//! | cohort | the sets of rows of a panel that meet the same streams |
//! | group | a few rows of a stream, whose queens make a piece |
//! | role | in a join, 0 for its panel and 1 for its stream |
//! | side | one colour's panels and streams |
//!
//! | folder | stage |
//! | --- | --- |
//! | [`identity`] | the sub-boards, and one term counted plainly |
//! | [`plans`] | which terms are summed, with what weights, in which tasks; a folder for each version |
//! | [`tiling`] | cuts a task into tiles, and chooses how to join them |
//! | [`placements`] | lists classes, and stores them for a panel |
//! | [`join`] | turns a panel and a stream into matrices; it knows no symmetry and no weight |
//!
//! To follow one unit of plan 1: [`tiling::sum`] cuts a task into tiles and builds their sides, and
//! `plans/v1/sum.rs` passes each stream, asks for the two matrices, and multiplies them. Plan 2 has
//! `tiling::sum` fill its stores, from `plans/v2/storer.rs`.

mod buffer;
mod identity;
mod join;
mod placements;
mod plans;
mod tiling;

pub(crate) use identity::{Colour, colour_can_hold};
pub(crate) use plans::{LATEST, default_version, purpose, tasks};

#[cfg(test)]
mod tests;
