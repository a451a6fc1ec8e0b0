//! `nqueens print`.

mod length;
mod selection;

use crate::cli::args::PrintArgs;
use crate::cli::board::{self, Described};
use crate::cli::choices::{Format, When};
use crate::cli::console::{self, PipeClosed};
use crate::cli::problem::Problem;
use crate::cli::progress::Display;
use crate::cli::write::listing::{Form, LARGEST_GRID};
use crate::cli::write::svg;
use crate::cli::{Outcome, known, prompt};
use anyhow::{Context, bail};
use selection::{Listed, Listing};
use std::io::{IsTerminal, stdout};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const BUFFER_BYTES: usize = 1 << 16;
/// Where boards come slowly, they wait in the buffer no longer than this.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
const QUESTION: &str = "This prints every board of the size that you type. For just their number, run `nqueens N`.\nn = ";

pub fn run(args: &PrintArgs) -> anyhow::Result<Outcome> {
    let size = match (args.size, &args.constraints.board) {
        (None, None) => Some(prompt::size(QUESTION)?),
        (size, _) => size,
    };
    if (args.format, args.limit) == (Some(Format::Svg), Some(0)) {
        return draw_puzzle(size, args).map(|()| Outcome::Done);
    }
    let problem = Problem::build(size, args.symmetric, &args.constraints)?;
    let size = problem.size();
    let format = args.format.unwrap_or(match size {
        ..=LARGEST_GRID => Format::Board,
        _ => Format::Columns,
    });
    let form = Form::new(format, args.one_based, size)?;
    let listing = Listing::new(&problem, args)?;
    let label = problem.to_string();
    let boards = if format == Format::Svg {
        draw(&problem, listing, args.limit.is_some())?
    } else {
        if !length::is_wanted(&problem, &listing, form, args)? {
            return Ok(Outcome::Done);
        }
        // A bar would cut into boards that go to the same terminal.
        let when = args.progress;
        let display = (when != When::Never && !stdout().is_terminal())
            .then(|| Display::new(&label, when).without_warning());
        stream(listing, form, display)?
    };
    let all = Some(boards).filter(|_| args.limit.is_none_or(|limit| boards < limit.into()));
    Ok(match (problem, all) {
        (Problem::Board(board), _) if args.fundamental => {
            known::compare(&label, &board, [None, all], false)
        }
        (Problem::Board(board), _) => known::compare(&label, &board, [all, None], false),
        (Problem::Symmetric(problem), Some(all)) if !args.fundamental => {
            known::compare_symmetric(&label, problem, all, false)
        }
        _ => Outcome::Done,
    })
}

/// Boards that wait to be written, and how far the listing has come.
#[derive(Default)]
struct Pending {
    text: Vec<u8>,
    boards: u128,
    fraction: f64,
}

impl Pending {
    fn flush(&mut self) -> anyhow::Result<()> {
        console::write(&self.text)?;
        self.text.clear();
        Ok(())
    }
}

/// The next board can take hours. So the `search` has a thread of its own, while this one calls
/// `tick` and looks for a closed pipe.
fn watch<T: Send>(
    mut listing: Listing,
    search: impl FnOnce(&mut Listing) -> anyhow::Result<T> + Send,
    mut tick: impl FnMut() -> anyhow::Result<()>,
) -> anyhow::Result<T> {
    let cancel = listing.cancel.clone();
    let (sender, outcome) = mpsc::channel();
    let job = Mutex::new(Some(move || sender.send(search(&mut listing))));
    let searcher = || {
        job.lock()
            .ok()
            .and_then(|mut job| job.take())
            .is_some_and(|job| job().is_ok())
    };
    thread::scope(|scope| {
        // Under a limit on processes the boards still come, only later.
        if thread::Builder::new()
            .spawn_scoped(scope, searcher)
            .is_err()
        {
            searcher();
        }
        let mut wait = || loop {
            match outcome.recv_timeout(FLUSH_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if console::reader_has_gone() => bail!(PipeClosed),
                Err(RecvTimeoutError::Timeout) => tick()?,
                ended => return ended.context("the search failed")?,
            }
        };
        wait().inspect_err(|_| cancel.cancel())
    })
}

/// Writes the boards as they come, and returns their number.
fn stream(listing: Listing, form: Form, mut display: Option<Display>) -> anyhow::Result<u128> {
    let start = Instant::now();
    let limit = listing.left;
    let pending = Mutex::<Pending>::default();
    let lock = || pending.lock().unwrap_or_else(PoisonError::into_inner);
    let search = |listing: &mut Listing| {
        while let Some(solution) = listing.next() {
            let pending = &mut *lock();
            if pending.text.is_empty() {
                let of_limit = limit.map_or(0.0, |limit| pending.boards as f64 / limit as f64);
                pending.fraction = listing.fraction_done().max(of_limit);
            }
            match solution {
                Listed::Small(it) => form.append(it.columns(), pending.boards, &mut pending.text),
                Listed::Large(columns) => form.append(&columns, pending.boards, &mut pending.text),
            }
            pending.boards += 1;
            if pending.text.len() >= BUFFER_BYTES {
                pending.flush()?;
            }
        }
        Ok(())
    };
    let mut show = |fraction| {
        display
            .iter_mut()
            .for_each(|display| display.at_even_pace(fraction, start.elapsed()))
    };
    watch(listing, search, || {
        let pending = &mut *lock();
        pending.flush().map(|()| show(pending.fraction))
    })?;
    show(1.0);
    let pending = &mut *lock();
    form.finish(pending.boards, &mut pending.text);
    pending.flush().map(|()| pending.boards)
}

/// It needs no search, so any number of rows may be free.
fn draw_puzzle(size: Option<usize>, args: &PrintArgs) -> anyhow::Result<()> {
    let board = board::describe(size, &args.constraints)?;
    Form::new(Format::Svg, args.one_based, board.size)?;
    board.note_conflict();
    let mut text = Vec::new();
    svg::write_puzzle(&board, &mut text)?;
    console::write(&text)
}

fn draw(problem: &Problem, listing: Listing, limited: bool) -> anyhow::Result<u128> {
    let most = if limited {
        svg::MOST_BOARDS_ON_REQUEST
    } else {
        svg::most_boards(problem.size())
    };
    // The sheet's size comes first in the file, so the boards are gathered before it is written.
    let has_captions = listing.fundamental;
    let gather = |listing: &mut Listing| Ok(Vec::from_iter(listing.take(most + 1)));
    let solutions = watch(listing, gather, || Ok(()))?;
    if solutions.len() > most {
        bail!(
            "a sheet of more than {most} boards is too large to open: choose how many with --limit, up to {}",
            svg::MOST_BOARDS_ON_REQUEST
        );
    }
    let board = match problem {
        Problem::Board(board) => board.into(),
        Problem::Large(board) => board.clone(),
        Problem::Symmetric(problem) => Described {
            size: problem.size(),
            ..Described::default()
        },
    };
    let images = solutions
        .iter()
        .filter(|_| has_captions)
        .filter_map(Listed::images);
    let columns = Vec::from_iter(solutions.iter().map(Listed::narrow_columns));
    svg::write(
        &board,
        &columns,
        &Vec::from_iter(images),
        &mut std::io::BufWriter::new(stdout().lock()),
    )
    .map_err(console::write_error)?;
    Ok(solutions.len() as u128)
}
