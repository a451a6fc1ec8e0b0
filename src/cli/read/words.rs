//! Every word that can claim a number. Only the names and units of time let one be skipped.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// It may stand between a name and its number.
    Filler,
    /// It is a unit only behind a number, since it may be anything elsewhere.
    ShortUnit,
    Unit,
    Time,
    Size,
    /// One solution, whose number may follow.
    Board,
    Total,
    /// Either a total or a fundamental count.
    Distinct,
    Fundamental,
}

impl Meaning {
    pub fn of(word: &str) -> Option<Meaning> {
        Some(match &*word.to_lowercase() {
            "is" | "are" | "has" | "of" | "no" | "number" | "true" | "yes" => Meaning::Filler,
            "n" | "size" | "width" | "queens" | "nqueens" => Meaning::Size,
            "solution" | "board" | "answer" | "result" => Meaning::Board,
            "solutions" | "boards" | "total" | "count" | "found" | "ways" | "models"
            | "placements" | "arrangements" | "configurations" | "valid" | "possible" => {
                Meaning::Total
            }
            "distinct" | "different" => Meaning::Distinct,
            "unique" | "fundamental" => Meaning::Fundamental,
            "time" | "runtime" | "elapsed" | "duration" | "date" | "timestamp" => Meaning::Time,
            "ns" | "µs" | "μs" | "ms" | "msec" | "millis" | "(s)" | "sec" | "secs" | "seconds"
            | "nanoseconds" | "microseconds" | "milliseconds" | "minutes" | "hours" | "days"
            | "hh" => Meaning::Unit,
            "us" | "s" | "second" | "m" | "min" | "minute" | "h" | "hour" | "day" => {
                Meaning::ShortUnit
            }
            _ => return None,
        })
    }

    pub fn is_count(self) -> bool {
        self >= Meaning::Total
    }

    pub fn is_unit(self) -> bool {
        matches!(self, Meaning::Unit | Meaning::ShortUnit)
    }
}

pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty())
}
