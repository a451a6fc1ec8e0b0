//! Finished tasks on disk. `docs/records.md` defines the format.

mod checkpoint;
mod format;
mod ledger;
pub(crate) mod merge;

pub(crate) use checkpoint::Checkpoint;
pub(crate) use ledger::Ledger;
