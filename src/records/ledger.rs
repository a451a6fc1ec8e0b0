//! Reads all record files of some directories into one list of tasks.

use super::format::{EXTENSION, Header, MAGIC, Problem, parse_header};
use crate::plan::Plan;
use crate::{Error, Simd};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// No intact line is longer. The rest of a longer one is skipped unread.
const LONGEST_LINE: u64 = 1024;
/// The damaged lines that are named for each file.
const NAMED_LINES: usize = 5;

pub(crate) struct Record {
    pub task: usize,
    pub sum: u128,
    pub cpu_micros: u64,
    source: u32,
    pub line: u32,
}

/// The stretch of a file under one header.
pub(crate) struct Source {
    pub path: PathBuf,
    /// Whether its header names the portable back end.
    pub scalar: bool,
}

pub(crate) struct Ledger {
    pub problem: Problem,
    pub plan: Plan,
    /// One for each recorded task, ascending.
    pub records: Vec<Record>,
    /// Further records of those tasks, with the same sums.
    pub repeats: Vec<Record>,
    pub warnings: Vec<String>,
    sources: Vec<Source>,
}

impl Ledger {
    /// Reads directories that must hold records.
    pub fn read(directories: &[impl AsRef<Path>]) -> Result<Ledger, Error> {
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        for directory in directories {
            files.extend(record_files(directory.as_ref(), &mut warnings)?);
        }
        let Some((problem, file)) = first_problem(&files)? else {
            let names: Vec<_> = directories
                .iter()
                .map(|directory| directory.as_ref().display().to_string())
                .collect();
            return Err(Error::UnusableRecords(format!(
                "there is no .{EXTENSION} file with an intact header in {}",
                names.join(", ")
            )));
        };
        let plan = Plan::new(&problem.board, problem.method);
        Ledger::of(plan, problem, &file.display().to_string(), &files, warnings)
    }

    /// Reads `files`, which must all be of the problem that `origin` has.
    pub(super) fn of(
        plan: Plan,
        problem: Problem,
        origin: &str,
        files: &[PathBuf],
        warnings: Vec<String>,
    ) -> Result<Ledger, Error> {
        if problem.tasks != plan.task_count() {
            let message = format!(
                "{origin} has {} tasks, where its plan has {}",
                problem.tasks,
                plan.task_count()
            );
            return Err(Error::UnusableRecords(message));
        }
        let mut ledger = Ledger {
            problem,
            plan,
            records: Vec::new(),
            repeats: Vec::new(),
            warnings,
            sources: Vec::new(),
        };
        for file in files {
            ledger.read_file(file, origin)?;
        }
        ledger
            .records
            .sort_unstable_by_key(|record| (record.task, record.source, record.line));
        if let Some([a, b]) = ledger
            .records
            .windows(2)
            .find(|pair| pair[0].task == pair[1].task && pair[0].sum != pair[1].sum)
        {
            let place = |record: &Record| {
                format!(
                    "{} in {} line {}",
                    record.sum,
                    ledger.source(record).path.display(),
                    record.line
                )
            };
            return Err(Error::Inconsistent(format!(
                "task {} has two different sums, {} and {}: with no run writing there, delete both lines to have it recomputed",
                a.task,
                place(a),
                place(b)
            )));
        }
        let mut last_task = None;
        let is_repeat = |record: &mut Record| last_task.replace(record.task) == Some(record.task);
        ledger.repeats = ledger.records.extract_if(.., is_repeat).collect();
        Ok(ledger)
    }

    pub fn source(&self, record: &Record) -> &Source {
        &self.sources[record.source as usize]
    }

    fn read_file(&mut self, path: &Path, origin: &str) -> Result<(), Error> {
        let (seal, mut damaged) = (self.problem.seal(), Vec::new());
        let source = |scalar| Source {
            path: path.to_owned(),
            scalar,
        };
        self.sources.push(source(false));
        for (line, text) in (1..=u32::MAX).zip(whole_lines(path)?) {
            let text = text?;
            if let Some((task, sum, cpu_micros)) = seal
                .parse_record(&text)
                .filter(|record| record.0 < self.problem.tasks)
            {
                self.records.push(Record {
                    task,
                    sum,
                    cpu_micros,
                    source: self.sources.len() as u32 - 1,
                    line,
                });
            } else if let Some(header) = header_in(path, &text)? {
                // Files may have been joined end to end, so a header can be on any line.
                if header.problem != self.problem {
                    return Err(another_problem(
                        path,
                        &header.problem,
                        origin,
                        &self.problem,
                    ));
                }
                self.sources
                    .push(source(header.simd == Simd::Scalar.to_string()));
            } else if !text.is_empty() {
                damaged.push(line);
            }
        }
        let named = damaged.iter().take(NAMED_LINES);
        self.warnings.extend(
            named.map(|line| format!("{} line {line} is damaged and was left out", path.display())),
        );
        if damaged.len() > NAMED_LINES {
            self.warnings.push(format!(
                "{} has {} more damaged lines",
                path.display(),
                damaged.len() - NAMED_LINES
            ));
        }
        Ok(())
    }
}

pub(super) fn another_problem(
    path: &Path,
    found: &Problem,
    origin: &str,
    expected: &Problem,
) -> Error {
    let difference = if found.to_string() == expected.to_string() {
        "other constraints".into()
    } else {
        expected.to_string()
    };
    Error::UnusableRecords(format!(
        "{} holds records of another problem: it has {found}, and {origin} has {difference}",
        path.display()
    ))
}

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

fn header_in(path: &Path, text: &str) -> Result<Option<Header>, Error> {
    parse_header(text).map_err(|why| Error::UnusableRecords(format!("{} {why}", path.display())))
}

/// The lines of a file, trimmed. A last line without its end is torn, and is left out.
fn whole_lines(path: &Path) -> Result<impl Iterator<Item = Result<String, Error>>, Error> {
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
