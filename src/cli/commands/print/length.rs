//! Keeps a listing of unexpected length from surprising its user.

use super::selection::Listing;
use crate::cli::args::PrintArgs;
use crate::cli::console::note;
use crate::cli::problem::Problem;
use crate::cli::write::listing::Form;
use crate::cli::{human, known, prompt};
use nqueens::Turn;

/// From so many bytes a listing gets a warning, and from so many on a terminal a question.
const LARGE_BYTES: f64 = 1e9;
const LARGE_ON_A_TERMINAL: f64 = 5e6;
/// No smaller board has such a listing, so it is spared the estimate.
const LARGE_FROM: usize = 13;

/// False only if the user was asked, and declined.
pub fn is_wanted(
    problem: &Problem,
    listing: &Listing,
    form: Form,
    args: &PrintArgs,
) -> anyhow::Result<bool> {
    let can_ask = prompt::is_interactive();
    let large = if can_ask {
        LARGE_ON_A_TERMINAL
    } else {
        LARGE_BYTES
    };
    let mut sample = Vec::new();
    form.append(&Vec::from_iter(0..problem.size() as u32), 1, &mut sample);
    let most_bytes = args
        .limit
        .map_or(f64::INFINITY, |limit| limit as f64 * sample.len() as f64);
    if problem.size() < LARGE_FROM || most_bytes < large {
        return Ok(true);
    }
    let bytes = most_bytes.min(expected_boards(problem, listing) * sample.len() as f64);
    if bytes < large {
        return Ok(true);
    }
    let options = match problem {
        Problem::Symmetric(problem) => format!(" --symmetric {}", problem.turn()),
        _ if args.fundamental => " --fundamental".into(),
        _ => String::new(),
    };
    let command = match problem {
        Problem::Board(board) if board.is_constrained() => {
            "`nqueens count` with the same board".into()
        }
        Problem::Large(_) => "`nqueens count` with the same board".into(),
        _ => format!("`nqueens {}{options}`", problem.size()),
    };
    note(format_args!(
        "this listing will be roughly {}; {command} gives just the number, and `print --limit K` the first K boards",
        human::bytes(bytes)
    ));
    Ok(!can_ask || prompt::agrees("Print it all?")?)
}

fn expected_boards(problem: &Problem, listing: &Listing) -> f64 {
    let published = match problem {
        Problem::Board(board) => known::of(board).map(|it| it.total),
        Problem::Symmetric(problem) => nqueens::published_symmetric(*problem),
        Problem::Large(_) => None,
    };
    let images = match problem.turn() {
        _ if !listing.fundamental => 1.0,
        None => 8.0,
        Some(Turn::Quarter) => 2.0,
        Some(_) => 4.0,
    };
    published.map_or_else(|| listing.rough_total(), |total| total as f64) / images
}
