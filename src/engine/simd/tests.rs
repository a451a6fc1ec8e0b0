use super::portable::Portable;
use super::*;

/// The result of every operation on two inputs, as bytes.
fn results<V: Vectors>(v: V, first: &[u8], second: &[u8], mask: u32) -> Vec<Vec<u8>> {
    v.run(|| {
        let (a, b) = (v.load(first), v.load(second));
        let [small_a, small_b] = [a, b].map(|halves| v.and(halves, v.splat(0x7fff_7fff)));
        let vectors = [
            [v.multiply_add_shorts(small_a, small_b), v.add_lanes(a, b)],
            [v.splat(mask), v.and(a, b)],
            [v.or(a, b), v.without(a, b)],
            [v.count_ones_per_byte(a), v.subtract_lanes(a, b)],
            [
                v.saturating_add_bytes(a, b),
                v.splat(v.has_top_bit(a).into()),
            ],
            [
                v.shift_lanes_left(a, mask % 32),
                v.shift_lanes_right(a, mask % 32),
            ],
            v.add_bits(a, b, v.splat(mask)),
            [v.xor(a, b); 2],
            [
                v.max_bytes(a, b),
                v.gather_blocks(|block| [first[block]; 16]),
            ],
            v.zip_bytes(a, b),
        ];
        let mask = mask & first_lanes::<V>(MAX_LANES);
        let compressed = v.compress_lanes(a, mask);
        vec![
            bytemuck::bytes_of(&vectors).to_vec(),
            bytemuck::bytes_of(&v.lanes_overlapping(a, b)).to_vec(),
            bytemuck::bytes_of(&compressed)[..4 * mask.count_ones() as usize].to_vec(),
        ]
    })
}

fn matches_portable<V: Vectors>(v: V) {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..2000 {
        // Sparse inputs make zero and equal lanes common.
        let mut byte = |_| {
            if rng.u8(..4) <= round as u8 % 4 {
                rng.u8(..)
            } else {
                0
            }
        };
        let (a, b): ([u8; 64], [u8; 64]) = (
            std::array::from_fn(&mut byte),
            std::array::from_fn(&mut byte),
        );
        let mask = rng.u32(..);
        let expected = match V::WIDTH {
            16 => results(Portable::<16>, &a, &b, mask),
            32 => results(Portable::<32>, &a, &b, mask),
            _ => results(Portable::<64>, &a, &b, mask),
        };
        assert_eq!(results(v, &a, &b, mask), expected, "{}", v.simd());
    }
}

#[test]
fn every_operation_matches_the_portable_one() {
    for backend in Backend::all() {
        with_counting_vectors!(backend, v => matches_portable(v));
    }
}

/// CI names the back ends that a machine must have, so that none is passed over unnoticed.
#[test]
fn the_expected_back_ends_are_tested() {
    let available: Vec<String> = Simd::available().iter().map(Simd::to_string).collect();
    let expected = std::env::var("NQUEENS_EXPECT_SIMD").unwrap_or("scalar".into());
    for name in expected.split_whitespace() {
        assert!(
            available.iter().any(|found| found == name),
            "{name} is not in {available:?}"
        );
    }
}

#[test]
fn a_missing_instruction_set_is_an_error() {
    let foreign = if cfg!(target_arch = "aarch64") {
        Simd::Avx2
    } else {
        Simd::Neon
    };
    assert!(matches!(
        Backend::new(foreign),
        Err(Error::SimdUnavailable(_))
    ));
}
