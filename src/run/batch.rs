//! Several counts as one job. Short ones run side by side, each on a share of the machine.

use super::allotment::Demand;
use super::progress::{Pace, Progress};
use super::runner::{Event, Runner};
use crate::engine::machine;
use crate::engine::{Memory, Stopped, Work};
use crate::{Board, CancelToken, Count, Error, Options, count_with_progress};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Up to this size, a count would spend much of its time on many threads in starting and ending.
const SHORT_UP_TO: usize = 19;
/// The threads and the bytes that such a count makes good use of.
const THREADS_OF_A_COUNT: usize = 8;
const BYTES_OF_A_COUNT: u64 = 256 << 20;

pub(super) struct Member {
    pub board: Board,
    /// Its folder in the checkpoint directory.
    pub name: String,
    pub plan: Option<u32>,
    /// Its share of the job's work.
    pub share: f64,
}

/// What the counts have to tell the calling thread.
#[derive(Default)]
struct News {
    /// The share of the job that was found in the records.
    resumed: f64,
    warnings: Vec<String>,
    is_settled: bool,
}

/// The counts of the `members`, which have one size, in their order. Each names the threads of the whole job.
pub(super) fn count_all(
    members: &[Member],
    options: &Options,
    start: Instant,
    on_progress: &mut dyn FnMut(Progress),
) -> Result<Vec<Count>, Error> {
    let (at_once, shared_options) = side_by_side(members, options)?;
    let runner = Runner::of_leaders(at_once, options);
    let news = Mutex::<News>::default();
    let mut pace = Pace::new(start, 0.0);
    let mut counts = vec![None; members.len()];
    let tasks = members.iter().map(|member| member.share).enumerate();
    let job = |at: usize, work: &Work| count(&members[at], &shared_options, &news, work);
    runner.run(tasks, job, |event| {
        if let Event::Finished { task, result, .. } = event {
            let mut count: Count = result?;
            pace.finished_tasks += count.stats.tasks_computed;
            count.stats.threads *= at_once;
            counts[task] = Some(count);
        }
        let mut news = locked(&news);
        pace.resumed = news.resumed;
        let mut whole = pace.progress(runner.monitor.done());
        whole.fraction = whole.fraction.min(1f64.next_down());
        whole.is_settled &= news.is_settled;
        let warnings = &std::mem::take(&mut news.warnings);
        drop(news);
        on_progress(Progress { warnings, ..whole });
        Ok(())
    })?;
    Ok(counts.into_iter().flatten().collect())
}

fn locked(news: &Mutex<News>) -> MutexGuard<'_, News> {
    news.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many counts run at once, and the options of each.
fn side_by_side(members: &[Member], options: &Options) -> Result<(usize, Options), Error> {
    let mut options = Options {
        profile: false,
        ..options.clone()
    };
    let size = members[0].board.size();
    if size > SHORT_UP_TO {
        return Ok((1, options));
    }
    let demand = Demand {
        memory: Memory::OF_A_SEARCH,
        tasks: members.len(),
        seconds: 0.4 * 3f64.powi(size as i32 - 18) * members.len() as f64,
    };
    // Each count has up to as many leaders again.
    let threads = (demand.wanted_threads(&options)?).min(machine::thread_limit().div_ceil(2));
    let bytes = machine::allowed_memory(options.memory);
    let fitting = (bytes / BYTES_OF_A_COUNT).min(members.len() as u64) as usize;
    let at_once = (threads / THREADS_OF_A_COUNT).min(fitting).max(1);
    options.most_threads = Some(threads / at_once);
    options.memory = Some(bytes / at_once as u64);
    Ok((at_once, options))
}

fn count(
    member: &Member,
    options: &Options,
    news: &Mutex<News>,
    work: &Work,
) -> Result<Result<Count, Error>, Stopped> {
    let options = Options {
        checkpoint: (options.checkpoint.as_ref()).map(|directory| directory.join(&member.name)),
        plan: member.plan,
        // Another count's error stops this one too, but must not touch the caller's token.
        cancel: CancelToken::new(),
        ..options.clone()
    };
    let mut before = 0.0;
    let count = count_with_progress(&member.board, &options, |own| {
        let step = own.fraction - std::mem::replace(&mut before, own.fraction);
        let mut news = locked(news);
        // What is done before there is a pace was found in the records.
        match own.remaining {
            None => news.resumed += member.share * step,
            Some(_) => work.advance(step),
        }
        news.is_settled |= own.is_settled;
        news.warnings.extend_from_slice(own.warnings);
        if work.check().is_err() {
            options.cancel.cancel();
        }
    });
    match count {
        Err(Error::Cancelled) => Err(Stopped),
        count => Ok(count),
    }
}
