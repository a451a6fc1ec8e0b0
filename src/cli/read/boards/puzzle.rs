//! The one board of a `--board` file. It is not whole, so nothing about it may be inferred.

use super::placement::{Form, Placement};
use super::{Found, Told};
use crate::cli::human::excerpt;
use crate::cli::read::statement::{Claim, Subject};
use crate::cli::read::text::Text;
use crate::cli::read::words;
use anyhow::{Context, Result, bail, ensure};
use nqueens::Flaw;

/// The board and its size.
pub fn read(text: &mut Text, told: Told) -> Result<(Placement, usize)> {
    let (mut board, claims) = only_board(text, told)?;
    let may_be_size = |(line, claim): &&(u64, Claim)| {
        claim.subject == Subject::Size || (claim.subject == Subject::Alone && *line < board.line)
    };
    let stated = claims.iter().find(may_be_size);
    let stated = stated.and_then(|(_, claim)| claim.number.size());
    // A queen for each row, in rows that count from 0 or from 1.
    let length = board.length();
    let is_full = length > 3 && board.numbers.iter().all(|&at| at as usize <= length);
    let size = [board.size, told.size, stated, is_full.then_some(length)];
    let size = size.into_iter().flatten().next();
    let size = size.context("its squares do not show the size of the board: give N")?;
    if let Some(asked) = told.size.filter(|&asked| asked != size) {
        bail!("it is a {size} x {size} board, but N is {asked}");
    }
    for stated @ (line, claim) in &claims {
        let is_right = match claim.number.size() {
            Some(number) if number == size && may_be_size(&stated) => true,
            // `print` ends its listing with the number of boards.
            number => number == Some(1) && claim.subject != Subject::Size,
        };
        ensure!(
            is_right,
            "line {line}: {} is not the size of the {size} x {size} board; if it does not matter, remove it with --ignore REGEX",
            claim.number
        );
    }
    if board.is_numbered() {
        board.first = [first_line(&board, size, told)?; 2];
    }
    if let Some(queen) = board.queens(size).find(|at| at.row.max(at.column) >= size) {
        let flaw = board.notation().flaw(Flaw::OffBoard(queen), size);
        bail!("line {}: {flaw}", board.line);
    }
    Ok((board, size))
}

fn only_board(text: &mut Text, told: Told) -> Result<(Placement, Vec<(u64, Claim)>)> {
    let mut only = None;
    let mut claims = Vec::new();
    text.limit_length();
    super::read(text, told, &mut |found| {
        match found {
            Found::Board(board) => ensure!(
                only.replace(board.clone()).is_none(),
                "line {} starts a second board; a file holds one, and `nqueens check` takes many",
                board.line
            ),
            Found::Misshapen(_, why) => bail!(why),
            Found::Claim(line, claim) => claims.push((line, claim)),
        }
        Ok(())
    })?;
    Ok((only.context("there is no board in it")?, claims))
}

/// The number of the top row and of the left column.
fn first_line(board: &Placement, size: usize, told: Told) -> Result<usize> {
    let has = |line| board.numbers.iter().any(|&at| at as usize == line);
    let is_empty = board.form == Form::Columns && board.queens(size).next().is_none();
    Ok(match told.first_column {
        Some(first) => first,
        None if has(0) || is_empty => 0,
        None if has(size) => 1,
        None => bail!(
            "line {}: its numbers may count from 0 or from 1; say --first-column 0 or --first-column 1",
            board.line
        ),
    })
}

/// The first word that does not merely say that there are queens or a board.
pub fn unknown_word(text: &str) -> Option<&str> {
    let plain = pattern!(
        r"(?ix)^( q | n?queens? | fixed | n | size | width | number | of | is | are | total | count
                | (board|solution|answer|result|row|col|column)s? | grid | json )$"
    );
    words::split(text).find(|word| !plain.is_match(word))
}

/// A key of JSON such as `obstacles` says something about the board that would be lost.
pub fn refuse_unknown_key(line: u64, text: &str) -> Result<()> {
    for key in pattern!(r#"["']([^"']*)["'] *:"#).captures_iter(text) {
        ensure!(
            unknown_word(&key[1]).is_none(),
            "line {line}: the key {} is not known; a board file has `n` and `queens`, and --block blocks a square",
            excerpt(&key[1])
        );
    }
    Ok(())
}
