//! Compares the totals that a command has seen with the published ones.

use super::Outcome;
use super::console::note;
use nqueens::{Board, Published};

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
    let advice = if recorded {
        "`nqueens audit` may find the wrong task"
    } else {
        "this machine or this program is faulty"
    };
    note(format_args!(
        "{heading}: MISMATCH: the {} value is {value}; {advice}",
        source(published)
    ));
    Outcome::Failed
}

#[cfg(test)]
mod tests {
    use super::*;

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
