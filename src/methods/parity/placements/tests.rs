use super::{Classes, Interruption, List, Lister, Piece, Pieces};
use crate::engine::Monitor;
use crate::engine::simd::portable::Portable;
use crate::engine::simd::{Backend, with_vectors};
use crate::methods::parity::identity::{SubBoard, plain_class};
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
                with_vectors!(backend, v => lister.list(v, pieces, (&classes, &vec![true; wanted]), (&mut list, limit), &work))
            };
            assert!(matches!(fill(total - 1), Err(Interruption::OutOfRoom)));
            fill(usize::MAX).unwrap();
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

/// Six open rows and six of one square have few placements. No half may be made of the open ones.
#[test]
fn halves_keep_within_the_limit() {
    let (mut board, monitor) = (SubBoard::new(&empty(32), 0, 0), Monitor::default());
    let classes = Classes::new(16, &[0xfff]);
    let list = |board: &SubBoard, limit| {
        let pieces = (&Pieces::new(board, 0xfff), |_, _, piece: &Piece| {
            piece.directions()
        });
        let (mut list, work) = (List::<2>::default(), monitor.work(0, 1.0));
        let listed = Lister::default().list(
            Portable::<16>,
            pieces,
            (&classes, &[true]),
            (&mut list, limit),
            &work,
        );
        listed.ok().map(|()| list.len())
    };
    for (row, column) in [(3, 7), (4, 9), (5, 11), (9, 6), (10, 8), (11, 3)] {
        board.open[row] = 1 << column;
    }
    let placements = plain_class(&board, 0xfff, 0xfff).len();
    assert!(placements > 0);
    assert_eq!(list(&board, 10_000), Some(placements));

    // With one more group open and another closed, a half is long although the list is empty.
    board.open[3..6].fill(0xffff);
    board.open[11] = 0;
    assert_eq!(
        [10_000, usize::MAX].map(|limit| list(&board, limit)),
        [None, Some(0)]
    );
}
