//! `squares`.

use crate::common::*;

#[test]
fn the_table_has_each_format_and_reports_its_check() {
    let row = run("squares 8 --row 0");
    assert!(row.stderr.contains("sums to the total, 92"), "{row:?}");
    assert_eq!(row.ok(), " 4  8 16 18 18 16  8  4\n");
    assert_eq!(
        run("squares 4 --queen 0,1 --format csv").ok(),
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n"
    );
    let line = run("squares 8 --json").json();
    assert_eq!(
        (&line["squares"][0][3], &line["sums_agree"]),
        (&"18".into(), &true.into())
    );
    let map = run("squares 8 --format svg").ok();
    assert!(
        map.contains("<title>0,3: 18</title>")
            && map.contains(">18</text>")
            && map.contains("linearGradient")
    );
    assert_eq!(run("squares 0").ok(), "");
    run("squares 8 --row 8").refused("no row 8");
}

#[test]
fn the_heat_map_marks_the_constraints() {
    let map = run("squares 8 --queen 0,3 --block 1,3 --format svg").ok();
    for mark in ["0,3: 18 (fixed)", "1,3: 0 (blocked)", r#"id="queen""#] {
        assert_eq!(map.matches(mark).count(), 1, "{map}");
    }
    let row = run("squares 8 --queen 0,3 --block 1,3 --row 1 --format svg").ok();
    assert!(row.contains("1,3: 0 (blocked)") && !row.contains("(fixed)"));
}

#[test]
fn a_wrong_record_breaks_the_sums() {
    let scratch = Scratch::new();
    scratch.run("squares 10 --checkpoint run").ok();
    let wrong = crate::records::with_a_wrong_sum(&scratch.files("run/square-0-1")[0]);
    std::fs::remove_dir_all(scratch.path("run/square-0-1")).unwrap();
    scratch.write("run/square-0-1/a.records", wrong);
    let run = scratch.run("squares 10 --checkpoint run");
    assert!(
        run.status == Some(1) && run.stderr.contains("MISMATCH"),
        "{run:?}"
    );
    scratch
        .run("squares 9 --checkpoint run")
        .refused("another problem");
}
