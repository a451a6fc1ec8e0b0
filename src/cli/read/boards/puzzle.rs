//! The one board of a `--board` file. It is not whole, so nothing about it may be inferred.

use super::placement::{Form, Placement};
use super::{Found, Told};
use crate::cli::human::excerpt;
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::doubts::Doubts;
use crate::cli::read::text::{MAX_FILE_BYTES, Text, has_digit};
use crate::cli::read::words;
use anyhow::{Result, bail, ensure};
use nqueens::Flaw;

const FORMS: &str =
    "a board file holds one grid, list of columns or of squares, FEN or set of CSPLib parameters";

/// The board and its size.
pub fn read(text: &mut Text, told: Told) -> Result<(Placement, usize)> {
    let (board, claims, mut doubts) = only_board(text, told)?;
    let Some(mut board) = board else {
        doubts.add(0, "there is no board in it");
        return doubts
            .refuse(FORMS)
            .and_then(|()| bail!("there is no board in it"));
    };
    let may_be_size = |claim: &&Claim| {
        claim.role == Role::Size || (claim.role == Role::Alone && claim.line < board.line)
    };
    let stated = claims.iter().find(may_be_size).and_then(Claim::size);
    // A queen for each row, in rows that count from 0 or from 1.
    let length = board.length();
    let is_full = length > 3 && board.numbers.iter().all(|&at| at as usize <= length);
    let size = [board.size, told.size, stated, is_full.then_some(length)];
    let size = size.into_iter().flatten().next();
    if size.is_none() {
        doubts.add(0, "its squares do not show the size of the board: give N");
    }
    let size = size.unwrap_or_else(|| board.least_size());
    if let Some(asked) = told.size.filter(|&asked| asked != size) {
        bail!("it is a {size} x {size} board, but N is {asked}");
    }
    for claim in claims
        .iter()
        .filter(|it| it.role == Role::Size || it.role.is_count())
    {
        let is_right = match claim.size() {
            Some(number) if number == size && may_be_size(&claim) => true,
            // `print` ends its listing with the number of boards.
            number => number == Some(1) && claim.role != Role::Size,
        };
        if !is_right {
            let why = format_args!(
                "{} is not the size of the {size} x {size} board, so remove it",
                claim.text
            );
            doubts.add(claim.line, why);
        }
    }
    if board.is_numbered() {
        board.first = [first_line(&board, size, told, &mut doubts); 2];
    }
    doubts.refuse(FORMS)?;
    if let Some(queen) = board.queens(size).find(|at| at.row.max(at.column) >= size) {
        let flaw = board.notation().flaw(Flaw::OffBoard(queen), size);
        bail!("line {}: {flaw}", board.line);
    }
    Ok((board, size))
}

fn only_board(text: &mut Text, told: Told) -> Result<(Option<Placement>, Vec<Claim>, Doubts)> {
    let mut only = None;
    let mut claims = Vec::new();
    text.limit_length(MAX_FILE_BYTES);
    let doubts = super::read(text, told, &mut |found| {
        match found {
            Found::Board(board) => ensure!(
                only.replace(board.clone()).is_none(),
                "line {} starts a second board; a file holds one, and `nqueens check` takes many",
                board.line
            ),
            Found::Misshapen(misshapen) => bail!(misshapen.why),
            Found::Claims(record) => claims.extend(record),
        }
        Ok(())
    })?;
    Ok((only, claims, doubts))
}

/// The number of the top row and of the left column.
fn first_line(board: &Placement, size: usize, told: Told, doubts: &mut Doubts) -> usize {
    let has = |line| board.numbers.iter().any(|&at| at as usize == line);
    let is_empty = board.form == Form::Columns && board.queens(size).next().is_none();
    match told.first_column {
        Some(first) => first,
        None if has(0) || is_empty => 0,
        None if has(size) => 1,
        None => {
            let why = "its numbers may count from 0 or from 1, which --first-column settles, and from 0 is more usual";
            doubts.offer(board.line, why, "--first-column", "0");
            0
        }
    }
}

/// A misread puzzle is a wrong count, so no digit of a statement is passed over.
pub fn doubt_other_numbers(
    line: u64,
    text: &str,
    claims: &[Claim],
    is_whole_line: bool,
    doubts: &mut Doubts,
) {
    let is_known = |it: &&Claim| match it.role {
        Role::Time => true,
        role => {
            it.number.is_some()
                && (role.is_count() || matches!(role, Role::Size | Role::BoardNumber))
        }
    };
    let known = claims.iter().filter(is_known);
    if !has_digit(&known.fold(text.to_owned(), |text, claim| {
        text.replacen(&claim.text, "", 1)
    })) {
        return;
    }
    let why = format!(
        "{} has a number that is no part of the board",
        excerpt(text.trim())
    );
    // Two numbers may be a square, and so may `b4`.
    let may_be_square = pattern!("(?i)queen|row|col|block").is_match(text);
    match is_whole_line
        && !may_be_square
        && pattern!(r"^[^\d]{0,40}\b\d+\b[^\d]{0,40}$").is_match(text)
    {
        true => doubts.offer(
            line,
            why,
            "--ignore",
            &format!(r"^\s*{}\s*$", regex::escape(text.trim())),
        ),
        false => doubts.add(line, why),
    }
}

/// The first word that does not merely say that there are queens or a board.
pub fn unknown_word(text: &str) -> Option<&str> {
    let plain = pattern!(
        r"(?ix)^( q | n?queens? | fixed | n | size | width | number | of | is | are | total | count
                | (board|solution|answer|result|row|col|column)s? | grid | json )$"
    );
    let negations = text.matches("!=").chain(text.matches('≠'));
    words::split(text)
        .filter(|word| !plain.is_match(word))
        .chain(negations)
        .next()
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
