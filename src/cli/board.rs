//! Builds the board that the arguments describe.

use super::args::{Constraints, Way};
use super::console::note;
use super::human;
use super::read::boards::{Form, Found, Purpose, Reader};
use super::read::text::{self, Text};
use super::values::{self, Sizes};
use anyhow::{anyhow, bail};
use nqueens::{Board, Square};

/// A board of any size.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Described {
    pub size: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

impl From<&Board> for Described {
    fn from(board: &Board) -> Described {
        Described {
            size: board.size(),
            queens: board.queens().collect(),
            blocked: board.blocked().collect(),
        }
    }
}

type Reading = Result<(Described, Option<String>), String>;

/// A board for each of `sizes`.
pub fn each(
    sizes: Option<&Sizes>,
    way: &Way,
    constraints: &Constraints,
) -> anyhow::Result<Vec<Board>> {
    match sizes {
        Some(Sizes::Range(sizes))
            if constraints.board.is_some() && sizes.start() != sizes.end() =>
        {
            bail!("--board takes one n, not a range")
        }
        Some(Sizes::Range(sizes)) if way.plan == Some(2) && sizes.start() != sizes.end() => {
            bail!("--plan 2 takes one even n, not a range")
        }
        Some(Sizes::Range(sizes)) => sizes
            .clone()
            .map(|size| build(Some(size), constraints))
            .collect(),
        Some(Sizes::One(size)) => Ok(vec![build(Some(*size), constraints)?]),
        None => Ok(vec![build(None, constraints)?]),
    }
}

/// The board of `size`, or of the board file, or of the size on standard input.
pub fn build(size: Option<usize>, constraints: &Constraints) -> anyhow::Result<Board> {
    let described = describe(size, constraints)?;
    let mut board =
        Board::new(described.size).map_err(|why| anyhow!("{why}; {}", values::FIND_ADVICE))?;
    (described.queens.into_iter()).try_for_each(|square| board.place_queen(square))?;
    (described.blocked.into_iter()).try_for_each(|square| board.block(square))?;
    if let Some(conflict) = board.conflict() {
        note(format_args!("{conflict}, so there is no solution"));
    }
    Ok(board)
}

pub fn describe(size: Option<usize>, constraints: &Constraints) -> anyhow::Result<Described> {
    let mut board = match &constraints.board {
        Some(path) => {
            let mut text = Text::open(path)?;
            let (read, name) = (in_text(&text.whole()?, size), &text.name);
            let (board, reading) = read.map_err(|why| anyhow!("{name}: {why}"))?;
            if let Some(size) = size.filter(|&size| size != board.size) {
                bail!("{name} is a {0} x {0} board, but N is {size}", board.size);
            }
            reading
                .iter()
                .for_each(|reading| note(format_args!("{name}: {reading}")));
            board
        }
        None => Described {
            size: size.map_or_else(text::read_size, Ok)?,
            ..Described::default()
        },
    };
    for (option, texts, squares) in [
        ("--queen", &constraints.queen, &mut board.queens),
        ("--block", &constraints.block, &mut board.blocked),
    ] {
        for text in texts {
            let square = values::square(text, board.size);
            squares
                .push(square.map_err(|why| anyhow!("{option} {}: {why}", human::excerpt(text)))?);
        }
    }
    Ok(board)
}

/// The one board in a text, and how it was read if anything had to be inferred.
pub fn in_text(text: &str, size: Option<usize>) -> Reading {
    // `#` starts a comment, unless the board is drawn with it.
    let uncommented = |line| str::split(line, '#').next().unwrap_or_default();
    let without_comments = || {
        one_board(
            &Vec::from_iter(text.lines().map(uncommented)).join("\n"),
            size,
        )
    };
    let is_board = |reading: &Reading| reading.as_ref().is_ok_and(|read| read.0.size > 1);
    match one_board(text, size) {
        reading if is_board(&reading) => reading,
        reading => Some(without_comments()).filter(is_board).unwrap_or(reading),
    }
}

fn one_board(text: &str, size: Option<usize>) -> Reading {
    let reader = Reader::read(Purpose::Constraints, text)?;
    let (mut boards, mut stated) = (Vec::new(), None);
    for found in reader.found {
        match found {
            Found::Board(board) => boards.push(board),
            Found::Misshapen(why) => return Err(why),
            Found::Size(size) => stated = Some(size),
            Found::Total(_) | Found::Title => {}
        }
    }
    let board = match &boards[..] {
        [] => return Err("there is no board in it".into()),
        [board] => board,
        [_, second, ..] => {
            return Err(format!(
                "line {} starts a second board; a file holds one, and `nqueens check` takes many",
                second.line
            ));
        }
    };
    let names_blocks = ["block", "forbid", "exclu"]
        .iter()
        .any(|word| text.to_lowercase().contains(word));
    if names_blocks && !board.states_size() {
        return Err("a list of squares holds only queens: give blocked ones with --block, or as X in a grid".into());
    }
    let first = usize::from(!board.holds_zero());
    let least = board.least_size(first);
    let is_full = least > 3 && board.queens(least, first).count() >= least;
    let size = match size.or(stated) {
        _ if board.states_size() => least,
        Some(size) => size,
        None if is_full => least,
        None => return Err("its squares do not show the size of the board: give N".into()),
    };
    if board.form == Form::Pairs && first == 1 && least < size {
        return Err("its pairs may count from 0 or from 1: give them with --queen, from 0".into());
    }
    let queens: Vec<Square> = board.queens(size, first).collect();
    if let Some(queen) = queens.iter().find(|at| at.row.max(at.column) >= size) {
        return Err(format!(
            "line {}: the queen on {queen} is off the {size} x {size} board",
            board.line
        ));
    }
    let is_plain = matches!(board.form, Form::PlainGrid | Form::Csplib) && !reader.skipped_words;
    let described = Described {
        size,
        queens,
        blocked: board.blocked.clone(),
    };
    Ok((described, (!is_plain).then(|| board.reading(size, first))))
}
