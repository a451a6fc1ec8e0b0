//! The fields that every command's JSON starts with. Each command has a struct for the rest.

pub use super::seconds;
use super::{cpu_name, profile};
use crate::cli::console;
use nqueens::Stats;
use serde::{Serialize, Serializer};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// Written as a string. Counts are, because many readers round numbers above 2^53.
#[derive(Clone, Copy, Debug)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Those that do not apply are null.
#[derive(Default, Serialize)]
pub struct Common {
    pub n: usize,
    pub count: Option<Text<u128>>,
    pub method: Option<String>,
    pub simd: Option<String>,
    pub threads: Option<usize>,
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub plan: Option<u32>,
    pub profile: Option<profile::Fields>,
}

impl Common {
    pub fn of(n: usize, count: Option<u128>, stats: &Stats) -> Common {
        Common {
            n,
            count: count.map(Text),
            method: Some(stats.method.to_string()),
            simd: Some(stats.simd.to_string()),
            threads: Some(stats.threads),
            wall_seconds: seconds(stats.wall_time),
            cpu_seconds: seconds(stats.cpu_time),
            plan: Some(stats.plan),
            profile: None,
        }
    }
}

/// Writes one object on one line. That of a split is too long to be held in memory first.
pub fn write(common: Common, own: impl Serialize) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Line<Own> {
        #[serde(flatten)]
        common: Common,
        version: &'static str,
        cpu: Option<&'static str>,
        #[serde(flatten)]
        own: Own,
    }
    let line = Line {
        version: env!("CARGO_PKG_VERSION"),
        cpu: common.simd.as_ref().and_then(|_| cpu_name()),
        common,
        own,
    };
    let mut output = BufWriter::new(io::stdout().lock());
    let mut write = || {
        serde_json::to_writer(&mut output, &line)?;
        writeln!(output)?;
        output.flush()
    };
    write().map_err(console::write_error)
}
