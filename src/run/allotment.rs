//! How many threads a run gets, how many tasks it has under way at once, and their memory.

use crate::engine::Memory;
use crate::engine::machine;
use crate::methods::plan::Plan;
use crate::{Error, MAX_THREADS, Options};

/// About what each further thread adds to the wall time, by its start and its search for work.
/// A job of W seconds on T threads then takes W / T + T times this, which is least at T = sqrt(W / this).
const THREAD_SECONDS: f64 = 60e-6;

/// Up to this many threads are started even on fewer CPUs. Each idle thread looks for work at every
/// other, so that a thousand take seconds.
const HARMLESS_THREADS: usize = 64;

/// The program itself and a plan's lists, beside the working memory.
pub(super) const PROCESS_BYTES: u64 = 6 << 20;

/// About what a thread holds beyond its share: buffers that an earlier task made larger, and small
/// freed blocks that the allocator keeps.
const SLACK_BYTES: u64 = 7 << 19;

/// A ceiling that the program itself nearly fills cannot be kept. Tiles of less than this would make
/// the run many times slower for nothing.
const USABLE_FLOOR: u64 = 5 << 20;

/// What a run has to do.
pub(super) struct Demand {
    pub memory: Memory,
    pub tasks: usize,
    /// Its CPU time, to within a small factor.
    pub seconds: f64,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Allotment {
    pub threads: usize,
    pub tasks_at_once: usize,
    pub task_memory: usize,
    pub shared_memory: usize,
}

impl Demand {
    pub fn of(plan: &Plan) -> Demand {
        Demand {
            memory: plan.memory(),
            tasks: plan.task_count(),
            seconds: plan.rough_seconds(),
        }
    }

    /// The threads that the options ask for, or else those that the work repays.
    pub fn wanted_threads(&self, options: &Options) -> Result<usize, Error> {
        let from_environment = || {
            let threads = std::env::var("RAYON_NUM_THREADS").ok()?;
            threads.trim().parse().ok().filter(|&threads| threads > 0)
        };
        let wanted = match options.threads.or_else(from_environment) {
            Some(threads @ 1..=HARMLESS_THREADS) => threads,
            Some(threads @ 1..=MAX_THREADS) => {
                threads.min(HARMLESS_THREADS.max(2 * num_cpus::get()))
            }
            Some(threads) => return Err(Error::ThreadCount(threads)),
            None => match self.repaid_threads() {
                1 => 1,
                repaid => repaid.min(machine::granted_cpus()),
            },
        };
        Ok(wanted.min(machine::thread_limit()))
    }

    fn repaid_threads(&self) -> usize {
        ((self.seconds / THREAD_SECONDS).sqrt() as usize).clamp(1, MAX_THREADS)
    }

    /// Shares the `allowed` bytes among as many of the `wanted` threads as can work in them.
    pub fn allot(&self, wanted: usize, allowed: u64) -> Result<Allotment, Error> {
        let needed = self.memory.least as u64;
        if allowed < needed {
            return Err(Error::TooLittleMemory { needed, allowed });
        }
        let working = allowed.saturating_sub(PROCESS_BYTES).max(needed);
        // A search has no buffers that grow. With less than an eighth of what a team's thread has
        // a use for, the tiles get so small that a further thread costs more time than it saves.
        let (slack, worthwhile) = match self.memory.has_teams() {
            true => (SLACK_BYTES, self.memory.for_a_thread as u64 / 8),
            false => (0, 0),
        };
        let threads = (working / (needed + worthwhile + slack)).clamp(1, wanted as u64);
        let floor = (allowed / 3 * 2).min(USABLE_FLOOR).max(needed);
        let usable = working.saturating_sub(threads * slack).max(floor);
        let usable = usize::try_from(usable).unwrap_or(usize::MAX);
        Ok(self.teams(threads as usize, usable))
    }

    /// Fewer tasks run at once before any gets less than it has a use for, down to the fewest that
    /// have parts for all threads.
    fn teams(&self, threads: usize, bytes: usize) -> Allotment {
        let memory = &self.memory;
        // While one task waits for its last part, a second keeps the other threads busy.
        let mut most = threads.min((threads / memory.team.start()).max(1) + 1);
        if memory.has_teams() {
            // Each such task has a thread of its own beside the pool.
            most = most.min(self.tasks).min(machine::thread_limit() / 2).max(1);
        }
        let fewest = threads.div_ceil(*memory.team.end()).min(most);
        let for_threads = (threads * memory.for_a_thread).min(bytes / 2);
        let fitting = (bytes - for_threads) / memory.for_a_task.max(1);
        let tasks_at_once = fitting.clamp(fewest, most);
        let wanted = memory.for_a_task + threads.div_ceil(tasks_at_once) * memory.for_a_thread;
        let task_memory = wanted.min(bytes / tasks_at_once);
        Allotment {
            threads,
            tasks_at_once,
            task_memory,
            shared_memory: (memory.for_a_run).min(bytes - tasks_at_once * task_memory),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Method;
    use crate::testing::empty;

    fn demand(size: usize, method: Method) -> Demand {
        Demand::of(&Plan::new(&empty(size), method, None).unwrap())
    }

    #[test]
    fn threads_share_tasks_before_tiles_shrink() {
        let demand = Demand {
            memory: Memory {
                least: 10,
                for_a_task: 700,
                for_a_thread: 10,
                for_a_run: 0,
                team: 4..=8,
            },
            tasks: 20,
            seconds: 1.0,
        };
        let teams = |threads, bytes| {
            let allotment = demand.teams(threads, bytes);
            (allotment.tasks_at_once, allotment.task_memory)
        };
        assert_eq!(teams(1, 64), (1, 64));
        assert_eq!(teams(2, 100_000), (2, 710));
        assert_eq!(teams(16, 100_000), (5, 740));
        assert_eq!(teams(16, 2300), (3, 760));
        assert_eq!(teams(16, 2200), (2, 780));
        assert_eq!(teams(16, 1024), (2, 512));
        assert_eq!(teams(128, 100_000), (20, 770));
    }

    #[test]
    fn the_shares_of_a_run_stay_under_its_ceiling() {
        for size in [16, 20, 22, 24] {
            let demand = demand(size, Method::Parity);
            for (threads, mebibytes) in [(1, 40), (7, 60), (64, 100), (64, 600), (192, 4000)] {
                let allotment = demand.allot(threads, mebibytes << 20).unwrap();
                let shares = (allotment.tasks_at_once * allotment.task_memory
                    + allotment.shared_memory) as u64;
                let slack = allotment.threads as u64 * SLACK_BYTES;
                assert!(PROCESS_BYTES + shares + slack <= mebibytes << 20);
            }
        }
    }

    #[test]
    fn small_counts_take_few_threads_and_large_ones_all() {
        let repaid = |size, method| demand(size, method).repaid_threads();
        assert_eq!(repaid(10, Method::Rows), 1);
        assert!((2..16).contains(&repaid(14, Method::Parity)));
        assert!((48..=64).contains(&repaid(18, Method::Parity)));
        assert!(repaid(18, Method::Rows) >= 192 && repaid(20, Method::Parity) >= 192);
        assert_eq!(repaid(32, Method::Parity), MAX_THREADS);
    }
}
