//! The streams that a run lists once, for all its tasks and threads.
//!
//! A level of n = 20 has only a few hundred, and a dozen tasks or more pass each. Every task has its
//! own classes in its own order, so it takes a copy, which is several times as fast as a listing.

use super::Wanted;
use super::reach::Reach;
use super::stream::{Listed, Stream};
use crate::engine::simd::Vectors;
use crate::engine::{Settings, Work};
use crate::methods::parity::identity::{SubBoard, binomial};
use crate::methods::parity::placements::{Classes, Interruption};
use std::sync::{Arc, OnceLock};

/// The bytes of a key, and about those that a stream has besides.
const KEY_BYTES: f64 = 12.0;
const STREAM_BYTES: usize = 32 << 10;
/// The forecast of a class's size can be too low by about this factor.
const FORECAST_MARGIN: f64 = 1.25;

/// The streams of so many queens on one sub-board, each with all its classes.
pub struct Catalogue {
    board: SubBoard,
    queens: u32,
    classes: Classes,
    reach: Reach,
    /// By their set of rows.
    streams: Vec<OnceLock<Arc<Listed>>>,
}

/// Those of a run, and the bytes that they are expected to fill.
#[derive(Default)]
struct Catalogues {
    all: Vec<Arc<Catalogue>>,
    bytes: usize,
}

impl Catalogue {
    /// The one for a side's streams, if they are shared and the run has the memory.
    pub fn of(wanted: &Wanted, settings: &Settings, work: &Work) -> Option<Arc<Catalogue>> {
        if !wanted.shares_streams {
            return None;
        }
        let board = wanted.boards[1];
        let queens = wanted.classes[1][0].count_ones();
        work.with_shared(|catalogues: &mut Catalogues| {
            let is_wanted = |it: &&Arc<Catalogue>| it.board == *board && it.queens == queens;
            if let Some(found) = catalogues.all.iter().find(is_wanted) {
                return Some(found.clone());
            }
            let bytes = catalogues.bytes.saturating_add(expected_bytes(wanted));
            if bytes > settings.allotment.for_a_run {
                return None;
            }
            let catalogue = Arc::new(Catalogue::new(wanted, queens, settings));
            catalogues.bytes = bytes;
            catalogues.all.push(catalogue.clone());
            Some(catalogue)
        })
    }

    fn new(wanted: &Wanted, queens: u32, settings: &Settings) -> Catalogue {
        let board = wanted.boards[1];
        let sets = (0..1u32 << board.width).filter(|set| set.count_ones() == queens);
        let sets = Vec::from_iter(sets);
        Catalogue {
            board: board.clone(),
            queens,
            classes: Classes::new(board.width, &sets),
            reach: Reach::of(wanted, 1, &sets, settings),
            streams: Vec::from_iter((0..1 << board.open.len()).map(|_| OnceLock::new())),
        }
    }

    /// The stream on `rows`, with a run for each of the first `count` of a side's `classes`.
    pub fn stream<'a, V: Vectors>(
        &self,
        v: V,
        rows: u32,
        (classes, count): (&'a Classes, usize),
        work: &Work,
    ) -> Result<Stream<'a>, Interruption> {
        let slot = &self.streams[rows as usize];
        let listed = match slot.get() {
            Some(listed) => listed,
            // Two threads may list the same one, which is rare, and better than to wait.
            None => {
                let in_reach = self.reach.on_rows(rows, self.classes.sets().len());
                let all = (&self.classes, &in_reach[..]);
                let kept = Stream::new(v, (&self.board, rows), all, usize::MAX, work)?.to_keep(v);
                slot.get_or_init(|| {
                    let kept = Arc::new(kept);
                    work.free_at_the_end(kept.clone());
                    kept
                })
            }
        };
        let number = |&set: &u16| usize::from(self.classes.number(set));
        let numbers = classes.sets()[..count].iter().map(number);
        Ok(Stream::copied(v, listed, classes, numbers))
    }
}

fn expected_bytes(wanted: &Wanted) -> usize {
    let board = wanted.boards[1];
    let queens = wanted.classes[1][0].count_ones() as usize;
    let [streams, classes] = [board.open.len(), board.width].map(|lines| binomial(lines, queens));
    let keys = FORECAST_MARGIN * classes as f64 * wanted.class_sizes[1];
    (streams as usize).saturating_mul(STREAM_BYTES + (KEY_BYTES * keys) as usize)
}
