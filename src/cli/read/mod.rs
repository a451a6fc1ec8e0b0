//! Reads what users supply: text, the boards in it, or the table of counts in it.
//!
//! Every number becomes a [`claim::Claim`], with the role that its name gives it. Nothing here
//! knows the rules of the game or a true count, so no reading can be chosen because it passes.

/// A regular expression, compiled once.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| crate::cli::read::compiled($text));
        &*PATTERN
    }};
}

/// Digits and word boundaries are those of ASCII: no other digit can be parsed, and they match faster.
fn compiled(pattern: &str) -> regex::Regex {
    let pattern = pattern.replace(r"\d", "[0-9]").replace(r"\b", r"(?-u:\b)");
    regex::Regex::new(&pattern).expect("the pattern is valid")
}

mod asides;
pub mod boards;
pub mod claim;
pub mod doubts;
pub mod number;
pub mod statement;
pub mod table;
#[cfg(test)]
pub mod testing;
pub mod text;
pub mod words;
