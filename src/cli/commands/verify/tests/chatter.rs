//! What stands around the counts changes no verdict.

use super::spoiled::{FORMS, Fault, row};
use super::{read, status};
use crate::cli::read::testing::{chatter, resaved, rounds};
use fastrand::Rng;

#[test]
fn chatter_leaves_a_right_table_right_and_a_wrong_one_wrong() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..rounds(1500) {
        let [before, form, after] = *rng.choice(FORMS).unwrap();
        let first = rng.usize(4..=15);
        let sizes = first..first + rng.usize(6..9);
        let is_json = before.starts_with(['[', '{']);
        let mut some = |most| String::from_iter((0..rng.usize(..=most)).map(|_| chatter(&mut rng)));
        let (above, below) = (some(3), some(3));
        let between = Vec::from_iter(sizes.clone().map(|_| some(usize::from(!is_json))));
        let text = |faulty| {
            let fault = |size| {
                if size == faulty {
                    Fault::OneMore
                } else {
                    Fault::None
                }
            };
            let rows = sizes
                .clone()
                .map(|size| row(form, size, "{c}", fault(size)));
            let rows = rows.zip(&between).map(|(row, chatter)| row + chatter);
            format!("{above}{before}{}{after}\n{below}", String::from_iter(rows))
        };
        let (right, wrong) = (text(0), text(rng.usize(sizes.clone())));
        let saved = resaved(&right, &mut rng);
        assert_eq!(
            status(&saved, false),
            0,
            "{right}\n{:?}",
            read(&saved, None).err()
        );
        assert_eq!(status(&wrong, false), 1, "{wrong}");
    }
}

/// Each is right, and states Q(12) last.
const ORDINARY: &[&str] = &[
    "n,threads,solutions,time\n12,1,14200,0.5\n12,4,14200,0.1\n",
    "n,thread_count,gpu,result\n11,4,2680,OK\n12,4,14200,PASS\n",
    ",n,algorithm,solutions\n0,11,bits v2,2680\n1,12,bits v2,14200\n",
    "    n  solutions\n0  11       2680\n1  12      14200\n\n[2 rows x 2 columns]\n",
    "N = 12\n\nThreads   Solutions   Time (s)\n1   14200   0.8\n4   14200   0.2\n",
    "# n threads solutions seconds\n11 4 2680 1\n12 4 14200 3\n",
    "Board size Unique solutions Total solutions Execution time\n11 341 2680 5\n12 1787 14200 20\n",
    "Solutions by N\n11 2680\n12 14200\n",
    "Test results\n11 2680\n12 14200\nTotal time: 3\n",
    "│ N │ Solutions │ Speed-up │ Memory │\n│ 12 │ 14,200 │ 1.87x │ 16 MB │\n",
    "\\toprule\n\\textbf{$N$} & \\textbf{Solutions} & Time (s) \\\\\n\\midrule\n12 & 14200 & $0.5 \\pm 0.1$ \\\\\n",
    "N,Solutions,Serial,Parallel\n11,2680,0.637,0.182\n12,14200,18.581,5.280\n",
    "n;Unicas;Totales\n11;341;2680\n12;1787;14200\n",
    "| Board size | 12 |\n| Threads | 4 |\n| Solutions | 14200 |\n",
    "$ ./queens 11\n2680\n$ mpirun -n 4 ./a.out 12\nFound 14200 solutions\n",
    "$ ./queens 12 4 -r 3\nN=12: 14200\n$ echo $?\n",
    "Enter board size (4-20): 12\nNumber of solutions:\n14,200\nTime (ms):\n31\n",
    "Testing N = 4 to 12\nN=11 -> 2680 [ok]\nN=12 -> 14200 [ok]\nTotal solutions: 16880\n",
    "[1] \"N = 11 : 2680 solutions\"\n[1] \"N = 12 : 14200 solutions\"\n",
    "19:42:07.416 -> 11 queens: 2680 solutions\ntest_solver[12] counts[12] = 14200\n",
    "$ ./queens 12\n14200 solutions\n./queens 12  0.01s user 95% cpu 0.012 total\nResults: 2/2 passed\nDuplicates found: 0\n",
    "N=12\nMPI size: 4\nNumber of ways to place 12 queens on the board: 14200\nTime taken\n0.001\n",
    "n\tunique\ttotal\ttime\n-\t-\t-\tms\n12\t1787\t14200\t3\n",
    "[{\"params\": {\"n\": 11}, \"solutions\": 2680}, {\"params\": {\"n\": 12}, \"solutions\": 14200}]",
    "In [1]: queens(11)\nOut[1]: 2680\nIn [2]: queens(12)\nOut[2]: 14200\n",
    "In [2]: {n: count(n) for n in range(11, 13)}\nOut[2]: {11: 2680, 12: 14200}\n",
    "Running `target/release/queens 11 12`\nUsing 10 threads\nn = 12: 14200 solutions\n00:45\n",
    "n,linux,windows\n11,2680,2680\n12,14200,14200\n",
    "12 14200\nThe time grows by a factor of roughly 5, so I stopped at N = 12.\n",
    "totalNQueens(11) = 2680\nsolve(12) -> 14200\n",
    "Test 1/2: n=11 got 2680, want 2680 ... ok\nTest 2/2: n=12 got 14200, want 14200 ... ok\n2 passed\n",
    "Time for n=12: 31\nNodes for n=12: 856189\nUnique solutions for n=12: 1787\nSolutions with 4 threads: 14200\n",
    "n=12, 1 thread: 14200\nn=12, 4 threads: 14200\n",
    "n=12: 50% done, 7100 solutions so far\nn=12: 1787 solutions up to symmetry, 14200 solutions\n",
    "2680 solutions for n=11 and 14200 solutions for n=12.\nN = 12 has more solutions than N = 11.\n",
    "N = 12\nRank 0 found 7100 solutions\nRank 1 found 7100 solutions\nTotal: 14200\n",
    "n,rank,solutions\n12,0,7100\n12,1,7100\n12,all,14200\n",
    "Found 4 cores and 2 GPUs\nSize 12 took 894 checks and gave 14200 solutions (1.2e6 nodes/s)\n",
    "11: 2680 solutions\n12: 14200 solutions\n",
    "{ n: 11, solutions: 2680, ms: 3 }\n{ n: 12, solutions: 14200, ms: 9 }\n",
    "$ ./bench --json\n{\"cores\": 8, \"sizes\": [11, 12], \"results\": [\n{\"n\": 12, \"times\": [3, 4], \"stats\": {\"best\": 0.5}, \"count\": 14200}]}\nexit 0\n",
    "{\"runs\": [{\"threads\": 1, \"count\": 14200}, {\"threads\": 2, \"count\": 14200}], \"n\": 12}",
    "{\"11\": {\"solutions\": 2680, \"ms\": 3}, \"12\": {\"solutions\": 14200, \"ms\": 9}}",
    "{\"n\": [11, 12], \"time\": [3, 9], \"count\": [2680, 14200]}",
    "[{'n': 12, 'ok': True, 'count': 14200}]",
    "$ python3 q.py\nCounts for n = 9..12: [352, 724, 2680, 14200]\nDone in 3 s\n",
];

#[test]
fn a_vague_name_earns_status_1_only_as_the_one_count() {
    assert_eq!(status("n=8: 92 solutions\nflip count 214\n", false), 2);
    assert_eq!(status("n,solutions,flip_count\n8,92,214\n", false), 2);
    assert_eq!(status("n,bitmask_count\n8,93\n", false), 1);
}

#[test]
fn ordinary_files_pass_until_their_last_count_changes() {
    for text in ORDINARY {
        assert_eq!(
            status(text, false),
            0,
            "{text}\n{:?}",
            read(text.as_bytes(), None)
        );
        let at = text.rfind("200").unwrap();
        let wrong = format!("{}201{}", &text[..at], &text[at + 3..]);
        assert_ne!(status(&wrong, false), 0, "{wrong}");
    }
}
