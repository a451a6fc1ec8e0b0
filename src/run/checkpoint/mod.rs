//! Finished tasks on disk. `docs/internals/records.md` defines the format.

mod files;
mod format;
mod ledger;
pub(crate) mod merge;
mod resume;
mod writer;

pub(crate) use ledger::{Ledger, Record};
pub(crate) use resume::resume;
pub(crate) use writer::Writer;
