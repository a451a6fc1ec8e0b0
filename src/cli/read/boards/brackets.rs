//! Cuts lines at their innermost lists, and joins a list that goes on over several lines.
//! So JSON and the lists of other languages are read as they come, however long they are.

use crate::cli::read::text::MAX_LINE_BYTES;
use anyhow::{Result, bail, ensure};

const MOST_DEPTH: usize = 64;
const BRACKETS: [char; 4] = ['[', ']', '{', '}'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// A whole line without a list.
    Line,
    /// Text before, between or behind lists.
    Beside,
    /// The same, within a list of lists.
    Between,
    /// An innermost list, with its brackets.
    List,
    /// The same, within another list.
    Inner,
    /// The end of a list of lists.
    End,
}

type Each<'a> = &'a mut dyn FnMut(u64, &str, Piece) -> Result<()>;

#[derive(Default)]
pub struct Brackets {
    /// Each open bracket and its line.
    open: Vec<(char, u64)>,
    /// The text that has not been handed on, and the line where it starts.
    pending: String,
    line: u64,
    /// Where in that text a list starts that has had no list within it.
    innermost: Option<usize>,
    /// Whether the open lists have round brackets, as in `((1 3 0 2) (2 0 3 1))`.
    is_round: bool,
}

impl Brackets {
    pub fn are_closed(&self) -> bool {
        self.open.is_empty()
    }

    pub fn cut(&mut self, line: u64, text: &str, each: Each) -> Result<()> {
        let is_nested = || text.contains('(') && pattern!(r#"\(\s*\(+\s*["'\d]"#).is_match(text);
        self.is_round = (self.is_round && !self.are_closed()) || is_nested();
        let squared = self
            .is_round
            .then(|| text.replace('(', "[").replace(')', "]"));
        let text = squared.as_deref().unwrap_or(text);
        if self.are_closed() && !text.bytes().any(|byte| BRACKETS.contains(&byte.into())) {
            return each(line, text, Piece::Line);
        }
        let mut is_whole = self.are_closed();
        for part in text.split_inclusive(BRACKETS) {
            if self.pending.is_empty() {
                self.line = line;
            }
            self.pending += part;
            match part.chars().next_back() {
                Some(bracket @ ('[' | '{')) => is_whole &= self.enter(line, bracket, each)?,
                Some(']' | '}') => is_whole &= self.leave(each)?,
                _ => {}
            }
        }
        if self.innermost.is_some() {
            let is_short = self.pending.len() <= MAX_LINE_BYTES;
            ensure!(is_short, "line {line}: a list is longer than 1 GiB");
            self.pending.push(' ');
            return Ok(());
        }
        let piece = if is_whole { Piece::Line } else { self.beside() };
        each(self.line, &std::mem::take(&mut self.pending), piece)
    }

    /// What the text is that stands directly within the last open bracket.
    fn beside(&self) -> Piece {
        match self.open.last() {
            Some(('[', _)) => Piece::Between,
            _ => Piece::Beside,
        }
    }

    /// Returns whether the line is still in one piece.
    fn enter(&mut self, line: u64, bracket: char, each: Each) -> Result<bool> {
        let has_room = self.open.len() < MOST_DEPTH;
        ensure!(has_room, "line {line}: too many brackets are open");
        let inner = self.pending.len() - 1;
        if !self.are_closed() {
            let start = self.innermost.map_or(0, |outer| outer + 1);
            each(self.line, &self.pending[..start.max(1) - 1], Piece::Beside)?;
            each(self.line, &self.pending[start..inner], self.beside())?;
            self.pending.drain(..inner);
            self.line = line;
        }
        self.innermost = Some(self.pending.len() - 1);
        self.open.push((bracket, line));
        Ok(self.open.len() == 1)
    }

    /// Returns whether the line is still in one piece.
    fn leave(&mut self, each: Each) -> Result<bool> {
        let within = self.beside();
        let Some((_, line)) = self.open.pop() else {
            return Ok(true);
        };
        if let Some(start) = self.innermost.take() {
            let (before, list) = self.pending.split_at(start);
            let items = list[1..list.len() - 1].trim();
            let has_items =
                items.contains([',', ' ', '\t']) && !pattern!(r"^\d+,$").is_match(items);
            // `[Q]` is a square of a grid, `q[0]` a name, and `[1,]` numbers a row in R.
            if self.are_closed() && !has_items && list != "[]" {
                return Ok(true);
            }
            let is_inner = self.beside() == Piece::Between;
            let piece = if is_inner { Piece::Inner } else { Piece::List };
            each(self.line, before, Piece::Beside)?;
            each(line, list, piece)?;
        } else {
            each(self.line, &self.pending[..self.pending.len() - 1], within)?;
            each(line, "", Piece::End)?;
        }
        self.pending.clear();
        Ok(false)
    }

    pub fn finish(&self) -> Result<()> {
        match self.open.last() {
            Some((bracket, line)) => {
                bail!("line {line}: its '{bracket}' is never closed, so the file may be cut short")
            }
            None => Ok(()),
        }
    }
}
