//! Single solutions: finding one, listing all, and ticking off those of another program.

pub(crate) mod checklist;
pub(crate) mod find;
pub(crate) mod listing;
