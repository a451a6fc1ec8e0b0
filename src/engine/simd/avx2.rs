//! 32-byte vectors on x86-64.

use super::{Simd, Vectors, compress_table, intrinsics};
use bytemuck::cast;
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }
}

static COMPRESS: [[u8; 8]; 256] = compress_table::<256, 8, 1>();
pub(super) const NIBBLE_ONES: [[u8; 16]; 2] = [[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2];

type V = __m256i;

impl Vectors for Avx2 {
    type Vector = V;

    fn simd(self) -> Simd {
        Simd::Avx2
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found these features before it made `self`.
        unsafe { enabled(kernel) }
    }

    #[inline(always)]
    fn gather_blocks(self, block: impl Fn(usize) -> [u8; 16]) -> V {
        let low = cast(block(0));
        let high = cast(block(1));
        // SAFETY: `self` exists only on a CPU with AVX2.
        unsafe { _mm256_set_m128i(high, low) }
    }

    intrinsics! {
        fn prefetch(item: &[u8; 16]) -> () { _mm_prefetch(item.as_ptr().cast(), _MM_HINT_T1) }
        fn splat(lane: u32) -> V { _mm256_set1_epi32(lane as i32) }
        fn and(a: V, b: V) -> V { _mm256_and_si256(a, b) }
        fn or(a: V, b: V) -> V { _mm256_or_si256(a, b) }
        fn xor(a: V, b: V) -> V { _mm256_xor_si256(a, b) }
        fn without(a: V, b: V) -> V { _mm256_andnot_si256(b, a) }
        fn count_ones_per_byte(a: V) -> V {
            let ones = cast(NIBBLE_ONES);
            let nibble = _mm256_set1_epi8(15);
            let low = _mm256_and_si256(a, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16(a, 4), nibble);
            _mm256_add_epi8(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        }
        fn max_bytes(a: V, b: V) -> V { _mm256_max_epu8(a, b) }
        fn saturating_add_bytes(a: V, b: V) -> V { _mm256_adds_epu8(a, b) }
        fn zip_bytes(a: V, b: V) -> [V; 2] {
            [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)]
        }
        fn multiply_add_shorts(a: V, b: V) -> V { _mm256_madd_epi16(a, b) }
        fn add_lanes(a: V, b: V) -> V { _mm256_add_epi32(a, b) }
        fn subtract_lanes(a: V, b: V) -> V { _mm256_sub_epi32(a, b) }
        fn shift_lanes_left(a: V, by: u32) -> V {
            _mm256_sll_epi32(a, _mm_cvtsi32_si128(by as i32))
        }
        fn shift_lanes_right(a: V, by: u32) -> V {
            _mm256_srl_epi32(a, _mm_cvtsi32_si128(by as i32))
        }
        fn lanes_overlapping(a: V, b: V) -> u32 {
            let apart = _mm256_cmpeq_epi32(_mm256_and_si256(a, b), _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(apart)) as u32 ^ 0xff
        }
        fn has_top_bit(a: V) -> bool { _mm256_movemask_epi8(a) != 0 }
        fn compress_lanes(a: V, mask: u32) -> V {
            let order = _mm_cvtsi64_si128(cast(COMPRESS[mask as u8 as usize]));
            _mm256_permutevar8x32_epi32(a, _mm256_cvtepu8_epi32(order))
        }
    }
}
