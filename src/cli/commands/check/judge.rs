//! Judges the boards of a listing, one by one.

use super::assignment::{Assignment, MAX_BOARDS};
use super::reading::Reading;
use super::solutions::{Place, Solutions};
use super::totals::{Section, Totals};
use super::verdict::{Kind, Verdict};
use crate::cli::args::Strictness;
use crate::cli::board::Described;
use crate::cli::choices::BoardForm;
use crate::cli::judging::{parts, series};
use crate::cli::read::boards::{FORMS, Form, Found, Placement};
use crate::cli::read::claim::{Record, Role};
use crate::cli::read::doubts::Doubts;
use anyhow::{Result, bail, ensure};
use nqueens::{Checklist, Conflict, Flaw, Square};
use std::collections::{BTreeMap, BTreeSet};

/// Each takes memory, and no listing has boards of so many.
const MOST_SIZES: usize = 10_000;
/// A listing without boards is read as a table is, if it has no more statements than this.
const MOST_WAITING: usize = 100_000;

/// What is wrong with a board, as the rest of a sentence that starts with its place.
type Fault = (Kind, String);

pub struct Judge<'a> {
    assignment: &'a Assignment<'a>,
    strictness: &'a Strictness,
    verdict: Verdict,
    /// What was stated so far, as long as there is no board.
    waiting: Option<Vec<Record>>,
    reading: Reading,
    has_stated_size: bool,
    solutions: Solutions,
    sections: BTreeMap<usize, Section>,
    /// The size of the last board or the last that was named, and what stood before the first.
    size: Option<usize>,
    preface: Section,
    /// The puzzle, at the size of the last board that was held against it.
    puzzle: Described,
    /// The number of the left column in the last list of columns.
    first_column: usize,
}

impl<'a> Judge<'a> {
    pub fn new(assignment: &'a Assignment, strictness: &'a Strictness) -> Judge<'a> {
        Judge {
            assignment,
            strictness,
            verdict: Verdict::default(),
            waiting: Some(Vec::new()),
            reading: Reading::default(),
            has_stated_size: assignment.size.is_some(),
            solutions: Solutions::default(),
            sections: BTreeMap::new(),
            size: None,
            preface: Section::default(),
            puzzle: Described::default(),
            first_column: 0,
        }
    }

    /// An error means that the listing cannot be judged.
    pub fn take(&mut self, found: Found) -> Result<()> {
        match (&mut self.waiting, found) {
            (Some(waiting), Found::Claims(record)) if waiting.len() < MOST_WAITING => {
                waiting.push(record);
                Ok(())
            }
            (Some(_), found) => {
                let mut waiting = self.waiting.take().into_iter().flatten();
                waiting.try_for_each(|record| self.take(Found::Claims(record)))?;
                self.take(found)
            }
            (None, Found::Board(board)) => self.take_board(board),
            (None, Found::Misshapen(it)) if it.lone_row.is_some() && it.lone_row != self.size => {
                self.verdict.account.doubts.add(0, it.why);
                Ok(())
            }
            (None, Found::Misshapen(it)) => {
                self.reading.has_shape |= it.is_square;
                self.verdict.wrong += 1;
                self.verdict.add(Kind::Shape, Some(it.line), it.why);
                self.count_board()
            }
            (None, Found::Claims(mut record)) => {
                // The boards are the evidence, so a measure needs no name.
                for claim in record.iter_mut().filter(|it| it.role == Role::Measure) {
                    claim.role = Role::Remark;
                }
                self.take_record(record)
            }
        }
    }

    fn take_record(&mut self, record: Record) -> Result<()> {
        let shape = parts::shape(&record);
        for claim in record {
            // Whether a doubtful number matters is seen once its size is known.
            let is_kept = (claim.role == Role::Doubtful && self.waiting.is_none())
                || self.verdict.account.admits(&claim, self.strictness);
            match (claim.role, claim.size()) {
                (Role::Size, Some(size)) => self.take_size(claim.line, size)?,
                (Role::Hint, Some(size)) if !self.has_stated_size => self.enter(size)?,
                _ if is_kept => self.section().state(claim, shape)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn section(&mut self) -> &mut Section {
        match self.size {
            Some(size) => self.sections.entry(size).or_default(),
            None => &mut self.preface,
        }
    }

    fn enter(&mut self, size: usize) -> Result<()> {
        if self.size.replace(size).is_none() {
            let preface = std::mem::take(&mut self.preface);
            *self.section() = preface.of_size(size);
        }
        let has_room = self.sections.len() <= MOST_SIZES;
        ensure!(has_room, "it has more than {MOST_SIZES} sizes");
        Ok(())
    }

    fn take_size(&mut self, line: u64, size: usize) -> Result<()> {
        if let Some(asked) = self.assignment.size.filter(|&asked| asked != size) {
            let why = format!("line {line} names n = {size}, but the assignment is n = {asked}");
            self.verdict.add(Kind::Size, Some(line), why);
            return Ok(());
        }
        self.has_stated_size = true;
        self.enter(size)?;
        self.section().named_at.get_or_insert(line);
        Ok(())
    }

    fn count_board(&mut self) -> Result<()> {
        self.section().boards += 1;
        self.verdict.boards += 1;
        let has_room = self.verdict.boards <= MAX_BOARDS;
        ensure!(has_room, "it has more than {MAX_BOARDS} boards");
        Ok(())
    }

    fn take_board(&mut self, board: &Placement) -> Result<()> {
        let (size, line) = (board.least_size(), board.line);
        if self.verdict.reading.is_none() && board.form != Form::PlainGrid {
            self.verdict.reading = Some(format!("line {line}: {}", board.reading(size)));
        }
        if board.form == Form::Columns {
            self.first_column = board.first[1];
        }
        self.reading.take(board, self.verdict.boards);
        let place = Place::new(line, self.verdict.boards + 1)?;
        let oddity = self.oddity(board, size);
        let fault = match oddity {
            Some(_) => oddity,
            None => self.tick(board, size, place)?,
        };
        let is_solution = matches!(fault, None | Some((Kind::Repeat, _)));
        if is_solution || self.size.is_none() {
            self.enter(self.assignment.size.unwrap_or(size))?;
        }
        if let Some((kind, why)) = fault {
            self.verdict.repeated += usize::from(is_solution);
            self.verdict.wrong += usize::from(!is_solution);
            self.verdict.add(kind, Some(line), format!("{place}{why}"));
        } else if self.solutions.found(size) == 1 {
            self.assignment.refuse_too_many(size)?;
        }
        self.count_board()
    }

    /// Why a board is no solution, or no new one.
    fn tick(&mut self, board: &Placement, size: usize, place: Place) -> Result<Option<Fault>> {
        let repeats = match self.assignment.fundamental {
            true => "is of the same family as",
            false => "repeats",
        };
        let list = self.solutions.list(size, self.assignment);
        Ok(match list.tick(board.queens(size), place) {
            Ok(twin) => twin.map(|twin| (Kind::Repeat, format!(" {repeats} {twin}"))),
            Err(flaw @ Flaw::TooLarge(_)) => bail!("{place}: {flaw}"),
            Err(flaw) => Some((
                Kind::Board,
                format!(": {}", board.notation().flaw(flaw, size)),
            )),
        })
    }

    /// The size that the listing is of, if that rules out a board of `size`.
    fn size_instead(&self, size: usize) -> Option<usize> {
        let current = self.size.filter(|&current| current != size)?;
        let section = self.sections.get(&current)?;
        // A table of totals may stand above the boards of one of its sizes.
        let is_named = self
            .sections
            .get(&size)
            .is_some_and(|it| it.named_at.is_some());
        let is_table = is_named && section.boards == 0 && section.has_counts();
        let is_settled = section.named_at.is_some() || self.solutions.found(current) > 0;
        (is_settled && !is_table).then_some(current)
    }

    /// Why a board does not belong in this listing, even if it is a solution.
    fn oddity(&mut self, board: &Placement, size: usize) -> Option<Fault> {
        let but = |what: String| Some((Kind::Size, format!(" is {size} x {size}, but the {what}")));
        if let Some(asked) = self.assignment.size.filter(|&asked| asked != size) {
            return but(format!("assignment is n = {asked}"));
        } else if let Some(other) = self.size_instead(size) {
            let fault = but(format!(
                "listing is of n = {other}; a line `n = {size}` starts another size"
            ));
            let is_solution = size > 3 && Checklist::new(size).tick(board.queens(size), ()).is_ok();
            if !is_solution || self.section().named_at.is_some() {
                return fault;
            } else if board.form.family() != BoardForm::Grid {
                // A list that has lost a queen can be a solution of the next smaller board.
                let why = format!("its board{}", fault?.1);
                self.verdict.account.doubts.add(board.line, why);
            }
        }
        if size == 0 && self.size.is_some_and(|size| size > 0) {
            return Some((Kind::Shape, " is empty".into()));
        } else if !self.assignment.has_puzzle() && board.blocked.is_empty() {
            return None;
        } else if self.puzzle.size != size {
            self.puzzle = match self.assignment.puzzle(size) {
                Ok(puzzle) => puzzle,
                Err(why) => return Some((Kind::Puzzle, format!(" does not fit {why}"))),
            };
        }
        breach(&self.puzzle, board).map(|why| (Kind::Puzzle, format!(": {why}")))
    }

    pub fn share_found(&self) -> f64 {
        let exist = self.size.and_then(|size| self.assignment.published(size));
        self.verdict.boards as f64 / exist.unwrap_or(u128::MAX).max(1) as f64
    }

    pub fn finish(mut self, doubts: Doubts) -> Result<Verdict> {
        let assignment = self.assignment;
        if let Some(mut records) = self.waiting.replace(Vec::new()) {
            series::settle(&mut records, assignment.size);
            (records.into_iter()).try_for_each(|record| self.take_record(record))?;
        }
        if let (None, Some(size)) = (self.size, assignment.size) {
            // No board follows, so a number alone is a total.
            let preface = std::mem::take(&mut self.preface);
            self.sections.insert(size, preface);
        }
        // A command's argument may have been no size after all.
        self.sections
            .retain(|&size, it| !it.is_empty() || assignment.size == Some(size));
        self.verdict.account.doubts.absorb(doubts);
        let mut verdict = self.verdict;
        let has_total = self.sections.values().any(Section::has_counts);
        self.reading.doubt(&mut verdict, has_total);
        let is_owed = assignment.all && !self.sections.is_empty();
        if verdict.boards == 0 && !has_total && !is_owed {
            let why = match self.preface.has_counts() {
                true => {
                    "there is no board in it; --size N judges a total alone, and --from columns reads a lone 0 or 1 as a board"
                }
                false => "there is no board in it",
            };
            verdict.account.doubts.add(0, why);
        }
        let mut totals = Totals::new(assignment, self.strictness, &mut verdict);
        (self.sections.iter()).try_for_each(|(&size, section)| totals.judge(size, section))?;
        verdict.account.doubts.refuse(FORMS)?;
        let solutions = &mut self.solutions;
        solutions.0.retain(|_, list| list.ticked() > 0);
        for (&size, section) in &self.sections {
            if verdict.passes() {
                assignment.refuse_too_many(size)?;
            }
            if assignment.all || section.boards > 0 {
                solutions.list(size, assignment);
            }
        }
        (self.solutions).sum_up(assignment, self.first_column, &mut verdict)?;
        Ok(verdict)
    }
}

/// Why a board does not complete a puzzle, or keep to the blocked squares of its own file.
fn breach(puzzle: &Described, board: &Placement) -> Option<String> {
    let Described { size, notation, .. } = *puzzle;
    let queens = BTreeSet::from_iter(board.queens(size));
    let has = |squares: &[Square], at| squares.binary_search(at).is_ok();
    let is_blocked = |at| has(&puzzle.blocked, at) || has(&board.blocked, at);
    if let Some(&at) = queens.iter().find(|&at| is_blocked(at)) {
        return Some(notation.conflict(Conflict::BlockedQueen(at), size));
    }
    let lost = puzzle.queens.iter().find(|at| !queens.contains(at))?;
    let lost = notation.square(*lost, size);
    Some(format!("the puzzle's queen on {lost} is missing"))
}
