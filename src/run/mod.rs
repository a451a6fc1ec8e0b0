//! Runs a plan's tasks on a pool of threads, for counts, shards, estimates and audits.

pub(crate) mod audit;
pub(crate) mod checkpoint;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod estimate;
mod order;
pub(crate) mod progress;
pub(crate) mod runner;
pub(crate) mod shard;
pub(crate) mod split;
pub(crate) mod squares;
mod symmetric;
pub(crate) mod workload;
