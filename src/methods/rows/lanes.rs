//! The bitmask search with one position in each lane of a vector.
//!
//! The plain search spends its time on branches that cannot be predicted. Here each row has a
//! queue of positions. A *pass* tries one square for each position in a queue, and packs the
//! children that can go on into the next row's queue, with no branch on any of it.

use super::search::{self, Position};
use crate::engine::simd::{MAX_LANES, Vectors, first_lanes};
use crate::problem::board::OpenSquares;
use std::cell::RefCell;

/// The positions of a pass. A queue gets passes until it is below this, so it stays below twice it.
const BATCH: usize = 192;
const CAPACITY: usize = 2 * BATCH + MAX_LANES;

/// Positions in one row: free columns, rightward and leftward attacks, and squares yet to try.
#[derive(Clone)]
struct Queue {
    parts: [[u32; CAPACITY]; 4],
    len: usize,
}

thread_local! {
    /// Empty between calls. Clearing new ones would take as long as a small subtree does.
    static QUEUES: RefCell<Vec<Queue>> = const { RefCell::new(Vec::new()) };
}

/// The ways to complete `position`, which must be few enough for 64 bits.
pub(super) fn count<V: Vectors>(v: V, board: &OpenSquares, position: Position) -> u64 {
    let open = &board.rows[position.row()..];
    if open.len() < 2 {
        return search::count(board, position);
    }
    QUEUES.with_borrow_mut(|queues| {
        queues.resize(
            queues.len().max(open.len()),
            Queue {
                parts: [[0; CAPACITY]; 4],
                len: 0,
            },
        );
        let start = [
            position.free_columns,
            position.rightward,
            position.leftward,
            position.safe_squares(board),
        ];
        for (part, value) in queues[0].parts.iter_mut().zip(start) {
            part[0] = value;
        }
        queues[0].len = usize::from(position.safe_squares(board) != 0);
        (0..open.len() - 1)
            .map(|row| drain(v, &mut queues[row..], &open[row + 1..], 1))
            .sum()
    })
}

/// Works on the first queue until it has fewer than `until` positions, and on each later one
/// whenever it holds a batch. `below` has the open squares of the rows under the first queue's.
fn drain<V: Vectors>(v: V, queues: &mut [Queue], below: &[u32], until: usize) -> u64 {
    let (queue, later) = queues.split_first_mut().expect("each row has a queue");
    let mut solutions = 0;
    while queue.len >= until {
        if let [next, after_next, ..] = *below {
            pass::<V, false>(v, queue, &mut later[0], [next, after_next]);
            solutions += drain(v, later, &below[1..], BATCH);
        } else {
            solutions += pass::<V, true>(v, queue, &mut later[0], [below[0], 0]);
        }
    }
    solutions
}

/// Tries the lowest untried square of the queue's last batch. If the children's row is the `LAST`,
/// a child with a safe square is one solution, and their number is returned.
fn pass<V: Vectors, const LAST: bool>(
    v: V,
    queue: &mut Queue,
    children: &mut Queue,
    open: [u32; 2],
) -> u64 {
    v.run(
        #[inline(always)]
        move || {
            let end = queue.len.min(2 * BATCH);
            let open = [v.splat(open[0]), v.splat(open[1])];
            let one = v.splat(1);
            let start = end.saturating_sub(BATCH);
            let mut kept = start;
            let mut born = children.len;
            let mut solutions = 0;
            for at in (start..end).step_by(V::LANES) {
                let [columns, rightward, leftward, untried] = &queue.parts;
                let columns = v.load(&columns[at..]);
                let rightward = v.load(&rightward[at..]);
                let leftward = v.load(&leftward[at..]);
                let untried = v.load(&untried[at..]);
                let present = first_lanes::<V>(end - at);
                let rest = v.and(untried, v.subtract_lanes(untried, one));
                let queen = v.without(untried, rest);

                let child_columns = v.without(columns, queen);
                let child_rightward = v.shift_lanes_left(v.or(rightward, queen), 1);
                let child_leftward = v.shift_lanes_right(v.or(leftward, queen), 1);
                let safe = v.without(child_columns, v.or(child_rightward, child_leftward));
                let alive = v.lanes_overlapping(safe, open[0]) & present;
                if LAST {
                    solutions += u64::from(alive.count_ones());
                } else {
                    // A child that leaves nothing of the row after its own is not worth a pass.
                    let attacked = v.or(
                        v.shift_lanes_left(child_rightward, 1),
                        v.shift_lanes_right(child_leftward, 1),
                    );
                    let alive =
                        alive & v.lanes_overlapping(v.without(child_columns, attacked), open[1]);
                    born += pack(
                        v,
                        children,
                        born,
                        [
                            child_columns,
                            child_rightward,
                            child_leftward,
                            v.and(safe, open[0]),
                        ],
                        alive,
                    );
                }
                kept += pack(
                    v,
                    queue,
                    kept,
                    [columns, rightward, leftward, rest],
                    v.lanes_overlapping(rest, rest) & present,
                );
            }
            (queue.len, children.len) = (kept, born);
            solutions
        },
    )
}

/// Writes the positions of the lanes in `mask` at `at`, and returns their number.
#[inline(always)]
fn pack<V: Vectors>(
    v: V,
    queue: &mut Queue,
    at: usize,
    positions: [V::Vector; 4],
    mask: u32,
) -> usize {
    assert!(at <= 2 * BATCH);
    for (part, values) in queue.parts.iter_mut().zip(&positions) {
        v.store(&mut part[at..], v.compress_lanes(*values, mask));
    }
    mask.count_ones() as usize
}
