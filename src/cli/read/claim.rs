//! A number of a file, and what its name makes of it. A name is a column's header, a key of JSON,
//! or the words beside the number, and one rule reads all three.

use super::number::Number;
use super::text::has_digit;
use super::words::{self, Meaning};
use crate::cli::human::excerpt;

/// A longer name or text is cut, since each row has a copy.
const MOST_LETTERS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Time,
    Size,
    /// A size only as long as the file states none, as in `./queens 8`.
    Hint,
    Total,
    Fundamental,
    /// One of those two counts.
    Distinct,
    /// `Answer: 3` is a board's number if a board follows, and otherwise a total.
    Answer,
    /// A number without a name, in the place of a total.
    Alone,
    /// It may be a count, so it is never passed over, but it may as well be none.
    Doubtful,
    /// `Solution 3`, or `3.`
    BoardNumber,
    Measure,
    /// It claims nothing, as in a comment.
    Remark,
    /// `--columns` has said that it does not matter.
    Waived,
    Unknown,
}

impl Role {
    /// What a name says of its numbers.
    pub fn of(name: &str) -> Role {
        use Meaning::*;
        let all = words::meanings(name);
        // `solutions for one thread` is about solutions.
        let mut parts = all.split(|it| matches!(it, Preposition | Per));
        let head = parts.find(|part| part.iter().any(|it| it.is_name()));
        let head = head.unwrap_or_default();
        let has = |meaning| head.contains(&meaning);
        let from = |meaning| head.iter().skip_while(move |&&it| it != meaning);
        let last = head.iter().rfind(|it| it.is_name());
        // But `node count`, `solution index` and `total calls` are not.
        let is_of_count = has(Solutions)
            || last == Some(&Board)
            || from(Count)
                .take_while(|&&it| it != Filler)
                .any(|&it| it == Measure);
        let is_measure =
            has(Aside) || has(Verdict) || has(Amount) || (has(Measure) && !is_of_count);
        // `total flips` and `flip count` may be of anything.
        let is_vague = |pair: &[Meaning]| matches!(pair, [Total, Unknown] | [Unknown, Count]);
        // `Anzahl der Damen` says "number of", and then names something unknown.
        let is_of_unknown = has(Unknown) && pattern!(r"(?i)^anzahl ").is_match(name);
        let is_effort = has(Placements) && !has(Approval) && !has(Count);
        // `sols/s` and `total (s)` are times, but `count (user)` is none.
        let is_timed = all.last() == Some(&ShortUnit)
            && name.len() > 2
            && (all.contains(&Per) || !(has(Solutions) || has(Count)));
        let fits_size = |it: &Meaning| matches!(it, Size | Board | Filler | Program);
        match () {
            _ if has(Time) || all.contains(&Unit) || is_timed => Role::Time,
            // `4 threads` names a run.
            _ if is_measure && has_digit(name) => Role::Unknown,
            _ if is_measure => Role::Measure,
            _ if has(Fundamental) => Role::Fundamental,
            _ if has(Distinct) => Role::Distinct,
            _ if all.windows(2).any(|it| it == [Per, Measure]) => Role::Doubtful,
            _ if has(Solutions)
                || name.contains('(') && pattern!(r"^\W*[QqAa]\([nN]\)\W*$").is_match(name) =>
            {
                Role::Total
            }
            _ if has(Size) && from(Size).all(fits_size) && !has_digit(name) => Role::Size,
            _ if is_effort || is_of_unknown || head.windows(2).any(is_vague) => Role::Doubtful,
            _ if has(Count) || has(Total) || has(Outcome) || has(Placements) => Role::Total,
            _ if name.eq_ignore_ascii_case("board") => Role::Hint,
            _ if has(Board) => Role::Answer,
            _ if all.last() == Some(&Program) => Role::Hint,
            _ => Role::Unknown,
        }
    }

    pub fn is_count(self) -> bool {
        use Role::*;
        matches!(self, Total | Fundamental | Distinct | Answer | Alone)
    }

    /// Whether its numbers may turn out to be counts.
    pub fn may_be_count(self) -> bool {
        self.is_count() || matches!(self, Role::Doubtful | Role::Unknown)
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub line: u64,
    pub role: Role,
    /// That of its series, in small letters.
    pub name: String,
    /// It has none if a word stands in its place, or a sign that there is no count.
    pub number: Option<Number>,
    /// Whether it has a number, or else a clock, a ratio or digits that make none.
    pub is_numeric: bool,
    /// As it is written.
    pub text: String,
}

/// The claims of one row, one object or one statement. A size comes first.
pub type Record = Vec<Claim>;

impl Claim {
    pub fn new(line: u64, role: Role, name: &str, number: Option<Number>, text: &str) -> Claim {
        let short = |text: &str| String::from_iter(text.trim().chars().take(MOST_LETTERS));
        let (name, text) = (short(name).to_lowercase(), short(text));
        Claim {
            line,
            role,
            name,
            is_numeric: number.is_some(),
            number,
            text,
        }
    }

    pub fn count(&self) -> Option<u128> {
        self.number.as_ref()?.count()
    }

    pub fn size(&self) -> Option<usize> {
        self.number.as_ref()?.size()
    }

    /// Whether it says that there is no count.
    pub fn is_blank(&self) -> bool {
        is_blank(&self.text)
    }

    /// The number and its name, for a message.
    pub fn shown(&self) -> String {
        format!(
            "{} in the series {}",
            excerpt(&self.text),
            excerpt(&self.name)
        )
    }
}

pub fn is_blank(text: &str) -> bool {
    matches!(text, "" | "?" | "-" | "–" | "—")
}

#[cfg(test)]
mod tests {
    use super::Role::{self, *};

    #[test]
    fn a_name_decides_by_its_words() {
        for (role, names) in [
            (
                Time,
                "time_s|elapsedMs|Total (s)|solutions per second|sols/s|Time to first solution",
            ),
            (
                Size,
                "n|Board size|Enter the number of queens|queen_count|N (board size)",
            ),
            (
                Total,
                "# of solutions|sols|totalSolutions|Solution(s)|Q(n)|count at run time|mine",
            ),
            (
                Total,
                "n_solutions|Solutions (4 threads)|count_single_thread|user_solutions|valid placements",
            ),
            (Fundamental, "Unique Solutions|solutions up to symmetry"),
            (
                Measure,
                "Queens placed|thread_count|total nodes|Speed-up|boards tried|block size",
            ),
            (Doubtful, "placements|total flips|flip_count"),
            (Unknown, "4 threads|gpu|backtracking|Unicas|Q(n)/Q(n-1)"),
        ] {
            for name in names.split('|') {
                assert_eq!(Role::of(name), role, "{name}");
            }
        }
    }
}
