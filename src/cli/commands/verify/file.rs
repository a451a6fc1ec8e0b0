//! Reads the user's table.

use super::advice;
use crate::cli::args::VerifyArgs;
use crate::cli::console::note;
use crate::cli::read::table::{self, Role, Table, Told};
use crate::cli::read::text::Text;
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
    let told = Told {
        columns: args.columns.as_deref(),
        first_n: args.first_n,
    };
    let table = table::lines(&mut text).and_then(|lines| table::read(&lines, told));
    let table = table.with_context(|| text.name.clone())?;
    if table.roles.len() > 2 && told.columns.is_none() {
        let roles = Role::list(&table.roles);
        note(format_args!("{}: read as --columns {roles}", text.name));
    }
    Ok(File {
        name: path.display().to_string(),
        advice: advice::of(&table),
        table,
        ignored_lines: text.ignored_lines,
    })
}
