//! Spoils a row or a column of a table in every form, in each way that a faulty program does.

use super::{right_rows, status};
use crate::cli::read::testing::{resaved, rounds, with_stray};
use fastrand::Rng;

/// What comes before the rows, a row, and what comes after them. In a row, `{n}` is the size,
/// `{t}` a total that stays right, `{c}` a total and `{f}` a fundamental count.
pub const FORMS: &[[&str; 3]] = &[
    ["", "{n} {c}\n", ""],
    ["", "{n}\t{c}\n", ""],
    ["", "{n},{c}\n", ""],
    ["Results\n", "{n}: {c}\n", ""],
    ["", "Q({n}) = {c}\n", ""],
    ["", "{n} & {c} \\\\\n", ""],
    ["n count time\n", "{n} {c} 0.25\n", ""],
    ["n;unique;total\n", "{n};{f};{c}\n", ""],
    ["n total unique\n", "{n}  {c}  {f}\n", ""],
    ["n,count,note\n", "{n},{c},slow; rerun\n", ""],
    ["n,count,count per my solver\n", "{n},{t},{c}\n", ""],
    ["n,total,count at run time\n", "{n},{t},{c}\n", ""],
    ["n\tsolutions\tms\n", "{n}\t{c}\t123456\n", ""],
    ["n,expected,4 threads\n", "{n},{t},{c}\n", ""],
    ["", "{n} Damen => {c} Lösungen\n", ""],
    ["| n | count |\n|---|---|\n", "| {n} | {c} |\n", ""],
    ["|N|Expected|Got|\n|-|-|-|\n", "|{n}|{t}|{c}|\n", ""],
    ["# Queens\n\n```\n", "n={n}: {c}\n", "```\n"],
    ["", "n={n} solutions={c} time=0.1s\n", ""],
    ["", "n={n} expected={t} got={c}\n", ""],
    ["", "{n} queens => {c} solutions\n", ""],
    ["", "With board size {n}, {c} solutions seen.\n", ""],
    ["", "size: {n}\nsolutions: {c}\ntime: 0.1\n", ""],
    ["", "N={n}\n{c}\n", ""],
    ["", "{\"n\": {n}, \"count\": {c}}\n", ""],
    ["", "{\"n\": {n}, \"total\": {c}, \"unique\": {f}}\n", ""],
    ["[\n", "[{n}, {c}],\n", "[1, 1]]\n"],
    ["{", "\"{n}\": {c}, ", "\"1\": 1}"],
    ["{", "{n}: {c}, ", "1: 1}"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    OneMore,
    Lost,
    /// The line ends where its count would start.
    CutShort,
    TooLong,
    Wild(&'static str),
}

const FAULTS: [Fault; 10] = [
    Fault::OneMore,
    Fault::Lost,
    Fault::CutShort,
    Fault::TooLong,
    Fault::Wild("0"),
    Fault::Wild("7"),
    Fault::Wild("-1"),
    Fault::Wild("NaN"),
    Fault::Wild("error"),
    Fault::Wild("999999999999999999999999999999999999999999"),
];

fn spoiled(count: u128, fault: Fault, between: &str) -> String {
    match fault {
        Fault::None => count.to_string(),
        Fault::OneMore => (count + 1).to_string(),
        Fault::Lost | Fault::CutShort => String::new(),
        Fault::TooLong => format!("{count}{between}7"),
        Fault::Wild(text) => text.into(),
    }
}

pub fn row(form: &str, size: usize, field: &str, fault: Fault) -> String {
    let known = nqueens::published(size).unwrap();
    let mut text = form.to_owned();
    let (before, after) = form.split_once(field).unwrap();
    if fault == Fault::CutShort {
        let rest = after.find('\n').map_or("", |end| &after[end..]);
        text = before.trim_end_matches([' ', ',', ';', '\t']).to_owned() + rest;
    }
    let between = form.matches([',', ';', '\t', '|', '&']).next();
    let values = [
        ("{n}", size as u128),
        ("{t}", known.total),
        ("{c}", known.total),
        ("{f}", known.fundamental.unwrap()),
    ];
    for (name, value) in values {
        let fault = if name == field { fault } else { Fault::None };
        text = text.replace(name, &spoiled(value, fault, between.unwrap_or(" ")));
    }
    text
}

/// Some sizes, and which to spoil: the first, one in the middle, the last, or all of them.
fn sizes(rng: &mut Rng) -> (Vec<usize>, [Vec<usize>; 4]) {
    let first = rng.choice([4, 4, 8, 15]).unwrap();
    let last = first + rng.usize(3..8);
    let middle = rng.usize(first + 1..last);
    let all = Vec::from_iter(first..=last);
    (all.clone(), [vec![first], vec![middle], vec![last], all])
}

/// Whether a fault in every row only gives the table a column more or less. Without a delimiter,
/// nothing marks the place of a lost number.
fn leaves_a_sound_table(form: &str, fault: Fault) -> bool {
    match fault {
        Fault::TooLong => true,
        Fault::Lost | Fault::CutShort => {
            form.contains("got=")
                || form.contains("{t},{c}")
                || form.contains("unique\"")
                || form.contains("  {f}")
                || !form.ends_with('\n')
        }
        Fault::Wild("error") => ["  {f}", "got=", "{t},{c}"]
            .iter()
            .any(|it| form.contains(it)),
        _ => false,
    }
}

#[test]
fn no_spoiled_row_or_column_passes() {
    let mut rng = Rng::with_seed(3);
    let mut passed = Vec::new();
    for [before, form, after] in FORMS.repeat(rounds(2)) {
        let (sizes, choices) = sizes(&mut rng);
        let table = |field, fault, faulty: &[usize]| {
            let fault = |size| Some(fault).filter(|_| faulty.contains(&size));
            let row = |&size| row(form, size, field, fault(size).unwrap_or(Fault::None));
            before.to_owned() + &String::from_iter(sizes.iter().map(row)) + after
        };
        let sound = table("{n}", Fault::None, &[]);
        assert!(
            right_rows(resaved(&sound, &mut rng), None) >= Some(sizes.len()),
            "{sound}"
        );
        for faulty in &choices {
            let counts = ["{c}", "{f}"].into_iter().filter(|it| form.contains(it));
            let faults = counts.flat_map(|field| FAULTS.map(|fault| (field, fault)));
            let wild_sizes = ["-1", "NaN", "99"].map(|size| ("{n}", Fault::Wild(size)));
            for (field, fault) in faults.chain(wild_sizes) {
                let text = table(field, fault, faulty);
                // A name without a number claims nothing.
                let is_silent = text.contains("got=\n");
                if text != sound
                    && !is_silent
                    && !(faulty.len() > 1 && leaves_a_sound_table(form, fault))
                {
                    passed.extend(right_rows(&text, None).map(|_| text));
                }
            }
        }
    }
    assert!(passed.is_empty(), "{passed:#?}");
}

#[test]
fn no_table_passes_strictly_with_a_stray_number() {
    let mut rng = Rng::with_seed(5);
    let mut passed = Vec::new();
    for _ in 0..rounds(6000) {
        let [before, form, after] = *rng.choice(FORMS).unwrap();
        let rows = sizes(&mut rng)
            .0
            .into_iter()
            .map(|size| row(form, size, "{n}", Fault::None));
        let sound = match rng.u8(..3) {
            0 => rng.choice(super::FORMS).unwrap().to_string(),
            _ => before.to_owned() + &String::from_iter(rows) + after,
        };
        let number = rng.choice([33, 47, 93, 353, 2681, 14201]).unwrap();
        let text = with_stray(&sound, number, &mut rng);
        if status(&text, true) == 0 && !is_a_time(&text, number) {
            passed.push(text);
        }
    }
    assert!(
        passed.is_empty(),
        "{} passed: {:#?}",
        passed.len(),
        &passed[..passed.len().min(9)]
    );
}

/// Whether the number has landed behind the name of a time, or has become its decimals.
fn is_a_time(text: &str, number: u128) -> bool {
    let time =
        format!(r"\b(time|ms)\b.*\b{number}\b|\b{number} \W*ms\b|(123456|0\.25)(,| x ){number}");
    regex::Regex::new(&time).unwrap().is_match(text)
}

#[test]
fn no_spoiled_term_passes() {
    // Before the terms, between them and after them. `{n}` is all the sizes.
    let forms = [
        ["", ", ", "\n"],
        ["", "\n", "\n"],
        ["[", ", ", "]\n"],
        ["long known[] = {", ", ", "};\n"],
        ["The counts are ", ", ", ".\n"],
        ["%S A000170 ", ",", "\n"],
        ["n {n}\ncount ", " ", "\n"],
        ["| n | {n} |\n|-|\n| count | ", " | ", " |\n"],
    ];
    let mut rng = Rng::with_seed(4);
    let mut passed = Vec::new();
    for [before, between, after] in forms.repeat(rounds(3)) {
        let (sizes, choices) = sizes(&mut rng);
        let is_sideways = before.contains("{n}");
        let first_n = (!is_sideways).then_some(sizes[0]);
        let heading = Vec::from_iter(sizes.iter().map(usize::to_string)).join(between);
        let table = |fault, faulty: &[usize]| {
            let term = |&size: &usize| {
                let fault = Some(fault).filter(|_| faulty.contains(&size));
                let total = nqueens::published(size).unwrap().total;
                spoiled(total, fault.unwrap_or(Fault::None), between)
            };
            let terms = Vec::from_iter(sizes.iter().map(term)).join(between);
            before.replace("{n}", &heading) + &terms + after
        };
        let sound = table(Fault::None, &[]);
        assert_eq!(right_rows(&sound, first_n), Some(sizes.len()), "{sound}");
        for faulty in &choices {
            for fault in FAULTS {
                let text = table(fault, faulty);
                // Without its last term, or with a word for it, a list is only a shorter one.
                let is_shorter = !is_sideways
                    && matches!(
                        fault,
                        Fault::Lost | Fault::CutShort | Fault::Wild("error" | "NaN")
                    );
                let least = usize::from(is_shorter) * sizes.len();
                let is_passed = right_rows(&text, first_n).is_some_and(|rows| rows >= least);
                passed.extend((is_passed && text != sound).then_some(text));
            }
        }
    }
    assert!(passed.is_empty(), "{passed:#?}");
}
