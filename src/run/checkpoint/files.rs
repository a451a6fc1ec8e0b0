//! Finds the record files of a directory, and reads their lines.

use super::format::{EXTENSION, Header, MAGIC, parse_header};
use crate::Error;
use crate::methods::plan::Problem;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// No intact line is longer. The rest of a longer one is skipped unread.
const LONGEST_LINE: u64 = 1024;

/// The record files of a directory, by name.
///
/// A file that only starts like one gets a warning. It may be an editor's backup, which still has
/// the wrong record that the user deleted.
pub(super) fn record_files(
    directory: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<PathBuf>, Error> {
    let starts_like_one = |path: &&PathBuf| {
        let mut start = [0; MAGIC.len()];
        File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
            && start == MAGIC.as_bytes()
    };
    let paths = fs::read_dir(directory)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = paths.map_err(Error::io("read the directory", directory))?;
    paths.retain(|path| path.is_file());
    paths.sort();
    let (files, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| {
        path.extension()
            .is_some_and(|extension| extension == EXTENSION)
    });
    let left_out = |path: &PathBuf| {
        format!(
            "{} was left out: its name does not end in .{EXTENSION}",
            path.display()
        )
    };
    warnings.extend(others.iter().filter(starts_like_one).map(left_out));
    Ok(files)
}

/// The problem of the first intact header, and its file.
pub(super) fn first_problem(files: &[PathBuf]) -> Result<Option<(Problem, &Path)>, Error> {
    for path in files {
        for text in whole_lines(path)? {
            if let Some(header) = header_in(path, &text?)? {
                return Ok(Some((header.problem, path)));
            }
        }
    }
    Ok(None)
}

pub(super) fn header_in(path: &Path, text: &str) -> Result<Option<Header>, Error> {
    parse_header(text).map_err(|why| Error::UnusableRecords(format!("{} {why}", path.display())))
}

/// The lines of a file, trimmed. A last line without its end is torn, and is left out.
pub(super) fn whole_lines(
    path: &Path,
) -> Result<impl Iterator<Item = Result<String, Error>>, Error> {
    let mut reader = BufReader::new(File::open(path).map_err(Error::io("read", path))?);
    let mut next = move || -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        let length = reader
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)?;
        // At the end of the file, reading on could catch the rest of a line being written now.
        let whole = bytes.ends_with(b"\n")
            || (length as u64 == LONGEST_LINE && reader.skip_until(b'\n')? > 0);
        Ok(whole.then(|| {
            String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_owned()
        }))
    };
    Ok(std::iter::from_fn(move || {
        next().map_err(Error::io("read", path)).transpose()
    }))
}
