use super::shapes::Axis;
use super::*;
use crate::Simd;
use crate::engine::simd::Backend;
use crate::engine::{Joins, Monitor, Tuning};
use crate::methods::parity::identity::{Term, plain_join};
use crate::methods::parity::tests::JOINS;
use crate::testing::*;

/// The lines of a pair, on the whole board.
fn lines([even, odd]: [u32; 2]) -> Vec<i32> {
    (0..32)
        .filter(|line| [even, odd][*line as usize % 2] >> (line / 2) & 1 == 1)
        .collect()
}

#[test]
fn each_pair_has_an_image_of_the_same_shape() {
    for size in (2..=18).step_by(2) {
        let levels = PlanV2::new(&empty(size)).unwrap().levels;
        let ways = [Axis::new, Axis::from_far_end];
        for (level, way) in levels.iter().flat_map(|level| ways.map(|way| (level, way))) {
            let sets = level.sets(&(0..level.family_count()));
            let axis = way(level.width, [sets.into(), sets.into()]);
            for pair in sets
                .iter()
                .flat_map(|&even| sets.iter().map(move |&odd| [even, odd]))
            {
                let at = axis.image(pair).at;
                let (own, image) = (
                    lines(pair),
                    lines([0, 1].map(|half| axis.sets[half][at[half]])),
                );
                let shifts = Vec::from_iter(own.iter().zip(&image).map(|(a, b)| a - b));
                let mirrors = Vec::from_iter(own.iter().rev().zip(&image).map(|(a, b)| a + b));
                let is_one_move = |by: Vec<i32>| by.iter().all(|&it| it == by[0] && it % 2 == 0);
                assert!(
                    own.len() == image.len() && (is_one_move(shifts) || is_one_move(mirrors)),
                    "{pair:?}"
                );
            }
        }
    }
}

/// With no shapes, no mirror and no joins but the plain one.
fn term_by_term(size: usize, level: &Level, terms: &Terms) -> u128 {
    let (boards, monitor) = (SubBoards::new(&empty(size)), Monitor::default());
    let ([even_rows, odd_rows], [even, odd]) = (terms.row_sets(level), terms.column_sets(level));
    let mut sum = 0;
    for &a in even_rows.iter().filter(|&&a| terms.keeps(level, a)) {
        for &b in odd_rows {
            for (&p, &q) in even.iter().flat_map(|p| odd.iter().map(move |q| (p, q))) {
                let ties = [b, p, q]
                    .iter()
                    .filter(|set| even_rows.contains(set))
                    .count();
                let term = Term {
                    rows: [a, b],
                    columns: [p, q],
                };
                sum += term.solutions(&boards, &monitor.work(0, 1.0)).unwrap() * 24
                    / (1 + ties as u128);
            }
        }
    }
    sum
}

#[test]
fn each_task_is_the_sum_of_its_terms() {
    for size in (2..=14).step_by(2) {
        let plan = PlanV2::new(&empty(size)).unwrap();
        let settings = settings(Backend::new(Simd::Auto).unwrap());
        let sums = task_sums(plan.task_count, |task, work| {
            plan.sum(task, &settings, work)
        });
        for (task, sum) in sums.into_iter().enumerate() {
            let (level, terms) = plan.locate(task);
            assert_eq!(
                sum,
                term_by_term(size, level, &terms),
                "n = {size}, {terms:?}"
            );
        }
    }
}

/// The last families are the smallest, which keeps the plain sums short.
#[test]
fn tiles_of_large_boards_agree_with_their_terms() {
    for (size, level, from_last) in [
        (26, 0, [0, 1, 2]),
        (28, 0, [1, 2, 2]),
        (28, 0, [2, 1, 3]),
        (28, 1, [0, 1, 2]),
    ] {
        let plan = PlanV2::new(&empty(size)).unwrap();
        let last = plan.levels[level].family_count() - 1;
        let [odd_rows, even, odd] = from_last.map(|back| last - back..last - back + 1);
        let terms = Terms {
            even_rows: last,
            odd_rows,
            columns: [even, odd],
        };
        let expected = term_by_term(size, &plan.levels[level], &terms);
        assert!(expected > 0);
        let tile = plan.tile((&plan.levels[level], terms));
        assert_each_join_gives(expected, &plan, &tile, u16::MAX);
    }
}

fn assert_each_join_gives(expected: u128, plan: &PlanV2, tile: &Tile, cell_limit: u16) {
    let size = plan.size;
    for join in JOINS {
        let tuning = Tuning {
            joins: Joins::All(join),
            cell_limit,
            ..Tuning::FASTEST
        };
        let settings = tuned(Backend::new(Simd::Auto).unwrap(), tuning);
        let storer = Storer::new(size, storer::least_bytes(tile), &settings);
        let sums = task_sums(1, |_, work| storer.sum(tile, 1.0, work));
        assert_eq!(sums, [expected], "n = {size}, {join:?}");
    }
}

/// Checks the tile of a term's four families. That term must have solutions, and a black cell
/// that passes the `cell_limit`, so that a wrong recount would show.
fn check_the_tile_of(size: usize, term: Term, cell_limit: u16) {
    let plan = PlanV2::new(&empty(size)).unwrap();
    let monitor = Monitor::default();
    let work = monitor.work(0, 1.0);
    let black = plain_join(plan.boards.each_ref(), term.rows, term.columns, &work).unwrap();
    let solutions = term.solutions(&SubBoards::new(&empty(size)), &work);
    assert!(
        black > cell_limit.into() && solutions.unwrap() > 0,
        "{black}"
    );

    let queens = term.rows[0].count_ones() as usize;
    let index = queens - plan.levels[0].queens[0];
    let level = &plan.levels[index];
    let family = |set| {
        let mut families = (0..level.family_count()).map(|family| family..family + 1);
        families.find(|it| level.sets(it).contains(&set)).unwrap()
    };
    let terms = Terms {
        even_rows: family(term.rows[0]).start,
        odd_rows: family(term.rows[1]),
        columns: term.columns.map(family),
    };
    assert!(terms.keeps(level, term.rows[0]));
    let expected = term_by_term(size, level, &terms);
    assert_each_join_gives(expected, &plan, &plan.tile((level, terms)), cell_limit);
}

/// Queens on every fourth row and in the outer columns attack each other so rarely that their
/// matches really overflow 16 bits.
#[test]
fn tiles_of_large_boards_recount_a_saturated_cell_at_32() {
    let term = Term {
        rows: [0x5555, 0xaaaa],
        columns: [0xf00f, 0xf00f],
    };
    check_the_tile_of(32, term, u16::MAX);
}

/// The tiles of n = 30 that are small enough for plain joins have small cells, so the limit is lowered.
#[test]
fn tiles_of_large_boards_recount_a_saturated_cell_at_30() {
    let term = Term {
        rows: [0x6739, 0x6739],
        columns: [0x1ce7, 0x739c],
    };
    check_the_tile_of(30, term, 360);
}

/// Each term of the whole identity must be stood for exactly once, however the tasks are cut.
#[test]
fn the_weights_of_all_tasks_add_up_to_all_terms() {
    for size in (2..=24).step_by(2) {
        let (plan, mut thirds) = (PlanV2::new(&empty(size)).unwrap(), 0);
        for (level, terms) in (0..plan.task_count).map(|task| plan.locate(task)) {
            let lists = [&terms.odd_rows, &terms.columns[0], &terms.columns[1]];
            let by_tie = lists.map(|families| {
                let untied = terms.untied(level, families);
                [untied, level.sets(families).len() - untied]
            });
            let even_rows = terms.row_sets(level)[0]
                .iter()
                .filter(|&&a| terms.keeps(level, a))
                .count();
            for ties in 0..8usize {
                let sets: usize = (0..3).map(|list| by_tie[list][ties >> list & 1]).product();
                thirds += even_rows * sets * usize::from(level.weight(ties.count_ones() as usize));
            }
        }
        let all_terms = |level: &Level| {
            level.sets(&(0..level.family_count())).len().pow(4)
                * if level.is_balanced() { 1 } else { 2 }
        };
        assert_eq!(
            thirds,
            3 * plan.levels.iter().map(all_terms).sum::<usize>(),
            "n = {size}"
        );
    }
}

/// Stored records name tasks by number. If this fails, the change needs a new plan version.
#[test]
fn plan_version_2_is_unchanged() {
    let mut fingerprint = crc32fast::Hasher::new();
    let mut add = |text: String| fingerprint.update(text.as_bytes());
    for size in (0..=32).step_by(2) {
        let plan = PlanV2::new(&empty(size)).unwrap();
        for level in &plan.levels {
            add(format!("{:?}", [0, 1, 2, 3].map(|ties| level.weight(ties))));
            for family in 0..level.family_count() {
                add(format!("{:?}", level.sets(&(family..family + 1))));
            }
        }
        add(plan.task_count.to_string());
        for task in (0..plan.task_count).step_by(plan.task_count / 500 + 1) {
            let (level, terms) = plan.locate(task);
            let place = (
                level.queens,
                terms.even_rows,
                &terms.odd_rows,
                &terms.columns,
            );
            add(format!(
                "{place:?} {} {}",
                terms.kept(level),
                plan.cost(task)
            ));
        }
    }
    assert_eq!(fingerprint.finalize(), 3_184_317_610);
}
