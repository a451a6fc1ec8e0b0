//! Hands on boards and claims in their order, once their neighbours have shown what they are.

use super::grid::Drawn;
use super::placement::{Form, Placement};
use super::{Found, Sink, Told};
use crate::cli::choices::BoardForm;
use crate::cli::read::statement::{Claim, Subject};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use nqueens::Square;
use std::collections::BTreeSet;

pub struct Sequence<'a> {
    told: Told,
    sink: Sink<'a>,
    /// That of the first board, or of `--from`.
    pub form: Option<BoardForm>,
    pub boards: u64,
    /// The number of the left column, once a board has shown it.
    first: Option<usize>,
    /// The last board, which the next may show again in another form.
    last: Option<Placement>,
    /// A board's number, which waits for its board.
    number: Option<(u64, Claim)>,
    /// A line such as `0 1 2 3`, which waits for the grid whose columns it may number.
    ruler: Option<Placement>,
    /// The size of the grid that came last, if nothing else has since.
    grid_above: Option<usize>,
}

impl<'a> Sequence<'a> {
    pub fn new(told: Told, sink: Sink<'a>) -> Sequence<'a> {
        Sequence {
            told,
            sink,
            form: told.form.filter(|&form| form != BoardForm::Json),
            boards: 0,
            first: told.first_column,
            last: None,
            number: None,
            ruler: None,
            grid_above: None,
        }
    }

    pub fn claim(&mut self, line: u64, claim: Claim) -> Result<()> {
        self.release_ruler()?;
        self.grid_above = None;
        self.release_number()?;
        if matches!(claim.subject, Subject::BoardNumber | Subject::Answer) {
            self.last = None;
            self.number = Some((line, claim));
            return Ok(());
        }
        (self.sink)(Found::Claim(line, claim))
    }

    /// A list without brackets that counts from 0 or 1 in order.
    pub fn ruler(&mut self, list: Placement) -> Result<()> {
        self.release_ruler()?;
        if self.grid_above.take() != list.size {
            self.ruler = Some(list);
        }
        Ok(())
    }

    pub fn drawn(&mut self, drawn: Option<Drawn>) -> Result<()> {
        match drawn {
            None => Ok(()),
            Some(Ok(board)) => self.board(board),
            Some(Err((line, why))) => {
                self.release_ruler()?;
                self.number = None;
                (self.sink)(Found::Misshapen(line, why))
            }
        }
    }

    pub fn board(&mut self, mut board: Placement) -> Result<()> {
        let family = board.form.family();
        self.grid_above = board.size.filter(|_| family == BoardForm::Grid);
        self.ruler.take_if(|ruler| ruler.size == self.grid_above);
        self.release_ruler()?;
        self.number = None;
        if board.is_numbered() && !self.told.is_puzzle {
            board.first = self.numbering(&board)?;
        }
        let form = *self.form.get_or_insert(family);
        if form != family {
            let is_again = self
                .last
                .take()
                .is_some_and(|last| are_one(last, board.clone()));
            ensure!(
                is_again,
                "line {}: this board is not in the form of the file, which is `{}`, and does not repeat the board before it",
                board.line,
                name(form)
            );
            return Ok(());
        }
        self.boards += 1;
        (self.sink)(Found::Board(&board))?;
        self.last = Some(board);
        Ok(())
    }

    /// The numbers of the top row and of the left column. A whole board shows them.
    fn numbering(&mut self, board: &Placement) -> Result<[usize; 2]> {
        let shown = |axis| {
            let has = |line| board.on_axis(axis).any(|at| at as usize == line);
            let from_one = has(board.length());
            (has(0) != from_one).then_some(usize::from(from_one))
        };
        let column = self.first.or_else(|| shown(1));
        let row = (board.form != Form::Columns).then(|| shown(0)).flatten();
        if let (None, Some(row), Some(column)) = (self.first, row, column) {
            ensure!(
                row == column,
                "line {}: its rows count from {row} and its columns from {column}; if that is meant, say --first-column {column}",
                board.line
            );
        }
        self.first = column.or(row);
        let first = (self.first).unwrap_or_else(|| usize::from(!board.numbers.contains(&0)));
        Ok([self.told.first_column.and(row).unwrap_or(first), first])
    }

    fn release_ruler(&mut self) -> Result<()> {
        self.ruler.take().map_or(Ok(()), |list| self.board(list))
    }

    /// No board has followed the number.
    fn release_number(&mut self) -> Result<()> {
        let Some((line, mut claim)) = self.number.take() else {
            return Ok(());
        };
        if claim.subject == Subject::BoardNumber {
            let number = claim.number;
            let why = format!("line {line} announces board {number}, but none follows");
            return (self.sink)(Found::Misshapen(line, why));
        }
        claim.subject = Subject::Total;
        (self.sink)(Found::Claim(line, claim))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.release_ruler()?;
        self.release_number()
    }
}

/// What `--from` calls a form.
pub fn name(form: BoardForm) -> String {
    (form.to_possible_value()).map_or(String::new(), |it| it.get_name().into())
}

/// Programs often list a board's queens and also draw it, by rows or by columns.
fn are_one(one: Placement, other: Placement) -> bool {
    let is_grid = |board: &Placement| board.form.family() == BoardForm::Grid;
    let mut pair = [one, other];
    pair.sort_by_key(is_grid);
    let [mut list, grid] = pair;
    let size = grid.least_size();
    if list.is_numbered() {
        list.first = [usize::from(!list.numbers.contains(&0)); 2];
    }
    if !is_grid(&grid) || !grid.blocked.is_empty() || list.least_size() != size {
        return false;
    }
    let turned = list.queens(size).map(|at| Square::new(at.column, at.row));
    let queens = BTreeSet::from_iter(grid.queens(size));
    list.length() == grid.length()
        && [list.queens(size).collect(), turned.collect()].contains(&queens)
}
