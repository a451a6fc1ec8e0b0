//! Fixed queens and blocked squares on the command line.

use crate::common::*;

#[test]
fn options_and_both_file_forms_describe_the_same_board() {
    let scratch = Scratch::new();
    scratch.write(
        "grid.txt",
        "...Q....\n........\n........\n........\n........\n........\n........\n.X......\n",
    );
    scratch.write(
        "puzzle.param",
        "letting n = 8\nletting init = [[0, 3]]\nletting blocks = [[8, 2]]\n",
    );
    let mut board = nqueens::Board::new(8).unwrap();
    board.place_queen(nqueens::Square::new(0, 3)).unwrap();
    board.block(nqueens::Square::new(7, 1)).unwrap();
    let expected = format!("{}\n", crate::naive::naive_solutions(&board).len());
    for arguments in [
        "8 --queen 0,3 --block 7,1",
        "8 --queen d8 --block b1",
        "--board grid.txt",
        "8 --board puzzle.param",
    ] {
        for method in ["auto", "rows", "parity"] {
            assert_eq!(
                scratch
                    .run(&format!("count {arguments} --method {method}"))
                    .ok(),
                expected
            );
        }
        assert!(
            scratch
                .run(&format!("print {arguments}"))
                .ok()
                .ends_with(&format!("\n\n{expected}"))
        );
    }
}

#[test]
fn a_printed_board_checks_as_a_solution() {
    for size in [1, 8, 20] {
        let board = run(&format!("print {size} --limit 1")).ok();
        assert_eq!(run_with_input("count --board -", board).ok(), "1\n");
    }
}

#[test]
fn queens_that_attack_count_zero_and_are_named() {
    let run = run_with_input("count --board -", "Q...\n..Q.\n....\n...Q\n");
    assert!(run.stderr.contains("0,0 and 3,3 attack"), "{run:?}");
    assert_eq!(run.ok(), "0\n");
}

/// Row by row, a search would try all the upper rows before it met the dead end.
#[test]
fn a_dead_end_in_the_last_rows_is_found_first() {
    let grid =
        format!("{0}\n", ".".repeat(28)).repeat(26) + &format!(".{0}\n", "X".repeat(27)).repeat(2);
    for command in ["count", "count --method rows", "print"] {
        assert_eq!(
            run_with_input(&format!("{command} --board -"), &grid).ok(),
            "0\n"
        );
    }
}

#[test]
fn a_wrong_board_is_refused_with_its_place() {
    run("8 --queen 8,0").refused("off the 8 x 8 board");
    run("8 --block z9").refused("--block 'z9'");
    run("count --board no-such-file").refused("no-such-file");
    run_with_input("count 3 --board -", "..\n..\n").refused("2 x 2 board, but N is 3");
    run_with_input("count --board -", "...\n..\n").refused("line 2");
    run_with_input("count --board -", b"\x89PNG\r\n\x1a\n\0\0").refused("binary");
    run_with_input("count --board -", vec![b'.'; 17 << 20]).refused("16 MiB");
}

#[test]
fn queens_on_one_file_are_no_header() {
    let run = run_with_input("count 8 --board -", "a1 a2 a3 a4\nh6\n");
    assert!(run.stderr.contains("attack each other"), "{run:?}");
    assert!(!run.stderr.contains("blocked"), "{run:?}");
    assert_eq!(run.ok(), "0\n");
}

#[test]
fn a_conflict_is_named_in_the_notation_of_the_options() {
    assert!(run("8 --queen a1 --queen h8").stderr.contains("h8 and a1"));
    assert!(run("8 --queen 0,0 --block 0,0").stderr.contains("on 0,0"));
}

#[test]
fn a_mark_that_may_be_a_queen_or_a_block_must_be_named() {
    for (grid, count) in [
        ("*.*.\n....\n....\n....\n", "1\n"),
        ("*.*.\n*...\n.*..\n..**\n", "0\n"),
        ("*Q..\n....\n....\n....\n", "1\n"),
    ] {
        let quote = if cfg!(windows) { '"' } else { '\'' };
        run_with_input("count --board -", grid).refused(&format!("--blocked-mark {quote}*{quote}"));
        let told = run_with_input("count --blocked-mark * --board -", grid);
        assert_eq!(told.ok(), count);
    }
    let matrix = "1 0 1 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
    assert_eq!(run_with_input("count --board -", matrix).ok(), "0\n");
}

#[test]
fn a_puzzle_infers_nothing_and_the_option_that_is_named_settles_it() {
    let prefix = "1 3 5 -1 -1 -1 -1 -1 -1 -1 -1 -1\n";
    let cross = ".....\n..×..\n.....\n.....\n.....\n";
    for (size, board, same) in [
        ("", prefix, "12 --queen 0,1 --queen 1,3 --queen 2,5"),
        ("", cross, "5 --queen 1,2"),
        ("7", "0 4\n5 5\n", "7 --queen 0,4 --queen 5,5"),
        ("7", "Holes:\n(0, 4)\n", "7 --queen 0,4"),
        ("", "Level 3\n.Q..\n....\n....\n....\n", "4 --queen 0,1"),
    ] {
        let count = format!("count {size} --board -");
        run_with_input(&count, board).refused("line 1");
        assert_eq!(run_as_advised(&count, board).ok(), run(same).ok());
    }
    assert_eq!(
        run_with_input("count --first-column 1 --board -", prefix).ok(),
        "4\n"
    );
    assert_eq!(
        run_with_input("count --blocked-mark × --board -", cross).ok(),
        "8\n"
    );
    run_with_input("count --board -", r#"{"n":8,"obstacles":[[0,4]]}"#).refused("'obstacles'");
    run("8 --ignore x").refused("--board");
    run("count --queen-mark * --blocked-mark * --board -").refused("the same mark");
}
