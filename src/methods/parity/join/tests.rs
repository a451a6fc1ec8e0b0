use super::cells::BAND;
use super::keys::{FIELD_SCALE, Keys, fits_a_field};
use super::stream::Stream;
use super::{BATCH_UNITS, Cells, Digits, Matrix, dense, sliced};
use crate::engine::simd::{Backend, with_counting_vectors, with_vectors};
use crate::engine::{Meter, Monitor};
use crate::methods::parity::identity::SubBoard;
use crate::methods::parity::placements::{Central, Classes, Draft, Plane, Skipping, Tree};
use crate::testing::empty;

fn all_cells(matrix: &Matrix) -> Vec<u16> {
    let row = |row| (0..matrix.columns).map(move |column| matrix.cell(row, column));
    (0..matrix.rows).flat_map(row).collect()
}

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
            let (mut cells, mut draft) = (Cells::zero([1, 1], backend.width()), Draft::default());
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
            assert_eq!(cells.matrix(0, [1, 1], backend).cell(0, 0), expected);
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
            let mut cells = Cells::zero([1, sets.len()], backend.width());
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
            assert_eq!(
                all_cells(&cells.matrix(0, [1, sets.len()], backend)),
                expected
            );
        }
    }
}

/// Adds to the cells in one of the three ways that joins do, and to the `plain` ones alike.
fn add_at_random(
    cells: &mut Cells,
    plain: &mut [Vec<u16>],
    largest: u8,
    backend: Backend,
    rng: &mut fastrand::Rng,
) {
    let columns = plain[0].len();
    let first = rng.usize(..columns) / BAND * BAND;
    let band = first..columns.min(first + BAND);
    let rows: [u16; 64] = std::array::from_fn(|_| rng.u16(..plain.len() as u16));
    let mut add = |row: u16, column: usize, matches: u8| {
        let cell = &mut plain[usize::from(row)][column];
        *cell = cell.saturating_add(matches.into());
    };
    match rng.u8(..8) {
        0 => {
            cells.increment(&[u32::from(rows[0]) << 16 | first as u32]);
            add(rows[0], first, 1);
        }
        1 => {
            let mut bytes = [0u8; 64];
            for column in band {
                bytes[column - first] = rng.u8(..=largest);
                add(rows[0], column, bytes[column - first]);
            }
            let plane = bytemuck::cast(bytes);
            with_vectors!(backend, v => cells.add_plane(v, rows[0].into(), first, &plane));
        }
        _ => {
            let mut bytes = [[0u8; 64]; BAND];
            for column in band.clone() {
                for (byte, row) in bytes[column - first].iter_mut().zip(rows) {
                    *byte = rng.u8(..=largest);
                    add(row, column, *byte);
                }
            }
            let counters = bytes.map(bytemuck::cast);
            with_vectors!(backend, v => cells.add_counters(v, (&counters, largest), band, &rows));
        }
    }
}

/// The cells pass 127, where the quick addition is undone, 255, where they carry, and 65,535, where they stop.
#[test]
fn cells_add_up_as_plain_numbers_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut widths_seen = [false; 4];
    // They are reused, so that narrow cells follow wide ones.
    let [mut cells, mut copy, mut once, mut twice] = <[Cells; 4]>::default();
    for backend in Backend::all() {
        for (largest, rounds) in [(127, 3), (1, 3), (3, 12), (255, 60), (20, 8), (128, 3)].repeat(4)
        {
            let shape = [rng.usize(1..9), rng.usize(1..100)];
            cells.clear(shape, backend.width());
            let mut plain = vec![vec![0u16; shape[1]]; shape[0]];
            for _ in 0..rounds {
                add_at_random(&mut cells, &mut plain, largest, backend, &mut rng);
                assert_eq!(all_cells(&cells.matrix(0, shape, backend)), plain.concat());
            }
            copy.copy_from(&cells);
            let (matrix, plain) = (copy.matrix(0, shape, backend), plain.concat());
            let most = *plain.iter().max().unwrap();
            widths_seen[[128, 256, u16::MAX].partition_point(|&it| it <= most)] = true;
            assert!(matrix.may_reach(most) && !matrix.is_zero());
            assert!(most >= 0xff00 || !matrix.may_reach(u16::MAX));

            let squares = plain.iter().map(|&cell| u64::from(cell).pow(2));
            assert_eq!(matrix.dot(&matrix, 0..shape[0]), squares.sum());
            let turned = Cells::zero([shape[1], shape[0]], backend.width());
            let like = turned.matrix(0, [shape[1], shape[0]], backend);
            let once = once.transpose_of(&matrix, &like);
            assert_eq!(once.cell(shape[1] - 1, 0), plain[shape[1] - 1]);
            assert_eq!(all_cells(&twice.transpose_of(&once, &matrix)), plain);
        }
    }
    assert_eq!(widths_seen, [true; 4]);
}

#[test]
fn a_batch_takes_lists_with_and_without_high_bytes() {
    let low = Vec::from_iter(1..=32);
    let high = Vec::from_iter(101..=132);
    let mut cells = Cells::default();
    for backend in Backend::all() {
        for wide in [Some(1), Some(2), None] {
            let list = |unit| Digits {
                low: &low,
                high: (wide == Some(unit)).then_some(&high[..]),
            };
            let batch = cells.batch_of((0..3).map(list), 20, backend);
            let expected = |(row, unit): (usize, usize)| match unit {
                3.. => 0,
                _ if wide == Some(unit) => u16::from_le_bytes([low[row], high[row]]),
                _ => low[row].into(),
            };
            let places = (0..20).flat_map(|row| (0..BATCH_UNITS).map(move |unit| (row, unit)));
            assert_eq!(all_cells(&batch), Vec::from_iter(places.map(expected)));
        }
    }
}

#[test]
fn no_dot_product_overflows_its_lanes() {
    // Each lane gets more products than 32 bits can hold.
    let (rows, columns) = (1100, 1024);
    let full = vec![u8::MAX; rows * columns];
    for (high, cell) in [(None, 255u64), (Some(&full[..]), 65_535)] {
        for backend in Backend::all() {
            let matrix = Matrix {
                rows,
                columns,
                digits: Digits { low: &full, high },
                stride: columns,
                backend,
            };
            let of = |cells: usize| cell.pow(2) * cells as u64;
            assert_eq!(matrix.dot(&matrix, 0..rows), of(rows * columns));
            assert_eq!(matrix.dot_from(&matrix, 0..rows, 1001), of(rows * 23));
            let pairs = vec![[0, 1]; 20_000];
            assert_eq!(matrix.paired_dot(&matrix, &pairs), of(20_000 * BATCH_UNITS));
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
