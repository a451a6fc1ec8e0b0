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
            "is" | "are" | "has" | "of" | "no" | "number" => Meaning::Filler,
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

/// What the name of a column says that it holds: a size, a time or some count.
pub fn column_name(name: &str) -> Option<Meaning> {
    let meanings = Vec::from_iter(split(name).map(Meaning::of));
    let has = |meaning| meanings.contains(&Some(meaning));
    let fits_size = |meaning: &Option<Meaning>| {
        matches!(
            meaning,
            Some(Meaning::Size | Meaning::Board | Meaning::Filler)
        )
    };
    if has(Meaning::Size) && meanings.iter().all(fits_size) {
        return Some(Meaning::Size);
    }
    let is_time = has(Meaning::Time) || has(Meaning::Unit) || name.ends_with(" (s)");
    // `total time` is a time, but `count at run time` is a count.
    let words = split(name).filter(|word| !is_time || !word.eq_ignore_ascii_case("total"));
    let count = words
        .filter_map(Meaning::of)
        .filter(|it| it.is_count())
        .max();
    // Such a column is judged anyway. By its name, it also fails if it has no number at all.
    let is_compared = split(name).any(|word| word.eq_ignore_ascii_case("got"));
    (count.or(is_time.then_some(Meaning::Time))).or(is_compared.then_some(Meaning::Total))
}
