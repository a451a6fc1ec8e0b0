//! `check`, as a user runs it. The forms of a listing are tried in its unit tests.

use crate::common::*;

#[test]
fn all_that_print_writes_passes() {
    for format in ["board", "columns", "json"] {
        for (size, options) in [(4, ""), (5, ""), (10, ""), (8, "--fundamental")] {
            let boards = run(&format!("print {size} --format {format} {options}")).ok();
            let summary = run_with_input(&format!("check --all {options}"), boards).ok();
            assert!(summary.starts_with("ok: ") && summary.lines().count() == 1);
        }
        let board = run(&format!("print 12 --format {format} --limit 1")).ok();
        assert_eq!(run_with_input("count --board -", board).ok(), "1\n");
    }
    for smallest in ["1", "0 --format json", "1 --format json"] {
        run_with_input("check --all", run(&format!("print {smallest}")).ok()).ok();
    }
}

#[test]
fn faults_come_first_and_then_one_line_of_summary() {
    let listing = "1 3 5 0 2 4\n0 1 2 3 5 4\n1 3 5 0 2 4\n2 5 1 4 0 3\nTotal: 5\n";
    let run = run_with_input("check - --all", listing);
    let expected = "line 2 (board 2): the queens on 0,0 and 1,1 attack each other\n\
        line 3 (board 3) repeats line 1 (board 1)\n\
        line 5 states a total of 5, but the listing has 4 boards, and the true total is 4\n\
        missing: 3 0 4 1 5 2 (columns from 0)\n\
        missing: 4 2 0 5 3 1 (columns from 0)\n\
        FAILED: 4 boards, 1 wrong, 1 repeated, 1 wrong total; 2 of the 4 solutions of n = 6; 1 count judged\n";
    assert_eq!((run.status, &*run.stdout), (Some(1), expected));
    assert!(run.stderr.contains("read columns from 0"), "{run:?}");

    let line = run_with_input("check --json", listing).json();
    for (key, value) in [
        ("count", "2"),
        ("boards", "4"),
        ("missing", "2"),
        ("verdict", "mismatch"),
    ] {
        assert_eq!(line[key], value);
    }
    assert_eq!(line["faults"][1]["line"], 3);
}

#[test]
fn some_of_the_solutions_pass_unless_all_are_asked_for() {
    let boards = run("print 8 --limit 91").ok();
    let summary = run_with_input("check", &boards).ok();
    assert_eq!(
        summary,
        "ok: 91 boards; 91 of the 92 solutions of n = 8; 1 count judged\n"
    );
    for options in ["--all", "--fundamental"] {
        assert_eq!(
            run_with_input(&format!("check {options}"), &boards).status,
            Some(1)
        );
    }
}

#[test]
fn a_long_list_is_checked_to_its_end() {
    let size = 100_003;
    let mut columns: Vec<_> = (0..size).map(|row| (2 * row % size).to_string()).collect();
    let summary = run_with_input("check", columns.join(" ")).ok();
    assert_eq!(summary, "ok: 1 board; 1 solution of n = 100003\n");
    run_with_input("check --all", columns.join(" ")).refused("--all takes up to");
    columns.swap(size - 1, size - 2);
    assert_eq!(run_with_input("check", columns.join(", ")).status, Some(1));
}

#[test]
fn input_without_a_board_is_refused() {
    for input in ["", "No solution\n", "0\n", "[]\n", "-----\n"] {
        run_with_input("check", input).refused("no board");
    }
    run_with_input("check", "n,count\n8,92\n9,352\n").refused("nqueens verify");
    run_with_input("check", [0; 100]).refused("binary");
    run_with_input("check", format!("Q{}\n", ".".repeat(4096)).repeat(2)).refused("up to 4096");
    run("check no-such-file").refused("no-such-file");
}

const BOTH_OF_FOUR: &str = "1 3 0 2\n2 0 3 1\n";

#[track_caller]
fn passes(options: &str, listing: &str) {
    run_with_input(&format!("check {options}"), listing).ok();
}

#[track_caller]
fn fails(options: &str, listing: &str, fault: &str) {
    let run = run_with_input(&format!("check {options}"), listing);
    assert!(
        run.status == Some(1) && run.stdout.contains(fault),
        "{run:?}"
    );
}

#[test]
fn the_size_of_the_assignment_holds_for_boards_and_totals() {
    passes("--size 4 --all", BOTH_OF_FOUR);
    fails("--size 8", BOTH_OF_FOUR, "but the assignment is n = 8");
    fails("--size 4", "n = 5\n1 3 0 2\n", "line 1 names n = 5");
    passes("--size 4", "1 3 0 2\nTotal: 2\n");
    passes("", "1 3 0 2\nTotal: 2\n");
    fails("", "1 3 0 2\nTotal: 3\n", "states a total of 3");
    fails("--all", "1 3 0 2\nTotal: 2\n", "missing: 2 0 3 1");
    let summary = run_with_input("check --size 8", "Total: 92 (12 unique)\n").ok();
    let judged = "the total 92 of n = 8 is right; the fundamental count 12 of n = 8 is right";
    assert_eq!(
        summary,
        format!("ok: 0 boards; {judged}; 2 counts judged\n")
    );
    fails(
        "--size 8",
        "Total: 92 (13 unique)\n",
        "true fundamental count is 12",
    );
    run_with_input("check --size 30", "92\n").refused("cannot be judged");
    fails("--size 9", "92\n", "true total is 352");
    fails("--size 8", "-92 solutions\n", "a total of -92");
    passes("--size 1 --all", "[[0]]\n1\n");
    fails("--size 8 --all", "92\n", "missing: 0 4 7 5 2 6 1 3");
    for nothing in ["", "[]\n", "0\n", "No solutions found\n"] {
        passes("--size 3 --all", nothing);
        fails("--size 4 --all", nothing, "missing: 1 3 0 2");
    }
    fails("--size 3 --all", "0 2 1\n", "attack each other");
}

#[test]
fn every_board_must_complete_the_puzzle() {
    passes("--queen 0,1 --all", "1 3 0 2\n");
    fails("--queen b4", BOTH_OF_FOUR, "queen on b4 is missing");
    fails("--block 0,2", BOTH_OF_FOUR, "0,2 is on a blocked square");
    fails("--block 0,0 --all", "1 3 0 2\n", "missing: 2 0 3 1");
    run_with_input("check --size 4 --queen 4,0", "").refused("off the 4 x 4 board");

    let scratch = Scratch::new();
    scratch.write("puzzle", "..*.\n....\n....\n....\n");
    scratch.write("one", "1 3 0 2\n");
    scratch.write("both", BOTH_OF_FOUR);
    let check = "check --all --board puzzle --blocked-mark *";
    let summary = scratch.run(&format!("{check} one")).ok();
    assert_eq!(summary, "ok: 1 board; 1 of the 1 completion of n = 4\n");
    assert_eq!(scratch.run(&format!("{check} both")).status, Some(1));
}

#[test]
fn several_files_are_judged_one_by_one_and_the_worst_status_counts() {
    let scratch = Scratch::new();
    scratch.write("right", BOTH_OF_FOUR);
    scratch.write("wrong", "0 1 2 3\n");
    scratch.write("empty", "");
    scratch.run("check right right").ok();
    assert_eq!(scratch.run("check wrong right").status, Some(1));
    let run = scratch.run("check empty wrong right");
    let lines = Vec::from_iter(run.stdout.lines());
    assert_eq!(lines[0], "empty: NOT JUDGED");
    assert!(lines[1].starts_with("  there is no board"), "{run:?}");
    let rest = [
        "wrong: FAILED: 1 board, 1 wrong; 0 of the 2 solutions of n = 4",
        "  line 1 (board 1): the queens on 0,0 and 1,1 attack each other",
        "  line 1: read columns from 0: 4 x 4, 4 queens (0,0 1,1 2,2 3,3)",
        "right: ok: 2 boards; 2 of the 2 solutions of n = 4",
        "3 files: 1 right, 1 wrong, 1 unclear",
    ];
    assert_eq!(lines[2..], rest);
    assert_eq!((run.status, &*run.stderr), (Some(2), ""));

    let run = scratch.run("check --json right absent wrong");
    let verdicts = run.stdout.lines().map(|line| {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{} {}", object["file"], object["verdict"]).replace('"', "")
    });
    let expected = ["right ok", "absent error", "wrong mismatch"];
    assert_eq!(Vec::from_iter(verdicts), expected);
    assert_eq!(run.status, Some(2));
}

#[test]
fn the_form_can_be_told() {
    for (form, listing) in [
        ("grid", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"),
        ("columns", "2 4 1 3\n"),
        ("squares", "a2 b4 c1 d3\n"),
        ("json", "{\"boards\": [[1, 3, 0, 2]]}"),
        ("fen", "1Q2/3Q/Q3/2Q1\n"),
        ("csplib", "n = 4\ninit = [[0,1], [1,3], [2,0], [3,2]]\n"),
    ] {
        passes(&format!("--from {form}"), listing);
        let count = run_with_input(&format!("count --from {form} --board -"), listing);
        assert_eq!(count.ok(), "1\n");
    }
    run_with_input("check --from grid", BOTH_OF_FOUR).refused("not in the form");
    run_with_input("check --from json", "[[1, 3, 0, 2], [2,").refused("never closed");
    run_with_input("check --from csplib", BOTH_OF_FOUR).refused("line 1");
    fails("--from columns", "0 1 0 0\n0 0 0 1\n", "2 boards, 2 wrong");
}

#[test]
fn the_options_that_a_refusal_names_settle_it() {
    let (moved, miscounted) = (("1 3 0 2", "1 3 0 0"), ("92", "93"));
    for (options, listing, fault) in [
        ("", "(0,2) (1,4) (2,1) (3,3)\n", ("(3,3)", "(3,2)")),
        ("", "0 1\n1 3\n2 0\n3 2\n", ("3 2", "3 3")),
        ("", "Placements: 26\n0 2\n1 4\n2 1\n3 3\n", ("3 3", "3 2")),
        ("", "1,1,3,0,2\n2,2,0,3,1\n", ("3,1\n", "3,3\n")),
        ("", "1 3 0 2\nTotal flips: 17\n26 placements\n", moved),
        ("--size 8", "92 solutions, gives 17, cpu=3\n", miscounted),
        (
            "--strict",
            "$ ./queens 4\nSolver 2.1\n1 3 0 2\nNodes: 17\n50%\n",
            moved,
        ),
        (
            "--strict --size 8",
            "# 7 solutions\n92 solutions, 4 threads\n",
            miscounted,
        ),
    ] {
        settled_in_one_round(&format!("check {options}"), listing, fault);
    }
    // No option may remove what could be a count or a queen.
    for line in [
        "Total: None",
        "2 0 Segmentation fault",
        "[2, 0, ...]",
        ".Q.. oops",
    ] {
        let run = run_with_input("check", format!("1 3 0 2\nPlacements: 26\n{line}\n"));
        assert!(!run.stderr.contains("--"), "{run:?}");
        run.refused("boards are read as");
    }
    for (listing, option) in [("0\n", "--from columns"), ("92\n", "--size")] {
        run_with_input("check", listing).refused(option);
    }
    passes("--from columns", "0\n");
    fails("--first-column 0", "2 4 1 3\n", "1,4 is off");
}

#[test]
fn the_verdict_says_what_it_rests_on() {
    let listing = "Solution 1 of 2\n1 3 0 2\nBacktracks: 105, calls: 7\nTime: 3 ms\nJob 17\n";
    let summary = run_with_input("check", listing).ok();
    let account =
        "1 count judged; skipped 'time'; passed over numbers in 2 lines, first '105' on line 3\n";
    assert!(summary.ends_with(account), "{summary}");
    let object = run_with_input("check --json", listing).json();
    assert_eq!(object["skipped"], serde_json::json!(["time"]));
    assert_eq!(object["passed_over_lines"], 2);
    run_with_input("check --strict", listing).refused("'backtracks'");
    passes("--strict", "Solution 1 of 2\n1 3 0 2\nTime: 3 ms\n");
}

#[test]
fn the_verdict_says_how_many_lines_were_changed() {
    let listing = format!("DEBUG 1\n{BOTH_OF_FOUR}DEBUG 2\nTotal: 2 (4threads)\n");
    let check = r"check --ignore ^DEBUG.* --ignore \d+threads";
    assert!(
        run_with_input(check, &listing)
            .ok()
            .ends_with("; --ignore changed 3 lines\n")
    );
    assert_eq!(
        run_with_input(&format!("{check} --json"), listing).json()["ignored_lines"],
        3
    );
    for (line, pattern) in [
        ("Größe 9 solutions", r"^\w+\s9.*"),
        ("ÜBUNG: 3 solutions", "(?i)übung.*"),
        ("Ｔｏｔａｌ：３", "Ｔｏｔａｌ：３"),
    ] {
        let listing = format!("{BOTH_OF_FOUR}{line}\n");
        fails("", &listing, "line 3");
        passes(&format!("--ignore {pattern}"), &listing);
    }
    run("check --ignore (").refused("no regular expression");
}

#[test]
fn a_board_that_needs_from_is_told_what_works_for_check() {
    let scratch = Scratch::new();
    scratch.write("puzzle", "0,1\n");
    scratch.write("right", "1 3 0 2\n");
    let run = scratch.run("check right --board puzzle --size 4");
    run.refused("write the board as a grid");
}

#[test]
fn like_faults_of_one_of_several_files_share_a_line() {
    let scratch = Scratch::new();
    scratch.write("five", run("print 5").ok());
    let run = scratch.run("check --size 4 five five");
    let fault =
        "  line 1 (board 1) is 5 x 5, but the assignment is n = 4 (and 9 more of this kind)";
    assert_eq!(run.stdout.lines().nth(1), Some(fault));
    assert_eq!(run.stdout.lines().count(), 5);
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_forge_a_line() {
    let scratch = Scratch::new();
    let name = "a: ok\n\x1b[2Kb";
    for (command, wrong) in [("check", "Q.\n.Q\n"), ("verify", "8 93\n")] {
        scratch.write(name, wrong);
        let run = finish(scratch.command(command).args([name, name]).spawn().unwrap());
        assert_eq!((run.status, run.stdout.lines().count()), (Some(1), 5));
        assert!(
            run.stdout.starts_with(r"a: ok\n\u{1b}[2Kb: FAILED"),
            "{run:?}"
        );
    }
}

#[test]
fn squares_are_named_as_the_listing_names_them() {
    fails("", "a4 b3 c1 d2\n", "queens on a4 and b3 attack");
    fails("", "1 2 4 3\n", "queens on 1,1 and 2,2 attack");
    fails("", "0 1 3 2\n", "queens on 0,0 and 1,1 attack");
}

#[test]
fn a_board_cannot_vanish_by_being_wrong_enough() {
    fails("--all", "1 3 0 2\n2 0 3 1\n9 9 9 9 9\n", "line 3");
    fails("--all", "b4 d3 a2 c1\na4 a3 a2 a1\nc4 a3 d2 b1\n", "line 2");
    let cut_short = "- X - -\n- - - X\n\n- - X -\nX - - -\n- - - X\n- X - -\n";
    fails("", cut_short, "from line 1 ends at line 2");
    let blocked =
        "letting n = 4\nletting init = [[0,1],[1,3],[2,0],[3,2]]\nletting blocks = [[1,2]]";
    fails("", blocked, "on a blocked square");
    fails(
        "",
        "n = 4\n1 3 0 2\nn = 5\n2 0 3 1\n",
        "listing is of n = 5",
    );
    fails("--all", "n = 4\n1 3 0 2\n2 0 3 1\nn = 5\n", "0 of the 10");
    fails(
        "",
        &"[-1, -1, -1, -1, -1, -1, -1, -1]\n".repeat(92),
        "92 boards, 92 wrong",
    );
    for total in [1, 7] {
        fails(
            "",
            &format!("{BOTH_OF_FOUR}{total} arrangements\n"),
            "states a total",
        );
    }
    fails("", "[1, 3, 0, 2]\n{0: 2, 1: 0, 2: 3, 7: 1}\n", "line 2");
}

#[test]
fn right_answers_pass_however_they_are_printed() {
    passes("", "Board size? .Q..\n...Q\nQ...\n..Q.\n");
    passes("", "q[0] = 0\nq[1] = 2\nq[2] = 4\nq[3] = 1\nq[4] = 3\n");
    passes("--all", "n = 3\nNo solutions found\n");
    passes("", "1 3 0 2\nn = 8: 92 solutions\n");
    let atoms = ["queen(1,2)", "queen(2,4)", "queen(3,1)", "queen(4,3)"];
    let solver = serde_json::json!({"Witnesses": [{"Value": atoms}], "Models": 1});
    passes("", &format!("{solver:#}"));
}
