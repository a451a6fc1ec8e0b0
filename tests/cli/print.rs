//! `print`, and the bare form that reads n from standard input.

use crate::common::*;
use std::io::{BufRead, BufReader};

#[test]
fn without_arguments_it_is_the_classic_exercise() {
    let expected = ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n\n2\n";
    assert_eq!(run_with_input("", "4\n").ok(), expected);
    assert_eq!(
        run_with_input("", "7\n").ok(),
        run("print 7 --order swap").ok()
    );
    assert_ne!(run("print 7").ok(), run("print 7 --order swap").ok());
}

#[test]
fn each_format_and_the_smallest_boards() {
    for (arguments, expected) in [
        ("0", "\n1\n"),
        ("1", "Q\n\n1\n"),
        ("3", "0\n"),
        ("4 --limit 1", ".Q..\n...Q\nQ...\n..Q.\n\n1\n"),
        ("4 --limit 0", "0\n"),
        ("4 --format columns", "1 3 0 2\n2 0 3 1\n"),
        ("11 --format columns --limit 1", "0 2 4 6 8 10 1 3 5 7 9\n"),
        ("5 --format columns --fundamental", "0 2 4 1 3\n1 4 2 0 3\n"),
        ("3 --format json", "[]\n"),
    ] {
        assert_eq!(
            run(&format!("print {arguments}")).ok(),
            expected,
            "{arguments}"
        );
    }
    let boards = serde_json::json!([
        [".Q..", "...Q", "Q...", "..Q."],
        ["..Q.", "Q...", "...Q", ".Q.."]
    ]);
    assert_eq!(run("print 4 --format json").json(), boards);
}

#[test]
fn a_sheet_has_coordinates_and_a_limit() {
    let sheet = run("print 8 --format svg --queen 0,3 --block 4,4").ok();
    assert!(
        sheet.starts_with("<svg")
            && sheet.ends_with("</svg>\n")
            && sheet.matches(">7</text>").count() == 2,
        "{sheet}"
    );
    run("print 14 --format svg").refused("--limit");
    assert!(
        run("print 14 --format svg --limit 3")
            .ok()
            .ends_with("</svg>\n")
    );
}

#[test]
fn a_sheet_of_no_boards_draws_the_puzzle() {
    for size in [4, 200] {
        let sheet = run(&format!(
            "print {size} --queen 0,1 --block 3,3 --limit 0 --format svg"
        ))
        .ok();
        assert!(!sheet.contains("solution") && sheet.contains(r#"class="blocked""#));
        assert_eq!(sheet.matches(r##"href="#queen""##).count(), 1);
    }
    run("print 257 --queen 0,1 --limit 0 --format svg").refused("above n = 256");
}

/// A board of 30 whose top `rows` have only black squares.
fn black_at_the_top(rows: usize) -> Scratch {
    let (scratch, black) = (
        Scratch::new(),
        format!("{}\n{}\n", ".X".repeat(15), "X.".repeat(15)),
    );
    scratch.write(
        "black.txt",
        black.repeat(rows / 2) + &(".".repeat(30) + "\n").repeat(30 - rows),
    );
    scratch
}

#[test]
fn too_many_queens_on_one_colour_are_settled_at_once() {
    for rows in [26, 30] {
        let run = black_at_the_top(rows).run("print --board black.txt");
        assert!(!run.stderr.contains("this listing will be"), "{run:?}");
        assert_eq!(run.ok(), "0\n");
    }
}

#[test]
fn no_solution_is_drawn_as_such() {
    assert!(run("print 3 --format svg").ok().contains(">no solution<"));
}

/// These rows cannot all have a black queen, but it takes the search ages to find that out.
#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_a_search_that_finds_nothing() {
    let scratch = black_at_the_top(22);
    let mut child = scratch.command("print --board black.txt").spawn().unwrap();
    drop(child.stdout.take());
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!(finish(child).status, Some(141));
}

#[test]
fn a_huge_listing_is_announced_and_a_closed_pipe_ends_it() {
    for (size, announced) in [(12, false), (18, true)] {
        let mut child = start(&format!("print {size}"));
        let mut first = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut first)
            .unwrap();
        let run = finish(child);
        assert_eq!((first.len(), run.status), (size + 1, Some(141)));
        assert_eq!(
            run.stderr.lines().count(),
            usize::from(announced),
            "{run:?}"
        );
        assert_eq!(
            run.stderr.contains("228 GB; `nqueens 18`"),
            announced,
            "{run:?}"
        );
    }
}
