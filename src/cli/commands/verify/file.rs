//! Reads the user's table, and says so if it is something else.

use super::advice;
use crate::cli::args::VerifyArgs;
use crate::cli::console::note;
use crate::cli::read::boards::{self, Found};
use crate::cli::read::table::{self, Role, Table, Told};
use crate::cli::read::text::{Line, Text};
use anyhow::{Context, Result, bail};
use std::path::Path;

pub struct File {
    /// As the user gave it.
    pub name: String,
    pub table: Table,
    /// What explains all of its faults at once.
    pub advice: Option<String>,
    pub ignored_lines: u64,
}

pub fn read(path: &Path, args: &VerifyArgs) -> Result<File> {
    let size = path.to_str().and_then(|name| name.parse::<u8>().ok());
    if let Some(size) = size.filter(|_| !path.exists()) {
        bail!("there is no file {size}; to recompute the table up to that n, say --max-n {size}");
    }
    let mut text = Text::open(path)?.ignoring(&args.ignore);
    let name = text.name.clone();
    let lines = table::lines(&mut text).with_context(|| name.clone())?;
    let told = Told {
        columns: args.columns.as_deref(),
        first_n: args.first_n,
    };
    let table = table::read(&lines, told);
    if !table.as_ref().is_ok_and(|table| advice::is_right(table, 0)) && starts_with_solution(&lines)
    {
        bail!("{name} holds boards, and `verify` takes a table of counts: use `nqueens check`");
    }
    let table = table.with_context(|| name.clone())?;
    if table.roles.len() > 2 && told.columns.is_none() {
        note(format_args!(
            "{name}: read as --columns {}",
            Role::list(&table.roles)
        ));
    }
    Ok(File {
        name: path.display().to_string(),
        advice: advice::of(&lines, &table, told),
        table,
        ignored_lines: text.ignored_lines,
    })
}

/// Whether the first board in the text is a solution, which no table is by chance.
fn starts_with_solution(lines: &[Line]) -> bool {
    let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    let mut is_solution = None;
    let mut take = |found: Found| {
        if let (None, Found::Board(board)) = (is_solution, found) {
            let size = board.least_size();
            let is_drawn = !board.is_numbered() && board.size.is_some();
            is_solution =
                Some((size > 3 || is_drawn) && nqueens::check(size, board.queens(size)).is_ok());
        }
        Ok(())
    };
    // What was found before any error is enough.
    let _ = boards::read(
        &mut Text::new("", text.as_bytes()),
        boards::Told::default(),
        &mut take,
    );
    is_solution == Some(true)
}
