//! What a run has to do, and the threads that it gets for that.

use crate::engine::simd::Backend;
use crate::engine::{Allotment, Needs, PROCESS_BYTES, Pool, Refusal, machine};
use crate::methods::plan::Plan;
use crate::{Error, MAX_THREADS, Options};

/// About what each further thread adds to the wall time, by its start and its search for work.
/// A job of W seconds on T threads then takes W / T + T times this, which is least at T = sqrt(W / this).
const THREAD_SECONDS: f64 = 60e-6;

/// Up to this many threads are started even on fewer CPUs. Each idle thread looks for work at every
/// other, so that a thousand take seconds.
const HARMLESS_THREADS: usize = 64;

/// Without vector instructions, a count takes up to about so many times as long. Too high a guess
/// only starts a few threads too many.
const SCALAR_SLOWDOWN: f64 = 20.0;

pub(crate) struct Workload {
    pub backend: Backend,
    pub needs: Needs,
    pub tasks: usize,
    /// Its CPU time, to within a small factor.
    pub seconds: f64,
    /// The bytes that the calling thread holds meanwhile, which come off the ceiling.
    pub held: usize,
}

impl Workload {
    /// That of a count.
    pub fn of(plan: &Plan, options: &Options) -> Result<Workload, Error> {
        let backend = Backend::for_method(options.simd, plan.problem.method)?;
        let slowdown = match backend {
            Backend::Scalar => SCALAR_SLOWDOWN,
            _ => 1.0,
        };
        Ok(Workload {
            backend,
            needs: plan.memory(),
            tasks: plan.task_count(),
            seconds: slowdown * plan.rough_seconds(),
            held: 0,
        })
    }

    /// That of a search that is no count.
    pub fn of_a_search(seconds: f64) -> Workload {
        Workload {
            backend: Backend::Scalar,
            needs: Needs::OF_A_SEARCH,
            tasks: 1,
            seconds,
            held: 0,
        }
    }

    /// Records that have been read take at most half of the ceiling from the threads, and pass it if
    /// they are more. A run that could start must be able to resume, and at a useful pace.
    pub fn beside_records(self, bytes: usize, options: &Options) -> Workload {
        let allowed =
            usize::try_from(machine::allowed_memory(options.memory)).unwrap_or(usize::MAX);
        let spare = allowed.saturating_sub(self.needs.least + PROCESS_BYTES);
        Workload {
            held: bytes.min(spare / 2),
            ..self
        }
    }

    /// A single thread needs no pool. Unless the options name a number, fewer threads will do.
    pub fn start_threads(&self, options: &Options) -> Result<(Allotment, Option<Pool>), Error> {
        let mut wanted = self.wanted_threads(options)?;
        let allowed = machine::allowed_memory(options.memory);
        self.needs.check_ceiling(self.held, allowed)?;
        let free = usize::try_from(allowed).unwrap_or(usize::MAX) - self.held;
        loop {
            let allotment = self.needs.allot(wanted, self.tasks, free);
            let threads = allotment.threads;
            if threads == 1 {
                return Ok((allotment, None));
            }
            wanted = match Pool::start(threads) {
                Ok(pool) => return Ok((allotment, Some(pool))),
                Err(Refusal { reason, .. }) if options.threads.is_some() => {
                    return Err(Error::ThreadPool { threads, reason });
                }
                Err(Refusal { started, .. }) => started.clamp(1, threads - 1),
            };
        }
    }

    /// The threads that the options ask for, or else those that the work repays.
    fn wanted_threads(&self, options: &Options) -> Result<usize, Error> {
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
            None => match repaid_threads(self.seconds) {
                1 => 1,
                repaid => repaid.min(machine::granted_cpus()),
            },
        };
        Ok(wanted.min(machine::thread_limit()))
    }
}

fn repaid_threads(seconds: f64) -> usize {
    ((seconds / THREAD_SECONDS).sqrt() as usize).clamp(1, MAX_THREADS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Method;
    use crate::testing::empty;

    #[test]
    fn small_counts_take_few_threads_and_large_ones_all() {
        let plan = |size, method| Plan::new(&empty(size), method, None).unwrap();
        let repaid = |size, method| repaid_threads(plan(size, method).rough_seconds());
        assert_eq!(repaid(10, Method::Rows), 1);
        assert!((2..16).contains(&repaid(14, Method::Parity)));
        assert!((48..=64).contains(&repaid(18, Method::Parity)));
        assert!(repaid(18, Method::Rows) >= 192 && repaid(20, Method::Parity) >= 192);
        assert_eq!(repaid(32, Method::Parity), MAX_THREADS);
    }
}
