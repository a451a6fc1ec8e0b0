//! What the tests of both file readers share.

use fastrand::Rng;

/// The rounds of a property test. `NQUEENS_TEST_EFFORT=1000` turns the tests into a long fuzzing run.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("NQUEENS_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// The same text as some editor might save it.
pub fn resaved(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = if rng.bool() { text } else { text.trim_end() };
    let text = text.replace(
        '\n',
        rng.choice(["\n", "\r\n", "\r", " \n", "\n\n"]).unwrap(),
    );
    let marked = format!("\u{feff}{text}");
    match rng.u8(..5) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}

/// The text with a few stretches cut, repeated or replaced.
pub fn mangled(text: &str, rng: &mut Rng) -> Vec<u8> {
    const PIECES: &str = "0~1~32~999~-1~340282366920938463463374607431768211456~9e999~2.2E+15~\n~ ~\t~,~;~|~.~:~=~\"~'~[~]~{~}~(~)~#~$~%S ~%O 4294967295~é~…~×~\u{a0}~n~Q~X~total~unique~letting~null~-~+~/~*~0100~<!--~```~♛~queen(~a1~diags =~ to ~4294967295~A000170 ,";
    let pieces: Vec<&str> = PIECES.split('~').collect();
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=bytes.len());
        let reach = rng.choice([0, 1, 4, 40, 4000]).unwrap();
        let stretch = start..rng.usize(start..=bytes.len().min(start + reach));
        let replacement = match rng.u8(..8) {
            0 => vec![rng.u8(..)],
            1 => bytes[stretch.clone()].repeat(2),
            2 => Vec::new(),
            _ => rng.choice(&pieces).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(stretch, replacement);
    }
    bytes
}

/// Lines that programs, shells and reports put around their results. `{}` is any number.
const CHATTER: &[&str] = &[
    "user@host:~/cs{}/hw4$ gcc -O2 -o queens queens.c",
    "   Compiling queens v0.{}.0 (/home/user/queens)",
    "[1 of {}] Compiling Main",
    "Job {} started on node17",
    "Process returned {} (0x0)   execution time : 2.317 s",
    "Process finished with exit code {}",
    "Backtracks: {}",
    "Queens placed: {}",
    "Nodes explored = {}",
    "Total recursive calls: {}",
    "Using {} threads",
    "Peak memory: {} KB",
    "Speed-up: {}.87x, efficiency 93%",
    "Elapsed: {} ms",
    "real\t0m{}.003s",
    "2024-03-11 14:02:07,113 - __main__ - INFO - worker {} is ready",
    "main.go:{}: done",
    "Lab {}: Backtracking",
    "Each size was run {} times on a 4-core laptop with 16 GB of RAM.",
    "Python 3.{}.7 on an Intel i7-{}K",
    "Press q to quit, or any other key to continue.",
    "ghci> :q",
    "The temperature is {} degrees",
    "CPU: i7",
    "=={}== ",
    "main.c:{}:9: warning: unused variable 'count'",
    "   {} |     for (int count = 0; count < 5; count++) {",
    "Tests:       {} passed, {} total",
    "In [{}]: total = 0",
    "Python 3.11.{} (main, Jun  7 2023, 05:45:37) on win32",
    "Copyright (c) 1993-{} by its authors",
    "<Solver object at 0x00007f3a1c0d{}>",
    "Result: PASS",
    "# a comment on {} solutions",
];

/// A line that claims nothing about solutions.
pub fn chatter(rng: &mut Rng) -> String {
    let most = rng.choice([10, 30, 3000, 1_000_000]).unwrap();
    let line = rng.choice(CHATTER).unwrap();
    line.replace("{}", &rng.u32(..most).to_string()) + "\n"
}

/// The text with a `number` at a random place, among random words.
///
/// The words make no time of it.
pub fn with_stray(text: &str, number: u128, rng: &mut Rng) -> String {
    const WORDS: &str = "~~~~total~Total:~solutions~count=~found~unique~distinct~n =~size~queens~threads~cpu~#~Solution~Job~first~mine:~expected~finds~nodes~(~)~[~]~,~;~|~:~=~-~=>~of~is~in~Lösungen~ok~x~\"";
    let words = Vec::from_iter(WORDS.split('~'));
    let mut word = || *rng.choice(&words).unwrap();
    let stray = format!("{} {} {number} {} {}", word(), word(), word(), word());
    let stray = stray.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_place = |&(_, sign): &(usize, char)| " \t\n,;|[]".contains(sign);
    let places = text.char_indices().filter(is_place).map(|place| place.0);
    let at = rng
        .choice(Vec::from_iter(places.chain([0, text.len()])))
        .unwrap();
    let gap = rng.choice([" ", " ", "\n", "\n", ",", "\t"]).unwrap();
    let end = rng.choice([" ", "\n"]).unwrap();
    format!("{}{gap}{stray}{end}{}", &text[..at], &text[at..])
}
