//! What `check` and `verify` share.

pub mod account;
pub mod files;
pub mod parts;
pub mod series;
