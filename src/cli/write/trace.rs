//! The timeline of a run, for Perfetto.

use anyhow::Context;
use nqueens::Profile;
use serde::Serialize;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Serialize)]
#[serde(untagged)]
enum Event {
    Process {
        name: &'static str,
        ph: char,
        pid: usize,
        args: Named,
    },
    Work {
        name: String,
        ph: char,
        pid: usize,
        tid: usize,
        ts: f64,
        dur: f64,
    },
}

#[derive(Serialize)]
struct Named {
    name: String,
}

fn events(&(pid, ref profile): &(usize, Profile)) -> impl Iterator<Item = Event> {
    let args = Named {
        name: format!("n = {pid}"),
    };
    let work = profile.spans.iter().map(move |span| {
        let [ts, dur] = [span.start, span.duration].map(|time| time.as_nanos() as f64 / 1e3);
        Event::Work {
            name: super::task_name(span.task, profile),
            ph: 'X',
            pid,
            tid: span.thread,
            ts,
            dur,
        }
    });
    std::iter::once(Event::Process {
        name: "process_name",
        ph: 'M',
        pid,
        args,
    })
    .chain(work)
}

/// A Chrome trace. Each n is a process in it, and each stretch of work on a task an event.
pub struct Trace {
    path: PathBuf,
    file: File,
    runs: Vec<(usize, Profile)>,
}

impl Trace {
    /// Opens the file now, so that a bad path fails before the work. It keeps its contents until then.
    pub fn open(path: &Path) -> anyhow::Result<Trace> {
        let file = File::options()
            .write(true)
            .truncate(false)
            .create(true)
            .open(path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Trace {
            path: path.to_owned(),
            file,
            runs: Vec::new(),
        })
    }

    pub fn add(&mut self, size: usize, profile: Profile) {
        self.runs.push((size, profile));
    }

    pub fn write(self) -> anyhow::Result<()> {
        if self.runs.is_empty() {
            return Ok(());
        }
        let write = || {
            if self.file.metadata()?.is_file() {
                self.file.set_len(0)?;
            }
            let mut output = BufWriter::new(&self.file);
            write!(output, "{{\"traceEvents\":[")?;
            for (index, event) in self.runs.iter().flat_map(events).enumerate() {
                writeln!(output, "{}", if index == 0 { "" } else { "," })?;
                serde_json::to_writer(&mut output, &event)?;
            }
            writeln!(output, "\n]}}")?;
            output.flush()
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
