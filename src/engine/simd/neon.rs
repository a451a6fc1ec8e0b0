//! 16-byte vectors on 64-bit ARM.

use super::{Simd, Vectors, compress_table, intrinsics};
use bytemuck::cast;
use std::arch::aarch64::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

static COMPRESS: [[u8; 16]; 16] = compress_table::<16, 16, 4>();
const LANE_BITS: [u32; 4] = [1, 2, 4, 8];

type V = uint8x16_t;

impl Vectors for Neon {
    type Vector = V;

    fn simd(self) -> Simd {
        Simd::Neon
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn enabled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `detect` found NEON before it made `self`.
        unsafe { enabled(kernel) }
    }

    #[inline(always)]
    fn gather_blocks(self, block: impl Fn(usize) -> [u8; 16]) -> V {
        cast(block(0))
    }

    intrinsics! {
        fn splat(lane: u32) -> V { cast(vdupq_n_u32(lane)) }
        fn and(a: V, b: V) -> V { vandq_u8(a, b) }
        fn or(a: V, b: V) -> V { vorrq_u8(a, b) }
        fn xor(a: V, b: V) -> V { veorq_u8(a, b) }
        fn without(a: V, b: V) -> V { vbicq_u8(a, b) }
        fn count_ones_per_byte(a: V) -> V { vcntq_u8(a) }
        fn max_bytes(a: V, b: V) -> V { vmaxq_u8(a, b) }
        fn saturating_add_bytes(a: V, b: V) -> V { vqaddq_u8(a, b) }
        fn zip_bytes(a: V, b: V) -> [V; 2] { [vzip1q_u8(a, b), vzip2q_u8(a, b)] }
        fn multiply_add_shorts(a: V, b: V) -> V {
            let low = vmull_u16(vget_low_u16(cast(a)), vget_low_u16(cast(b)));
            cast(vpaddq_u32(low, vmull_high_u16(cast(a), cast(b))))
        }
        fn add_lanes(a: V, b: V) -> V { cast(vaddq_u32(cast(a), cast(b))) }
        fn subtract_lanes(a: V, b: V) -> V { cast(vsubq_u32(cast(a), cast(b))) }
        fn shift_lanes_left(a: V, by: u32) -> V {
            cast(vshlq_u32(cast(a), vdupq_n_s32(by as i32)))
        }
        fn shift_lanes_right(a: V, by: u32) -> V {
            cast(vshlq_u32(cast(a), vdupq_n_s32(-(by as i32))))
        }
        fn lanes_overlapping(a: V, b: V) -> u32 {
            vaddvq_u32(vandq_u32(vtstq_u32(cast(a), cast(b)), cast(LANE_BITS)))
        }
        fn compress_lanes(a: V, mask: u32) -> V {
            vqtbl1q_u8(a, cast(COMPRESS[mask as usize & 15]))
        }
    }
}
