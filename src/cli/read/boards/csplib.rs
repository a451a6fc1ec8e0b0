//! The parameter files of CSPLib's problems 079 (completion) and 080 (blocked queens):
//!
//! ```text
//! letting n = 8
//! letting init = [[3, 1], [4, 3]]    $ queens, from 0
//! letting blocks = [[1, 5]]          $ blocked squares, from 1
//! diags = [[3, 1], [8, 0]]           $ row + column = 3; row - column = 8 - (n - 1)
//! ```

use super::{Form, Placement};
use crate::cli::{human, values};
use nqueens::Square;
use std::iter::Peekable;

/// A word or a sign, with its line.
type Token<'a> = (u64, &'a str);

struct Parser<'a, I: Iterator<Item = Token<'a>>> {
    tokens: Peekable<I>,
    line: u64,
}

/// A pair as written, with its line and the name of its list.
struct Pair {
    line: u64,
    list: &'static str,
    place: [i64; 2],
}

/// Far more than any board needs. It bounds the memory.
const MAX_BYTES: usize = 1 << 20;

/// As many squares as the largest grid that can be read. A diagonal is a short way to name many.
const MOST_BLOCKED: usize = 1 << 24;

/// Keeps the lines of a parameter file, from the first that can be nothing else.
#[derive(Default)]
pub(super) struct Collector {
    /// The `n = 7` that came before it.
    size: Option<(u64, String)>,
    lines: Vec<(u64, String)>,
    bytes: usize,
}

impl Collector {
    pub fn takes(&mut self, line: u64, text: &str) -> Result<bool, String> {
        if self.lines.is_empty() {
            if !text
                .trim_start()
                .starts_with(['l', 'L', 'n', 'N', 'd', 'D'])
                || text.len() > MAX_BYTES
            {
                return Ok(false);
            }
            if !pattern!(r"(?i)^\s*(letting\b|(num)?diags *=|n *=.*diags *=)").is_match(text) {
                if pattern!(r"(?i)^\s*n *= *\d+\W*$").is_match(text) {
                    self.size = Some((line, text.into()));
                }
                return Ok(false);
            }
            self.lines.extend(self.size.take());
        }
        self.bytes += text.len() + 1;
        if self.bytes > MAX_BYTES {
            return Err(format!("line {line}: the parameters take more than 1 MiB"));
        }
        self.lines.push((line, text.into()));
        Ok(true)
    }

    pub fn finish(&self) -> Result<Option<Placement>, String> {
        (self.lines.first())
            .map(|first| parse(first.0, &self.lines))
            .transpose()
    }
}

fn parse(first_line: u64, lines: &[(u64, String)]) -> Result<Placement, String> {
    let mut parser = Parser {
        tokens: tokens(lines).peekable(),
        line: first_line,
    };
    let (mut size, mut diagonals, mut pairs) = (None, None, Vec::new());
    while parser.tokens.peek().is_some() {
        parser
            .tokens
            .next_if(|token| token.1.eq_ignore_ascii_case("letting"));
        let name = parser.expect(&["n", "init", "blocks", "numdiags", "diags"])?;
        parser.expect(&["=", "be"])?;
        match name {
            "n" => {
                let word = parser.next("n")?;
                let value = values::large_size(word).map_err(|why| {
                    format!("line {}: {}: {why}", parser.line, human::excerpt(word))
                })?;
                if size.replace(value).is_some_and(|earlier| earlier != value) {
                    return Err(format!("line {}: n is given twice", parser.line));
                }
            }
            "numdiags" => diagonals = Some((parser.number()?, parser.line)),
            list => parser.pairs(list, &mut pairs)?,
        }
        parser.tokens.next_if(|token| token.1 == ";");
    }
    let size = size.ok_or("there is no `letting n = ...` in it")?;
    let listed = pairs.iter().filter(|pair| pair.list == "diags").count();
    if let Some((stated, line)) = diagonals.filter(|stated| stated.0 != listed as i64) {
        return Err(format!(
            "line {line}: numdiags is {stated}, but diags has {listed}"
        ));
    }
    if listed.saturating_mul(size) > MOST_BLOCKED {
        return Err(format!(
            "its {listed} diagonals of up to {size} squares are too many: the limit is {MOST_BLOCKED} squares"
        ));
    }
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for pair in &pairs {
        let squares = if pair.list == "init" {
            &mut queens
        } else {
            &mut blocked
        };
        squares.extend(pair.squares(size)?);
    }
    blocked.sort_unstable();
    blocked.dedup();
    let form = if listed > 0 {
        Form::Diagonals
    } else {
        Form::Csplib
    };
    let mut board = Placement::drawn(first_line, form, size, queens);
    board.blocked = blocked;
    Ok(board)
}

impl Pair {
    /// The squares that it names, which must be some.
    fn squares(&self, size: usize) -> Result<Vec<Square>, String> {
        let Pair { line, list, place } = *self;
        let (first, last) = (i64::from(list == "blocks"), size as i64 - 1);
        let column_in = |row: i64| match (list, place) {
            ("diags", [sum, 1]) => sum.checked_sub(row),
            ("diags", [difference, 0]) => (row + last).checked_sub(difference),
            ("diags", _) => None,
            (_, [own, column]) => column.checked_sub(first).filter(|_| own == row + first),
        };
        let square = |row| {
            Some(Square::new(
                row as usize,
                column_in(row).filter(|column| (0..=last).contains(column))? as usize,
            ))
        };
        let rows = match place[0].checked_sub(first) {
            Some(own) if list != "diags" => own.max(0)..=own.min(last),
            _ => 0..=last,
        };
        let squares: Vec<Square> = rows.filter_map(square).collect();
        if squares.is_empty() {
            return Err(format!(
                "line {line}: {place:?} is off the {size} x {size} board ({list} counts from {first})"
            ));
        }
        Ok(squares)
    }
}

fn tokens(lines: &[(u64, String)]) -> impl Iterator<Item = Token<'_>> {
    let is_sign = |character: char| "[](){},=;".contains(character);
    (lines.iter())
        .filter(|(_, line)| !line.trim_start().starts_with("language") && !line.starts_with("```"))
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
                .map(move |token| (*number, token))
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
    fn pairs(&mut self, list: &'static str, pairs: &mut Vec<Pair>) -> Result<(), String> {
        self.expect(&["[", "{"])?;
        while matches!(self.expect(&["[", "(", "]", "}"])?, "[" | "(") {
            let (line, row) = (self.line, self.number()?);
            self.expect(&[","])?;
            pairs.push(Pair {
                line,
                list,
                place: [row, self.number()?],
            });
            self.expect(&["]", ")"])?;
            if self.expect(&[",", "]", "}"])? != "," {
                break;
            }
        }
        Ok(())
    }
}
