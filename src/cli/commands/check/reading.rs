//! Status 1 must be earned, so a listing whose boards were not understood is refused.

use super::verdict::Verdict;
use crate::cli::read::boards::{Form, Placement};
use nqueens::Checklist;

/// The evidence for and against the way in which a listing was read.
#[derive(Default)]
pub struct Reading {
    /// Whether something in it has the shape of a board.
    pub has_shape: bool,
    /// For the first two boards: the line, and the numbers that stand before a solution.
    prefixes: Vec<(u64, Vec<i32>)>,
}

impl Reading {
    pub fn take(&mut self, board: &Placement, boards_before: usize) {
        self.has_shape |= board.length() > 1 || board.size > Some(1);
        if boards_before < 2 {
            (self.prefixes).extend(prefix(board).map(|numbers| (board.line, numbers.to_vec())));
        }
    }

    pub fn doubt(&self, verdict: &mut Verdict, has_total: bool) {
        let doubts = &mut verdict.account.doubts;
        match (&self.prefixes[..], verdict.faults.first()) {
            ([(line, first), (_, second)], Some(_))
                if first.len() == second.len() && first < second =>
            {
                let why = "each list of columns seems to start with the board's number";
                let pattern = format!(r"^\s*(\d+[\s,;]+){{{}}}", first.len());
                // The pattern would remove a total too.
                match has_total {
                    true => doubts.add(*line, why),
                    false => doubts.offer(*line, why, "--ignore", &pattern),
                }
            }
            (_, Some(fault)) if verdict.boards > 0 && !self.has_shape => {
                let why = format_args!("nothing in it has the shape of a board: {}", fault.text);
                doubts.add(0, why);
            }
            _ => {}
        }
    }
}

/// The one or two numbers before a solution, in a list of columns that ends in one.
fn prefix(board: &Placement) -> Option<&[i32]> {
    let is_solution = |columns: &[i32]| {
        let (size, mut rest) = (
            columns.len(),
            Placement::listed(0, Form::Columns, columns.to_vec()),
        );
        rest.first = [usize::from(!columns.contains(&0)); 2];
        Checklist::new(size).tick(rest.queens(size), ()).is_ok()
    };
    let splits = (1..=2).filter_map(|at| board.numbers.split_at_checked(at));
    let mut splits =
        splits.filter(|_| board.form == Form::Columns && (5..100).contains(&board.length()));
    splits
        .find(|split| is_solution(split.1))
        .map(|split| split.0)
}
