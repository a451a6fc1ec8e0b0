//! Gathers rows until they make a square, and tells them from the rules that programs draw.

use super::placement::Placement;
use super::row::Row;
use super::{Misshapen, marks};
use crate::cli::human::plural;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;

const MOST_WIDTH: usize = 4096;
/// A narrower board has no solution to show, but for the single queen.
const LEAST_WIDTH: usize = 4;

/// What rules between the rows are drawn with.
const RULES: &str = "-=_─━═";

pub type Drawn = Result<Placement, Misshapen>;

/// How surely a line is a row of a grid.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// `----` is as likely a rule.
    #[default]
    Uniform,
    /// `-*--` may be an ornament.
    Mixed,
    Sure,
}

#[derive(Default)]
pub struct Grid {
    is_puzzle: bool,
    /// The width and the delimiter of the first row, and of the grid before.
    shape: (usize, Option<char>),
    last_shape: (usize, Option<char>),
    lines: Vec<u64>,
    labels: Vec<Option<usize>>,
    marks: Vec<char>,
    evidence: Evidence,
    /// The first row of another width.
    ragged: Option<(u64, usize)>,
    /// The rows of a listing that had its shape, and were taken for rules.
    rules: usize,
    queen: Option<char>,
    /// For each shape, a line of a puzzle that was taken for a rule or an ornament.
    left_out: BTreeMap<(usize, Option<char>), u64>,
}

impl Grid {
    pub fn new(is_puzzle: bool) -> Grid {
        Grid {
            is_puzzle,
            ..Grid::default()
        }
    }

    /// The width of the open grid or of the last one, or 0 if there was none.
    pub fn width(&self) -> usize {
        match self.lines.is_empty() || self.evidence == Evidence::Uniform {
            true => self.last_shape.0,
            false => self.shape.0,
        }
    }

    /// Whether two rows stood directly above each other, so that an empty line parts two grids.
    pub fn ends_at_empty_line(&self) -> bool {
        !self.is_puzzle && matches!(self.lines[..], [first, second, ..] if second == first + 1)
    }

    /// Whether a text has the queen's mark of the grids so far, among as many marks as a row.
    pub fn has_row_in(&self, text: &str) -> bool {
        let Some(queen) = self.queen else {
            return false;
        };
        let is_word = |word: &&str| word.contains(|it: char| it.is_alphanumeric() && it != queen);
        let words = Vec::from_iter(text.split_whitespace());
        words.split(is_word).any(|run| {
            let marks = run.concat();
            marks.matches(queen).count() == 1 && marks.chars().count() >= self.last_shape.0.max(2)
        })
    }

    fn evidence_of(&self, row: &Row) -> Evidence {
        let is_wide = self.is_puzzle || row.marks.len() >= LEAST_WIDTH;
        let is_sure = |&mark: &char| match mark {
            'Q' | '0' | '1' => true,
            '.' | '·' => is_wide,
            'X' => self.is_puzzle,
            _ => false,
        };
        match row.label.is_some() || row.marks.iter().any(is_sure) {
            true => Evidence::Sure,
            false if row.is_uniform() => Evidence::Uniform,
            false => Evidence::Mixed,
        }
    }

    /// Takes a row. Returns the grid that it completes, or the fault of one that it cuts off.
    pub fn push(&mut self, line: u64, row: &Row) -> Result<Option<Drawn>> {
        let evidence = self.evidence_of(row);
        let shape = (row.marks.len(), row.delimiter);
        let mut cut_off = None;
        if !self.lines.is_empty() && (evidence, self.evidence) != (Evidence::Sure, Evidence::Sure) {
            // Only in a puzzle can `----` be an empty row among others.
            let may_be_empty = self.is_puzzle || evidence == self.evidence;
            let belongs = shape == self.shape
                && match (self.evidence, evidence) {
                    (Evidence::Uniform, _) => may_be_empty && row.marks.contains(&self.marks[0]),
                    (_, Evidence::Uniform) => {
                        may_be_empty
                            && (self.marks.contains(&row.marks[0]) || !RULES.contains(row.marks[0]))
                    }
                    _ => true,
                };
            if !belongs && evidence < self.evidence {
                self.rules += usize::from(shape == self.shape);
                self.leave_out(line, shape);
                return Ok(None);
            } else if !belongs {
                cut_off = self.close();
            }
        }
        if self.lines.is_empty() {
            self.shape = shape;
        }
        if shape.0 > MOST_WIDTH {
            let why = format!("line {line}: a grid may be up to {MOST_WIDTH} squares wide");
            ensure!(evidence == Evidence::Uniform, why);
            return Ok(cut_off);
        } else if shape.0 != self.shape.0 {
            self.ragged.get_or_insert((line, shape.0));
        }
        self.lines.push(line);
        self.labels.push(row.label);
        self.marks.extend_from_slice(&row.marks);
        self.evidence = self.evidence.max(evidence);
        let is_board = self.evidence == Evidence::Sure || shape.0 >= LEAST_WIDTH;
        match self.lines.len() == self.shape.0 {
            true if is_board => self.complete().map(|drawn| cut_off.or(Some(drawn))),
            true => Ok(cut_off.or(self.close())),
            false => Ok(cut_off),
        }
    }

    fn complete(&mut self) -> Result<Drawn> {
        let (line, size) = (self.lines[0], self.shape.0);
        let counts_by = |label: &dyn Fn(usize) -> usize| {
            (self.labels.iter().enumerate()).all(|(row, &it)| it == Some(label(row)))
        };
        ensure!(
            self.labels.iter().all(Option::is_none)
                || counts_by(&|row| row)
                || counts_by(&|row| row + 1)
                || counts_by(&|row| size - row)
                || counts_by(&|row| size - row - 1),
            "line {line}: the numbers beside this grid do not count its rows in order"
        );
        self.queen = match self.is_puzzle {
            true => Some(marks::queen_of_puzzle(&self.marks)),
            false => self.queen.or_else(|| marks::queen_of_listing(&self.marks)),
        };
        let queen = self.queen.unwrap_or('Q');
        let drawn = match self.ragged {
            Some(_) => Err(self.fault()),
            None => Ok(marks::board(line, &self.marks, queen, self.is_puzzle)?),
        };
        self.last_shape = self.shape;
        self.clear();
        Ok(drawn)
    }

    /// Ends a grid that lacks rows. Returns its fault, unless it was only a rule or an ornament.
    pub fn close(&mut self) -> Option<Drawn> {
        let is_grid = match self.evidence {
            Evidence::Uniform => false,
            Evidence::Mixed => self.lines.len() > 1 || self.shape == self.last_shape,
            Evidence::Sure => true,
        };
        let fault = is_grid.then(|| Err(self.fault()));
        if let Some(&line) = self.lines.first() {
            self.leave_out(line, self.shape);
        }
        self.clear();
        fault
    }

    /// Takes note of a line of a puzzle that might have been a row.
    pub fn leave_out(&mut self, line: u64, shape: (usize, Option<char>)) {
        if self.is_puzzle {
            self.left_out.entry(shape).or_insert(line);
        }
    }

    /// An empty row and an underline look alike, so a puzzle does not show which row is spare.
    pub fn refuse_spare_row(&self) -> Result<()> {
        let Some(line) = self.left_out.get(&self.last_shape) else {
            return Ok(());
        };
        bail!(
            "line {line}: with this line, the grid has more rows than its {}; remove any empty row, underline or remark that is no part of it",
            plural(self.last_shape.0, "column")
        )
    }

    fn fault(&self) -> Misshapen {
        let (first, width) = (self.lines[0], self.shape.0);
        let why = match self.ragged {
            Some((line, length)) => format!(
                "line {line} has {}, but the grid from line {first} is {width} wide",
                plural(length, "square")
            ),
            None => format!(
                "the grid from line {first} ends at line {}, with {} of {width} squares",
                self.lines[self.lines.len() - 1],
                plural(self.lines.len(), "row")
            ),
        };
        Misshapen {
            line: first,
            why,
            is_square: self.lines.len() + self.rules == width,
            lone_row: (self.lines.len() + self.rules == 1).then_some(width),
        }
    }

    fn clear(&mut self) {
        self.lines.clear();
        self.labels.clear();
        self.marks.clear();
        self.evidence = Evidence::Uniform;
        self.ragged = None;
        self.rules = 0;
    }
}
