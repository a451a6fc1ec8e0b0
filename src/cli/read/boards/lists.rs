//! Boards that are one run of text: lists of columns, assignments, and FEN.

use super::placement::NO_QUEEN;
use nqueens::Square;

/// Fewer numbers are no list of columns, unless they stand alone.
const SHORTEST: usize = 4;
/// Patterns are tried only on text this short, because they are slow.
pub(super) const SHORT_TEXT: usize = 100_000;

/// The digits of `92`, `#92` or `92:`. `0100` is rather a row of a grid.
pub(super) fn lone_number(text: &str) -> Option<&str> {
    let digits = text
        .trim_start_matches(['#', '('])
        .trim_end_matches([':', ')']);
    let digits = digits.strip_suffix('.').unwrap_or(digits);
    let is_binary = digits.bytes().all(|byte| byte < b'2');
    let is_long =
        (digits == text && digits.len() > 3) || (digits.starts_with('0') && text.len() > 2);
    let is_row = digits.len() + 2 < text.len() || (is_binary && is_long);
    (!digits.is_empty() && !is_row && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some(digits)
}

pub(super) fn names_one_board(label: &str) -> bool {
    pattern!(r"(?i)^\W*(solution|answer|board|no)?\W*\d*\W*$").is_match(label)
}

pub(super) fn is_permutation(columns: &[u32]) -> bool {
    let mut sorted = columns.to_vec();
    sorted.sort_unstable();
    counts_off(&sorted)
}

/// Whether the columns go up or down one by one, from or to 0 or 1.
pub(super) fn counts_off(columns: &[u32]) -> bool {
    let rises = |low: u32, high: u32| low.checked_add(1) == Some(high) || (low, high) == (9, 0);
    columns.len() >= SHORTEST
        && ((columns[0] < 2 && columns.windows(2).all(|pair| rises(pair[0], pair[1])))
            || (columns[columns.len() - 1] < 2
                && columns.windows(2).all(|pair| rises(pair[1], pair[0]))))
}

/// Whether the text ends within a list of single items, as indented JSON has them.
pub(super) fn is_open(text: &str) -> bool {
    let last = text.trim_end().bytes().next_back();
    let may_be = last.is_some_and(|last| {
        last == b'[' || last == b',' || last == b'"' || last.is_ascii_alphanumeric()
    });
    may_be
        && text.rfind([']', '[']).is_some_and(|at| {
            text[at..].starts_with('[')
                && (last == Some(b'[') || text[at + 1..].split(',').all(continues))
        })
}

/// Whether a line could go on such a list.
pub(super) fn continues(text: &str) -> bool {
    let items = text
        .split(']')
        .next()
        .unwrap_or_default()
        .trim()
        .trim_end_matches(',');
    let is_numbers = items
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b" ,-".contains(&byte));
    is_numbers
        || matches!(items, "true" | "false")
        || (items.starts_with('"') && items.chars().count() == 3)
}

pub(super) fn number(word: &str) -> Option<u32> {
    let digits = word.strip_suffix(".0").unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX).min(NO_QUEEN - 1))
}

/// A short cut for the program's own columns, which come by the million.
pub(super) fn plain(text: &str) -> Option<Vec<u32>> {
    let columns = text.as_bytes().split(|&byte| byte == b' ').map(|word| {
        let is_number = (1..=9).contains(&word.len()) && word.iter().all(u8::is_ascii_digit);
        is_number
            .then(|| (word.iter()).fold(0, |number, digit| 10 * number + u32::from(digit - b'0')))
    });
    let columns: Vec<u32> = columns.collect::<Option<_>>()?;
    // A row of a grid has nothing above 1 between its labels.
    let is_no_row = columns.len() >= SHORTEST
        && columns[1..columns.len() - 1]
            .iter()
            .any(|&column| column > 1);
    let fits = columns
        .iter()
        .all(|&column| column as usize <= columns.len());
    (is_no_row && fits && !counts_off(&columns)).then_some(columns)
}

/// A column, or one of the ways in which programs write that a row has none.
pub(super) fn entry(word: &str) -> Option<u32> {
    let is_unset = matches!(word, "None" | "null" | "nil" | "NA" | "?")
        || word.starts_with("_G")
        || (word.starts_with(['-', '_']) && number(&word[1..]).is_some());
    number(word).or(is_unset.then_some(NO_QUEEN))
}

/// Whether a list is short, or mostly too large, as a solver's statistics are.
pub(super) fn is_doubtful(columns: &[u32]) -> bool {
    let fits = |&&column: &&u32| column as usize <= columns.len() || column == NO_QUEEN;
    (1..SHORTEST).contains(&columns.len())
        || 2 * columns.iter().filter(fits).count() < columns.len()
}

/// The runs of numbers in a text that are lists of columns. A label may come before each.
pub(super) fn columns(text: &str, in_brackets: bool) -> Result<Vec<Vec<u32>>, &'static str> {
    let text = without_index(text.trim().trim_end_matches('.'));
    let (mut lists, mut run, mut numbers, mut others) = (Vec::new(), Vec::new(), 0, 0);
    let is_gap = |character: char| matches!(character, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'');
    let clauses = text.split_inclusive([':', '=', '>']);
    let mut label = "";
    for word in clauses
        .flat_map(|clause| clause.split(is_gap))
        .filter(|word| !word.is_empty())
    {
        match entry(word) {
            // The 1 of `Solution 1 2 4 1 3`.
            Some(_) if label.eq_ignore_ascii_case("solution") => label = ":",
            Some(column) => {
                numbers += usize::from(column < 100);
                run.push(column);
            }
            None => {
                (others, label) = (others + 1, word);
                lists.extend(Some(std::mem::take(&mut run)).filter(|run| run.len() >= SHORTEST));
            }
        }
    }
    let has_tail = in_brackets && run.is_empty() && lists.iter().any(|list| !is_doubtful(list));
    let is_whole =
        run.len() >= SHORTEST || (run.len() == 3 && (others == 0 || label.ends_with(':')));
    lists.extend(is_whole.then_some(run));
    if has_tail || (lists.is_empty() && numbers >= 3 && numbers > others) {
        return Err("looks like a list of columns, but has more than whole numbers in it");
    }
    Ok(lists)
}

/// Without a first number that is set apart from the rest.
fn without_index(text: &str) -> &str {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let list = rest.trim_start_matches([' ', '\t', '|']);
    let gap = &rest[..rest.len() - list.len()];
    let is_apart = gap.len() > 2 || gap.contains(['\t', '|']);
    if is_apart && !list.contains(['\t', '|']) && !list.contains("  ") && list.contains([' ', ','])
    {
        list
    } else {
        text
    }
}

/// The columns in `{0: 1, 1: 3, ...}`, `q1=2 q2=4 ...` or Prolog's `[1/2, 2/4, ...]`.
pub(super) fn assignments(text: &str) -> Result<Option<Vec<u32>>, &'static str> {
    let is_prolog = text.contains('[') && text.matches(['/', '-']).count() >= 3;
    if text.len() > SHORT_TEXT || !(is_prolog || text.matches([':', '=', '>']).count() >= 3) {
        return Ok(None);
    }
    let pair = pattern!(
        r#"(?:^|[\s,;\[{("'])[a-zA-Z_]*\[?(\d+)(?:["'\])]? *(?::|=|-+>|=>) *|[/-])(-?\d+)\b"#
    );
    let pairs = pair
        .captures_iter(text)
        .filter_map(|pair| Some([number(&pair[1])?, entry(&pair[2])?]));
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_unstable();
    let (rows, columns): (Vec<u32>, Vec<u32>) = pairs.iter().map(|pair| (pair[0], pair[1])).unzip();
    match rows.last() {
        _ if counts_off(&rows) => Ok(Some(columns)),
        Some(&last) if rows.len() >= 3 && last as usize <= rows.len() + 2 => {
            Err("lacks a row, or has one twice")
        }
        _ => Ok(None),
    }
}

/// The size and queens of a position such as `1Q2/3Q/Q3/2Q1 w - - 0 1`.
pub(super) fn fen(text: &str) -> Result<Option<(usize, Vec<Square>)>, &'static str> {
    if text.len() > SHORT_TEXT || !text.contains('/') {
        return Ok(None);
    }
    let position = pattern!(r#"(?i)(?:^|[\s:="'])([\da-z]+(?:/[\da-z]+)+)(?:$|[\s"',;])"#);
    // A path or a date has more other letters, or no queen.
    let is_stray = |letter: char| letter.is_alphabetic() && !"QqKkRrBbNnPp".contains(letter);
    let is_position = |found: &regex_lite::Captures| {
        found[1].matches(is_stray).count() < 2
            && ((found[1].contains(['Q', 'q']) && found[1].contains(char::is_numeric))
                || found[1].matches('/').count() > 2)
    };
    let Some(found) = position.captures(text).filter(is_position) else {
        return Ok(None);
    };
    let (size, mut queens) = (found[1].split('/').count(), Vec::new());
    for (row, rank) in found[1].split('/').enumerate() {
        let mut column = 0usize;
        for piece in pattern!(r"\d+|.").find_iter(rank) {
            match piece.as_str() {
                "Q" | "q" => queens.push(Square::new(row, column)),
                empty if number(empty).is_none() => return Err("has pieces that are no queens"),
                _ => {}
            }
            column = column.saturating_add(number(piece.as_str()).unwrap_or(1) as usize);
        }
        if column != size {
            let is_date = !found[1].contains(char::is_alphabetic);
            return if is_date {
                Ok(None)
            } else {
                Err("is FEN with a rank of the wrong length")
            };
        }
    }
    Ok(Some((size, queens)))
}
