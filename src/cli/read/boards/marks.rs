//! Tells which marks of a grid are queens and which are blocked squares.

use super::Told;
use super::placement::{Form, Placement};
use crate::cli::shell;
use anyhow::{Result, bail};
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

/// Whether a queen stands among marks. One in a line of words, as in `ghci> :q`, is no grid.
pub fn has_queen(text: &str) -> bool {
    if !text.contains(QUEENS) {
        return false;
    }
    let is_word =
        |word: &&str| word.contains(|sign: char| sign.is_alphabetic() && !"QqXx".contains(sign));
    let words = Vec::from_iter(text.split_whitespace());
    let least = if words.iter().any(is_word) { 4 } else { 2 };
    let is_name = pattern!(r#"^["']?[Qq]"?(?:[(\[\d:]|\s*=)"#);
    words.split(is_word).any(|run| {
        let run = run.join(" ");
        let marks = run.chars().filter(|sign| !" \"'`()=:,>".contains(*sign));
        run.contains(QUEENS) && marks.count() >= least && !is_name.is_match(&run)
    })
}

/// The queen's mark in a listing: `Q` or 1, or else the rarest of several.
pub fn queen_of_listing(marks: &[char]) -> Option<char> {
    let named = ['Q', '1'].into_iter().find(|mark| marks.contains(mark));
    named.or_else(|| rarest(marks.iter().copied()))
}

/// The queen's mark in a puzzle, where none is taken for a queen because it is rare.
pub fn queen_of_puzzle(marks: &[char]) -> char {
    let is_matrix = marks.contains(&'0') && !marks.contains(&'Q');
    if is_matrix { '1' } else { 'Q' }
}

/// The rarest mark, if there are several.
fn rarest(marks: impl Iterator<Item = char>) -> Option<char> {
    let mut tally = BTreeMap::<char, usize>::new();
    marks.for_each(|mark| *tally.entry(mark).or_default() += 1);
    let rarest = tally.iter().min_by_key(|it| (". ".contains(*it.0), it.1));
    rarest.map(|it| *it.0).filter(|_| tally.len() > 1)
}

/// The board that a grid draws. `X` blocks a square only in a puzzle.
pub fn board(line: u64, marks: &[char], queen: char, is_puzzle: bool) -> Result<Placement> {
    let size = marks.len().isqrt();
    let squares = |one: char, other: char| {
        let mut squares = Vec::with_capacity(size);
        for (row, marks) in marks.chunks(size).enumerate() {
            let mut column = 0;
            while let Some(gap) = marks[column..]
                .iter()
                .position(|&it| it == one || it == other)
            {
                squares.push(Square::new(row, column + gap));
                column += gap + 1;
            }
        }
        squares
    };
    let mut board = Placement::drawn(line, Form::PlainGrid, size, squares(queen, 'Q'));
    if (marks.iter()).fold(true, |all, mark| all & matches!(mark, '.' | 'Q')) {
        return Ok(board);
    } else if let Some(mark) = odd_mark(marks, size, queen) {
        let word = shell::word(mark.to_string());
        let advice = match is_puzzle {
            _ if mark == char::REPLACEMENT_CHARACTER => "save the file as UTF-8".into(),
            true => format!("say what it is, with --queen-mark {word} or --blocked-mark {word}"),
            false => "a grid may have one mark for its queens and one for its free squares".into(),
        };
        let square = squares(mark, mark)[0];
        bail!("line {line}: the grid has {mark:?} on square {square}; {advice}");
    } else if is_puzzle {
        board.blocked = squares('X', 'X');
    }
    board.form = Form::Grid(queen);
    Ok(board)
}

/// Beside its `queen` and `X`, a grid may have one mark for each colour of a chessboard.
fn odd_mark(marks: &[char], size: usize, queen: char) -> Option<char> {
    let is_free = |mark: &char| ![queen, 'Q', 'X'].contains(mark);
    let mut of_colour = [None; 2];
    let mut free = marks.iter().enumerate().filter(|it| is_free(it.1));
    let colour = |index: usize| (index / size + index % size) % 2;
    let alternate = free.all(|(at, mark)| *of_colour[colour(at)].get_or_insert(mark) == mark);
    let undecoded = Some(char::REPLACEMENT_CHARACTER).filter(|it| marks.contains(it));
    undecoded.or_else(|| rarest(marks.iter().copied().filter(|it| !alternate && is_free(it))))
}
