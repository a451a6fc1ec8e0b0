//! `nqueens print`.

use crate::cli::args::{Format, PrintArgs, When};
use crate::cli::console::{self, note};
use crate::cli::formats::{self, svg};
use crate::cli::progress::Display;
use crate::cli::{Outcome, board, human};
use anyhow::bail;
use nqueens::{Board, Solution, Solutions};
use std::io::{IsTerminal, stdout};
use std::time::{Duration, Instant};

const BUFFER_BYTES: usize = 1 << 16;
/// Where boards come slowly, they wait in the buffer no longer than this.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
const LARGE_LISTING_BYTES: f64 = 1e9;
/// No smaller board has a large listing, so it is spared the estimate.
const LARGE_FROM: usize = 15;

pub fn run(args: &PrintArgs) -> anyhow::Result<Outcome> {
    // A listing takes one thread and no vectors, but a wrong option is still an error.
    let _ = args.machine.options()?;
    let board = board::build(args.size, &args.constraints)?;
    let mut listing = Listing {
        solutions: nqueens::solutions(&board, args.order.into()),
        fundamental: args.fundamental,
        left: args.limit,
    };
    if args.format == Format::Svg {
        return draw(&board, &mut listing, args.limit.is_some());
    }
    announce_size(&board, &listing, args);

    // A bar would cut into boards that go to the same terminal.
    let when = if stdout().is_terminal() {
        When::Never
    } else {
        args.machine.progress
    };
    let mut display = (when != When::Never)
        .then(|| Display::new(&format!("n = {}", board.size()), when).without_warning());
    let (start, mut flushed, mut buffer, mut printed) =
        (Instant::now(), Instant::now(), Vec::new(), 0);
    while let Some(solution) = listing.next() {
        formats::append(args.format, solution.columns(), printed, &mut buffer);
        printed += 1;
        if buffer.len() >= BUFFER_BYTES || printed == 1 || flushed.elapsed() >= FLUSH_INTERVAL {
            console::write(&buffer)?;
            buffer.clear();
            flushed = Instant::now();
            let fraction = listing.solutions.fraction_done().max(
                args.limit
                    .map_or(0.0, |limit| printed as f64 / limit as f64),
            );
            let remaining = Duration::try_from_secs_f64(
                start.elapsed().as_secs_f64() * (1.0 - fraction) / fraction,
            )
            .ok();
            display
                .iter_mut()
                .for_each(|display| display.update(fraction, start.elapsed(), remaining));
        }
    }
    drop(display);
    formats::finish(args.format, printed, &mut buffer);
    console::write(&buffer).map(|()| Outcome::Done)
}

/// The solutions that the options select.
struct Listing {
    solutions: Solutions,
    fundamental: bool,
    left: Option<u64>,
}

impl Iterator for Listing {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(1)?;
        }
        self.solutions
            .find(|solution| !self.fundamental || solution.is_fundamental())
    }
}

fn announce_size(board: &Board, listing: &Listing, args: &PrintArgs) {
    if board.size() < LARGE_FROM {
        return;
    }
    let published = nqueens::published(board.size()).filter(|_| !board.is_constrained());
    let all = published.map_or_else(
        || listing.solutions.rough_total(),
        |published| published.total as f64,
    );
    let boards = (all / if args.fundamental { 8.0 } else { 1.0 })
        .min(args.limit.map_or(f64::INFINITY, |limit| limit as f64));
    let mut sample = Vec::new();
    formats::append(
        args.format,
        &(0..board.size() as u8).collect::<Vec<_>>(),
        1,
        &mut sample,
    );
    let bytes = boards * sample.len() as f64;
    if bytes >= LARGE_LISTING_BYTES {
        note(format_args!(
            "this listing will be roughly {}; `nqueens count {}` gives just the number, and --limit K the first K boards",
            human::bytes(bytes),
            board.size()
        ));
    }
}

fn draw(board: &Board, listing: &mut Listing, limited: bool) -> anyhow::Result<Outcome> {
    let most = if limited {
        svg::MOST_BOARDS_ON_REQUEST
    } else {
        svg::most_boards(board.size())
    };
    // The sheet's size comes first in the file, so the boards are gathered before it is written.
    let solutions: Vec<Solution> = listing.take(most + 1).collect();
    if solutions.len() > most {
        bail!(
            "a sheet of more than {most} boards is too large to open: choose how many with --limit, up to {}",
            svg::MOST_BOARDS_ON_REQUEST
        );
    }
    svg::write(
        board,
        &solutions,
        &mut std::io::BufWriter::new(stdout().lock()),
    )
    .map_err(console::write_error)?;
    Ok(Outcome::Done)
}
