//! Everything between the user and the library: arguments, files, output and exit statuses.

mod args;
mod board;
mod choices;
mod commands;
mod console;
mod digest;
mod heap;
mod human;
mod interrupt;
mod judging;
mod known;
mod launcher;
mod notation;
mod parse;
mod problem;
mod progress;
mod prompt;
mod read;
mod shell;
mod values;
mod write;

use args::Command;
use console::{PipeClosed, note};
use interrupt::Interrupted;
use std::process::ExitCode;

/// How a command that ran to its end came out, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Done,
    /// A check failed, or work is missing.
    Failed,
    /// One of several files could not be judged, and that has been said.
    Refused,
}

impl Outcome {
    fn done_if(done: bool) -> Outcome {
        if done { Outcome::Done } else { Outcome::Failed }
    }

    fn and(self, other: Outcome) -> Outcome {
        self.max(other)
    }
}

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
/// As if by SIGPIPE, so that a cut-off check never passes for a finished one.
const PIPE_CLOSED: u8 = 128 + 13;

pub fn main() -> ExitCode {
    let error = match run() {
        Ok(Outcome::Done) => return ExitCode::SUCCESS,
        Ok(Outcome::Failed) => return FAILED.into(),
        Ok(Outcome::Refused) => return BAD_INPUT.into(),
        Err(error) if error.is::<PipeClosed>() => return PIPE_CLOSED.into(),
        Err(error) => error,
    };
    note(format!("{error:#}"));
    if error.is::<Interrupted>() {
        interrupt::exit()
    } else if let Some(nqueens::Error::Inconsistent(_)) = error.downcast_ref() {
        FAILED.into()
    } else {
        BAD_INPUT.into()
    }
}

fn run() -> anyhow::Result<Outcome> {
    heap::prepare_for_threads();
    interrupt::install()?;
    match parse::command(std::env::args_os().collect())? {
        None => Ok(Outcome::Done),
        Some(Command::Count(args)) => commands::count::run(&args),
        Some(Command::Print(args)) => commands::print::run(&args),
        Some(Command::Split(args)) => commands::split::run(&args),
        Some(Command::Find(args)) => commands::find::run(&args),
        Some(Command::Squares(args)) => commands::squares::run(&args),
        Some(Command::Check(args)) => commands::check::run(&args),
        Some(Command::Verify(args)) => commands::verify::run(&args),
        Some(Command::Estimate(args)) => commands::estimate::run(&args),
        Some(Command::Bench(args)) => commands::bench::run(&args),
        Some(Command::Merge(args)) => commands::merge::run(&args),
        Some(Command::Audit(args)) => commands::audit::run(&args),
        Some(Command::Completions { shell }) => commands::manual::completions(shell),
        Some(Command::Man) => commands::manual::man(),
    }
}
