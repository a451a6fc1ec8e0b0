//! Reads all record files of some directories into one list of tasks.

use super::files::{first_problem, header_in, record_files, whole_lines};
use super::format::EXTENSION;
use crate::methods::plan::{Plan, Problem};
use crate::{Error, Simd};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
    /// Whether a file says what is being counted.
    pub has_header: bool,
    /// One for each recorded task, ascending.
    pub records: Vec<Record>,
    /// Further records of those tasks, with the same sums.
    pub repeats: Vec<Record>,
    pub warnings: Vec<String>,
    /// The machines and the program's versions that the headers name.
    pub hosts: BTreeSet<String>,
    pub versions: BTreeSet<String>,
    sources: Vec<Source>,
}

impl Ledger {
    /// Reads directories that must hold records.
    pub fn read(directories: &[impl AsRef<Path>]) -> Result<(Plan, Ledger), Error> {
        let mut files = Vec::new();
        let mut warnings = Vec::new();
        for directory in directories {
            files.extend(record_files(directory.as_ref(), &mut warnings)?);
        }
        let Some((problem, file)) = first_problem(&files)? else {
            let names: Vec<_> = directories
                .iter()
                .map(|directory| directory.as_ref().display().to_string())
                .collect();
            return Err(Error::UnusableRecords(format!(
                "there is no .{EXTENSION} file with an intact header in {}{}",
                names.join(", "),
                files.first().map_or(String::new(), |file| format!(
                    ": {} has none",
                    file.display()
                ))
            )));
        };
        let origin = file.display().to_string();
        let plan = Plan::of(&problem.subject, problem.method, Some(problem.version));
        let plan = plan.map_err(|why| Error::UnusableRecords(format!("{origin}: {why}")))?;
        let ledger = Ledger::of(&plan.problem, &origin, &files, warnings)?;
        Ok((plan, ledger))
    }

    /// Reads `files`, which must all be of the problem that `origin` has.
    pub(super) fn of(
        problem: &Problem,
        origin: &str,
        files: &[PathBuf],
        warnings: Vec<String>,
    ) -> Result<Ledger, Error> {
        let mut ledger = Ledger {
            has_header: false,
            records: Vec::new(),
            repeats: Vec::new(),
            warnings,
            hosts: BTreeSet::new(),
            versions: BTreeSet::new(),
            sources: Vec::new(),
        };
        let mut without_lines = Vec::new();
        for file in files {
            if !ledger.read_file(file, problem, origin)? {
                without_lines.push(file);
            }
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
        // A kill can leave an empty file. It is worth a word only where it may explain missing work.
        let is_finished = ledger.records.len() == problem.tasks;
        without_lines
            .retain(|file| !is_finished || file.metadata().is_ok_and(|data| data.len() > 0));
        let warning =
            |file: &PathBuf| format!("{} has no whole line, so it adds nothing", file.display());
        ledger
            .warnings
            .extend(without_lines.into_iter().map(warning));
        Ok(ledger)
    }

    /// The memory that it holds. A repeat has left its place among the records.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.records[..]) + 2 * size_of_val(&self.repeats[..])
    }

    pub fn source(&self, record: &Record) -> &Source {
        &self.sources[record.source as usize]
    }

    /// Returns whether it has a whole line that is not blank.
    fn read_file(&mut self, path: &Path, problem: &Problem, origin: &str) -> Result<bool, Error> {
        let seal = problem.seal();
        let mut damaged = Vec::new();
        let mut has_lines = false;
        let source = |scalar| Source {
            path: path.to_owned(),
            scalar,
        };
        self.sources.push(source(false));
        for (line, text) in (1..=u32::MAX).zip(whole_lines(path)?) {
            let text = text?;
            has_lines |= !text.is_empty();
            if let Some((task, sum, cpu_micros)) = seal
                .parse_record(&text)
                .filter(|record| record.0 < problem.tasks)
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
                if header.problem != *problem {
                    return Err(another_problem(path, &header.problem, origin, problem));
                }
                self.has_header = true;
                self.hosts.extend(header.host);
                self.versions.extend(header.version);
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
        Ok(has_lines)
    }
}

fn another_problem(path: &Path, found: &Problem, origin: &str, expected: &Problem) -> Error {
    if (&found.subject, found.method) == (&expected.subject, expected.method) {
        let path = path.display();
        let own = found.version;
        let other = expected.version;
        return Error::UnusableRecords(match own == other {
            true => format!(
                "{path} has {} tasks, where its plan has {}",
                found.tasks, expected.tasks
            ),
            false => format!(
                "{path} follows plan {own} and {origin} plan {other}, whose tasks cannot be added: to finish, \
                 keep the files with plan={own} in their first line, or those with plan={other}, in a directory \
                 of their own, and run the missing shards there with --plan {own} or --plan {other} to match"
            ),
        });
    }
    let difference = match found.to_string() == expected.to_string() {
        true => "other constraints".into(),
        false => expected.to_string(),
    };
    Error::UnusableRecords(format!(
        "{} holds records of another problem: it has {found}, and {origin} has {difference}",
        path.display()
    ))
}
