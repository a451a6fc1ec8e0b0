use super::*;

/// The claims of a line, without its times.
fn said(text: &str) -> String {
    let claims = records(claims(1, text)).into_iter().flatten();
    let claims = claims.filter(|claim| claim.role != Role::Time);
    let shown = |it: Claim| {
        let role = if it.role == Role::Alone {
            Role::Total
        } else {
            it.role
        };
        format!(
            "{role:?} {}",
            it.number.map_or(it.text, |it| it.to_string())
        )
    };
    Vec::from_iter(claims.map(shown)).join(", ")
}

#[test]
fn a_size_and_its_count_are_found_in_any_wording() {
    for text in [
        "n = 12: 14200 solutions in 3 ms",
        "N=12 solutions=14,200 time=0.2",
        "12 queens: 14,200",
        "12 queens => 14 200 solutions",
        "Q(12) = 14200",
        "12x12 board has 14200 valid solutions",
        "size 12 solutions 14200",
        "Number of solutions for n = 12 is 14200.",
        "There are 14200 solutions for the 12-queens problem",
        "[2026-03-01 09:15:08.296] n=12,14200 (took 0m1.5s)",
        "\"n\": 12, \"total_solutions\": 14200, \"elapsed (sec)\": 3",
        "Board size 12, at this time 14200 solution(s) found",
        "main.go:21: gcc-12 -O2 v0.1.0 N-Queens 12: 14200",
    ] {
        assert_eq!(said(text), "Size 12, Total 14200", "{text}");
    }
}

#[test]
fn each_number_takes_the_role_of_the_words_beside_it() {
    for (text, claims) in [
        ("Total: 92 (12 unique)", "Total 92, Fundamental 12"),
        ("92 solutions unique: 12", "Total 92, Fundamental 12"),
        ("Total: 12 unique solutions", "Fundamental 12"),
        ("Found 12 distinct solutions", "Distinct 12"),
        ("Total: >92", "Total >92"),
        ("count=-1", "Total -1"),
        ("Total: 92k", "Total 92k"),
        ("Total: None in 3 ms", "Total None"),
        ("n = 3: no solutions", "Size 3, Total 0"),
        ("There is no valid solution", "Total 0"),
        ("Valid: True", ""),
        ("--- Solution #3 ---", "BoardNumber 3"),
        ("Solution 1 of 4", "BoardNumber 1, Total 4"),
        ("3.", "BoardNumber 3"),
        ("Answer: 3", "Answer 3"),
        ("Answer: 3 solutions", "Total 3"),
        ("Total time: 00:01:02.5", ""),
        ("Total nodes: 2057", "Measure 2057"),
        ("4 threads: 14200 solutions", "Measure 4, Total 14200"),
        ("one thread: 92 solutions 0.5 s", "Total 92"),
        ("Rank 1 found 24", "Measure 1, Total 24"),
        ("10 solutions, gives 1", "Total 10, Unknown 1"),
        ("3 ms 93", "Unknown 93"),
        ("mpirun -n 4 ./queens 12", "Measure 4, Hint 12"),
        (
            "92 solutions, of which 12 are unique",
            "Total 92, Fundamental 12",
        ),
    ] {
        assert_eq!(said(text), claims, "{text}");
    }
}
