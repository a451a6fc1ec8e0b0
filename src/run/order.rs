//! The order in which a run takes up its tasks.

use crate::methods::plan::Plan;

/// A longer series would save little more, and would make the early pace that of one kind of task.
const SERIES_NANOS: f64 = 20e9;
/// More tasks in order of cost would let the leaders end closer together, but bend the ETA for longer.
const LAST_TASKS_OF_A_LEADER: usize = 3;

/// `0..count` in steps of about the golden ratio, so that every stretch is a fair sample.
/// Errors in the costs then cancel early, and the ETA holds.
pub(crate) fn scattered(count: usize) -> impl Iterator<Item = usize> + Send {
    let coprime = |&step: &usize| {
        let mut a = step;
        let mut b = count;
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let step = ((count as f64 * 0.618) as usize..count)
        .find(coprime)
        .unwrap_or(1);
    std::iter::successors(Some(count.saturating_sub(1)), move |task| {
        Some((task + step) % count.max(1))
    })
    .take(count)
}

/// The `pending` tasks in scattered series of siblings, each with its share of the `whole_cost`.
/// So that the `leaders` finish together, the series shorten as the work runs out, and the last
/// few tasks come longest first.
pub(super) fn in_series(
    plan: &Plan,
    mut pending: Vec<bool>,
    [whole_cost, resumed_cost]: [f64; 2],
    leaders: usize,
) -> impl Iterator<Item = Vec<(usize, f64)>> + Send {
    let mut cost_left = whole_cost - resumed_cost;
    let mut tasks_left = pending.iter().filter(|&&is_pending| is_pending).count();
    let mut order = scattered(pending.len());
    let mut last_tasks = Vec::new();
    std::iter::from_fn(move || {
        if last_tasks.is_empty() && leaders > 1 && tasks_left <= LAST_TASKS_OF_A_LEADER * leaders {
            last_tasks.extend(order.by_ref().filter(|&task| pending[task]));
            last_tasks.sort_by_cached_key(|&task| plan.cost(task));
        }
        let mut candidates = order
            .by_ref()
            .chain(std::iter::from_fn(|| last_tasks.pop()));
        let first = candidates.find(|&task| pending[task])?;
        let most = SERIES_NANOS.min(cost_left / (2 * leaders - 1) as f64);
        let mut series = Vec::new();
        let mut so_far = 0.0;
        for task in std::iter::once(first).chain(plan.siblings(first)) {
            let cost = plan.cost(task) as f64;
            if task != first && so_far + cost > most {
                break;
            } else if std::mem::take(&mut pending[task]) {
                series.push((task, cost / whole_cost));
                so_far += cost;
            }
        }
        cost_left -= so_far;
        tasks_left -= series.len();
        Some(series)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Method;
    use crate::testing::empty;

    #[test]
    fn scattering_visits_each_task_once() {
        for count in 0..300 {
            let mut order: Vec<_> = scattered(count).collect();
            order.sort_unstable();
            assert_eq!(order, (0..count).collect::<Vec<_>>());
        }
    }

    #[test]
    fn the_last_tasks_come_longest_first() {
        let plan = Plan::new(&empty(19), Method::Parity, None).unwrap();
        let tasks = plan.task_count();
        let whole = plan.cost_of(0..tasks) as f64;
        let order = Vec::from_iter(in_series(&plan, vec![true; tasks], [whole, 0.0], 3).flatten());
        assert_eq!(order.len(), tasks);
        assert!(order[tasks - 9..].is_sorted_by(|a, b| a.1 >= b.1));
    }

    #[test]
    fn series_hold_each_pending_task_once_and_only_siblings() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (size, leaders) in [(20, 1), (22, 1), (22, 12), (24, 2)] {
            let plan = Plan::new(&empty(size), Method::Parity, Some(2)).unwrap();
            let pending = Vec::from_iter((0..plan.task_count()).map(|_| rng.u8(..4) > 0));
            let expected = Vec::from_iter((0..pending.len()).filter(|&task| pending[task]));
            let whole = plan.cost_of(expected.iter().copied()) as f64;
            let all = Vec::from_iter(in_series(&plan, pending, [whole, 0.0], leaders));
            assert!(all.len() < expected.len() && all.len() >= 2 * leaders);
            for series in &all {
                let siblings = plan.siblings(series[0].0);
                assert!(series.iter().all(|(task, _)| siblings.contains(task)));
            }
            let mut found = Vec::from_iter(all.concat().iter().map(|&(task, _)| task));
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
