//! Plan 1 for a half turn. What a task covers, sums to and costs is frozen.
//!
//! A half turn keeps each square's colour, and the two colours meet only in rows and columns. So
//! with R and C for the rows and columns of the quadrant that hold black queens,
//!
//! ```text
//! solutions = sum over R, C of black(R, C) * white(~R, ~C)
//! ```
//!
//! For each R, one colour's ways are tallied in a table by C, and the other's look theirs up.

use super::list::SLACK;
use super::plain;
use super::quadrant::Quadrant;
use super::ways::{BATCH, Ways};
use crate::engine::machine::thread_cpu_time;
use crate::engine::simd::{Vectors, with_vectors};
use crate::engine::{Meter, Needs, Phase, Settings, Stopped, Tasks, Times, Work};
use crate::problem::bits;
use std::time::Duration;

/// A task fixes the colours of all rows but this many, which are the outermost.
const FREE_ROWS: usize = 6;

/// Longer lists leave the cache, and are no faster.
const LIST_LIMIT: usize = 1 << 14;
/// Under a low ceiling they may be as short as this.
const SHORT_LIST: usize = 1 << 8;
const STACK_BYTES: usize = 64 << 10;

/// A sample is the first stretch of a task that is done in a random order.
const SAMPLE_TIME: Duration = Duration::from_millis(100);

pub(super) struct HalfTurns {
    quadrant: Quadrant,
    /// 1 where the first row is always black. The mirror of an even board swaps the colours, and
    /// so gives the other solutions.
    mirrored_rows: usize,
    fixed_rows: usize,
    /// The ways in a list, and whether each takes three words. Only tests choose these.
    pub list_limit: usize,
    pub is_wide: bool,
}

impl HalfTurns {
    pub fn new(size: usize) -> HalfTurns {
        let quadrant = Quadrant { size };
        let mirrored_rows = usize::from(size > 0 && !quadrant.is_odd());
        HalfTurns {
            quadrant,
            mirrored_rows,
            fixed_rows: (quadrant.lines().saturating_sub(FREE_ROWS)).max(mirrored_rows),
            list_limit: LIST_LIMIT,
            is_wide: 3 * quadrant.lines() > 64,
        }
    }

    /// The black ones among a task's fixed rows.
    pub fn fixed_black(&self, task: usize) -> u32 {
        (task << self.mirrored_rows | self.mirrored_rows) as u32
    }

    /// A task's sets of black rows. The last row changes fastest, so that neighbours start alike.
    fn row_sets(&self, task: usize) -> Vec<u32> {
        let free = self.quadrant.lines() - self.fixed_rows;
        let set = |choice| self.fixed_black(task) | bits::reversed(choice, free) << self.fixed_rows;
        Vec::from_iter((0..1 << free).map(set))
    }

    /// A cell for each set of columns. The sets in it at one time are of one size, so the fast
    /// search can tell them apart without their first column.
    fn table_len(&self, plain_search: bool) -> usize {
        1 << (self.quadrant.lines()).saturating_sub(usize::from(!plain_search))
    }

    fn bytes(&self, plain_search: bool, list_limit: usize) -> usize {
        let way = if self.is_wide { 12 } else { 8 };
        let lists = self.quadrant.lines() * (list_limit + SLACK) + BATCH + SLACK;
        STACK_BYTES + 8 * self.table_len(plain_search) + 2 * lists * way
    }

    /// The longest lists that a task has the memory for.
    fn fitting_list_limit(&self, settings: &Settings) -> usize {
        let mut limit = self.list_limit;
        while limit > SHORT_LIST && self.bytes(false, limit) > settings.allotment.for_a_task {
            limit /= 2;
        }
        limit
    }

    /// The solutions with any of these sets of black rows. An `rng` shuffles the work.
    fn search(
        &self,
        sets: &[u32],
        table: &mut [u64],
        rng: Option<&mut fastrand::Rng>,
        settings: &Settings,
        work: &Work,
    ) -> Result<u128, Stopped> {
        if settings.plain_search {
            let share = 1.0 / sets.len() as f64;
            let meter = &mut Meter::new(work);
            let plainly = |&set| plain::half_turns(self.quadrant.size, set, table, share, meter);
            return sets.iter().map(plainly).sum();
        }
        with_vectors!(settings.backend, v => match self.is_wide {
            false => self.by_lists::<_, 2>(v, sets, table, rng, settings, work),
            true => self.by_lists::<_, 3>(v, sets, table, rng, settings, work),
        })
    }

    fn by_lists<V: Vectors, const WORDS: usize>(
        &self,
        v: V,
        sets: &[u32],
        table: &mut [u64],
        rng: Option<&mut fastrand::Rng>,
        settings: &Settings,
        work: &Work,
    ) -> Result<u128, Stopped> {
        let limit = self.fitting_list_limit(settings);
        let mut ways = [0, 1].map(|colour| Ways::<WORDS>::new(self.quadrant, colour, limit));
        if let Some(rng) = rng {
            ways.iter_mut().for_each(|ways| ways.shuffle(rng));
        }
        let mut meter = Meter::new(work);
        let colour_share = 0.5 / sets.len() as f64;
        let mut sum = 0;
        for &black in sets {
            let rows = [black, black ^ bits::first(self.quadrant.lines())];
            // The fuller colour goes first. Where it has no way, the other is not needed.
            let fuller = usize::from(rows[1].count_ones() > rows[0].count_ones());
            let mut has_ways = false;
            ways[fuller].each(v, rows[fuller], &mut |batch, share| {
                has_ways |= !batch.is_empty();
                tally(table, batch);
                meter.advance(share * colour_share, BATCH)
            })?;
            if !has_ways {
                meter.add(colour_share);
                continue;
            }
            let flips = |rows| if rows == 0 { 1 } else { self.quadrant.flips() };
            let weight = (flips(rows[0]) * flips(rows[1])) as u128;
            ways[1 - fuller].each(v, rows[1 - fuller], &mut |batch, share| {
                sum += weight * look_up(table, batch);
                meter.advance(share * colour_share, BATCH)
            })?;
            table.fill(0);
        }
        Ok(sum)
    }
}

/// Adds each way to the cell of its columns. A cell gains one at a time, so it cannot reach 2^64.
fn tally(table: &mut [u64], ways: &[u32]) {
    let last = table.len() - 1;
    for &way in ways {
        table[(way >> 1) as usize & last] += 1;
    }
}

/// The sum of the cells of the columns that each way leaves free.
fn look_up(table: &[u64], ways: &[u32]) -> u128 {
    let last = table.len() - 1;
    let cell = |&way: &u32| u128::from(table[(!way >> 1) as usize & last]);
    ways.iter().map(cell).sum()
}

impl Tasks for HalfTurns {
    fn task_count(&self) -> usize {
        1 << (self.fixed_rows - self.mirrored_rows)
    }

    /// The time falls as one colour's lead among the fixed rows grows.
    fn cost(&self, task: usize) -> u64 {
        let black = self.fixed_black(task).count_ones() as u64;
        let lead = (2 * black).abs_diff(self.fixed_rows as u64);
        (1 << 30) / (72 + lead * lead).pow(3)
    }

    /// No board has more than 2^24 x 24! < 2^104 such solutions.
    fn sum(&self, task: usize, settings: &Settings, work: &Work) -> Result<u128, Stopped> {
        let search = || {
            let mut table = vec![0; self.table_len(settings.plain_search)];
            self.search(&self.row_sets(task), &mut table, None, settings, work)
        };
        let sums = work.spread(1, |_| work.phase(Phase::Symmetric, search))?;
        Ok(sums[0] << self.mirrored_rows)
    }

    fn total(&self, sum: u128) -> Option<u128> {
        Some(sum)
    }

    fn sample(
        &self,
        task: usize,
        settings: &Settings,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<Times, Stopped> {
        let mut sets = self.row_sets(task);
        let first = rng.usize(..sets.len());
        sets.rotate_left(first);
        // To map a large table's pages would take much of a sample, and next to nothing of a task.
        let mut table = std::hint::black_box(vec![1; self.table_len(settings.plain_search)]);
        table.fill(0);
        let trial = work.trial(SAMPLE_TIME);
        let start = thread_cpu_time();
        let sum = self.search(
            &sets,
            &mut table,
            Some(rng),
            settings,
            &trial.work(task, 1.0),
        );
        std::hint::black_box(sum.ok());
        work.check()?;
        Ok(((thread_cpu_time() - start).as_secs_f64() / trial.done()).into())
    }

    fn rough_seconds(&self) -> f64 {
        2.5f64.powi(self.quadrant.size as i32 - 28)
    }

    fn memory(&self) -> Needs {
        Needs {
            least: self.bytes(true, SHORT_LIST),
            for_a_task: self.bytes(true, LIST_LIMIT),
            ..Needs::OF_A_SEARCH
        }
    }

    fn expected_memory(&self, settings: &Settings) -> usize {
        self.bytes(settings.plain_search, self.fitting_list_limit(settings))
    }
}
