//! The forms of the output, a file for each.

pub mod heat_map;
pub mod json;
pub mod listing;
pub mod profile;
pub mod svg;
pub mod trace;
