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

use crate::{Error, Method, Simd};
use bytemuck::Pod;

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
    Avx512(avx512::Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Bitalg(avx512::Avx512<true>),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
}

/// Evaluates `$body` with `$v` bound to the back end's [`Vectors`].
macro_rules! with_vectors {
    ($backend:expr, $v:ident => $body:expr) => {
        match $backend {
            $crate::engine::simd::Backend::Scalar => {
                let $v = $crate::engine::simd::portable::Portable::<16>;
                $body
            }
            #[cfg(test)]
            $crate::engine::simd::Backend::WidePortable => {
                let $v = $crate::engine::simd::portable::Portable::<64>;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::engine::simd::Backend::Avx2($v) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::simd::Backend::Avx512($v) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::engine::simd::Backend::Bitalg(v) => {
                let $v = v.without_bitalg();
                $body
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::engine::simd::Backend::Neon($v) => $body,
        }
    };
}
pub(crate) use with_vectors;

/// The same for a kernel that counts ones. No other is worth compiling again for BITALG.
macro_rules! with_counting_vectors {
    ($backend:expr, $v:ident => $body:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            $crate::engine::simd::Backend::Bitalg($v) => $body,
            other => $crate::engine::simd::with_vectors!(other, $v => $body),
        }
    };
}
pub(crate) use with_counting_vectors;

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
            Simd::Avx512 => (avx512::Avx512::detect().map(Backend::Bitalg))
                .or_else(|| avx512::Avx512::detect().map(Backend::Avx512)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Simd::Neon => neon::Neon::detect().map(Backend::Neon),
            _ => None,
        };
        found.ok_or(Error::SimdUnavailable(simd))
    }

    /// Without BITALG, wider vectors speed up `rows` alone.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn for_method(simd: Simd, method: Method) -> Result<Backend, Error> {
        match Backend::new(simd)? {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) if (simd, method) == (Simd::Auto, Method::Parity) => {
                Backend::new(Simd::Avx2)
            }
            backend => Ok(backend),
        }
    }

    pub fn simd(self) -> Simd {
        with_vectors!(self, v => v.simd())
    }

    /// The bytes in a vector.
    pub fn width(self) -> usize {
        fn of<V: Vectors>(_: V) -> usize {
            V::WIDTH
        }
        with_vectors!(self, v => of(v))
    }

    /// Whether one instruction counts the ones in each byte of a vector.
    pub fn counts_ones(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Backend::Bitalg(_) => true,
            other => other.simd() == Simd::Neon,
        }
    }

    #[cfg(test)]
    pub fn all() -> Vec<Backend> {
        let mut all = vec![Backend::WidePortable];
        for backend in Simd::available().into_iter().flat_map(Backend::new) {
            #[cfg(target_arch = "x86_64")]
            if let Backend::Bitalg(v) = backend {
                all.push(Backend::Avx512(v.without_bitalg()));
            }
            all.push(backend);
        }
        all
    }
}

/// The most 32-bit lanes in any back end's vector.
pub(crate) const MAX_LANES: usize = 16;
pub(crate) const LANE_NUMBERS: [u32; MAX_LANES] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Operations on vectors of `WIDTH` bytes, seen as bytes, 16-bit *shorts* or 32-bit lanes.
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
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn count_ones_per_byte(self, a: Self::Vector) -> Self::Vector;
    fn max_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Interleaves the bytes of each block: those of its first half, and those of its second.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// The two products of shorts in each lane, added. No short may be above 32,767.
    fn multiply_add_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn add_lanes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn subtract_lanes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `by` is below 32, and should be a constant.
    fn shift_lanes_left(self, a: Self::Vector, by: u32) -> Self::Vector;
    fn shift_lanes_right(self, a: Self::Vector, by: u32) -> Self::Vector;
    /// The mask of lanes where `a & b` is not zero.
    fn lanes_overlapping(self, a: Self::Vector, b: Self::Vector) -> u32;
    /// Moves the lanes of `mask` to the front. The other lanes hold anything.
    fn compress_lanes(self, a: Self::Vector, mask: u32) -> Self::Vector;

    /// Asks for `item` to be brought into the cache.
    #[inline(always)]
    fn prefetch(self, _item: &[u8; 16]) {}

    /// Whether some byte is 128 or more.
    #[inline(always)]
    fn has_top_bit(self, a: Self::Vector) -> bool {
        self.lanes_overlapping(a, self.splat(0x8080_8080)) != 0
    }

    /// Adds three vectors bit by bit, and gives the sums and the carries.
    #[inline(always)]
    fn add_bits(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> [Self::Vector; 2] {
        let odd = self.xor(a, b);
        [self.xor(odd, c), self.or(self.and(a, b), self.and(odd, c))]
    }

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
            // SAFETY: `self` exists only on a CPU with these instructions, and none reads or writes
            // memory. A prefetch is a hint, which cannot fault.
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
        let mut from = 0;
        let mut to = 0;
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
