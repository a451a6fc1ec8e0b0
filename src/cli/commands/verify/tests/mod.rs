mod chatter;
mod spoiled;

use super::judge::{Check, Verdict};
use super::rows::{self, Row, Rows};
use crate::cli::args::Strictness;
use crate::cli::read::table::{self, Told};
use crate::cli::read::testing::{mangled, resaved, rounds};
use crate::cli::read::text::Text;
use fastrand::Rng;

fn read_with(bytes: &[u8], first_n: Option<usize>, strict: bool) -> anyhow::Result<Rows> {
    let told = Told {
        columns: None,
        first_n,
    };
    let strictness = Strictness {
        strict,
        ..Strictness::default()
    };
    rows::of(
        table::read(&mut Text::new("file", bytes), told)?,
        &strictness,
    )
}

fn read(bytes: &[u8], first_n: Option<usize>) -> anyhow::Result<Rows> {
    read_with(bytes, first_n, false)
}

fn verdict(row: &Row) -> Verdict {
    let check = Check {
        size: row.size,
        row: Some(row),
        ..Check::default()
    };
    check.verdict()
}

/// The exit status of `verify`.
fn status(bytes: impl AsRef<[u8]>, strict: bool) -> u8 {
    let has = |read: &Rows, wanted| read.rows.iter().any(|row| verdict(row) == wanted);
    match read_with(bytes.as_ref(), None, strict) {
        Ok(read) if !has(&read, Verdict::Unjudged) => u8::from(has(&read, Verdict::Wrong)),
        _ => 2,
    }
}

/// The number of rows, if `verify` would call each of them right, and name no size without one.
fn right_rows(bytes: impl AsRef<[u8]>, first_n: Option<usize>) -> Option<usize> {
    let read = read(bytes.as_ref(), first_n).ok()?;
    let is_right = read.rows.iter().all(|row| verdict(row) == Verdict::Right);
    (is_right && read.sizes_without_count.is_empty()).then_some(read.rows.len())
}

/// Each lists Q(10), Q(11) and Q(12).
const FORMS: &[&str] = &[
    "10 queens => 724 solutions\n11 queens => 2680 solutions\n12 queens => 14200 solutions\n",
    "N=10\n724\nN=11\n2680\nN=12\n14200\n",
    "Solving 10 queens...\nFound 724 solutions in 3 ms\nSolving 11 queens...\nFound 2680 solutions in 9 ms\nSolving 12 queens...\nFound 14200 solutions in 41 ms\n",
    "10x10 board\n  724 solutions\n11x11 board\n  2680 solutions\n12x12 board\n  14200 solutions\n",
    "With board size 10, 724 solutions seen.\nThere are 2680 solutions for the 11-queens problem.\nNumber of solutions for N = 12 is 14200\n",
    "Solving for n=10...\nn=10: 724 solutions\nSolving for n=11...\nn=11: 2680 solutions\ntime: 0.5 s\nn=12: 14200 solutions\n",
    "n=10 expected=724 got=724 ok\nn=11 expected=2680 got=2680 ok\nn=12 expected=14200 got=14200 ok\n",
    "| n | 10 | 11 |\n|---|---|---|\n| count | 724 | 2680 |\n\n| n | 12 |\n|---|---|\n| count | 14200 |\n",
    "n      10   11    12\nQ(n)  724 2680 14200\ntime  0.1  0.2   0.9\n",
    "n,count,note\n10,724,a & b\n11,2680,slow; rerun\n12,14200,x | y\n",
    "```json\n{\"title\": \"Queens\", \"rows\": [{\"n\": 10, \"count\": 724}, {\"n\": 11, \"count\": 2680}, {\"n\": 12, \"count\": 14200}]}\n```\n",
    "724 for size: 10\n2680 for size: 11\n14200 for size: 12\n",
    "10 queens: 724 solutions\n11 queens: 2680 solutions\n12 queens: 14200 solutions\n",
    "Total for 10 queens: 724\nTotal for 11 queens: 2680\nTotal for 12 queens: 14200\n",
    "10x10 board: 724\n11x11 board: 2680\n12x12 board: 14200\n",
    "724 solutions for 10 queens\n2680 solutions for 11 queens\n14200 solutions for 12 queens\n",
    "n,Q(n),Q(n)/Q(n-1)\n10,724,2.06\n11,2680,3.70\n12,14200,5.30\n",
    "counts = {10: 724, 11: 2680, 12: 14200}",
    "[(10, 724), (11, 2680), (12, 14200)]",
    "[10, 724]\n[11, 2680]\n[12, 14200]\n",
    "n,count,unique,time,\n10,724,92,0.1,\n11,2680,341,0.2,\n12,14200,1787,1,\n",
    "Q(10) = 724, Q(11) = 2680, Q(12) = 14200",
    "n,count\n10,724\n11,2680\n\nN, Count\n12,14200\n",
    "{\"results\": [[10, 724], [11, 2680], [12, 14200]]}",
    "{\n\"10\": 724,\n\"11\": \"2,680\",\n\"12\": 14200\n}",
    "１０，７２４\n11,2680\n12,14200\n",
    "10 724\n11 2680\n12 14200\n",
    "10: 724\n11: 2,680\n12: 14,200\n",
    "Q(10) = 724\nQ(11) = 2680\nQ(12) = 14200\n",
    "n=10 solutions=724 time=0.01s\nn=11 solutions=2680 time=0.02s\nn=12 solutions=14200 time=0.1s\n",
    "| N | Solutions |\n|--:|---:|\n| 10 | 724 |\n| 11 | **2,680** |\n| 12 | 14,200 |\n",
    "sep=;\nN;Anzahl\n10;724\n;\n11;2.680\n12;14.200\n",
    "Count,Size\n724,10\n2680,11\n14200,12\n",
    "10 & 724 \\\\\n11 & 2{,}680 \\\\\n12 & 14\\,200 \\\\ \\hline\n",
    "10x10 724\n11x11 2680\n12x12 1.42E+04\n",
    "%I A000170\n%S A000170 724,2680,\n%T A000170 14200\n%O A000170 10,1\n",
    "[{\"n\": 10, \"count\": 724}, {\"count\": \"2680\", \"n\": 11}, {\"n\": 12, \"count\": 14200}]",
    "{\"10\": 724, \"11\": 2680, \"12\": 14200}",
    "[[10, 724], [11, 2680], [12, 14200]]",
];

#[test]
fn each_form_has_three_right_rows_however_it_is_saved() {
    let mut rng = Rng::with_seed(1);
    for text in FORMS.repeat(4) {
        let saved = resaved(text, &mut rng);
        assert_eq!(
            right_rows(&saved, None),
            Some(3),
            "{text}\n{:?}",
            read(&saved, None)
        );
    }
}

#[test]
fn terms_start_where_their_first_two_say() {
    for (text, first) in [
        ("1, 1, 0, 0, 2, 10", 0),
        ("1\n0\n0\n2\n10\n", 1),
        ("counts = [1, 0, 0, 2]", 1),
        ("1, 0, 0, 2,\n10, 4, ...", 1),
        ("A000170 ,1,1,0,0,2,\n", 0),
        ("unique: 1, 0, 0, 1, 2", 1),
    ] {
        assert!(right_rows(text, None).is_some(), "{text}");
        assert_eq!(read(text.as_bytes(), None).unwrap().rows[0].size, first);
    }
    assert_eq!(right_rows("1 0\n", None), None);
}

#[test]
fn nothing_that_may_be_a_wrong_count_passes() {
    for text in [
        "8 92\n9 352 (mine: 353)\n",
        "Eight 93\n9 352\n10 724\n",
        "n,oeis,cpu\n8,92,0\n9,352,0\n",
        "n,expected,got\n8,92,92\n9,352,352.5\n10,724,724\n",
        "n=8: should find 92 solutions, finds 1\nn=9: should find 352 solutions, finds 1\n",
        "n,count\n8,>92\n",
        r#"{"n":8,"count":92,"simd":null,"version":"0.2.0","mine":93}"#,
        r#"{"data":"1,1,0,0,2","offset":"0,5","count":93}"#,
        r#"{"count":null,"rows":[[8,92]]}"#,
        "n = 8: 92\nunique: None\n",
        "8 92\n9 352\nTotal: None\n",
        "n=8 total=92 unique=None\nn=9 total=352 unique=None\n",
        "1\n0\n0\n2\nNaN\n",
        "8 -> 93\nn,count\n9,352\n",
        "8 Damen => 93 Lösungen\nn,count\n9,352\n",
        "n,count\n8,92\n9,353 s\n",
        "n,count,time\n8,92,3 (mine: 93)\n",
        "n time count\n8 3 92\n9 353\n",
        "9 353\nn,count\n8,92\n",
        "Total: 93\nn,count\n8,92\n",
        "N=8 sols=93\nn,count\n7,40\n",
        "n,expected,mine\n7,40,ERROR\n8,92,ERROR\n",
        "n,known,mine\n6,4,4.5\n7,40,39.5\n8,92,92\n",
        "n,known,half\n8,92,46.0\n9,352,176.0\n",
        "n,count\n7,40\n,ERROR\n9,352\n",
        "n,count\n,ERROR\n9,352\n",
        "n,time,count\n7,0.1,40\n8,93\n9,0.4,352\n",
        "n,distinct\n7,40\n8,12\n9,352\n",
        "n=7: 40 distinct solutions\nn=8: 12 distinct solutions\n",
        "n = 8: 92\n# of solutions: 93\n",
        "n = 8: 92\n# solutions: 93\n",
        "n = 8: 92\n| Solutions | 93 |\n",
        "n = 8: 92\nSolutions ..... 93\n",
        "n = 8: 92\nSolutions: 92k\n",
        "n,trial,expected,got\n8,1,92,46\n8,2,92,46\n",
        "n = 8\nExpected: 92\nGot: 46\nExpected: 92\nGot: 46\n",
        "n = 8\n1 thread: 92 solutions\n2 threads: 46 solutions\n4 threads: 46 solutions\n",
        "n = 8\nRank 0 found 46 solutions\nRank 1 found 45 solutions\nTotal: 92\n",
        "n = 8\nRank 0 found 46 solutions\nRank 1 found 46 solutions\n",
        "n=4: 2\nn=5: 10\nTotal: 13\n",
        "n=12, 4 threads: 14201\nn=12, 8 threads: 14200\n",
        "{\"n\": 8, \"count\": 92, \"log\": \"found 93 solutions\"}",
        "{\"n\": 8, \"count\": 92, \"run\": {\"solutions\": 93}}",
        "{\"n\": [8, 9], \"count\": [92, 353]}",
        "{\"n\": [8, 9], \"known\": [92, 352], \"count\": [93]}",
        "n=8 expected 92 got 93 FAILED",
        "n=8: 92 solutions\nn=9: 353 FAILED",
        "N=8\nTotal solutions (serial): 92\nTotal solutions (4 threads): 93",
        "n=8: 92\nNumber of ways to place 9 queens on the board: 353",
        "n,expected,user_solutions\n8,92,93",
        "n,backtracking,bitmask\n8,92,92\n9,353,352",
        "n=8\nRecursive solution count: 93\nIterative solution count: 92",
        "n=8\nExpected: 92\nSerial: 46 solutions\nParallel: 46 solutions",
        "n=8\nRank 0: 46 solutions\nRank 1: 46 solutions\nExpected: 92\nTotal: 0",
        "n=3\ntotal: 0\nn=4\ntotal: 2\nunique: 2",
        "{\"world_size\":8,\"n\":9,\"count\":92}",
        "{\"disk_size\":8,\"n\":9,\"count\":92}",
        "n count\n8 92\n9 Segmentation fault (core dumped)",
        "n count\n8 92\n9 error 139",
        "N=8\nSerial: 92 (0.3 s)\nParallel: 93 (0.1 s)",
        "n = 0..3: 1, 0, 0, 2\n",
        "{\"mine\": 93, \"rows\": [[8, 92]]}",
        "{\"n\": 8, \"count\": 93, \"count\": 92}",
    ] {
        assert_ne!(status(text, false), 0, "{text}");
    }
}

#[test]
fn the_programs_own_json_may_gain_details_but_no_unjudged_count() {
    let run = r#""method":"rows","simd":"avx2","wall_seconds":1,"cpu_seconds":2,"version":"9.0.0""#;
    let rows = |fields: &str| right_rows(format!(r#"{{"n":8,{fields},{run}}}"#), None);
    let details = r#""count":"92","sockets":2,"profile":{"busy_threads":3.5,"more":[7]}"#;
    assert_eq!(rows(details), Some(1));
    for wrong in [
        r#""count":"92","mine":"93""#,
        r#""count":"92","total":93"#,
        r#""count":null,"published":"92""#,
        r#""count":"92","constrained":true"#,
    ] {
        assert_eq!(rows(wrong), None, "{wrong}");
    }
}

#[test]
fn a_mangled_table_has_rows_or_a_short_error() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(4000) {
        let text = rng.choice(FORMS).unwrap();
        match read(&mangled(text, &mut rng), None) {
            Ok(table) => assert!(!table.rows.is_empty()),
            Err(why) => assert!(why.to_string().len() < 3000, "{why}"),
        }
    }
}
