//! The lines of a record file, version 1.

use crate::board::{MAX_SIZE, OpenSquares};
use crate::plan::{LATEST, Problem};
use crate::{Method, Simd, bits};
use std::fmt;
use std::time::Duration;

pub(super) const MAGIC: &str = "nqueens-records";
pub(super) const EXTENSION: &str = "records";
const FORMAT: u32 = 1;

impl Problem {
    /// The part of the header that all files of a count share.
    fn identity(&self) -> String {
        let Problem {
            board,
            method,
            version,
            tasks,
        } = self;
        let rows: Vec<String> = board.rows.iter().map(|open| format!("{open:x}")).collect();
        let open = if board.is_unconstrained() {
            "all".into()
        } else {
            rows.join(",")
        };
        format!(
            "n={} open={open} method={method} plan={version} tasks={tasks}",
            board.size()
        )
    }

    pub(super) fn header(&self, simd: Simd, host: &str) -> String {
        let version = env!("CARGO_PKG_VERSION");
        Seal::HEADER.close(format!(
            "{MAGIC} {FORMAT} {} version={version} simd={simd} host={host}",
            self.identity()
        ))
    }

    pub(super) fn seal(&self) -> Seal {
        Seal(crc32fast::hash(format!("{} ", self.identity()).as_bytes()))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let constraints = if self.board.is_unconstrained() {
            ""
        } else {
            " with constraints"
        };
        write!(
            f,
            "n = {}{constraints} by {}, plan {}",
            self.board.size(),
            self.method,
            self.version
        )
    }
}

/// The checksum of what a line's own checksum continues from. For a record that is the problem's
/// identity, so a record is void in any file of another problem.
#[derive(Clone, Copy)]
pub(super) struct Seal(u32);

impl Seal {
    const HEADER: Seal = Seal(0);

    fn checksum(self, body: &str) -> String {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(body.as_bytes());
        format!("{:08x}", hasher.finalize())
    }

    fn close(self, body: String) -> String {
        format!("{body} {}\n", self.checksum(&body))
    }

    fn open(self, line: &str) -> Option<&str> {
        let (body, checksum) = line.rsplit_once(' ')?;
        (self.checksum(body) == checksum).then_some(body)
    }

    pub fn record(self, task: usize, sum: u128, cpu_time: Duration) -> String {
        self.close(format!("{task} {sum} {}", cpu_time.as_micros()))
    }

    /// The task, sum and CPU microseconds of an intact record.
    pub fn parse_record(self, line: &str) -> Option<(usize, u128, u64)> {
        let mut words = self.open(line)?.split(' ');
        let record = (
            words.next()?.parse().ok()?,
            words.next()?.parse().ok()?,
            words.next()?.parse().ok()?,
        );
        words.next().is_none().then_some(record)
    }
}

pub(super) struct Header {
    pub problem: Problem,
    pub simd: String,
}

/// The header on a line, or `None` if it has no intact one. `Err` says why an intact one is of no use.
pub(super) fn parse_header(line: &str) -> Result<Option<Header>, String> {
    let Some(rest) = line.strip_prefix(MAGIC) else {
        return Ok(None);
    };
    // A later format may check its lines in another way, so its number is read first.
    if let Some(Ok(format @ 2..)) = rest.split(' ').nth(1).map(str::parse::<u64>) {
        return Err(format!(
            "is in record format {format}, and this version reads format {FORMAT}: use a newer nqueens"
        ));
    }
    let Some(body) = Seal::HEADER.open(line) else {
        return Ok(None);
    };
    let field = |name: &str| {
        body.split(' ')
            .find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    };
    let plan = field("plan").unwrap_or_default();
    let version = match plan.parse() {
        Ok(version @ 1..=LATEST) => version,
        Ok(0) | Err(_) => return Err(format!("has a header with plan '{plan}', which is no plan")),
        Ok(_) => {
            return Err(format!(
                "follows plan {plan}, and this version knows plans up to {LATEST}: use a newer nqueens"
            ));
        }
    };
    let header = || {
        let size = field("n")?.parse().ok().filter(|&size| size <= MAX_SIZE)?;
        let row = |text| {
            u32::from_str_radix(text, 16)
                .ok()
                .filter(|open| open & !bits::first(size) == 0)
        };
        let rows = match field("open")? {
            "all" => vec![bits::first(size); size],
            rows => rows
                .split(',')
                .map(row)
                .collect::<Option<Vec<_>>>()
                .filter(|rows| rows.len() == size)?,
        };
        let method = [Method::Rows, Method::Parity]
            .into_iter()
            .find(|method| field("method") == Some(&method.to_string()))?;
        let problem = Problem {
            board: OpenSquares { rows },
            method,
            version,
            tasks: field("tasks")?.parse().ok()?,
        };
        let simd = field("simd")?.into();
        Some(Header { problem, simd })
    };
    header()
        .map(Some)
        .ok_or_else(|| "has a header that this version does not understand".into())
}
