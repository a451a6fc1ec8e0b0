//! The small methods and standard traits of the public types.

use nqueens::{Board, Options, Shard, Square};
use std::error::Error as _;

#[test]
fn a_board_displays_its_constraints() {
    let mut board = Board::new(3).unwrap();
    board.place_queen(Square::new(0, 1)).unwrap();
    board.block(Square::new(2, 0)).unwrap();
    assert_eq!(board.to_string(), ".Q.\n...\nX..\n");
    board.block(Square::new(0, 1)).unwrap();
    assert_eq!(board.to_string(), ".!.\n...\nX..\n");
}

#[test]
fn a_square_is_parsed_as_it_displays() {
    let square = Square::new(40, 3);
    assert_eq!(square.to_string().parse::<Square>().unwrap(), square);
    assert_eq!(" 40, 3 ".parse::<Square>().unwrap(), square);
    for text in ["", "b4", "1", "1,", "1,2,3", "-1,2", "1.5,2"] {
        let error = text.parse::<Square>().unwrap_err();
        assert!(error.to_string().contains("ROW,COL"), "{text}");
    }
}

#[test]
fn a_shard_tells_its_index() {
    let shard = Shard::new(3, 8).unwrap();
    assert_eq!((shard.index(), shard.count()), (3, 8));
}

#[test]
fn a_failure_of_a_file_names_the_system_s_reason_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = Options::new().checkpoint(file.path().join("run"));
    let error = nqueens::count(&Board::new(8).unwrap(), &options).unwrap_err();
    assert!(matches!(error, nqueens::Error::Io { .. }));
    assert!(error.to_string().contains("os error") && error.source().is_none());
}

/// The chain is a part of the work, whatever the machine's speed.
#[test]
fn the_longest_chain_lies_within_the_work() {
    let options = Options::new().threads(1).plan(2).profile(true);
    let count = nqueens::count(&Board::new(16).unwrap(), &options).unwrap();
    let profile = count.stats.profile.unwrap();
    assert!(!profile.longest_chain.is_zero() && profile.longest_chain < count.stats.cpu_time);
    assert!(profile.useful_cores().unwrap() >= 1.0);
}
