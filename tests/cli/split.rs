//! `nqueens split`.

use crate::common::*;

#[test]
fn each_line_has_the_columns_and_the_count() {
    let split = run("split 12");
    assert_eq!(
        split.stderr,
        "nqueens: the sum of 110 lines is 14200, the published total\n"
    );
    assert!(split.ok().starts_with("0 2 34\n0 3 31\n0 4 52\n"));
    assert_eq!(
        run("split 4 --rows 1 --one-based").ok(),
        "1 0\n2 1\n3 1\n4 0\n"
    );
    assert_eq!(
        [0, 1, 2].map(|size| run(&format!("split {size}")).ok()),
        ["1\n", "0 1\n", ""]
    );
    let deeper = run("split 12 --rows 3 --queen 0,0 --queen 1,2");
    assert!(deeper.stderr.ends_with("8 lines is 34\n"), "{deeper:?}");
    assert!(deeper.ok().lines().all(|line| line.starts_with("0 2 ")));
}

#[test]
fn the_other_formats_have_the_times_too() {
    let csv = run("split 6 --format csv").ok();
    assert!(
        csv.starts_with("queen_1,queen_2,count,cpu_seconds\n0,2,0,0."),
        "{csv}"
    );
    let object = run("split 8 --rows 1 --format json --one-based").json();
    assert_eq!([&object["count"], &object["method"]], ["92", "rows"]);
    let line = &object["subproblems"][3];
    assert_eq!(
        (&line["columns"][0], &line["count"]),
        (&4.into(), &"18".into())
    );
    assert!(line["cpu_seconds"].is_number());
    for (arguments, cells, tooltip) in [("", 42, "0,4: 1<"), ("--rows 1 --one-based", 8, ">4: 18<")]
    {
        let svg = run(&format!("split 8 --format svg {arguments}")).ok();
        assert_eq!(svg.matches("</title></rect>").count(), 2 * cells);
        assert!(
            svg.contains(tooltip) && svg.contains("microseconds"),
            "{svg}"
        );
    }
}

#[test]
fn json_has_a_profile_if_one_is_asked_for() {
    assert!(run("split 8 --json").json()["profile"].is_null());
    let object = run("split 11 --json --profile --one-based").json();
    let profile = &object["profile"];
    let longest = &profile["longest_tasks"][0];
    let line = &object["subproblems"][longest["task"].as_u64().unwrap() as usize];
    assert_eq!(longest["queens"], line["columns"]);
    assert_eq!(longest["cpu_seconds"], line["cpu_seconds"]);
    assert!(profile["phase_wall_seconds"]["search"].is_number());
    let last = &profile["schedules"][5];
    assert_eq!(last["schedule"], "next when free");
    assert!((1.0..=64.0).contains(&last["speedup"].as_f64().unwrap()));
}

#[test]
fn a_profile_compares_three_schedules() {
    let text = run("split 11 --profile").stderr;
    for part in [
        "dearest line     queens ",
        "64 threads",
        "equal blocks",
        "next when free",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert!(
        run("split 2 --profile")
            .stderr
            .contains("nothing took any time")
    );
}

#[test]
fn what_cannot_be_split_is_refused() {
    run("split 8 --rows 0").refused("--rows");
    run("split 8 --rows 9").refused("from 1 to 8");
    run("split 20 --rows 6").refused("more than a million");
    run("split 8 --rows 3 --format svg").refused("one or two rows");
    run("split 33").refused("from 0 to 32");
}
