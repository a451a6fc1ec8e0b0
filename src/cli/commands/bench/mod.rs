//! `nqueens bench`: how a count scales with threads, and a burn-in.

mod report;

use crate::cli::args::BenchArgs;
use crate::cli::{Outcome, human, known, progress};
use anyhow::{Context, ensure};
use nqueens::{Board, Error, Options, Progress, Stats};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// One count of a larger board takes a core for months.
const LARGEST: usize = 27;

/// Threads that get less CPU time than this share of their busy time have competed for the CPUs.
const LEAST_CPU_SHARE: f64 = 0.8;
/// Some systems count CPU time in ticks, which tell nothing about less.
const LEAST_BUSY_TIME: Duration = Duration::from_millis(100);

pub fn run(args: &BenchArgs) -> anyhow::Result<Outcome> {
    let board = Board::new(args.size)?;
    let published = known::of(&board)
        .with_context(|| format!("n = {} has no published count to check", args.size))?;
    ensure!(
        args.size <= LARGEST,
        "n = {} takes too long to time: bench takes n up to {LARGEST}",
        args.size
    );
    let options = args.way.applied_to(args.running.options()?);
    let mut bench = Bench {
        rows: Vec::from_iter(
            thread_counts(args, &board, &options)?
                .into_iter()
                .map(Row::new),
        ),
        board,
        expected: published.total,
        runs: args.runs,
        burn_in: args.burn_in,
    };
    let label = format!("n = {}", args.size);
    let wrong = progress::watch(
        &label,
        args.running.progress,
        &options,
        |options, report| bench.measure(options, report),
    );
    // The rows that were measured before an interruption or a wrong total are still worth having.
    let written = report::write(&bench, args.table.format());
    match wrong? {
        None => written.map(|()| Outcome::Done),
        Some(wrong) => {
            let heading = format!(
                "{label} gave {} on {}, after {}",
                wrong.total,
                human::plural(wrong.stats.threads, "thread"),
                human::plural(bench.right_counts(), "right count")
            );
            Ok(known::compare(
                &heading,
                &bench.board,
                [Some(wrong.total), None],
                false,
            ))
        }
    }
}

/// The threads of each row, in ascending order.
fn thread_counts(args: &BenchArgs, board: &Board, options: &Options) -> anyhow::Result<Vec<usize>> {
    let mut counts = args.threads.clone();
    if counts.is_empty() {
        // The shortest estimate shows how many threads this count takes here.
        let briefly = options.clone().sampling_time(Duration::ZERO);
        let all = nqueens::estimate(board, &briefly, |_| {})?.threads;
        counts.push(all);
        if args.burn_in.is_none() {
            counts.extend((0..=all.ilog2()).map(|power| 1 << power));
        }
    }
    counts.sort_unstable();
    counts.dedup();
    ensure!(
        args.burn_in.is_none() || counts.len() == 1,
        "--for takes one number of threads, not a list"
    );
    Ok(counts)
}

struct Bench {
    board: Board,
    expected: u128,
    rows: Vec<Row>,
    runs: usize,
    /// If there is one, it takes the place of `runs`.
    burn_in: Option<Duration>,
}

/// The right counts on one number of threads.
struct Row {
    threads: usize,
    last: Option<Stats>,
    wall_times: Times,
    cpu_times: Times,
    /// Of all counts together.
    cpu_time: Duration,
    busy_time: Duration,
}

impl Row {
    fn new(threads: usize) -> Row {
        Row {
            threads,
            last: None,
            wall_times: Times::default(),
            cpu_times: Times::default(),
            cpu_time: Duration::ZERO,
            busy_time: Duration::ZERO,
        }
    }

    /// The share of their busy time in which the threads had a CPU, if that is clearly not all of it.
    fn starved_share(&self) -> Option<f64> {
        let share = self.cpu_time.div_duration_f64(self.busy_time);
        (self.busy_time >= LEAST_BUSY_TIME && share < LEAST_CPU_SHARE).then_some(share)
    }
}

/// How often each number of microseconds was seen. A list would grow for as long as a burn-in lasts.
#[derive(Default)]
struct Times(BTreeMap<u128, usize>);

impl Times {
    fn add(&mut self, time: Duration) {
        *self.0.entry(time.as_micros().max(1)).or_default() += 1;
    }

    fn count(&self) -> usize {
        self.0.values().sum()
    }

    fn median_seconds(&self) -> f64 {
        let ascending =
            (self.0.iter()).flat_map(|(&time, &count)| std::iter::repeat_n(time, count));
        let middle = [(self.count() - 1) / 2, self.count() / 2];
        let both: u128 = middle
            .iter()
            .filter_map(|&at| ascending.clone().nth(at))
            .sum();
        both as f64 / 2e6
    }
}

impl Bench {
    /// Counts on each row's threads in turn, round after round. Stops at a wrong count, and returns it.
    fn measure(
        &mut self,
        options: &Options,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Option<nqueens::Count>, Error> {
        let start = Instant::now();
        // The progress assumes that twice the threads take half the time.
        let round: f64 = self.rows.iter().map(|row| 1.0 / row.threads as f64).sum();
        let mut done = 0.0;
        for rounds in 1.. {
            for row in &mut self.rows {
                let share = 1.0 / (row.threads as f64 * round * self.runs as f64);
                let options = options.clone().threads(row.threads);
                let count = nqueens::count_with_progress(&self.board, &options, |mut progress| {
                    progress.elapsed = start.elapsed();
                    let fraction = match self.burn_in {
                        Some(time) => progress.elapsed.div_duration_f64(time),
                        None => done + share * progress.fraction,
                    };
                    progress.fraction = fraction.min(1.0);
                    let to_go = progress.elapsed.as_secs_f64() * (1.0 / progress.fraction - 1.0);
                    progress.remaining = Duration::try_from_secs_f64(to_go).ok();
                    progress.is_settled |= done > 0.0;
                    report(progress);
                })?;
                if count.total != self.expected {
                    return Ok(Some(count));
                }
                done += share;
                row.wall_times.add(count.stats.wall_time);
                row.cpu_times.add(count.stats.cpu_time);
                row.cpu_time += count.stats.cpu_time;
                row.busy_time += count.stats.busy_time;
                row.last = Some(count.stats);
            }
            if (self.burn_in).map_or(rounds == self.runs, |time| start.elapsed() >= time) {
                break;
            }
        }
        Ok(None)
    }

    fn right_counts(&self) -> usize {
        self.rows.iter().map(|row| row.wall_times.count()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_wrong_total_ends_even_a_long_burn_in() {
        let mut bench = Bench {
            board: Board::new(8).unwrap(),
            expected: 93,
            rows: vec![Row::new(1)],
            runs: 3,
            burn_in: Some(Duration::from_secs(86_400)),
        };
        let wrong = bench.measure(&Options::new(), &mut |_| {}).unwrap();
        assert_eq!((wrong.unwrap().total, bench.right_counts()), (92, 0));
    }

    #[test]
    fn a_row_is_starved_if_its_threads_often_lacked_a_cpu() {
        let share = |cpu_millis, busy_millis| {
            let row = Row {
                cpu_time: Duration::from_millis(cpu_millis),
                busy_time: Duration::from_millis(busy_millis),
                ..Row::new(2)
            };
            row.starved_share()
        };
        assert_eq!(share(500, 1000), Some(0.5));
        assert_eq!([share(950, 1000), share(0, 10), share(0, 0)], [None; 3]);
    }

    #[test]
    fn a_median_lies_between_the_middle_times() {
        let mut times = Times::default();
        for (seconds, median) in [(9, 9.0), (1, 5.0), (1, 1.0), (4, 2.5), (30, 4.0)] {
            times.add(Duration::from_secs(seconds));
            assert_eq!(times.median_seconds(), median);
        }
    }
}
