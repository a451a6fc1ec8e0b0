//! Counts the ways to place n queens on an n x n board so that no two attack each other.
//!
//! ```
//! use nqueens::{Board, Options, Square};
//!
//! let mut board = Board::new(8)?;
//! assert_eq!(nqueens::count(&board, &Options::new())?.total, 92);
//!
//! board.place_queen(Square::new(0, 3))?;
//! assert_eq!(nqueens::count(&board, &Options::new())?.total, 18);
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! - [`count`] and [`count_with_progress`] count a [`Board`] as the [`Options`] say.
//! - [`solutions`] lists its solutions.
//! - A [`Puzzle`] is a board of any size. [`find`] gives one of its solutions, [`completions`] lists
//!   them, and [`count_completions`] counts them.
//! - [`split`] counts solutions by their top rows, and [`squares`] by square.
//! - [`Symmetric`] counts and lists those that a turn leaves unchanged.
//! - [`check`] judges anyone's solution, and a [`Checklist`] a whole listing.
//! - [`published`] has the counts that others have found.
//! - [`estimate`], [`count_shard`], [`merge`] and [`audit`] serve runs of days.
//!
//! The library prints nothing and never exits the process. Without its default feature `cli`, it
//! builds none of the program's dependencies. Unoptimised it is some 270 times slower, so a
//! dependent's `Cargo.toml` should have:
//!
//! ```toml
//! [profile.dev.package.nqueens]
//! opt-level = 3
//! ```

// The kernels view the same memory as bytes and as words.
#[cfg(target_endian = "big")]
compile_error!("nqueens needs a little-endian CPU");

mod engine;
mod methods;
mod problem;
mod published;
mod run;
mod solutions;
#[cfg(test)]
mod testing;

pub use engine::{Phase, Profile, Span, Stage};
pub use methods::plan::LATEST_PLAN;
pub use problem::board::{Board, Conflict, MAX_SIZE, Square};
pub use problem::error::Error;
pub use problem::options::{CancelToken, JoinKind, MAX_THREADS, Method, Options, Order, Simd};
pub use problem::puzzle::{MAX_FREE_ROWS, Puzzle};
pub use problem::rules::{Flaw, MAX_QUEENS, check};
pub use problem::symmetric::{MAX_SYMMETRIC_SIZE, Symmetric, Turn};
pub use published::{Published, published, published_symmetric};
pub use run::audit::{Audit, Mismatch, audit, audit_tasks};
pub use run::checkpoint::merge::{Merged, merge};
pub use run::completions::{count_completions, estimate_completions};
pub use run::count::{Count, Stats, count, count_shard, count_with_progress};
pub use run::estimate::{Estimate, estimate};
pub use run::progress::Progress;
pub use run::shard::Shard;
pub use run::split::{Split, Subproblem, split};
pub use run::squares::{Squares, squares};
pub use solutions::checklist::Checklist;
pub use solutions::find::{Found, find, find_with_progress};
pub use solutions::listing::completions::{Completions, completions};
pub use solutions::listing::solutions::{Solution, Solutions, solutions};
pub use solutions::listing::symmetric::SymmetricSolutions;
