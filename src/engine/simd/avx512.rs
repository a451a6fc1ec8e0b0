//! 64-byte vectors on x86-64. The compiler fuses chains of `and` and `or` into `vpternlog`.

use super::avx2::NIBBLE_ONES;
use super::{Simd, Vectors, intrinsics};
use bytemuck::cast;
use std::arch::x86_64::*;

/// Skylake and Cascade Lake lack BITALG, which counts the ones of each byte.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512<const BITALG: bool>(());

impl<const BITALG: bool> Avx512<BITALG> {
    pub fn detect() -> Option<Self> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && (!BITALG || is_x86_feature_detected!("avx512bitalg"));
        present.then_some(Avx512(()))
    }

    pub fn without_bitalg(self) -> Avx512<false> {
        Avx512(())
    }
}

type V = __m512i;

impl<const BITALG: bool> Vectors for Avx512<BITALG> {
    type Vector = V;

    fn simd(self) -> Simd {
        Simd::Avx512
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
        #[target_feature(enable = "avx512bitalg")]
        fn with_bitalg<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found these features before it made `self`.
        unsafe {
            if BITALG {
                with_bitalg(kernel)
            } else {
                enabled(kernel)
            }
        }
    }

    #[inline(always)]
    fn gather_blocks(self, block: impl Fn(usize) -> [u8; 16]) -> V {
        let [a, b, c, d]: [__m128i; 4] = cast([block(0), block(1), block(2), block(3)]);
        // SAFETY: `self` exists only on a CPU with AVX-512.
        unsafe {
            let low = _mm512_inserti32x4(_mm512_castsi128_si512(a), b, 1);
            _mm512_inserti32x4(_mm512_inserti32x4(low, c, 2), d, 3)
        }
    }

    intrinsics! {
        fn prefetch(item: &[u8; 16]) -> () { _mm_prefetch(item.as_ptr().cast(), _MM_HINT_T1) }
        fn splat(lane: u32) -> V { _mm512_set1_epi32(lane as i32) }
        fn and(a: V, b: V) -> V { _mm512_and_si512(a, b) }
        fn or(a: V, b: V) -> V { _mm512_or_si512(a, b) }
        fn xor(a: V, b: V) -> V { _mm512_xor_si512(a, b) }
        fn without(a: V, b: V) -> V { _mm512_andnot_si512(b, a) }
        // Left to itself, the compiler takes four instructions for this.
        fn add_bits(a: V, b: V, c: V) -> [V; 2] {
            [_mm512_ternarylogic_epi32(a, b, c, 0x96), _mm512_ternarylogic_epi32(a, b, c, 0xe8)]
        }
        fn count_ones_per_byte(a: V) -> V {
            if BITALG {
                return _mm512_popcnt_epi8(a);
            }
            let ones = cast([NIBBLE_ONES; 2]);
            let nibble = _mm512_set1_epi8(15);
            let low = _mm512_and_si512(a, nibble);
            let high = _mm512_and_si512(_mm512_srli_epi16(a, 4), nibble);
            _mm512_add_epi8(_mm512_shuffle_epi8(ones, low), _mm512_shuffle_epi8(ones, high))
        }
        fn max_bytes(a: V, b: V) -> V { _mm512_max_epu8(a, b) }
        fn saturating_add_bytes(a: V, b: V) -> V { _mm512_adds_epu8(a, b) }
        fn zip_bytes(a: V, b: V) -> [V; 2] {
            [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)]
        }
        fn multiply_add_shorts(a: V, b: V) -> V { _mm512_madd_epi16(a, b) }
        fn add_lanes(a: V, b: V) -> V { _mm512_add_epi32(a, b) }
        fn subtract_lanes(a: V, b: V) -> V { _mm512_sub_epi32(a, b) }
        fn shift_lanes_left(a: V, by: u32) -> V {
            _mm512_sll_epi32(a, _mm_cvtsi32_si128(by as i32))
        }
        fn shift_lanes_right(a: V, by: u32) -> V {
            _mm512_srl_epi32(a, _mm_cvtsi32_si128(by as i32))
        }
        fn lanes_overlapping(a: V, b: V) -> u32 { _mm512_test_epi32_mask(a, b).into() }
        // Merging into `a` avoids the false dependency that the zeroing form has on Zen 4 and 5.
        fn compress_lanes(a: V, mask: u32) -> V { _mm512_mask_compress_epi32(a, mask as u16, a) }
    }
}
