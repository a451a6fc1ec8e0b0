//! Vector operations, and the choice of instruction set at run time.
//!
//! Each kernel is written once over [`Vectors`]. A back end's value can only be made on a CPU that
//! has its instructions, so holding one makes its methods safe to call.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(crate) mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(crate) mod neon;
pub(crate) mod portable;

use crate::Error;
use bytemuck::Pod;

/// An instruction set to count with. Every one gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The fastest one that this CPU has.
    #[default]
    Auto,
    /// Portable code, which needs no vector instructions.
    Scalar,
    /// x86-64 with AVX2 and BMI2.
    Avx2,
    /// x86-64 with AVX-512 F, BW, DQ, VL and BITALG: Ice Lake, Zen 4 and later.
    Avx512,
    /// 64-bit ARM.
    Neon,
}

impl Simd {
    /// The instruction sets that this CPU has, slowest first.
    pub fn available() -> Vec<Simd> {
        [Simd::Scalar, Simd::Neon, Simd::Avx2, Simd::Avx512]
            .into_iter()
            .filter(|&simd| Backend::new(simd).is_ok())
            .collect()
    }
}

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
    /// The widest kernels in portable code, so that any CPU can test them.
    #[cfg(test)]
    WidePortable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

/// Evaluates `$body` with `$v` bound to the back end's [`Vectors`].
macro_rules! with_vectors {
    ($backend:expr, $v:ident => $body:expr) => {
        match $backend {
            $crate::simd::Backend::Scalar => {
                let $v = $crate::simd::portable::Portable::<16>;
                $body
            }
            #[cfg(test)]
            $crate::simd::Backend::WidePortable => {
                let $v = $crate::simd::portable::Portable::<64>;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2($v) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx512($v) => $body,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::simd::Backend::Neon($v) => $body,
        }
    };
}
pub(crate) use with_vectors;

impl Backend {
    pub fn new(simd: Simd) -> Result<Backend, Error> {
        let found = match simd {
            Simd::Auto => [Simd::Avx512, Simd::Avx2, Simd::Neon, Simd::Scalar]
                .into_iter()
                .find_map(|simd| Backend::new(simd).ok()),
            Simd::Scalar => Some(Backend::Scalar),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => avx2::Avx2::detect().map(Backend::Avx2),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => avx512::Avx512::detect().map(Backend::Avx512),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Simd::Neon => neon::Neon::detect().map(Backend::Neon),
            _ => None,
        };
        found.ok_or(Error::SimdUnavailable(simd))
    }

    pub fn simd(self) -> Simd {
        with_vectors!(self, v => v.simd())
    }

    #[cfg(test)]
    pub fn all() -> Vec<Backend> {
        let real = Simd::available().into_iter().flat_map(Backend::new);
        real.chain([Backend::WidePortable]).collect()
    }
}

/// The most 32-bit lanes in any back end's vector.
pub(crate) const MAX_LANES: usize = 16;

/// Operations on vectors of `WIDTH` bytes, seen as bytes, 16-bit halves or 32-bit lanes.
/// A *block* is 16 bytes. A lane mask has one bit per lane, lane 0 lowest.
pub(crate) trait Vectors: Copy + Send + Sync {
    type Vector: Pod;
    const WIDTH: usize = size_of::<Self::Vector>();
    const LANES: usize = Self::WIDTH / 4;

    fn simd(self) -> Simd;

    /// Runs `kernel` compiled for this instruction set. The closure and all that it calls must be
    /// `#[inline(always)]`, or each vector operation becomes a function call.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;

    fn splat(self, lane: u32) -> Self::Vector;
    fn gather_blocks(self, block: impl Fn(usize) -> [u8; 16]) -> Self::Vector;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn count_ones_per_byte(self, a: Self::Vector) -> Self::Vector;
    fn max_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Interleaves the bytes of each block: those of its first half, and those of its second.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// The same for 16-bit halves.
    fn zip_halves(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// The two products of halves in each lane, added. No half may be above 32,767.
    fn multiply_add_halves(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_lanes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn subtract_lanes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shift_lanes_left(self, a: Self::Vector) -> Self::Vector;
    fn shift_lanes_right(self, a: Self::Vector) -> Self::Vector;
    /// The mask of lanes where `a & b` is not zero.
    fn lanes_overlapping(self, a: Self::Vector, b: Self::Vector) -> u32;
    /// Moves the lanes of `mask` to the front. The other lanes hold anything.
    fn compress_lanes(self, a: Self::Vector, mask: u32) -> Self::Vector;

    /// The first `WIDTH` bytes of `from`.
    #[inline(always)]
    fn load<T: Pod>(self, from: &[T]) -> Self::Vector {
        let items = &from[..Self::WIDTH / size_of::<T>()];
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(items))
    }

    /// Overwrites the first `WIDTH` bytes of `to`.
    #[inline(always)]
    fn store<T: Pod>(self, to: &mut [T], vector: Self::Vector) {
        let items = &mut to[..Self::WIDTH / size_of::<T>()];
        bytemuck::cast_slice_mut(items).copy_from_slice(bytemuck::bytes_of(&vector));
    }
}

/// The lane mask of the first `count` lanes, or of all if there are fewer.
#[inline(always)]
pub(crate) fn first_lanes<V: Vectors>(count: usize) -> u32 {
    (1 << count.min(V::LANES)) - 1
}

/// Defines operations that are one expression of intrinsics.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` exists only on a CPU with these instructions, and none touches memory.
            unsafe { $body }
        }
    )*};
}
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
use intrinsics;

/// For each lane mask, the shuffle that compresses it, in units of `1 / PARTS` lanes.
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
))]
const fn compress_table<const MASKS: usize, const LEN: usize, const PARTS: usize>()
-> [[u8; LEN]; MASKS] {
    let mut table = [[0; LEN]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let (mut from, mut to) = (0, 0);
        while from < LEN {
            if mask >> (from / PARTS) & 1 == 1 {
                table[mask][to] = from as u8;
                to += 1;
            }
            from += 1;
        }
        mask += 1;
    }
    table
}

#[cfg(test)]
mod tests;
