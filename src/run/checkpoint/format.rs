//! The lines of a record file, version 1.

use crate::methods::plan::{LATEST_PLAN, Problem, Subject};
use crate::problem::bits;
use crate::problem::board::{MAX_SIZE, OpenSquares};
use crate::{Method, Simd, Symmetric};
use std::fmt;
use std::time::Duration;

pub(super) const MAGIC: &str = "nqueens-records";
pub(super) const EXTENSION: &str = "records";
const FORMAT: u32 = 1;

impl Problem {
    /// The part of the header that all files of a count share.
    fn identity(&self) -> String {
        let Problem {
            subject,
            method,
            version,
            tasks,
        } = self;
        let open = subject.constraints().map_or("all".into(), |board| {
            Vec::from_iter(board.rows.iter().map(|open| format!("{open:x}"))).join(",")
        });
        let turn = (subject.turn()).map_or(String::new(), |turn| format!(" turn={turn}"));
        format!(
            "n={} open={open} method={method}{turn} plan={version} tasks={tasks}",
            subject.size()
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
        write!(f, "n = {}", self.subject.size())?;
        if self.subject.constraints().is_some() {
            write!(f, " with constraints")?;
        }
        match self.subject.turn() {
            Some(turn) => write!(f, ", {turn} turn")?,
            None => write!(f, " by {}", self.method)?,
        }
        write!(f, ", plan {}", self.version)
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
    pub host: Option<String>,
    /// That of the program.
    pub version: Option<String>,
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
        Ok(version @ 1..=LATEST_PLAN) => version,
        Ok(0) | Err(_) => return Err(format!("has a header with plan '{plan}', which is no plan")),
        Ok(_) => {
            return Err(format!(
                "follows plan {plan}, and this version knows plans up to {LATEST_PLAN}: use a newer nqueens"
            ));
        }
    };
    let header = || {
        let size = field("n")?.parse().ok()?;
        let method = field("method")?.parse().ok()?;
        let subject = match (method, field("open")?) {
            (Method::Rows | Method::Parity, open) => Subject::Board(open_squares(size, open)?),
            (Method::Symmetric, "all") => {
                Subject::Symmetric(Symmetric::new(size, field("turn")?.parse().ok()?).ok()?)
            }
            _ => return None,
        };
        let problem = Problem {
            subject,
            method,
            version,
            tasks: field("tasks")?.parse().ok()?,
        };
        let named = |name| field(name).filter(|it| !it.is_empty()).map(String::from);
        Some(Header {
            problem,
            simd: field("simd")?.into(),
            host: named("host"),
            version: named("version"),
        })
    };
    header()
        .map(Some)
        .ok_or_else(|| "has a header that this version does not understand".into())
}

/// The board that a header's word `open` describes.
fn open_squares(size: usize, open: &str) -> Option<OpenSquares> {
    let all = (size <= MAX_SIZE).then(|| bits::first(size))?;
    let row = |text| (u32::from_str_radix(text, 16).ok()).filter(|open| open & !all == 0);
    let rows = match open {
        "all" => vec![all; size],
        rows => rows.split(',').map(row).collect::<Option<_>>()?,
    };
    (rows.len() == size).then_some(OpenSquares { rows })
}
