//! The parameter files of CSPLib's problems 079 (completion) and 080 (blocked queens):
//!
//! ```text
//! letting n = 8
//! letting init = [[3, 1], [4, 3]]    $ queens, from 0
//! letting blocks = [[1, 5]]          $ blocked squares, from 1
//! ```

use crate::cli::{human, values};
use nqueens::{Board, Square};
use std::iter::Peekable;

/// A word or a sign, with its line.
type Token<'a> = (usize, &'a str);

struct Parser<'a, I: Iterator<Item = Token<'a>>> {
    tokens: Peekable<I>,
    line: usize,
}

/// A pair as written, with its line and whether it is a queen.
struct Pair {
    line: usize,
    queen: bool,
    place: [i64; 2],
}

/// Far more than a board has squares. It bounds the memory.
const MAX_PAIRS: usize = 1 << 16;

pub fn parse(text: &str) -> Result<Board, String> {
    let mut parser = Parser {
        tokens: tokens(text).peekable(),
        line: 1,
    };
    let (mut size, mut pairs) = (None, Vec::new());
    while parser.tokens.peek().is_some() {
        parser.expect(&["letting"])?;
        let name = parser.expect(&["n", "init", "blocks"])?;
        parser.expect(&["=", "be"])?;
        if name != "n" {
            parser.pairs(name == "init", &mut pairs)?;
            continue;
        }
        let word = parser.next("n")?;
        let value = values::size(word)
            .map_err(|why| format!("line {}: {}: {why}", parser.line, human::excerpt(word)))?;
        if size.replace(value).is_some_and(|earlier| earlier != value) {
            return Err(format!("line {}: n is given twice", parser.line));
        }
    }
    let size = size.ok_or("there is no `letting n = ...` in it")?;
    let mut board = Board::new(size).map_err(|error| error.to_string())?;
    for Pair { line, queen, place } in pairs {
        let (name, first) = if queen { ("init", 0) } else { ("blocks", 1) };
        let [row, column] =
            place.map(|index| usize::try_from(index.saturating_sub(first)).unwrap_or(usize::MAX));
        let square = Square::new(row, column);
        let placed = if queen {
            board.place_queen(square)
        } else {
            board.block(square)
        };
        placed.map_err(|_| format!("line {line}: {place:?} is off the {size} x {size} board ({name} counts from {first})"))?;
    }
    Ok(board)
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let is_sign = |character: char| "[](){},=;".contains(character);
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim_start().starts_with("language"))
        .flat_map(move |(number, line)| {
            let code = line.split(['$', '#', '%']).next().unwrap_or_default();
            let pieces = code
                .split_whitespace()
                .flat_map(move |word| word.split_inclusive(is_sign));
            let split_sign =
                move |piece: &'_ str| piece.len() - usize::from(piece.ends_with(is_sign));
            pieces
                .flat_map(move |piece| <[&str; 2]>::from(piece.split_at(split_sign(piece))))
                .filter(|token| !token.is_empty())
                .map(move |token| (number, token))
        })
}

impl<'a, I: Iterator<Item = Token<'a>>> Parser<'a, I> {
    fn next(&mut self, wanted: &str) -> Result<&'a str, String> {
        let (line, token) = self.tokens.next().ok_or_else(|| {
            format!(
                "line {}: the file ends where {wanted} should follow",
                self.line
            )
        })?;
        self.line = line;
        Ok(token)
    }

    fn expect(&mut self, choices: &[&'static str]) -> Result<&'static str, String> {
        let wanted = choices
            .iter()
            .map(|choice| format!("'{choice}'"))
            .collect::<Vec<_>>()
            .join(" or ");
        let token = self.next(&wanted)?;
        let found = choices
            .iter()
            .find(|choice| choice.eq_ignore_ascii_case(token));
        found.copied().ok_or_else(|| {
            format!(
                "line {}: expected {wanted}, found {}",
                self.line,
                human::excerpt(token)
            )
        })
    }

    fn number(&mut self) -> Result<i64, String> {
        let token = self.next("a number")?;
        token.parse().map_err(|_| {
            format!(
                "line {}: expected a row or column, found {}",
                self.line,
                human::excerpt(token)
            )
        })
    }

    /// A list of pairs, which may be empty or end in a comma.
    fn pairs(&mut self, queen: bool, pairs: &mut Vec<Pair>) -> Result<(), String> {
        self.expect(&["[", "{"])?;
        while matches!(self.expect(&["[", "(", "]", "}"])?, "[" | "(") {
            let (line, row) = (self.line, self.number()?);
            self.expect(&[","])?;
            pairs.push(Pair {
                line,
                queen,
                place: [row, self.number()?],
            });
            self.expect(&["]", ")"])?;
            if pairs.len() > MAX_PAIRS {
                return Err(format!(
                    "line {line}: there are more than {MAX_PAIRS} squares"
                ));
            }
            if self.expect(&[",", "]", "}"])? != "," {
                break;
            }
        }
        Ok(())
    }
}
