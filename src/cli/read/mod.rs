//! Reads what users supply: text, the boards in it, or the table of counts in it.
//!
//! Every number and every queen is handed on to be judged, or is skipped for a reason that the
//! manual lists. Anything else is an error that names the line. Nothing here knows the rules of
//! the game or a true count, so no reading can be chosen because it passes.

/// A regular expression, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}

pub mod boards;
pub mod number;
mod refusal;
pub mod statement;
pub mod table;
#[cfg(test)]
pub mod testing;
pub mod text;
mod tokens;
mod words;
