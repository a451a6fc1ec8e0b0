//! How evenly the subproblems of a split would load some threads, by their measured times.

use super::queens;
use crate::cli::human;
use nqueens::Subproblem;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

const THREADS: [usize; 2] = [8, 64];

/// The time of the thread that ends last, given the times of the subproblems and the number of threads.
type Schedule = fn(&[Duration], usize) -> Option<Duration>;

const SCHEDULES: [(&str, Schedule); 3] = [
    ("equal blocks", in_blocks),
    ("taking turns", in_turns),
    ("next when free", when_free),
];

fn in_blocks(times: &[Duration], threads: usize) -> Option<Duration> {
    let start = |thread: usize| times.len() * thread / threads;
    let block = |thread| times[start(thread)..start(thread + 1)].iter().sum();
    (0..threads).map(block).max()
}

fn in_turns(times: &[Duration], threads: usize) -> Option<Duration> {
    let turns = |thread| times.iter().skip(thread).step_by(threads).sum();
    (0..threads).map(turns).max()
}

fn when_free(times: &[Duration], threads: usize) -> Option<Duration> {
    let mut ends = BinaryHeap::from(vec![Reverse(Duration::ZERO); threads]);
    for &time in times {
        ends.peek_mut()?.0 += time;
    }
    ends.into_iter().map(|end| end.0).max()
}

#[derive(Serialize)]
pub struct Speedup {
    schedule: &'static str,
    threads: usize,
    speedup: f64,
}

/// Schedule by schedule. There is none if nothing took any time.
pub fn speedups(lines: &[Subproblem]) -> Vec<Speedup> {
    let times = Vec::from_iter(lines.iter().map(|line| line.cpu_time));
    let all: Duration = times.iter().sum();
    let of = |(schedule, end): (&'static str, Schedule)| {
        THREADS.map(|threads| {
            let end = end(&times, threads).filter(|end| !end.is_zero())?;
            let speedup = all.div_duration_f64(end);
            Some(Speedup {
                schedule,
                threads,
                speedup,
            })
        })
    };
    SCHEDULES.into_iter().flat_map(of).flatten().collect()
}

pub fn text(size: usize, lines: &[Subproblem]) -> String {
    let all: Duration = lines.iter().map(|line| line.cpu_time).sum();
    let mut text = format!("profile of the split of n = {size}\n");
    let dearest = lines.iter().min_by_key(|line| Reverse(line.cpu_time));
    let Some(dearest) = dearest.filter(|_| !all.is_zero()) else {
        return text + "  nothing took any time\n";
    };
    text += &format!(
        "  dearest line     {}: {}, {:.1}% of all\n",
        queens(&dearest.columns),
        human::time(dearest.cpu_time),
        100.0 * dearest.cpu_time.div_duration_f64(all)
    );
    let row = |name: &str, [few, many]: [String; 2]| format!("  {name:<16} {few:>9} {many:>11}\n");
    text += &row(
        "speed-up on",
        THREADS.map(|threads| format!("{threads} threads")),
    );
    for of_schedule in speedups(lines).as_chunks::<{ THREADS.len() }>().0 {
        let numbers = of_schedule
            .each_ref()
            .map(|it| format!("{:.1}", it.speedup));
        text += &row(of_schedule[0].schedule, numbers);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_schedule_ends_with_its_slowest_thread() {
        let times = [6, 1, 5, 1, 1, 1].map(Duration::from_secs);
        let ends = |threads| SCHEDULES.map(|(_, end)| end(&times, threads).unwrap().as_secs());
        assert_eq!(ends(1), [15; 3]);
        assert_eq!(ends(2), [12, 12, 8]);
        assert_eq!(ends(3), [7, 7, 6]);
        assert_eq!(ends(64), [6; 3]);
    }
}
