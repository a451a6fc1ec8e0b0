//! `nqueens bench`. These tests check what is reported, never how fast it was.

use crate::common::*;
use serde_json::Value;

fn objects(arguments: &str) -> Vec<Value> {
    let text = run(arguments).ok();
    (text.lines().map(|line| serde_json::from_str(line).unwrap())).collect()
}

#[test]
fn the_table_names_the_machine_and_has_a_row_for_each_number_of_threads() {
    let text = run("bench 12 --threads 3,1,3 --runs 2 --simd scalar").ok();
    let lines = Vec::from_iter(text.lines());
    assert_eq!(lines.len(), 4, "{text}");
    let heading = format!("scalar, nqueens {}: n = 12", env!("CARGO_PKG_VERSION"));
    assert!(lines[0].contains(&heading), "{text}");
    let first = Vec::from_iter(lines[2].split_whitespace());
    assert_eq!([first[0], first[2], first[3]], ["1", "1.00", "100%"]);
    assert!(lines[3].trim().starts_with("3 ") && lines[3].ends_with('#'));
}

#[test]
fn the_threads_double_up_to_all_that_a_count_may_use() {
    let mut command = Scratch::new().command("bench 12 --runs 1 --json");
    command.current_dir(".").env("RAYON_NUM_THREADS", "6");
    let text = finish(command.spawn().unwrap()).ok();
    let threads = text.lines().map(|line| {
        let row: Value = serde_json::from_str(line).unwrap();
        row["threads"].as_u64().unwrap()
    });
    assert_eq!(Vec::from_iter(threads), [1, 2, 4, 6]);
}

#[test]
fn json_has_the_usual_fields_and_ratios_that_follow_from_the_times() {
    let rows = objects("bench 14 --threads 1,2 --json --method parity --plan 2");
    let number = |row: usize, field: &str| rows[row][field].as_f64().unwrap();
    assert_eq!(rows[1]["count"], "365596");
    assert_eq!((number(1, "runs"), number(1, "plan")), (3.0, 2.0));
    let speedup = number(0, "wall_seconds") / number(1, "wall_seconds");
    assert!((number(1, "speedup") - speedup).abs() < 1e-9);
    assert!((number(1, "efficiency") - speedup / 2.0).abs() < 1e-9);
}

#[test]
fn csv_is_a_header_and_plain_numbers_and_the_plot_has_a_point_for_each_row() {
    let csv = run("bench 12 --threads 1,2 --json --format csv").ok();
    let (header, rows) = csv.split_once('\n').unwrap();
    assert_eq!(header, "threads,seconds,speedup,efficiency");
    let numbers = rows
        .split_terminator([',', '\n'])
        .map(|it| it.parse().unwrap());
    let numbers = Vec::<f64>::from_iter(numbers);
    assert_eq!([0, 2, 3, 4].map(|at| numbers[at]), [1.0, 1.0, 1.0, 2.0]);
    assert!((numbers[7] - numbers[6] / 2.0).abs() < 1e-3, "{csv}");

    for (threads, points) in [("1,2,3", 3), ("2", 1)] {
        let svg = run(&format!("bench 12 --threads {threads} --format svg")).ok();
        assert!(svg.starts_with("<svg") && !svg.contains("NaN"), "{svg}");
        assert_eq!(svg.matches("<circle").count(), points);
    }
}

#[test]
fn a_burn_in_counts_at_least_once_and_has_one_row() {
    let rows = objects("bench 12 --for 50ms --json");
    assert_eq!(rows.len(), 1);
    assert!(rows[0]["runs"].as_u64().unwrap() >= 1);
    let run = run("bench 12 --for 0s --progress always");
    assert!(run.stderr.contains("100.0% done"), "{run:?}");
    assert!(run.ok().contains("median of 1 run\n"));
}

#[test]
fn a_row_that_gets_fewer_threads_says_so() {
    let run = run("bench 16 --memory 2M --threads 8 --runs 1");
    assert!(run.stderr.contains("the row for 8 threads got"), "{run:?}");
}

#[test]
fn what_cannot_be_measured_or_checked_is_refused() {
    run("bench 30").refused("no published count");
    run("bench 29").refused("up to 27");
    run("bench 12 --threads 1,0").refused("--threads");
    run("bench 12 --runs 0").refused("--runs");
    run("bench 12 --for 90").refused("unit");
    run("bench 12 --for 1s --runs 2").refused("--runs");
    run("bench 12 --for 1s --threads 1,2").refused("one number of threads");
}
