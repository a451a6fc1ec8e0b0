//! Tells which marks of a grid are queens and which are blocked squares.

use super::Told;
use super::placement::{Form, Placement};
use crate::cli::human::shell_word;
use crate::cli::read::refusal;
use anyhow::Result;
use nqueens::Square;
use std::collections::BTreeMap;

/// The mark of an empty cell.
pub const BLANK: char = ' ';
const QUEENS: [char; 6] = ['Q', 'q', '♛', '♕', '👑', '👸'];

/// `Q` for any queen, and `X` for any blocked square.
pub fn plain(sign: char, told: &Told) -> char {
    let is = |mark: Option<char>| mark.is_some_and(|mark| mark.eq_ignore_ascii_case(&sign));
    match sign {
        _ if is(told.blocked_mark) => 'X',
        _ if is(told.queen_mark) || QUEENS.contains(&sign) => 'Q',
        'x' => 'X',
        _ => sign,
    }
}

/// Whether some word has a queen and no other letter, and is no name, as in `q = ` or `Q(8)`.
pub fn has_queen(text: &str) -> bool {
    let is_other = |sign: char| sign.is_alphabetic() && !"QqXx".contains(sign);
    let mut words = text.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let is_name = matches!(
            word.trim_start_matches(['"', '\'']).as_bytes(),
            [b'Q' | b'q', b'(' | b'[' | b'=' | b':', ..] | [b'Q' | b'q', b'"', b':', ..]
        ) || (word.len() == 1
            && words.peek().is_some_and(|next| next.starts_with('=')));
        if word.contains(QUEENS) && !word.contains(is_other) && !is_name {
            return true;
        }
    }
    false
}

/// The board of a listing. Its `queen` is `Q` or else the rarest mark, and the same in all grids.
pub fn solution(line: u64, size: usize, marks: &[char], queen: &mut Option<char>) -> Placement {
    let is_plain = marks
        .iter()
        .fold(true, |all, mark| all & matches!(mark, '.' | 'Q'));
    if queen.is_none() {
        let kinds = kinds(size, marks);
        let rarest = kinds
            .iter()
            .min_by_key(|(mark, squares)| (squares.len(), **mark == '.'));
        let rarest = rarest.map(|kind| *kind.0).filter(|_| kinds.len() > 1);
        *queen = ['Q', '1']
            .into_iter()
            .find(|mark| kinds.contains_key(mark))
            .or(rarest);
    }
    let queen = queen.unwrap_or('Q');
    let mut queens = Vec::with_capacity(size);
    for (index, &mark) in marks.iter().enumerate() {
        if mark == queen || mark == 'Q' || mark == '1' {
            queens.push(Square::new(index / size, index % size));
        }
    }
    let form = if is_plain {
        Form::PlainGrid
    } else {
        Form::Grid(queen)
    };
    Placement::drawn(line, form, size, queens)
}

/// The board of a puzzle, in which no mark is taken for a queen because it is rare.
pub fn puzzle(line: u64, size: usize, marks: &[char]) -> Result<Placement> {
    let mut kinds = kinds(size, marks);
    let is_plain = kinds.keys().all(|mark| matches!(mark, '.' | 'Q'));
    let is_matrix = kinds.contains_key(&'0') && !kinds.contains_key(&'Q');
    let queen = if is_matrix { '1' } else { 'Q' };
    let queens = kinds.remove(&queen).unwrap_or_default();
    let blocked = kinds.remove(&'X').unwrap_or_default();
    let colour = |at: &Square| (at.row + at.column) % 2;
    let colour_of = |squares: &Vec<Square>| {
        let first = colour(&squares[0]);
        squares
            .iter()
            .all(|at| colour(at) == first)
            .then_some(first)
    };
    let colours = Vec::from_iter(kinds.values().map(colour_of));
    let are_free = matches!(
        colours[..],
        [] | [_] | [Some(0), Some(1)] | [Some(1), Some(0)]
    );
    let undecoded = kinds.get_key_value(&char::REPLACEMENT_CHARACTER);
    let rarest = kinds
        .iter()
        .min_by_key(|(mark, squares)| (". ".contains(**mark), squares.len()));
    if let Some((mark, squares)) = undecoded.or(rarest.filter(|_| !are_free)) {
        let why = format!("the grid has {mark:?} on square {}", squares[0]);
        let mark = mark.to_string();
        let word = shell_word(&mark);
        let advice = format!("say what it is, with --queen-mark {word} or --blocked-mark {word}");
        return Err(refusal::advised(line, &mark, why, advice));
    }
    let form = if is_plain {
        Form::PlainGrid
    } else {
        Form::Grid(queen)
    };
    Ok(Placement {
        blocked,
        ..Placement::drawn(line, form, size, queens)
    })
}

/// The squares that have each mark.
fn kinds(size: usize, marks: &[char]) -> BTreeMap<char, Vec<Square>> {
    let mut kinds = BTreeMap::<char, Vec<Square>>::new();
    for (index, &mark) in marks.iter().enumerate() {
        let square = Square::new(index / size, index % size);
        kinds.entry(mark).or_default().push(square);
    }
    kinds
}
