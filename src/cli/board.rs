//! Builds the board that the arguments describe.

use super::args::Constraints;
use super::console::note;
use super::human;
use super::judging::account;
use super::notation::Notation;
use super::read::boards::{self, Form, Told};
use super::read::text::Text;
use super::values;
use anyhow::{Context, anyhow, bail, ensure};
use nqueens::{Board, Puzzle, Square};
use std::path::Path;

/// A board of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Described {
    pub size: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    /// How the user named its squares.
    pub notation: Notation,
}

impl Described {
    pub fn to_puzzle(&self) -> Puzzle {
        Puzzle::new(self.size)
            .queens(self.queens.iter().copied())
            .blocked(self.blocked.iter().copied())
    }

    pub fn to_board(&self) -> Result<Board, nqueens::Error> {
        Board::try_from(&self.to_puzzle())
    }

    /// Names a plain reason why there is no solution, and tells whether there is such a reason.
    pub fn note_conflict(&self) -> bool {
        let of_a_queen = self.to_board().ok().and_then(|board| board.conflict());
        let Some(conflict) = of_a_queen.or_else(|| self.to_puzzle().conflict()) else {
            return false;
        };
        let conflict = self.notation.conflict(conflict, self.size);
        note(format_args!("{conflict}, so there is no solution"));
        true
    }

    /// With the squares of `--queen` and `--block`.
    pub fn with_squares(mut self, constraints: &Constraints) -> anyhow::Result<Described> {
        for (option, texts, squares) in [
            ("--queen", &constraints.queen, &mut self.queens),
            ("--block", &constraints.block, &mut self.blocked),
        ] {
            for text in texts {
                let square = values::square(text, self.size);
                squares.push(
                    square.map_err(|why| anyhow!("{option} {}: {why}", human::excerpt(text)))?,
                );
                self.notation = if text.contains(',') {
                    Notation::default()
                } else {
                    Notation::Chess
                };
            }
        }
        Ok(self)
    }
}

impl From<&Board> for Described {
    fn from(board: &Board) -> Described {
        Described {
            size: board.size(),
            queens: board.queens().collect(),
            blocked: board.blocked().collect(),
            notation: Notation::default(),
        }
    }
}

/// The board of `size`, or of the board file.
pub fn describe(size: Option<usize>, constraints: &Constraints) -> anyhow::Result<Described> {
    let Some(path) = &constraints.board else {
        for (option, is_given) in [
            ("--from", constraints.from.is_some()),
            ("--first-column", constraints.first_column.is_some()),
            ("--ignore", !constraints.ignore.is_empty()),
        ] {
            ensure!(
                !is_given,
                "{option} is about a board file: give one with --board"
            );
        }
        let size = size.context("give n, or a board with --board")?;
        return Described {
            size,
            ..Described::default()
        }
        .with_squares(constraints);
    };
    in_file(path, told(size, constraints), constraints)?.with_squares(constraints)
}

/// What the options say about the board file.
pub fn told(size: Option<usize>, constraints: &Constraints) -> Told {
    Told {
        is_puzzle: true,
        size,
        form: constraints.from,
        queen_mark: constraints.queen_mark,
        blocked_mark: constraints.blocked_mark,
        first_column: constraints.first_column.map(usize::from),
    }
}

pub fn in_file(path: &Path, told: Told, constraints: &Constraints) -> anyhow::Result<Described> {
    let marks = told.queen_mark.zip(told.blocked_mark);
    if marks.is_some_and(|(queen, blocked)| queen.eq_ignore_ascii_case(&blocked)) {
        bail!("--queen-mark and --blocked-mark name the same mark");
    }
    let mut text = Text::open(path)?.ignoring(&constraints.ignore);
    let name = text.name.clone();
    let (board, size) = boards::puzzle(&mut text, told).with_context(|| name.clone())?;
    if !matches!(board.form, Form::PlainGrid | Form::Csplib) || text.ignored_lines > 0 {
        let ignored = account::ignored(text.ignored_lines);
        note(format_args!("{name}: {}{ignored}", board.reading(size)));
    }
    Ok(Described {
        size,
        queens: board.queens(size).collect(),
        notation: board.notation(),
        blocked: board.blocked,
    })
}
