use super::cells::BAND;
use super::keys::{FIELD_SCALE, Keys, fits_a_field};
use super::stream::Stream;
use super::{BATCH_UNITS, Cells, Matrix, dense, sliced};
use crate::engine::simd::{Backend, with_counting_vectors, with_vectors};
use crate::engine::{Meter, Monitor};
use crate::methods::parity::identity::SubBoard;
use crate::methods::parity::placements::{Central, Classes, Draft, Plane, Skipping, Tree};
use crate::testing::empty;

/// Placements without diagonals match all 92 of the eight queens. So a dense byte counter passes 255,
/// a sliced counter wraps five times, and the byte that takes its rest is emptied again and again.
#[test]
fn a_counter_that_passes_its_width_loses_nothing() {
    let (board, monitor) = (SubBoard::new(&empty(16), 0, 0), Monitor::default());
    let (classes, work) = (Classes::new(8, &[0xff]), monitor.work(0, 1.0));
    for backend in Backend::all() {
        for (by_bytes, placements) in [(true, 8), (false, 8), (false, 700), (false, 713)] {
            let skipping = Skipping {
                central: Central::new(&board),
                stream_use: [1; 32],
                max_depth: 0,
                by_bytes,
            };
            let (mut cells, mut draft) = (Cells::zero(1, 1), Draft::default());
            draft.extend([&vec![0; placements]; 2], 0);
            with_counting_vectors!(backend, v => {
                let tree = Tree::new(v, &mut draft, &skipping, &work).unwrap();
                let stream = Stream::new(v, (&board, 0xff), (&classes, &[true]), usize::MAX, &work).unwrap();
                let progress = (&mut Meter::new(&work), 1.0);
                match by_bytes {
                    true => dense::join(v, &tree, (&stream, 0..1), &mut cells, u8::MAX, progress),
                    false => sliced::join(v, &tree, (&stream, 0..1), &mut cells, progress),
                }.unwrap();
            });
            let expected = u16::try_from(placements * 92).unwrap_or(u16::MAX);
            assert_eq!(cells.matrix(0, [1, 1], backend).row(0), [expected]);
        }
    }
}

/// Placements without diagonals match every key, so each counter ends at the size of its class. With
/// three rows those sizes fit a narrow counter or its third bit. With more they call for wide ones.
#[test]
fn narrow_and_wide_counters_count_classes_of_every_size() {
    let board = SubBoard::new(&empty(16), 0, 0);
    let monitor = Monitor::default();
    let work = monitor.work(0, 1.0);
    let skipping = Skipping {
        central: Central::new(&board),
        stream_use: [1; 32],
        max_depth: 0,
        by_bytes: false,
    };
    for rows in [0b1001_0001u32, 0b1001_0101, 0b1011_0101] {
        let sets = Vec::from_iter((0..256u32).filter(|set| set.count_ones() == rows.count_ones()));
        let classes = Classes::new(8, &sets);
        for backend in Backend::all() {
            let mut cells = Cells::zero(1, sets.len());
            let mut draft = Draft::default();
            draft.extend([&[0; 1100][..]; 2], 0);
            let expected = with_vectors!(backend, v => {
                let tree = Tree::new(v, &mut draft, &skipping, &work).unwrap();
                let stream = Stream::new(v, (&board, rows), (&classes, &vec![true; sets.len()]), usize::MAX, &work).unwrap();
                let progress = (&mut Meter::new(&work), 1.0);
                sliced::join(v, &tree, (&stream, 0..sets.len()), &mut cells, progress).unwrap();
                let starts = stream.keys.select(0..sets.len()).starts();
                Vec::from_iter(starts.windows(2).map(|ends| 1100 * (ends[1] - ends[0]) as u16))
            });
            assert!(expected.iter().any(|&cell| cell >= 4 * 1100));
            assert_eq!(cells.matrix(0, [1, sets.len()], backend).row(0), expected);
        }
    }
}

#[test]
fn cells_stop_at_their_largest_value() {
    for backend in Backend::all() {
        let mut cells = Cells::zero(3, 2);
        cells.increment(&vec![2 << 16 | 1; 70_000]);
        let mut counters = [Plane::ZERO; BAND];
        counters[0] = Plane::FULL;
        // 64 bytes of 255, five times over, pass 2^16.
        for _ in 0..5 {
            with_vectors!(backend, v => cells.add_counters(v, &counters, 0..2, &[1; 64]));
        }
        let matrix = cells.matrix(0, [3, 2], backend).measured();
        assert_eq!(
            [0, 1, 2].map(|row| matrix.row(row)),
            [[0, 0], [u16::MAX, 0], [0, u16::MAX]]
        );
        assert_eq!(matrix.dot(&matrix, 0..3), 2 * u64::from(u16::MAX).pow(2));
    }
}

#[test]
fn no_dot_product_overflows_its_lanes() {
    let mut rng = fastrand::Rng::with_seed(1);
    for value in [1, 300, 3000, 23_170, 23_171, 32_767, 32_768, 65_535] {
        let (rows, columns) = (rng.usize(1..70), 96);
        let all = vec![value; (rows + 1) * 96];
        for backend in Backend::all() {
            let matrix = Matrix {
                rows,
                columns,
                cells: &all,
                stride: 96,
                largest: value,
                backend,
            };
            let expected = u64::from(value).pow(2) * (rows * columns) as u64;
            assert_eq!(matrix.dot(&matrix, 0..rows), expected);
            let pairs = vec![[0, 1]; rows * columns / BATCH_UNITS];
            assert_eq!(matrix.paired_dot(&matrix, &pairs), expected);
        }
    }
}

#[test]
#[should_panic(expected = "table.len()")]
fn no_key_is_looked_up_beyond_its_table() {
    assert!(fits_a_field(4096) && !fits_a_field(4097));
    let mut keys = Keys::default();
    let Ok(()) = keys.replace(crate::engine::simd::portable::Portable::<16>, |list| {
        list.make_room(1);
        (list.words[0][0], list.starts) = ((2 * FIELD_SCALE as u32) << 16, vec![0, 1]);
        Ok::<_, std::convert::Infallible>(())
    });
    keys.select(0..1).look_up_in([&[[Plane::ZERO]; 2][..]; 2]);
}
