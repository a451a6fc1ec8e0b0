//! A process's own file of records.

use super::format::{EXTENSION, Seal};
use crate::engine::machine;
use crate::methods::plan::Problem;
use crate::{Error, Simd};
use same_file::Handle;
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

/// Some file systems refuse the fullest kind of sync, as SMB does on macOS, and some every kind.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let refusals = [
            Errno::INVAL,
            Errno::NOTSUP,
            Errno::OPNOTSUPP,
            Errno::NOTTY,
            Errno::NOSYS,
        ];
        if let Some(error) = synced.as_ref().err().and_then(Errno::from_io_error)
            && refusals.contains(&error)
        {
            return match rustix::fs::fsync(file) {
                Err(error) if !refusals.contains(&error) => Err(error.into()),
                _ => Ok(()),
            };
        }
    }
    synced
}

/// Appends each record in one write, unbuffered, so that a kill loses none.
pub(crate) struct Writer {
    file: Handle,
    /// Whether the file system can tell that a name leads to this file.
    is_recognised: bool,
    path: PathBuf,
    /// The same, whatever becomes of the working directory.
    full_path: PathBuf,
    bytes: u64,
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
            .read(true)
            .open(&path)
            .and_then(Handle::from_file)
            .map_err(Error::io("write in", directory))?;
        let mut writer = Writer {
            is_recognised: Handle::from_path(&path).is_ok_and(|named| named == file),
            full_path: std::path::absolute(&path).map_err(Error::io("write", &path))?,
            bytes: 0,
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
        self.bytes += line.len() as u64;
        self.file
            .as_file()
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

    /// Fails too if the records are no longer where a merge will look, for writing would still
    /// succeed. NFS renames an open file that is deleted.
    pub fn sync(&mut self) -> Result<(), Error> {
        self.unsynced_since = None;
        let synced = || {
            sync(self.file.as_file())?;
            let is_named = match Handle::from_path(&self.full_path) {
                Ok(named) => named == self.file || !self.is_recognised,
                Err(error) if error.kind() == io::ErrorKind::NotFound => false,
                Err(error) => return Err(error),
            };
            match is_named && self.file.as_file().metadata()?.len() == self.bytes {
                true => Ok(()),
                false => Err(io::Error::other(
                    "it was changed, renamed, deleted or replaced during the run",
                )),
            }
        };
        synced().map_err(Error::io("write", &self.path))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn a_refused_sync_is_no_error() {
        let device = std::fs::File::create("/dev/null").unwrap();
        assert!(device.sync_data().is_err());
        super::sync(&device).unwrap();
    }
}
