use super::{Classes, Interruption, List, Lister, Piece, Pieces};
use crate::engine::Monitor;
use crate::parity::identity::{SubBoard, plain_class};
use crate::simd::{Backend, with_vectors};
use crate::testing::empty;
use fastrand::Rng;

fn random_set(width: usize, members: usize, rng: &mut Rng) -> u32 {
    let chosen = rng.choose_multiple(0..width, members);
    chosen.iter().map(|member| 1 << member).sum()
}

/// One lister serves throughout, as on a thread, so what a listing leaves behind must not matter.
#[test]
fn a_listing_has_the_placements_of_a_plain_search() {
    let (mut rng, monitor) = (Rng::with_seed(1), Monitor::default());
    let (mut lister, mut list) = (Lister::<2>::default(), List::<2>::default());
    let work = monitor.work(0, 1.0);
    for (size, queens) in (0..=12).flat_map(|queens| [(2 * queens + 1, queens), (32, queens)]) {
        let mut open = empty(size);
        // Closing squares keeps the plain search short.
        for row in &mut open.rows {
            (7..queens)
                .step_by(2)
                .for_each(|_| *row &= rng.u32(..) | rng.u32(..) | rng.u32(..));
        }
        let board = SubBoard::new(&open, 0, 0);
        let mut sets = Vec::from_iter((0..4).map(|_| random_set(board.width, queens, &mut rng)));
        sets.sort_unstable();
        sets.dedup();
        let (rows, wanted) = (random_set(board.width, queens, &mut rng), sets.len().min(3));
        let (pieces, classes) = (Pieces::new(&board, rows), Classes::new(board.width, &sets));
        let mut expected = Vec::from_iter(
            sets[..wanted]
                .iter()
                .map(|&set| plain_class(&board, rows, set)),
        );
        expected.iter_mut().for_each(|class| class.sort_unstable());
        let total = expected.concat().len();
        assert!(total > 0, "{queens} queens at n = {size}");
        for backend in Backend::all() {
            let mut fill = |limit| {
                let pieces = (&pieces, |_, _, piece: &Piece| piece.directions());
                with_vectors!(backend, v => lister.list(v, pieces, (&classes, wanted), (&mut list, limit), &work))
            };
            assert!(matches!(fill(total - 1), Err(Interruption::OutOfRoom)));
            fill(total).unwrap();
            for (class, expected) in expected.iter().enumerate() {
                let mask =
                    |at: usize| u64::from(list.words[0][at]) | u64::from(list.words[1][at]) << 32;
                let mut found = Vec::from_iter(list.run(class).map(mask));
                found.sort_unstable();
                assert!(found == *expected, "{queens} queens at n = {size}");
            }
        }
    }
}
