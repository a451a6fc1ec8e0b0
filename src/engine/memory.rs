//! How a task gets its memory. A plan says what it [`Needs`], and from that and its ceiling a run makes
//! the [`Allotment`]. The threads that work on one task are its *team*.

use super::machine;
use crate::Error;
use std::ops::RangeInclusive;

/// The program itself and a plan's lists, beside the working memory. A count of n = 8 peaks at about this.
pub(crate) const PROCESS_BYTES: usize = 6 << 20;

/// About what a thread holds beyond its share: buffers that an earlier task made larger, and small
/// freed blocks that the allocator keeps. More would cost threads, and less would break ceilings.
const SLACK_BYTES: usize = 7 << 19;

/// A lower ceiling may be passed by the program itself, which spares small counts a refusal.
const LEAST_KEPT_CEILING: usize = 20 << 20;

/// A ceiling that the program itself nearly fills cannot be kept. Tiles of less than this would make
/// the run many times slower for nothing.
const USABLE_FLOOR: usize = 5 << 20;

/// The bytes that a plan has a use for.
pub(crate) struct Needs {
    /// The fewest in which one thread can do a task.
    pub least: usize,
    /// The part of those that each further thread takes again, for its stack, queues and tables.
    pub fixed: usize,
    /// The part of those that the team shares, and that no thread may take for itself.
    pub reserved: usize,
    /// What a team shares. With fewer, its task is slower.
    pub for_a_task: usize,
    /// The most that each thread has a use for besides.
    pub for_a_thread: usize,
    /// What all tasks could share, if so much is left over.
    pub for_a_run: usize,
    /// From the usual size of a team to the largest that a task has parts for.
    pub team: RangeInclusive<usize>,
}

/// What a run gets. The bytes are the same for all its tasks, because threads keep their buffers
/// from one to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allotment {
    pub threads: usize,
    pub tasks_at_once: usize,
    /// The bytes that a team shares.
    pub for_a_task: usize,
    /// Those that each of its threads has besides.
    pub for_a_thread: usize,
    /// Those that all tasks share.
    pub for_a_run: usize,
}

impl Allotment {
    /// One thread, which has only the smallest tiles.
    pub const LEAST: Allotment = Allotment {
        threads: 1,
        tasks_at_once: 1,
        for_a_task: 0,
        for_a_thread: 0,
        for_a_run: 0,
    };

    pub fn team(&self) -> usize {
        self.threads.div_ceil(self.tasks_at_once)
    }
}

impl Needs {
    /// The stack of the one thread that does a task, and its queues: 7 KB for each of up to 15 rows.
    pub const OF_A_SEARCH: Needs = Needs {
        least: 256 << 10,
        fixed: 0,
        reserved: 0,
        for_a_task: 256 << 10,
        for_a_thread: 0,
        for_a_run: 0,
        team: 1..=1,
    };

    /// Whether threads share tasks throughout a run, and not only its last ones.
    pub fn has_teams(&self) -> bool {
        *self.team.end() > 1
    }

    /// Fails unless one thread can work in the `allowed` bytes, of which some are `held` already.
    pub fn check_ceiling(&self, held: usize, allowed: u64) -> Result<(), Error> {
        let needed = match self.least + held + PROCESS_BYTES {
            all @ ..=LEAST_KEPT_CEILING => all - PROCESS_BYTES,
            all => all,
        } as u64;
        match needed <= allowed {
            true => Ok(()),
            false => Err(Error::TooLittleMemory { needed, allowed }),
        }
    }

    /// Shares the `allowed` bytes among as many of the `wanted` threads as can work in them.
    pub fn allot(&self, wanted: usize, tasks: usize, allowed: usize) -> Allotment {
        let working = allowed.saturating_sub(PROCESS_BYTES);
        // A search has no buffers that grow.
        let slack = if self.has_teams() { SLACK_BYTES } else { 0 };
        // With less, the tiles get so small that a further thread costs more time than it saves.
        let worthwhile = self.least + self.for_a_thread / 8;
        let threads = (working / (worthwhile + slack)).clamp(1, wanted);
        let floor = (allowed / 3 * 2).min(USABLE_FLOOR).max(self.least);
        let bytes = working.saturating_sub(threads * slack).max(floor);
        self.divide(bytes, threads, self.tasks_at_once(bytes, threads, tasks))
    }

    /// Fewer tasks run at once before any gets less than it has a use for, down to the fewest that
    /// have parts for all threads.
    fn tasks_at_once(&self, bytes: usize, threads: usize, tasks: usize) -> usize {
        // While one task waits for its last part, a second keeps the other threads busy.
        let mut most = threads.min((threads / self.team.start()).max(1) + 1);
        if self.has_teams() {
            // Each such task has a leader beside the pool.
            most = most.min(tasks).min(machine::thread_limit() / 2).max(1);
        }
        let fewest = threads.div_ceil(*self.team.end()).min(most);
        let for_threads = (threads * self.for_a_thread).min(bytes / 2);
        ((bytes - for_threads) / self.for_a_task).clamp(fewest, most)
    }

    /// A team's threads get what they have a use for, but at most half of its bytes. It shares the rest.
    pub fn divide(&self, bytes: usize, threads: usize, tasks_at_once: usize) -> Allotment {
        let team = threads.div_ceil(tasks_at_once);
        let for_a_team = (self.for_a_task + team * self.for_a_thread).min(bytes / tasks_at_once);
        let free = for_a_team.saturating_sub(team * self.fixed);
        let for_a_thread = (self.for_a_thread).min(free.saturating_sub(self.reserved) / 2 / team);
        Allotment {
            threads,
            tasks_at_once,
            for_a_task: free - team * for_a_thread,
            for_a_thread,
            for_a_run: self.for_a_run.min(bytes - tasks_at_once * for_a_team),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Method;
    use crate::methods::plan::Plan;
    use crate::testing::empty;

    #[test]
    fn threads_share_tasks_before_tiles_shrink() {
        let needs = Needs {
            for_a_task: 700,
            for_a_thread: 10,
            team: 4..=8,
            ..Needs::OF_A_SEARCH
        };
        let teams = |threads, bytes| {
            let it = needs.divide(bytes, threads, needs.tasks_at_once(bytes, threads, 20));
            (it.tasks_at_once, it.for_a_task, it.for_a_thread)
        };
        assert_eq!(teams(1, 16), (1, 8, 8));
        assert_eq!(teams(2, 100_000), (2, 700, 10));
        assert_eq!(teams(16, 100_000), (5, 700, 10));
        assert_eq!(teams(16, 2300), (3, 700, 10));
        assert_eq!(teams(16, 2200), (2, 700, 10));
        assert_eq!(teams(16, 1024), (2, 432, 10));
        assert_eq!(teams(128, 100_000), (20, 700, 10));
    }

    #[test]
    fn the_shares_of_a_run_stay_under_its_ceiling() {
        for size in [16, 20, 22, 24] {
            let plan = Plan::new(&empty(size), Method::Parity, None).unwrap();
            let needs = plan.memory();
            for (threads, mebibytes) in [(1, 40), (7, 60), (64, 100), (64, 600), (192, 4000)] {
                let it = needs.allot(threads, plan.task_count(), mebibytes << 20);
                let of_threads = it.threads * (it.for_a_thread + needs.fixed + SLACK_BYTES);
                let shared = it.tasks_at_once * it.for_a_task + it.for_a_run;
                assert!(PROCESS_BYTES + of_threads + shared <= mebibytes << 20);
            }
        }
    }
}
