//! Lists of columns and of squares. Each function takes a whole text or nothing.

use super::placement::{Form, NO_QUEEN};
use crate::cli::read::number::Number;

/// A whole number. One that is too large for any board stays too large.
fn number(text: &str) -> Option<i32> {
    let written = || Number::parse(text)?.whole();
    let narrow = |whole: i128| whole.try_into().unwrap_or(i32::MAX);
    text.parse().ok().or_else(|| written().map(narrow))
}

/// Without the sign that ends a statement or an item of an outer list.
fn without_ending(text: &str) -> &str {
    let text = text.trim();
    (text.strip_suffix([',', ';', '.'])).map_or(text, str::trim_end)
}

/// What stands between the brackets, if the text is in brackets.
pub fn inside(text: &str) -> Option<&str> {
    // Lisp quotes a list.
    let text = without_ending(text).trim_start_matches('\'');
    let text = text.strip_prefix(['[', '(', '{'])?;
    text.strip_suffix([']', ')', '}'])
}

/// The numbers of `1 3 0 2` or `[1, 3, None, 2]`.
pub fn numbers(text: &str) -> Option<Vec<i32>> {
    let mut numbers = Vec::new();
    for cell in without_ending(inside(text).unwrap_or(text)).split([',', ';']) {
        let before = numbers.len();
        let items = cell.split([' ', '\t', '|', '"', '\'']);
        for item in items.filter(|it| !it.is_empty()) {
            let is_unset = || matches!(&*item.to_lowercase(), "none" | "null" | "nil");
            numbers.push(number(item).or_else(|| is_unset().then_some(NO_QUEEN))?);
        }
        // An empty cell would shift the rows after it.
        if numbers.len() == before {
            return None;
        }
    }
    Some(numbers)
}

/// The lists of `[(1, 3, 0, 2), (2, 0, 3, 1)]`.
pub fn tuples(text: &str) -> Option<Vec<Vec<i32>>> {
    let tuples = without_ending(items(text)).split_inclusive(')');
    let list = |tuple: &str| {
        let tuple = tuple.trim_start_matches([',', ' ']);
        numbers(tuple).filter(|list| tuple.starts_with('(') && list.len() > 2)
    };
    let lists: Vec<_> = tuples.map(list).collect::<Option<_>>()?;
    (!lists.is_empty()).then_some(lists)
}

/// Without the brackets of a list. Round ones belong to its items.
fn items(text: &str) -> &str {
    let is_item = text.trim_start().starts_with('(');
    inside(text).filter(|_| !is_item).unwrap_or(text)
}

/// A row and a column for each of `b4`, `(0, 1)`, `queen(1,2)`, `q[0] = 1`, `row 1, column 2`
/// or `{0: 1}`.
pub fn squares(text: &str) -> Option<(Form, Vec<i32>)> {
    let is_map = text.trim_start().starts_with('{');
    let text = items(text).to_ascii_lowercase();
    let mut tokens = tokens(&text).filter(|token| !matches!(*token, "queen" | "at"));
    let mut form = None;
    let mut numbers = Vec::new();
    let mut square = Vec::new();
    while square.len() < 6 {
        let Some(token) = tokens.next() else {
            return form.zip(square.is_empty().then_some(numbers));
        };
        square.push(token);
        let pair = |row, column| number(row).zip(number(column));
        let (its_form, found) = match square[..] {
            ["(", row, column, ")"]
            | ["q", "(", row, column, ")"]
            | ["row", row, "col" | "column", column]
            | ["row", ":" | "=", row, "col" | "column", ":" | "=", column] => {
                (Form::Pairs, pair(row, column))
            }
            [name, "[", row, "]", "=", column] if name.chars().all(char::is_alphabetic) => {
                (Form::Pairs, pair(row, column))
            }
            [row, ":", column] if is_map => (Form::Map, pair(row, column)),
            [name] => (Form::Chess, chess_square(name)),
            _ => continue,
        };
        if let Some((row, column)) = found {
            if *form.get_or_insert(its_form) != its_form {
                return None;
            }
            numbers.extend([row, column]);
            square.clear();
        }
    }
    None
}

/// Words, numbers and signs, without the signs that only part them.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    const SIGNS: [char; 6] = ['(', ')', '[', ']', '=', ':'];
    let words = text.split([' ', '\t', ',', ';', '.', '|', '"', '\'']);
    let parts = words.flat_map(|word| word.split_inclusive(SIGNS));
    let halves = parts.flat_map(|part| {
        let (word, sign) = part.split_at(part.len() - usize::from(part.ends_with(SIGNS)));
        [word, sign]
    });
    halves.filter(|token| !token.is_empty())
}

/// The rank and the file of `b4` or `qb4`, from 1.
fn chess_square(name: &str) -> Option<(i32, i32)> {
    let (letters, rank) = name.split_at(name.find(|it: char| !it.is_ascii_lowercase())?);
    match *letters.as_bytes() {
        [file] | [b'q', file] if rank.len() <= 2 => Some((number(rank)?, (file - b'a' + 1).into())),
        _ => None,
    }
}
