//! Hands on boards and claims in their order, once their neighbours have shown what they are.

use super::grid::Drawn;
use super::placement::{Form, Placement};
use super::{Found, Misshapen, Sink, Told};
use crate::cli::choices::BoardForm;
use crate::cli::read::claim::{Claim, Record, Role};
use crate::cli::read::doubts::Doubts;
use anyhow::Result;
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
    number: Option<Claim>,
    /// The number of the last board that had one.
    last_number: usize,
    /// A line such as `0 1 2 3`, which waits for the grid whose columns it may number.
    ruler: Option<Placement>,
    /// The size of the grid that came last, if nothing else has since.
    grid_above: Option<usize>,
    pub doubts: Doubts,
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
            last_number: 0,
            ruler: None,
            grid_above: None,
            doubts: Doubts::default(),
        }
    }

    pub fn claims(&mut self, mut record: Record) -> Result<()> {
        let is_number =
            |it: &Claim| matches!(it.role, Role::BoardNumber | Role::Answer) && it.number.is_some();
        let number = record
            .iter()
            .rposition(is_number)
            .map(|at| record.remove(at));
        if number.is_some()
            || record
                .iter()
                .any(|it| it.role == Role::Size || it.role.is_count())
        {
            self.release_ruler()?;
            self.grid_above = None;
        }
        if number.is_some() || record.iter().any(|it| it.role == Role::Size) {
            self.release_number()?;
        }
        if !record.is_empty() {
            (self.sink)(Found::Claims(record))?;
        }
        if number.is_some() {
            (self.last, self.number) = (None, number);
        }
        Ok(())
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
            Some(Err(misshapen)) => {
                self.release_ruler()?;
                self.number = None;
                (self.sink)(Found::Misshapen(misshapen))
            }
        }
    }

    pub fn board(&mut self, mut board: Placement) -> Result<()> {
        let family = board.form.family();
        self.grid_above = board.size.filter(|_| family == BoardForm::Grid);
        self.ruler.take_if(|ruler| ruler.size == self.grid_above);
        self.release_ruler()?;
        self.use_number()?;
        if board.is_numbered() && !self.told.is_puzzle {
            board.first = self.numbering(&board);
        }
        let form = *self.form.get_or_insert(family);
        if form != family {
            let is_again = self
                .last
                .take()
                .is_some_and(|last| are_one(last, board.clone()));
            if !is_again {
                let form = name(form);
                let why = format_args!(
                    "this board is not in the form of the file, which is `{form}`, and does not repeat the board before it"
                );
                self.doubts.add(board.line, why);
            }
            return Ok(());
        }
        self.boards += 1;
        (self.sink)(Found::Board(&board))?;
        self.last = Some(board);
        Ok(())
    }

    /// The numbers of the top row and of the left column. A whole board shows them.
    fn numbering(&mut self, board: &Placement) -> [usize; 2] {
        let shown = |axis| {
            let has = |line| board.on_axis(axis).any(|at| at as usize == line);
            let from_one = has(board.length());
            (has(0) != from_one).then_some(usize::from(from_one))
        };
        let column = self.first.or_else(|| shown(1));
        let row = (board.form != Form::Columns).then(|| shown(0)).flatten();
        if let (None, Some(row), Some(column)) = (self.first, row, column)
            && row != column
        {
            let why = format_args!("its rows count from {row} and its columns from {column}");
            (self.doubts).offer(board.line, why, "--first-column", &column.to_string());
        }
        self.first = column.or(row);
        let first = (self.first).unwrap_or_else(|| usize::from(!board.numbers.contains(&0)));
        [self.told.first_column.and(row).unwrap_or(first), first]
    }

    fn release_ruler(&mut self) -> Result<()> {
        self.ruler.take().map_or(Ok(()), |list| self.board(list))
    }

    /// A board has followed the number. One that does not count the boards is passed over.
    fn use_number(&mut self) -> Result<()> {
        let Some(mut claim) = self.number.take() else {
            return Ok(());
        };
        let last = std::mem::replace(&mut self.last_number, claim.size().unwrap_or(0));
        if self.told.is_puzzle || claim.size().is_some_and(|it| it <= 1 || it == last + 1) {
            return Ok(());
        }
        // `Solution: 2414` may be a board that has no spaces.
        let is_long = claim.role == Role::Answer && claim.text.len() > 3;
        claim.role = if is_long {
            Role::Doubtful
        } else {
            Role::Remark
        };
        (self.sink)(Found::Claims(vec![claim]))
    }

    /// No board has followed the number.
    fn release_number(&mut self) -> Result<()> {
        let Some(mut claim) = self.number.take() else {
            return Ok(());
        };
        if claim.role == Role::BoardNumber {
            let Claim { line, text, .. } = claim;
            let why = format!("line {line} announces board {text}, but none follows");
            return (self.sink)(Found::Misshapen(Misshapen {
                line,
                why,
                is_square: false,
                lone_row: None,
            }));
        }
        claim.role = Role::Total;
        (self.sink)(Found::Claims(vec![claim]))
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
