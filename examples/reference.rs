//! Recomputes one task of the `parity` method on an empty board, by plain backtracking.
//!
//! Build it with `rustc -O --edition=2024 examples/reference.rs`. Then `./reference 18 2 5` prints
//! the sum that the record of task 5 must hold, for n = 18 and plan 2. It shares no code with the
//! program. It follows docs/internals/parity.md and docs/internals/records.md, and uses their names: black queens stand
//! on the even rows A, odd rows B, even columns P and odd columns Q, and white ones on all others.

#![forbid(unsafe_code)]

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, process, thread};

/// A set of even lines or of odd lines. Bit i stands for line 2i, or for line 2i + 1.
type Set = usize;

/// A task sums weight x black x white over every choice of A, B, P and Q from these lists.
struct Task {
    a: Vec<Set>,
    b: Vec<Set>,
    p: Vec<Set>,
    q: Vec<Set>,
    /// For each set, its rank in plan 1 or the number of its family in plan 2.
    order: Vec<usize>,
}

/// The weight of a term in thirds, or 0 if another term stands for it.
fn weight(n: usize, order: &[usize], [a, b, p, q]: [Set; 4]) -> u128 {
    if n % 2 == 1 {
        let factor = |this, other| u128::from(this < other) + u128::from(this <= other);
        let mirrors = factor(a, reverse(a, n / 2 + 1)) * factor(q, reverse(q, n / 2));
        return 3 * mirrors * factor(order[p], order[a]);
    }
    if [b, p, q].iter().any(|&set| order[set] > order[a]) {
        return 0;
    }
    let ties = [a, b, p, q].map(|set| u128::from(order[set] == order[a]));
    24 / ties.iter().sum::<u128>()
}

/// All sets with `size` of the `lines`, ascending.
fn sets(lines: usize, size: usize) -> Vec<Set> {
    Vec::from_iter((0..1 << lines).filter(|&set| members(set).count() == size))
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..16).filter(move |i| set >> i & 1 == 1)
}

fn complement(set: Set, lines: usize) -> Set {
    set ^ ((1 << lines) - 1)
}

fn reverse(set: Set, lines: usize) -> Set {
    members(set).map(|i| 1 << (lines - 1 - i)).sum()
}

fn rotate(set: Set, lines: usize, by: usize) -> Set {
    members(set).map(|i| 1 << ((i + by) % lines)).sum()
}

/// The sum of the `count` least values.
fn least(count: usize, values: impl Iterator<Item = i64>) -> i64 {
    let mut values = Vec::from_iter(values);
    values.sort();
    values.iter().take(count).sum()
}

/// Whether the bound on diagonals lets so many queens share a colour, where black is 0.
fn may_share(n: usize, colour: i64, queens: usize) -> bool {
    let last = n as i64 - 1;
    let rising = (0..=2 * last).filter(|sum| sum % 2 == colour);
    let falling = (-last..=last).filter(|difference| difference.abs() % 2 == colour);
    let central = least(queens, rising.map(|sum| (sum - last).pow(2)))
        + least(queens, falling.map(|difference| difference.pow(2)));
    let outermost = -least(queens, (0..=last).map(|row| -(2 * row - last).pow(2)));
    central <= outermost
}

/// The sizes k of A that have tasks, ascending.
fn levels(n: usize) -> impl Iterator<Item = usize> {
    (n % 2..=n.div_ceil(2)).filter(move |&k| {
        let black = 2 * k - n % 2;
        let mirrored = n.is_multiple_of(2) && 4 * k < n;
        !mirrored && may_share(n, 0, black) && may_share(n, 1, n - black)
    })
}

/// Each plan goes through the tasks of level k in order, and returns the first that is `wanted`.
fn plan_1(n: usize, k: usize, wanted: &mut dyn FnMut() -> bool) -> Option<Task> {
    let (rows_in_a, rows_in_b) = match n {
        ..=19 => (32, 128),
        20..=22 => (32, 64),
        23..=24 => (32, 32),
        25..=26 => (16, 16),
        _ => (8, 8),
    };
    let lines = n.div_ceil(2);
    let own_rank = |set| {
        let squares = members(set).map(|i| (2 * i + 1).abs_diff(lines).pow(2));
        (squares.sum::<usize>() << lines) + set.min(reverse(set, lines))
    };
    let rank = |set| match 4 * k == n {
        true => own_rank(set).min(own_rank(complement(set, lines))),
        false => own_rank(set),
    };
    let order: Vec<usize> = (0..1 << lines).map(rank).collect();
    let mut all = sets(lines, k);
    all.sort_by_key(|&set| (order[set], set));
    let mut kept = all.clone();
    kept.retain(|&a| n.is_multiple_of(2) || a <= reverse(a, lines));
    kept.retain(|&a| 4 * k != n || a < complement(a, lines));
    for a in kept.chunks(rows_in_a).map(Vec::from) {
        let mut p = all.clone();
        p.retain(|&set| order[set] <= order[a[a.len() - 1]]);
        // B and Q come from one list.
        let q = match n % 2 {
            0 => p.clone(),
            _ => sets(n / 2, k - 1),
        };
        if let Some(b) = q.chunks(rows_in_b).find(|_| wanted()).map(Vec::from) {
            return Some(Task { a, b, p, q, order });
        }
    }
    None
}

fn plan_2(n: usize, k: usize, wanted: &mut dyn FnMut() -> bool) -> Option<Task> {
    let (rows_in_b, columns_in_part) = match (n, k) {
        (..=20, _) => (60, 256),
        (22, _) => (1, 512),
        (26, 9) => (1, 675),
        (28, 9) => (1, 491),
        (30, 9) => (1, 374),
        (28, 11) => (1, 60),
        (26..=30, 10..) => (1, 240),
        (24..=30, _) => (1, 950),
        _ => (1, 1900),
    };
    let families = families(n, k);
    let mut order = vec![0; 1 << (n / 2)];
    for (f, family) in families.iter().enumerate() {
        family.iter().for_each(|&set| order[set] = f);
    }
    for f in 0..families.len() {
        let blocks = parts(&families[..=f], rows_in_b);
        let columns = parts(&families[..=f], columns_in_part);
        for (i, p) in columns.iter().enumerate() {
            let last = if 4 * k == n { i } else { columns.len() - 1 };
            for (j, q) in columns[..=last].iter().enumerate() {
                if let Some(b) = blocks.iter().find(|_| wanted()) {
                    let mut a = families[f].clone();
                    a.retain(|&a| 4 * k != n || i != j || a < complement(a, n / 2));
                    let [b, p, q] = [b, p, q].map(|part| part.concat());
                    return Some(Task { a, b, p, q, order });
                }
            }
        }
    }
    None
}

fn families(n: usize, k: usize) -> Vec<Vec<Set>> {
    let lines = n / 2;
    let family = |set| {
        let mut seeds = vec![set, reverse(set, lines)];
        if 4 * k == n {
            seeds.extend([seeds[0], seeds[1]].map(|seed| complement(seed, lines)));
        }
        let turns = |seed| (0..lines).map(move |by| rotate(seed, lines, by));
        seeds.into_iter().flat_map(turns).collect::<BTreeSet<Set>>()
    };
    let different: BTreeSet<_> = sets(lines, k).into_iter().map(family).collect();
    let mut families: Vec<Vec<Set>> = different.into_iter().map(Vec::from_iter).collect();
    families.sort_by_key(|family| (Reverse(family.len()), family[0]));
    families
}

fn parts(families: &[Vec<Set>], size: usize) -> Vec<&[Vec<Set>]> {
    let sets: usize = families.iter().map(Vec::len).sum();
    let count = sets.div_ceil(size).min(families.len());
    let start = |i| families.len() * i / count;
    Vec::from_iter((0..count).map(|i| &families[start(i)..start(i + 1)]))
}

/// The rising and the falling diagonals of one colour that are taken.
type Diagonals = (usize, usize);

/// For each row of a set, the diagonals of its first square in a column of that parity. Only those
/// of one colour are numbered, so the next such square has the next numbers.
fn first_squares(n: usize, rows: Set, row_parity: usize, column: usize) -> Vec<(usize, usize)> {
    let rows = members(rows).map(|i| 2 * i + row_parity);
    Vec::from_iter(rows.map(|row| ((row + column) / 2, (column + n - 1 - row) / 2)))
}

/// Puts a queen on each row in every way, and calls `found` with the columns and diagonals taken.
/// `free` gives the columns that may follow those taken so far.
fn place(
    rows: &[(usize, usize)],
    columns: Set,
    (rising, falling): Diagonals,
    free: &impl Fn(Set) -> Set,
    found: &mut impl FnMut(Set, Diagonals),
) {
    let Some((&(up, down), rest)) = rows.split_first() else {
        return found(columns, (rising, falling));
    };
    let mut safe = free(columns) & !(rising >> up) & !(falling >> down);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        let taken = (rising | queen << up, falling | queen << down);
        place(rest, columns | queen, taken, free, found);
        safe ^= queen;
    }
}

/// For each set of odd columns, the ways to fill one colour. The rows `first` take exactly the even
/// `columns`, and the rows `second` take odd columns as the table `next` allows.
fn colour([first, second]: &[Vec<(usize, usize)>; 2], columns: Set, next: &[Set]) -> Vec<u64> {
    let mut ways = vec![0; next.len()];
    let mut count = |odd_columns, _| ways[odd_columns] += 1;
    let mut go_on = |_, taken| place(second, 0, taken, &|used| next[used], &mut count);
    place(first, 0, (0, 0), &|used| columns & !used, &mut go_on);
    ways
}

/// For each set, the lines that it can gain and still be within one of the `goals`.
fn steps_towards(goals: impl Iterator<Item = Set>, lines: usize) -> Vec<Set> {
    let mut reach = vec![0; 1 << lines];
    goals.for_each(|goal| reach[goal] = goal);
    for set in (0..1 << lines).rev() {
        members(set).for_each(|i| reach[set ^ 1 << i] |= reach[set]);
    }
    (0..1 << lines).map(|set| reach[set] & !set).collect()
}

/// Each choice of A, B and P is one search for each colour, which serves all Q at once.
fn sum(n: usize, task: &Task, threads: usize) -> u128 {
    let even = n.div_ceil(2);
    let odd = n / 2;
    let black_steps = steps_towards(task.q.iter().copied(), odd);
    let white_steps = steps_towards(task.q.iter().map(|&q| complement(q, odd)), odd);
    let choices = task.a.len() * task.b.len() * task.p.len();
    let sum_over_q = |choice: usize| {
        if 1000 * choice % choices < 1000 {
            eprint!("\r{:.1}% done", 100.0 * choice as f64 / choices as f64);
        }
        let a = task.a[choice % task.a.len()];
        let b = task.b[choice / task.a.len() % task.b.len()];
        let p = task.p[choice / task.a.len() / task.b.len()];
        let weight = |q| weight(n, &task.order, [a, b, p, q]);
        if task.q.iter().all(|&q| weight(q) == 0) {
            return 0;
        }
        let black_rows = [first_squares(n, a, 0, 0), first_squares(n, b, 1, 1)];
        let white_rows = [
            first_squares(n, complement(b, odd), 1, 0),
            first_squares(n, complement(a, even), 0, 1),
        ];
        let black = colour(&black_rows, p, &black_steps);
        let white = colour(&white_rows, complement(p, even), &white_steps);
        let term = |&q: &Set| weight(q) * black[q] as u128 * white[complement(q, odd)] as u128;
        task.q.iter().map(term).sum()
    };
    let next = AtomicUsize::new(0);
    let draw = || Some(next.fetch_add(1, Relaxed)).filter(|&choice| choice < choices);
    let work = || std::iter::from_fn(draw).map(sum_over_q).sum::<u128>();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|w| w.join().unwrap()).sum()
    })
}

fn run() -> Result<u128, String> {
    let numbers: Result<Vec<usize>, _> = env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[n @ 1..=32, version, number]) = numbers.as_deref() else {
        return Err("usage: reference N PLAN TASK, with N from 1 to 32".into());
    };
    let plan = match (version, n % 2) {
        (1, _) => plan_1,
        (2, 0) => plan_2,
        _ => return Err(format!("n = {n} has no plan {version}")),
    };
    let mut seen = 0;
    let mut wanted = || {
        seen += 1;
        seen > number
    };
    let task = levels(n).find_map(|k| plan(n, k, &mut wanted));
    let task = task.ok_or(format!("there is no task {number}: the plan has {seen}"))?;
    let cpus = thread::available_parallelism().map_or(1, usize::from);
    Ok(sum(n, &task, cpus))
}

fn main() {
    let sum = run().unwrap_or_else(|why| {
        eprintln!("{why}");
        process::exit(2)
    });
    eprintln!("\r100.0% done");
    println!("{sum}");
}
