//! Turns the words of a command line into a command, or into one line on what is wrong with them.

use super::args::{Cli, Command};
use super::console;
use anyhow::anyhow;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};
use std::ffi::OsString;

/// The command to run, or `None` if the help or the version was asked for and has been written.
pub fn command(arguments: Vec<OsString>) -> anyhow::Result<Option<Command>> {
    match Cli::try_parse_from(with_command(arguments.clone())) {
        #[cfg(not(windows))]
        Ok(cli) => Ok(Some(cli.command)),
        #[cfg(windows)]
        Ok(cli) => with_wildcards_expanded(cli.command).map(Some),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
            ) =>
        {
            error.print().map_err(console::write_error)?;
            Ok(None)
        }
        Err(error) => Err(anyhow!(
            late_command(&arguments)
                .or_else(|| wants_print(&arguments, &error))
                .unwrap_or_else(|| one_line(&error.to_string()))
        )),
    }
}

#[cfg(windows)]
fn with_wildcards_expanded(mut command: Command) -> anyhow::Result<Command> {
    let paths = match &mut command {
        Command::Check(args) => &mut args.files,
        Command::Verify(args) => &mut args.files,
        Command::Merge(args) => &mut args.directories,
        Command::Audit(args) => &mut args.directories,
        _ => return Ok(command),
    };
    super::shell::expand_wildcards(paths)?;
    Ok(command)
}

/// What to type instead, if the line would be right with its command first.
fn late_command(arguments: &[OsString]) -> Option<String> {
    let cli = Cli::command();
    let at = 1 + arguments
        .iter()
        .skip(1)
        .position(|word| cli.find_subcommand(word).is_some())?;
    let mut mended = arguments.to_vec();
    mended[1..=at].rotate_right(1);
    let words = Vec::from_iter(mended[1..].iter().map(super::shell::word));
    (Cli::try_parse_from(&mended).is_ok())
        .then(|| format!("the command comes first: nqueens {}", words.join(" ")))
}

/// What to type instead, if a count was given an option for boards.
fn wants_print(arguments: &[OsString], error: &clap::Error) -> Option<String> {
    let option = error.get(ContextKind::InvalidArg)?.to_string();
    let arguments = with_command(arguments.to_vec());
    let is_of_a_count = error.kind() == ErrorKind::UnknownArgument && arguments[1] == "count";
    (is_of_a_count && ["--print", "--format"].contains(&&*option)).then(|| {
        format!(
            "a count has no {option}: write `nqueens print` with the same board to list its solutions \
             in any --format, or --json for the count as JSON"
        )
    })
}

/// Puts in the command that the short forms leave out.
fn with_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let implied: &[&str] = match arguments
        .get(1)
        .map(|first| first.to_string_lossy())
        .as_deref()
    {
        None => &["print", "--order", "swap"],
        Some("-h" | "--help" | "-V" | "--version") => &[],
        Some(first) if first.starts_with(char::is_alphabetic) => &[],
        Some(_) => &["count"],
    };
    let at = arguments.len().min(1);
    arguments.splice(at..at, implied.iter().map(OsString::from));
    arguments
}

/// The cause and any tip from a message of clap's, without its usage lines.
fn one_line(message: &str) -> String {
    let paragraphs = message.trim_start_matches("error: ").split("\n\n");
    let useful = paragraphs
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        // Passing an unknown option as a value is never what was meant.
        .filter(|text| !text.contains("as a value, use '--"));
    let lines: Vec<String> = useful
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let line = lines.join("; ");
    match line.strip_prefix("unrecognized subcommand ") {
        Some(word) if lines.len() == 1 => {
            format!("{word} is neither a whole number nor a command: see nqueens --help")
        }
        _ => line,
    }
}
