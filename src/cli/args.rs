//! Declares the commands and options. `values` parses what is typed for them.

use super::choices::{
    BoardForm, ColumnArg, Format, MethodArg, OrderArg, SimdArg, TableFormat, TurnArg, VerifyMethod,
    When,
};
use super::launcher;
use super::values::{self, Seed, Sizes};
use clap::{Args, Parser, Subcommand};
use nqueens::{Options, Simd};
use regex::Regex;
use std::path::PathBuf;
use std::time::Duration;

pub const DESCRIPTION: &str = "`nqueens 8` is short for `nqueens count 8`. With no arguments, nqueens reads n from standard \
input and prints every board, as `nqueens print --order swap` does.\n\n\
There are two independent methods: `rows` searches row by row, and `parity` joins partial placements, \
which is far faster on large boards.\n\n\
Exit status: 0 done; 1 a check failed, work is missing or none was found; 2 bad usage, bad input or an I/O \
error; 128 + the signal when interrupted.";

pub const EXAMPLES: &str = "  nqueens 18                        count
  nqueens count 4..16               a table, as an OEIS b-file
  nqueens print 6 --format columns  list the solutions
  nqueens split 12                  the count below each pair of top queens
  nqueens 8 --queen b4 --queen d5   complete a board
  nqueens find 1000 --queen 0,7     one solution of a large board
  nqueens squares 8                 the solutions through each square
  nqueens check mine.txt --all      judge a listing
  nqueens verify counts.csv         judge a table
  nqueens bench                     how a count scales with threads
  nqueens 21 --checkpoint q21       a run that can be resumed";

/// Counts, prints and verifies solutions of the N-queens problem.
#[derive(Parser)]
#[command(
    name = "nqueens",
    bin_name = "nqueens",
    version,
    override_usage = "nqueens <N> [OPTIONS]\n       nqueens <COMMAND>",
    after_help = format!("{DESCRIPTION}\n\nExamples:\n{EXAMPLES}")
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count the solutions
    Count(CountArgs),
    /// List the solutions
    Print(PrintArgs),
    /// Count the solutions that start with each way to fill the top rows
    ///
    /// Every format but `text` has the CPU time of each line too, and `svg` draws heat maps of both.
    Split(SplitArgs),
    /// Give one solution, of a board of any size
    Find(FindArgs),
    /// Count, for each square, the solutions that have a queen on it
    Squares(SquaresArgs),
    /// Check a listing of solutions, from any program
    Check(CheckArgs),
    /// Recompute the published table, or check the table in a file
    Verify(VerifyArgs),
    /// Predict the time and memory of a count, from a few seconds of its work
    Estimate(EstimateArgs),
    /// Time a count on more and more threads, or burn a machine in
    ///
    /// The format `svg` plots the speed-up against the threads, beside the ideal line.
    Bench(BenchArgs),
    /// Add up the work recorded in checkpoint directories
    Merge(MergeArgs),
    /// Recompute a sample of recorded tasks, or chosen ones
    Audit(AuditArgs),
    /// Write the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the manual page
    Man,
}

#[derive(Args)]
pub struct CountArgs {
    /// The size, from 0 to 32 or larger with constraints, or a range A..B with both ends [default: the board's, or from standard input]
    #[arg(value_name = "N", value_parser = values::sizes, allow_negative_numbers = true)]
    pub sizes: Option<Sizes>,
    #[command(flatten)]
    pub way: Way,
    /// Count solutions up to rotation and reflection
    #[arg(long, conflicts_with_all = ["board", "queen", "block", "shard"])]
    pub fundamental: bool,
    /// Count only the solutions that this turn leaves unchanged; N may then be up to 48
    #[arg(long, value_enum, value_name = "TURN", conflicts_with_all = ["board", "queen", "block", "fundamental", "method", "plan"])]
    pub symmetric: Option<TurnArg>,
    /// Write one JSON object per n
    #[arg(long)]
    pub json: bool,
    /// Say on standard error how long it took, and on how many threads
    #[arg(long)]
    pub time: bool,
    /// Say on standard error where the time went
    #[arg(long)]
    pub profile: bool,
    /// Write the task timeline as a Chrome trace, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Record finished tasks in DIR, and skip those already there
    #[arg(long, value_name = "DIR")]
    pub checkpoint: Option<PathBuf>,
    /// Do share I of K, from 0; `rank/K` takes I from MPI or from a scheduler
    #[arg(long, value_name = "I/K", value_parser = launcher::shard, requires = "checkpoint", allow_hyphen_values = true)]
    pub shard: Option<launcher::Chosen>,
    #[command(flatten)]
    pub constraints: Constraints,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct PrintArgs {
    /// The size, from 0 to 32 or larger with constraints [default: the board's, or from standard input]
    #[arg(value_name = "N", value_parser = values::board_size, allow_negative_numbers = true)]
    pub size: Option<usize>,
    /// The order of the boards [default: lex, or with constraints above n = 32 that of the search]
    #[arg(long, value_enum)]
    pub order: Option<OrderArg>,
    /// The form of the boards [default: board up to n = 2000, else columns]
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Count the columns of `--format columns` from 1, as the OEIS does
    #[arg(long)]
    pub one_based: bool,
    /// Stop after K boards
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<u64>,
    /// List only the least board of each family of rotations and reflections
    #[arg(long, conflicts_with_all = ["board", "queen", "block"])]
    pub fundamental: bool,
    /// List only the solutions that this turn leaves unchanged; N may then be up to 48
    #[arg(long, value_enum, value_name = "TURN", conflicts_with_all = ["board", "queen", "block"])]
    pub symmetric: Option<TurnArg>,
    /// When to show progress on standard error
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    pub progress: When,
    #[command(flatten)]
    pub constraints: Constraints,
}

#[derive(Args)]
pub struct SplitArgs {
    /// The size, from 0 to 32 [default: the board's]
    #[arg(value_name = "N", value_parser = values::size, allow_negative_numbers = true, required_unless_present = "board")]
    pub size: Option<usize>,
    /// The number of top rows, from 1 to N [default: 2, or N if that is less]
    #[arg(long, value_name = "K", value_parser = values::positive, allow_negative_numbers = true)]
    pub rows: Option<usize>,
    #[command(flatten)]
    pub table: Table,
    /// Write the columns counted from 1
    #[arg(long)]
    pub one_based: bool,
    /// Say on standard error how well the lines would share out among 8 and 64 threads
    #[arg(long)]
    pub profile: bool,
    #[command(flatten)]
    pub constraints: Constraints,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct FindArgs {
    /// The size, from 0 to 100000000 [default: the board's]
    #[arg(value_name = "N", value_parser = values::large_size, allow_negative_numbers = true, required_unless_present = "board")]
    pub size: Option<usize>,
    /// Give another solution; the same seed gives the same one
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// The form of the solution [default: board up to n = 64, else columns]
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Count the columns of `--format columns` from 1, as the OEIS does
    #[arg(long)]
    pub one_based: bool,
    /// The number of threads, which does not change the solution [default: as for `count`]
    #[arg(short, long, value_name = "T", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// When to show progress on standard error
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    pub progress: When,
    #[command(flatten)]
    pub constraints: Constraints,
}

#[derive(Args)]
pub struct SquaresArgs {
    /// The size, from 0 to 32 [default: the board's]
    #[arg(value_name = "N", value_parser = values::size, allow_negative_numbers = true, required_unless_present = "board")]
    pub size: Option<usize>,
    /// Only this row, from 0
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    pub row: Option<usize>,
    #[command(flatten)]
    pub table: Table,
    /// How to count
    #[arg(long, value_enum, default_value_t)]
    pub method: MethodArg,
    /// Record finished tasks in DIR, and skip those already there
    #[arg(long, value_name = "DIR")]
    pub checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub constraints: Constraints,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Boards as grids, lists of columns or squares, JSON or FEN; `-` is standard input. Each file is judged by itself
    #[arg(value_name = "FILE", default_value = "-")]
    pub files: Vec<PathBuf>,
    /// The assignment: every board and every total is of this size
    #[arg(long, value_name = "N", value_parser = values::large_size, allow_negative_numbers = true)]
    pub size: Option<usize>,
    /// Every solution must be there
    #[arg(long)]
    pub all: bool,
    /// A board stands for its rotations and reflections, so two of one family are a repeat
    #[arg(long, conflicts_with_all = ["board", "queen", "block"])]
    pub fundamental: bool,
    #[command(flatten)]
    pub strictness: Strictness,
    /// Write a JSON object for each file
    #[arg(long)]
    pub json: bool,
    /// When to show progress on standard error
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    pub progress: When,
    #[command(flatten)]
    pub constraints: Constraints,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// Tables to check; `-` is standard input. Each file is judged by itself [default: the published table]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The largest n to recompute [default: 18, or 16 with `rows` or `both`]
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true)]
    pub max_n: Option<usize>,
    /// How to count
    #[arg(long, value_enum, default_value_t)]
    pub method: VerifyMethod,
    /// The plan of `parity` where a board has both [default: 2 from n = 20]
    #[arg(long, value_name = "V", value_parser = values::plan, allow_negative_numbers = true)]
    pub plan: Option<u32>,
    /// What the file's columns hold, from the left; any further ones are skipped
    #[arg(
        long,
        value_name = "LIST",
        value_enum,
        value_delimiter = ',',
        ignore_case = true,
        requires = "files"
    )]
    pub columns: Option<Vec<ColumnArg>>,
    /// The n of the first count, in a list of terms [default: 0 if it begins `1, 1`, and 1 if it begins `1, 0`]
    #[arg(long, value_name = "N", value_parser = values::size, allow_negative_numbers = true, requires = "files")]
    pub first_n: Option<usize>,
    /// Remove what this regular expression matches from each line of the files; repeatable
    #[arg(long, value_name = "REGEX", value_parser = values::pattern, requires = "files", allow_hyphen_values = true)]
    pub ignore: Vec<Regex>,
    #[command(flatten)]
    pub strictness: Strictness,
    /// Write one JSON object per n
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args, Default)]
pub struct Strictness {
    /// Refuse a file in which any number but a time would be skipped or passed over
    #[arg(long)]
    pub strict: bool,
    /// Skip the series of this name, which would be refused; repeatable. It never skips a count that is judged
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub skip: Vec<String>,
}

#[derive(Args)]
pub struct EstimateArgs {
    /// The size, from 0 to 32 or larger with constraints, or a range A..B with both ends [default: the board's]
    #[arg(value_name = "N", value_parser = values::sizes, allow_negative_numbers = true, required_unless_present = "board")]
    pub sizes: Option<Sizes>,
    /// Include the search for the count up to rotation and reflection
    #[arg(long, conflicts_with_all = ["board", "queen", "block"])]
    pub fundamental: bool,
    /// Count only the solutions that this turn leaves unchanged; N may then be up to 48
    #[arg(long, value_enum, value_name = "TURN", conflicts_with_all = ["board", "queen", "block", "fundamental", "method", "plan"])]
    pub symmetric: Option<TurnArg>,
    #[command(flatten)]
    pub way: Way,
    /// Write one JSON object per n
    #[arg(long)]
    pub json: bool,
    /// Sample the work for this long, such as 60s; longer gives a surer figure [default: 5s]
    #[arg(long = "for", value_name = "DURATION", value_parser = humantime::parse_duration, allow_hyphen_values = true)]
    pub sampling_time: Option<Duration>,
    /// Say on standard error where the time would go
    #[arg(long)]
    pub profile: bool,
    #[command(flatten)]
    pub constraints: Constraints,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct BenchArgs {
    /// The size, from 0 to 27
    #[arg(value_name = "N", default_value_t = 20, value_parser = values::size, allow_negative_numbers = true)]
    pub size: usize,
    /// The threads of each row, such as 1,8,16 [default: 1, 2, 4 and so on, up to all that a count may use]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Vec<usize>,
    /// The number of counts for each row
    #[arg(long, value_name = "K", default_value_t = 3, value_parser = values::positive, allow_negative_numbers = true)]
    pub runs: usize,
    /// Burn in: count on all threads for this long, such as 90s or 2h, and stop at the first wrong total
    #[arg(long = "for", value_name = "DURATION", value_parser = humantime::parse_duration, conflicts_with = "runs", allow_hyphen_values = true)]
    pub burn_in: Option<Duration>,
    #[command(flatten)]
    pub table: Table,
    #[command(flatten)]
    pub way: Way,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct MergeArgs {
    /// Checkpoint directories of one count
    #[arg(value_name = "DIR", required = true)]
    pub directories: Vec<PathBuf>,
    /// Write a JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct AuditArgs {
    /// Checkpoint directories of one count
    #[arg(value_name = "DIR", required = true)]
    pub directories: Vec<PathBuf>,
    /// The number of tasks to recompute
    #[arg(long, value_name = "K", default_value_t = 4, value_parser = values::positive, allow_negative_numbers = true)]
    pub sample: usize,
    /// Picks the sample: a number, or `digest` to let a finished count's own sums pick it [default: a new number, which the verdict names]
    #[arg(long, value_name = "S", value_parser = values::seed, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Recompute this task, and no sample; repeatable
    #[arg(long, value_name = "I", value_parser = values::task, conflicts_with_all = ["sample", "seed"], allow_negative_numbers = true)]
    pub task: Vec<usize>,
    /// Write a JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Args)]
pub struct Table {
    /// The form of the result
    #[arg(long, value_enum, default_value_t, overrides_with = "json")]
    format: TableFormat,
    /// The same as --format json
    #[arg(long, overrides_with = "format")]
    json: bool,
}

impl Table {
    pub fn format(&self) -> TableFormat {
        if self.json {
            TableFormat::Json
        } else {
            self.format
        }
    }
}

#[derive(Args)]
pub struct Way {
    /// How to count
    #[arg(long, value_enum, default_value_t)]
    pub method: MethodArg,
    /// The plan of tasks: 1, or 2 for `parity` on an empty even board [default: that of any records, else 2 from n = 20]
    #[arg(long, value_name = "V", value_parser = values::plan, allow_negative_numbers = true)]
    pub plan: Option<u32>,
}

impl Way {
    pub fn applied_to(&self, options: Options) -> Options {
        (self.plan.into_iter()).fold(options.method(self.method.into()), Options::plan)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Constraints")]
pub struct Constraints {
    /// A grid with `Q` for a queen and `X` for blocked, a list of columns or squares, JSON, FEN or a CSPLib file; `-` is standard input. Any but a plain grid or CSPLib's may need one of the options below
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Fix a queen on ROW,COL (from 0 at the top left) or on a chess square such as b4; repeatable
    #[arg(long, value_name = "SQ", allow_hyphen_values = true)]
    pub queen: Vec<String>,
    /// Block a square; repeatable
    #[arg(long, value_name = "SQ", allow_hyphen_values = true)]
    pub block: Vec<String>,
    /// The form of the board file, or for `check` that of the listings [default: that of the first board]
    #[arg(long, value_enum, value_name = "FORM")]
    pub from: Option<BoardForm>,
    /// This mark in the grid of --board is a blocked square
    #[arg(long, value_name = "CHAR", value_parser = values::mark, requires = "board", allow_hyphen_values = true)]
    pub blocked_mark: Option<char>,
    /// This mark in the grid of --board is a queen
    #[arg(long, value_name = "CHAR", value_parser = values::mark, requires = "board", allow_hyphen_values = true)]
    pub queen_mark: Option<char>,
    /// The number of the left column in the files that are read: 0 or 1 [default: what their numbers show]
    #[arg(long, value_name = "C", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub first_column: Option<u8>,
    /// Remove what this regular expression matches from each line that is read; repeatable
    #[arg(long, value_name = "REGEX", value_parser = values::pattern, allow_hyphen_values = true)]
    pub ignore: Vec<Regex>,
}

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub struct Machine {
    /// The number of threads [default: RAYON_NUM_THREADS, else as many of the CPUs as the work repays]
    #[arg(short, long, value_name = "T", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    #[command(flatten)]
    pub running: Running,
}

/// What `bench` shares with the commands that have one number of threads.
#[derive(Args)]
pub struct Running {
    /// A ceiling for the memory, such as 512M or 4G [default: 3/4 of what the machine, its container or Slurm allows]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, allow_hyphen_values = true)]
    pub memory: Option<u64>,
    /// The instruction set
    #[arg(long, value_enum, default_value_t)]
    pub simd: SimdArg,
    /// When to show progress on standard error
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    pub progress: When,
}

impl Machine {
    pub fn options(&self) -> Result<Options, nqueens::Error> {
        let options = self.running.options()?;
        Ok(self.threads.into_iter().fold(options, Options::threads))
    }
}

impl Running {
    pub fn options(&self) -> Result<Options, nqueens::Error> {
        let simd = self.simd.into();
        if simd != Simd::Auto && !Simd::available().contains(&simd) {
            return Err(nqueens::Error::SimdUnavailable(simd));
        }
        let options = Options::new().simd(simd);
        Ok(self.memory.into_iter().fold(options, Options::memory))
    }
}
