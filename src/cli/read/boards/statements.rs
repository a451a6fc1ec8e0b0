//! What the words around the boards say of their size and their number.

use super::Found;
use super::lists::SHORT_TEXT;

/// A number that may be that of the boards.
#[derive(Clone, Copy, Debug)]
pub struct Total {
    pub line: u64,
    pub value: u128,
    /// Without words, it may as well be n, or the number of the next board.
    pub is_bare: bool,
    /// Words such as `unique` may mean one of each family.
    pub may_be_fundamental: bool,
    /// Words such as `placements` may mean all that a search has tried.
    pub may_be_effort: bool,
}

impl Total {
    pub(super) fn bare(line: u64, digits: &str) -> Option<Total> {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| Total {
            line,
            value: digits.parse().unwrap_or(u128::MAX),
            is_bare: true,
            may_be_fundamental: false,
            may_be_effort: false,
        })
    }
}

const BOARDS: &str =
    "solutions|sols|boards|arrangements|placements|configurations|models|ways|answers|results";

pub(super) fn in_words(line: u64, words: &str) -> Vec<Found> {
    let none = pattern!(r"(?i)\bno (solutions?( exists?| found| for\b|\W*$))");
    let words = if words.len() < 200 && words.contains("o sol") {
        none.replace(words, "0 $1")
    } else {
        words.into()
    };
    let Some(words) = Some(words.to_lowercase()).filter(|words| {
        words.len() < SHORT_TEXT && words.contains(|digit: char| digit.is_ascii_digit())
    }) else {
        return Vec::new();
    };
    // The commonest title of all says neither.
    if words.trim_matches(|sign: char| !sign.is_alphabetic()) == "solution"
        && !words.starts_with(char::is_numeric)
    {
        return vec![Found::Title];
    }
    let size = pattern!(
        r#"\(?(?:\bn|(?:^\W*|\b(?:board|grid|problem|of|for|with) ?)(?:size|width)|\bqueens)\b["' ]*[:=]? *(\d+)\b(?: *[x×] *\d+)?\)?|\b(\d\d?)(?: *[x×] *\d+|[- ]?queens\b)|\bq\((\d+)\)"#
    );
    let mut found = Vec::new();
    let words = words.replace("solution(s)", "solutions");
    let words = size.replace_all(&words, |sizes: &regex_lite::Captures| {
        let digits = sizes.iter().skip(1).flatten().next();
        // `8 queens: 92 solutions` has had its size.
        found.extend(
            digits
                .and_then(|digits| digits.as_str().parse().ok())
                .map(Found::Size),
        );
        if sizes.get(3).is_some() { "total" } else { "" }
    });
    let mut end = 0;
    for number in pattern!(r"\d+(?:[,.'_ ]\d{3}\b)*(?:\.\d+)?").find_iter(&words) {
        let before = words[end..number.start()]
            .rsplit([',', ';', '('])
            .next()
            .unwrap_or_default();
        end = number.end();
        let after = words[end..]
            .split(|sign: char| sign.is_ascii_digit())
            .next()
            .unwrap_or_default();
        let is_decimal = number
            .as_str()
            .rsplit_once('.')
            .is_some_and(|(_, tail)| tail.len() != 3);
        let counted = pattern!(&format!(r"^ ((?:distinct|unique|fundamental|different|possible|valid|total|such|feasible) )*({BOARDS}|solution\b|(in )?total\W*$)")).find(after);
        let names = match counted {
            Some(names)
                if !pattern!(r"(first|last|top|up to|most|least|every|#|\bof|lab|exercise|problem|assignment|chapter|part|question|task|week)\s*$")
                    .is_match(before)
                    || before.contains("total") =>
            {
                names.as_str()
            }
            None if names_total(before)
                && !pattern!(r"^(\+|%|/| ?[mnuµ]?s\b| ?(milli|micro|nano|sec|min)| (to|of)\b)").is_match(after) =>
            {
                before
            }
            _ => continue,
        };
        let digits: String = number
            .as_str()
            .chars()
            .filter(char::is_ascii_digit)
            .collect();
        found.extend(
            Total::bare(line, &digits)
                .filter(|_| !is_decimal)
                .map(|total| {
                    Found::Total(Total {
                        is_bare: false,
                        may_be_fundamental: pattern!("uniq|fundamental|distinct|symmetr")
                            .is_match(names),
                        may_be_effort: names.contains("placements")
                            || names.contains("configurations"),
                        ..total
                    })
                }),
        );
    }
    found
}

/// Whether the words before a number say that it counts the boards.
fn names_total(words: &str) -> bool {
    let of_boards = pattern!(&format!(
        r"({BOARDS})(\b|_)|solution.?count|(total|of) solution|^\W*(the |grand )?(total|count|found)( (count|number|found|is|for))*\W*$"
    ));
    let of_others = pattern!(
        r"time|\bper\b|/|limit|max|first|node|step|call|tried|tested|checked|explored|visited|partial|invalid|\b(in|after|with|of|for)\s*$"
    );
    of_boards.is_match(words) && !of_others.is_match(words)
}
