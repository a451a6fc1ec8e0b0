//! What stands around the boards changes no verdict.

use super::check;
use super::styles::{Style, some_solutions};
use crate::cli::read::testing::{chatter, resaved, rounds};
use fastrand::Rng;

#[test]
fn chatter_leaves_a_right_listing_right_and_a_wrong_one_wrong() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..rounds(1500) {
        let size = rng.usize(4..=9);
        let style = Style::random(size, &mut rng);
        let mut boards = some_solutions(size, &mut rng);
        let mut some = || String::from_iter((0..rng.usize(..3)).map(|_| chatter(&mut rng)));
        let (above, between, below) = (some(), some(), some());
        let text = |boards: &[_]| {
            let listing = style.listing_with(size, boards, boards.len(), &between);
            format!("{above}{listing}\n{below}")
        };
        let right = text(&boards);
        let verdict = check(&resaved(&right, &mut rng), false);
        let is_right = |it: &super::Verdict| it.passes() && it.boards == boards.len();
        assert!(verdict.as_ref().is_ok_and(is_right), "{right}\n{verdict:?}");

        let (board, row) = (rng.usize(..boards.len()), rng.usize(..size));
        let queen = &mut boards[board][row][0];
        *queen = (*queen + rng.i64(1..size as i64)) % size as i64;
        let wrong = text(&boards);
        assert!(
            !check(wrong.as_bytes(), false).is_ok_and(|it| it.passes()),
            "{wrong}"
        );
    }
}

#[test]
fn ordinary_listings_pass_until_a_queen_moves() {
    for text in [
        "Found 2 solutions.\nSolution 1 of 2\n1 3 0 2\nSolution 2/2\n2 0 3 1\n",
        "No. 1\n1 3 0 2\nSoln. no. 2   2 0 3 1\n",
        "1\n1 3 0 2\n2\n2 0 3 1\n",
        "#1 1 3 0 2\nSolution 2 - 2 0 3 1\n",
        "[1] 1 3 0 2\n[1] 2 0 3 1\n",
        "thread 3: 1 3 0 2\n[thread 1] 2 0 3 1\n",
        "Showing the first 5 solutions:\n2 0 3 1\n... and 1 more solution\nTotal: 2\n",
        "solution_id,r1,r2,r3,r4\n1,1,3,0,2\n2,2,0,3,1\n",
        "CS 201 - Assignment 3\nSat Mar  2 14:02:07 2024\n2 0 3 1\nSolution cost: 0\nEnter N (0 to quit): 0\n",
        "2 0 3 1\n0.00user 0.00system 0:00.00elapsed 100%CPU (0avgtext+0avgdata 1234maxresident)k\n0inputs+0outputs (0major+71minor)pagefaults 0swaps\n",
        "r1,r2,r3,r4,solution_id\n1,3,0,2,1\n2,0,3,1,2\n",
        "r1;r2;r3;r4;time;note;\n1;3;0;2;0,15;first\n2;0;3;1;0,25\n",
        "n,id,q0,q1,q2,q3,time_ms,note\n4,1,1,3,0,2,1,ok\n4,2,2,0,3,1,2,ok\n",
        "((1 3 0 2)\n (2 0 3 1))\n",
        "Nodes: 1023\nJob 2413\n2 0 3 1\nSolved after 26 placements\n",
        "Legend: Q = queen, . = empty\n?- queens(4, Q).\n2 0 3 1\n",
        "Enter N (N >= 4): 4\n2 0 3 1\nBacktracks:\n4\nSolution 2 is the mirror image of solution 1.\n",
        "$ ./queens 5\n0 2 4 1 3\n$ ./queens 4\n2 0 3 1\n",
        "$ ./queens 8 2 16\n2 0 3 1\n",
        "$ ./threaded 8\n2 0 3 1\n",
        "2 0 3 1\nThread 0 found 1 solution\nThread 1 found 1 solution\nThread 2 found 0 solutions\nTotal: 2\n",
        "Building queens 1.0-SNAPSHOT\nClojure 1.11.1\n2 0 3 1\n<Figure size 600x600 with 1 Axes>\n",
        "?- n_queens(4, Qs), labeling([ff], Qs).\nQs = [2 0 3 1].\n",
        "In [1]: count = 0\nIn [2]: b = np.zeros((4, 4), dtype=int)\nOut[3]: [2 0 3 1]\n",
        ">>> b = np.zeros((4, 4), dtype=int)\n>>> array([2 0 3 1])\n",
        "2-element Vector{Vector{Int64}}:\n[1 3 0 2]\n[2 0 3 1]\n0.012 0.000 0.013\n",
        "1> c(queens).\n2> queens:solve(4).\n[2 0 3 1]\n3> \n",
        "In [1]: def solve(n=8):\n   ...:     if n == 1:\nIn [2]: solve(4)\nOut[2]: [2 0 3 1]\n",
        ",q0,q1,q2,q3\n0,1,3,0,2\n1,2,0,3,1\n",
        "Anzahl der Damen: 4\n2 0 3 1\n",
        "> (queens 4)\n'(2 0 3 1)\n",
        "2024-09-03T12:10:44.1101200Z 2 0 3 1\n",
        "{\"id\": 7, \"times\": [0.1, 0.2], \"board\": [2 0 3 1]}",
    ] {
        let verdict = check(text.as_bytes(), false);
        assert!(
            verdict.as_ref().is_ok_and(|it| it.passes()),
            "{text}\n{verdict:?}"
        );
        let wrong = text
            .replace("2 0 3 1", "2 0 3 3")
            .replace("0,3,1", "0,3,3")
            .replace("0;3;1", "0;3;3");
        assert!(
            check(wrong.as_bytes(), false).is_ok_and(|it| !it.passes()),
            "{wrong}"
        );
    }
}

#[test]
fn whole_grids_may_change_their_size_unless_one_is_stated() {
    let grids = ".Q..\n...Q\nQ...\n..Q.\n\nQ....\n..Q..\n....Q\n.Q...\n...Q.\n";
    let passes = |text: &str| check(text.as_bytes(), false).unwrap().passes();
    assert!(passes(grids));
    assert!(!passes(&grids.replace("....Q", "...Q.")));
    assert!(!passes(&format!("n = 4\n{grids}")));
    assert!(!passes(&format!("4\n{grids}")));
}

#[test]
fn a_saved_notebook_is_named_as_the_cause() {
    let why = check(br#"{"cells": [{"cell_type": "code"}]}"#, false).unwrap_err();
    assert!(why.contains("Jupyter notebook"), "{why}");
}

#[test]
fn each_queen_may_have_a_line_with_its_number() {
    let passes = |columns: [usize; 4]| {
        let line =
            |(row, column)| format!("Queen {} placed at row {row}, column {column}\n", row + 1);
        let text = String::from_iter(columns.into_iter().enumerate().map(line));
        check(text.as_bytes(), false).unwrap().passes()
    };
    assert!(passes([1, 3, 0, 2]));
    assert!(!passes([1, 3, 2, 0]));
}

#[test]
fn what_may_be_a_fault_or_chatter_is_refused() {
    for text in [
        "0 2 4 1 3\n1 3 0 2\n",
        "1 3 0 2\nQ.....\n",
        "n = 4\n1 3 0 2\nn = 5\n",
        ">>> count = 0\n>>> solve(4)\n[1, 3, 0, 2]\n",
        "Out[2]: [1, 3, 0, 2]\nIn [3]: count(n)\nOut[3]: 5\n",
    ] {
        assert!(check(text.as_bytes(), false).is_err(), "{text}");
    }
}

#[test]
fn the_columns_beside_a_board_hide_no_fault() {
    for text in [
        "n,r1,r2,r3,r4\n5,1,3,0,2\n",
        "n,r1,r2,r3,r4\n4,1,3,0,2\n4,1,3,0,2\n",
        "id,r1,r2,r3,r4\n1,1,3,0,2\n2,0,3,1\n",
        "id,r1,r2,r3,r4,r5\n1,1,3,0,2,\n2,2,0,3,1,\n",
        "method,r1,r2,r3,r4\nbt,1,3,0,2\nhill,2,,,\n",
        "r1,r2,r3,r4,r5,time\n1,3,0,2,3\n",
        "n,r1,r2,r3,r4,time\n4,1,3,0,2,0.1\n4,,,,,0.2\n",
        "r1,r2,r3,r4,solutions\n1,3,0,2,3\n2,0,3,1,3\n",
    ] {
        let verdict = check(text.as_bytes(), false);
        assert!(!verdict.is_ok_and(|it| it.passes()), "{text}");
    }
}

#[test]
fn a_listing_in_another_form_is_refused_and_not_called_wrong() {
    for text in [
        "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0\n0 0 1 0 1 0 0 0 0 0 0 1 0 1 0 0\n",
        "   Q\n Q\nQ\n  Q\n",
        "n = 4\n((1 . 2) (2 . 4) (3 . 1) (4 . 3))\nTotal: 2\n",
        "     [,1] [,2] [,3] [,4]\n[1,] 0 1 0 0\n[2,] 0 0 0 1\n[3,] 1 0 0 0\n[4,] 0 0 1 0\n",
        "0,2,4,1,3\n1,3,1,4,2\n",
        "n = 4\nSolution 1:\nR1C2 R2C4 R3C1 R4C3\nTotal: 2\n",
    ] {
        assert!(check(text.as_bytes(), false).is_err(), "{text}");
    }
}
