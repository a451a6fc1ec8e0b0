//! A count as numbered tasks, whichever the method.
//!
//! Records name tasks by number. So what each number covers, what it sums to and what it is
//! expected to cost are frozen for a [`VERSION`]; how a task is computed is free to change.

use crate::board::OpenSquares;
use crate::simd::Backend;
use crate::work::{Stopped, Work};
use crate::{Error, Method, parity, rows};

pub(crate) const VERSION: u32 = 1;

/// From this size, `parity` is the faster on an empty board.
const PARITY_FROM: usize = 13;

/// How tasks are computed. Nothing here changes a task's sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernel {
    pub backend: Backend,
    /// Whether `rows` takes its plain search over the one in vector lanes.
    pub plain_search: bool,
    pub tuning: parity::Tuning,
    /// The bytes that each thread may use.
    pub memory: usize,
}

impl Kernel {
    pub fn new(backend: Backend, memory: usize) -> Kernel {
        let plain_search = matches!(backend, Backend::Scalar);
        Kernel {
            backend,
            plain_search,
            tuning: parity::Tuning::default(),
            memory,
        }
    }
}

pub(crate) enum Plan {
    Rows(rows::Plan),
    Parity(Box<parity::Plan>),
}

impl Plan {
    pub fn new(board: &OpenSquares, method: Method) -> Plan {
        let by_rows = || Plan::Rows(rows::Plan::new(board));
        let by_parity = || Plan::Parity(Box::new(parity::Plan::new(board)));
        match method {
            Method::Rows => by_rows(),
            Method::Parity => by_parity(),
            Method::Auto if board.size() < PARITY_FROM => by_rows(),
            Method::Auto if board.is_unconstrained() => by_parity(),
            Method::Auto => {
                let [tightest_first, row_by_row] = rows::tight::expected_nanos(board);
                let (parity, search_nanos) = (by_parity(), tightest_first.min(row_by_row));
                let mut nanos = (0..parity.task_count()).scan(0.0, |sum, task| {
                    *sum += parity.cost(task) as f64;
                    Some(*sum)
                });
                if nanos.any(|so_far| so_far > search_nanos) {
                    by_rows()
                } else {
                    parity
                }
            }
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Plan::Rows(_) => Method::Rows,
            Plan::Parity(_) => Method::Parity,
        }
    }

    pub fn task_count(&self) -> usize {
        match self {
            Plan::Rows(plan) => plan.task_count(),
            Plan::Parity(plan) => plan.task_count(),
        }
    }

    /// In proportion to the task's expected time, and at least 1.
    pub fn cost(&self, task: usize) -> u64 {
        match self {
            Plan::Rows(plan) => plan.cost(task),
            Plan::Parity(plan) => plan.cost(task),
        }
    }

    pub fn cost_of(&self, tasks: impl Iterator<Item = usize>) -> u128 {
        tasks.map(|task| u128::from(self.cost(task))).sum()
    }

    /// The fewest bytes that a thread can work in, and the most that it has a use for.
    pub fn memory_per_thread(&self) -> [usize; 2] {
        match self {
            Plan::Rows(_) => [rows::THREAD_BYTES; 2],
            Plan::Parity(plan) => plan.memory_per_thread(),
        }
    }

    /// The bytes that a thread is expected to use at its peak.
    pub fn expected_memory(&self, kernel: &Kernel) -> usize {
        match self {
            Plan::Rows(_) => rows::THREAD_BYTES,
            Plan::Parity(plan) => plan.expected_memory(kernel),
        }
    }

    pub fn sum(&self, task: usize, kernel: &Kernel, work: &Work) -> Result<u128, Stopped> {
        match self {
            Plan::Rows(plan) => plan.sum(task, kernel, work),
            Plan::Parity(plan) => plan.sum(task, kernel, work),
        }
    }

    /// The seconds that a task takes, judged by doing a random bit of it.
    pub fn sample(
        &self,
        task: usize,
        kernel: &Kernel,
        rng: &mut fastrand::Rng,
        work: &Work,
    ) -> Result<f64, Stopped> {
        match self {
            Plan::Rows(plan) => plan.sample(task, kernel, rng, work),
            Plan::Parity(plan) => plan.sample(task, kernel, rng, work),
        }
    }

    /// The number of solutions, given the sum of all tasks.
    pub fn total(&self, sum: u128) -> Result<u128, Error> {
        let total = match self {
            Plan::Rows(_) => Some(sum),
            Plan::Parity(_) => parity::Plan::total(sum),
        };
        total.ok_or_else(|| {
            Error::Inconsistent(
                "the sum of all tasks is not a multiple of 3, so one of them is wrong".into(),
            )
        })
    }
}

/// Adds a task's sum. No true sum can overflow: 3 x 32! is below 2^120.
pub(crate) fn add(total: u128, sum: u128) -> Result<u128, Error> {
    total.checked_add(sum).ok_or_else(|| {
        Error::Inconsistent("the tasks add up to more than 2^128, so one of them is wrong".into())
    })
}
