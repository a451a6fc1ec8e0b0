//! Holds the totals that a command has seen against what is known of them: the published value, or
//! where there is none, the arithmetic of the board's symmetries.

use super::args::Machine;
use super::console::note;
use super::{Outcome, progress};
use nqueens::{Board, Count, Error, Published, Symmetric, Turn};

/// The published counts, if the board is an empty one that has any.
pub fn of(board: &Board) -> Option<Published> {
    nqueens::published(board.size()).filter(|_| !board.is_constrained())
}

/// What to call a published value.
pub fn source(published: Published) -> &'static str {
    if published.self_published {
        "self-published"
    } else {
        "published"
    }
}

/// Fails, and says so after `heading`, if a total or a fundamental count is not the published one.
/// `recorded` tells whether an audit could look into it.
pub fn compare(
    heading: &str,
    board: &Board,
    [total, fundamental]: [Option<u128>; 2],
    recorded: bool,
) -> Outcome {
    let Some(published) = of(board) else {
        return Outcome::Done;
    };
    let pairs = [
        total.zip(Some(published.total)),
        fundamental.zip(published.fundamental),
    ];
    let Some((_, value)) = pairs.into_iter().flatten().find(|pair| pair.0 != pair.1) else {
        return Outcome::Done;
    };
    note(format_args!(
        "{heading}: MISMATCH: the {} value is {value}; {}",
        source(published),
        advice(recorded)
    ));
    Outcome::Failed
}

/// The same for a symmetric count. Beyond the published ones it must be even, since for n > 1 the
/// mirror pairs its solutions.
pub fn compare_symmetric(
    heading: &str,
    problem: Symmetric,
    total: u128,
    recorded: bool,
) -> Outcome {
    let Some(fault) = symmetric_fault(problem, total) else {
        return Outcome::Done;
    };
    note(format_args!(
        "{heading}: MISMATCH: {fault}; {}",
        advice(recorded)
    ));
    Outcome::Failed
}

fn symmetric_fault(problem: Symmetric, total: u128) -> Option<String> {
    match nqueens::published_symmetric(problem) {
        Some(value) => (total != value).then(|| format!("the published value is {value}")),
        None => (problem.size() > 1 && total % 2 == 1)
            .then(|| "the count is odd, but each solution has a mirror image".into()),
    }
}

/// Holds a total against the published one, or else against the symmetries. A `count` of it may
/// have brought more to check.
pub fn check_total(
    heading: &str,
    board: &Board,
    (total, count): (u128, Option<&Count>),
    recorded: bool,
    machine: &Machine,
) -> anyhow::Result<Outcome> {
    let turns = count.and_then(|it| Some([it.symmetric_half?, it.symmetric_quarter?]));
    let mut outcome = Outcome::Done;
    for (turn, total) in [Turn::Half, Turn::Quarter]
        .into_iter()
        .zip(turns.into_iter().flatten())
    {
        let heading = format!("n = {} gave {total} {turn} turns", board.size());
        let problem = Symmetric::new(board.size(), turn)?;
        outcome = outcome.and(compare_symmetric(&heading, problem, total, false));
    }
    if !is_new(board) {
        let counts = [Some(total), count.and_then(|it| it.fundamental)];
        return Ok(outcome.and(compare(heading, board, counts, recorded)));
    }
    let turns = turns.map_or_else(|| count_turns(board.size(), machine), Ok)?;
    Ok(outcome.and(fit(heading, total, turns, recorded)))
}

fn advice(recorded: bool) -> &'static str {
    if recorded {
        "`nqueens audit` may find the wrong task"
    } else {
        "this machine or this program is faulty"
    }
}

/// Whether the board is an empty one without a published total.
pub fn is_new(board: &Board) -> bool {
    !board.is_constrained() && of(board).is_none()
}

/// Counts the solutions that a half turn leaves unchanged, and those that a quarter turn does.
pub fn count_turns(size: usize, machine: &Machine) -> anyhow::Result<[u128; 2]> {
    let count = |turn| {
        let problem = Symmetric::new(size, turn)?;
        let count = progress::watch(
            &format!("checking n = {size}, {turn} turn"),
            machine.running.progress,
            &machine.options()?,
            |options, report| problem.count(options, report),
        )?;
        if let Some(fault) = symmetric_fault(problem, count.total) {
            let found = format!("n = {size} gave {} {turn} turns", count.total);
            let advice = advice(false);
            return Err(
                Error::Inconsistent(format!("{found}: MISMATCH: {fault}; {advice}")).into(),
            );
        }
        anyhow::Ok(count.total)
    };
    Ok([count(Turn::Half)?, count(Turn::Quarter)?])
}

/// Says after `heading` whether total + half turns + 2 x quarter turns is a multiple of 8, and
/// fails if not. For n > 1 it is 8 times the solutions up to rotation and reflection.
pub fn fit(heading: &str, total: u128, [half, quarter]: [u128; 2], recorded: bool) -> Outcome {
    let sum = format!("the total + {half} half turns + 2 x {quarter} quarter turns");
    let fits = (total % 8 + half + 2 * quarter).is_multiple_of(8);
    match fits {
        true => note(format_args!(
            "{heading}: {sum} is a multiple of 8, as it must be"
        )),
        false => note(format_args!(
            "{heading}: MISMATCH: {sum} is not a multiple of 8; {}",
            advice(recorded)
        )),
    }
    Outcome::done_if(fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_total_in_eight_fits_the_turns() {
        let fits = |&total: &u128| fit("n = 12", total, [80, 8], false) == Outcome::Done;
        assert_eq!(Vec::from_iter((14_193..14_208).filter(fits)), [14_200]);
        assert!(fit("n = 4", 2, [2, 2], false) == Outcome::Done && !fits(&u128::MAX));
    }

    #[test]
    fn a_symmetric_count_is_the_published_one_or_else_even() {
        let passes = |size, turn, total| {
            symmetric_fault(Symmetric::new(size, turn).unwrap(), total).is_none()
        };
        assert!(
            passes(32, Turn::Half, 181_254_386_312) && !passes(32, Turn::Half, 181_254_386_320)
        );
        assert!(passes(48, Turn::Quarter, 21_517_426_688) && !passes(47, Turn::Quarter, 2));
        assert!(passes(33, Turn::Half, 10) && !passes(33, Turn::Half, 11));
        assert!(passes(0, Turn::Half, 1) && passes(1, Turn::Half, 1));
    }

    #[test]
    fn either_count_can_fail_on_an_empty_board() {
        let mut board = Board::new(8).unwrap();
        let passes =
            |board: &Board, counts| compare("n = 8", board, counts, false) == Outcome::Done;
        assert!(passes(&board, [Some(92), Some(12)]));
        assert!(!passes(&board, [Some(93), None]));
        assert!(!passes(&board, [Some(92), Some(13)]));
        board.block(nqueens::Square::new(0, 0)).unwrap();
        assert!(passes(&board, [Some(88), None]));
    }
}
