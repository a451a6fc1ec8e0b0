//! A process's own file of records.

use super::format::{EXTENSION, Seal};
use crate::plan::Problem;
use crate::{Error, Simd, machine};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A power cut loses the records of at most this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

/// The standard library keys its hashers from the system's source of randomness.
fn random_number() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

fn has_a_name(file: &File) -> bool {
    #[cfg(unix)]
    return file
        .metadata()
        .is_ok_and(|data| std::os::unix::fs::MetadataExt::nlink(&data) > 0);
    #[cfg(not(unix))]
    file.metadata().is_ok()
}

/// Appends each record in one write, unbuffered, so that a kill loses none.
pub(crate) struct Writer {
    file: File,
    /// Whether the file system can tell if the file has been deleted.
    counts_names: bool,
    path: PathBuf,
    seal: Seal,
    unsynced_since: Option<Instant>,
}

impl Writer {
    /// Creates this process's own file, with its header on disk.
    pub fn create(directory: &Path, problem: &Problem, simd: Simd) -> Result<Writer, Error> {
        fs::create_dir_all(directory).map_err(Error::io("create the directory", directory))?;
        let plain =
            |character: &char| character.is_ascii_alphanumeric() || ".-_".contains(*character);
        let host: String = machine::host_name()
            .chars()
            .filter(plain)
            .take(64)
            .collect();
        // Containers share host names and process numbers, and directories get copied together.
        let name = format!(
            "{host}-{}-{:016x}.{EXTENSION}",
            std::process::id(),
            random_number()
        );
        let path = directory.join(name);
        let file = File::options()
            .append(true)
            .create_new(true)
            .open(&path)
            .map_err(Error::io("write in", directory))?;
        let mut writer = Writer {
            counts_names: has_a_name(&file),
            file,
            path,
            seal: problem.seal(),
            unsynced_since: None,
        };
        writer.write(&problem.header(simd, &host))?;
        writer.sync()?;
        // This makes the new name last. Some systems cannot sync a directory, and need not.
        for directory in directory
            .canonicalize()
            .iter()
            .flat_map(|path| path.ancestors().take(2))
        {
            let _ = File::open(directory).and_then(|directory| directory.sync_all());
        }
        Ok(writer)
    }

    pub fn append(&mut self, task: usize, sum: u128, cpu_time: Duration) -> Result<(), Error> {
        self.write(&self.seal.record(task, sum, cpu_time))
    }

    fn write(&mut self, line: &str) -> Result<(), Error> {
        self.unsynced_since.get_or_insert_with(Instant::now);
        self.file
            .write_all(line.as_bytes())
            .map_err(Error::io("write", &self.path))
    }

    pub fn sync_if_due(&mut self) -> Result<(), Error> {
        if self
            .unsynced_since
            .is_some_and(|since| since.elapsed() >= SYNC_INTERVAL)
        {
            self.sync()
        } else {
            Ok(())
        }
    }

    pub fn sync(&mut self) -> Result<(), Error> {
        let synced = match self.unsynced_since.take() {
            None => Ok(()),
            // Writing on would succeed, and record nothing.
            Some(_) if self.counts_names && !has_a_name(&self.file) => Err(io::Error::other(
                "it was deleted or replaced during the run",
            )),
            Some(_) => self.file.sync_data(),
        };
        synced.map_err(Error::io("write", &self.path))
    }
}
