//! Vectors of any width in plain Rust: the fallback, which every other back end is tested against.

use super::{Simd, Vectors};
use bytemuck::{Pod, bytes_of, pod_read_unaligned};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const WIDTH: usize>;

#[inline]
fn item<T: Pod>(bytes: &[u8], index: usize) -> T {
    pod_read_unaligned(&bytes[index * size_of::<T>()..][..size_of::<T>()])
}

#[inline]
fn from_items<T: Pod, const WIDTH: usize>(item: impl Fn(usize) -> T) -> [u8; WIDTH] {
    let mut bytes = [0; WIDTH];
    for (index, place) in bytes.chunks_exact_mut(size_of::<T>()).enumerate() {
        place.copy_from_slice(bytes_of(&item(index)));
    }
    bytes
}

#[inline]
fn combine<T: Pod, const WIDTH: usize>(
    a: [u8; WIDTH],
    b: [u8; WIDTH],
    operation: impl Fn(T, T) -> T,
) -> [u8; WIDTH] {
    from_items(|index| operation(item(&a, index), item(&b, index)))
}

// Bytes are worked on a whole word at a time. A loop over them would be plainer, but
// whether the compiler turns it into vector code changes from one build to the next.

/// The lowest bit of each field of so many `bits`.
const fn lowest_bits(bits: u32) -> u64 {
    u64::MAX / ((1 << bits) - 1)
}

#[inline]
fn ones_per_byte(word: u64) -> u64 {
    let pairs = word - (word >> 1 & lowest_bits(2));
    let nibbles = (pairs & (3 * lowest_bits(4))) + (pairs >> 2 & (3 * lowest_bits(4)));
    (nibbles + (nibbles >> 4)) & (15 * lowest_bits(8))
}

/// Adds the bytes without their top bits, so that no carry leaves a byte. One that would overflow
/// is then filled with ones.
#[inline]
fn saturating_sums(a: u64, b: u64) -> u64 {
    let tops = lowest_bits(8) << 7;
    let lower = (a & !tops) + (b & !tops);
    let carries = (a & b | (a | b) & lower) & tops;
    (lower ^ (a ^ b) & tops) | ((carries >> 7) * 0xff)
}

/// Each byte of `b`, plus what that of `a` has above it.
#[inline]
fn larger_bytes(a: u64, b: u64) -> u64 {
    b + !saturating_sums(!a, b)
}

/// Interleaves the bytes in the first or the second `half` of each block.
#[inline]
fn zip<const WIDTH: usize>(a: [u8; WIDTH], b: [u8; WIDTH], half: usize) -> [u8; WIDTH] {
    from_items(|word| {
        let spaced = |bytes: &[u8]| {
            let lane = u64::from(item::<u32>(bytes, word / 2 * 4 + 2 * half + word % 2));
            let shorts = (lane | lane << 16) & (0xffff * lowest_bits(32));
            (shorts | shorts << 8) & (0xff * lowest_bits(16))
        };
        spaced(&a) | spaced(&b) << 8
    })
}

/// Defines operations that are one expression. Their inlining is not forced, so the compiler reduces
/// each loop to a few instructions once, and not again in every kernel.
macro_rules! inlined {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline]
        fn $name(self, $($argument: $type),*) -> $result $body
    )*};
}

impl<const W: usize> Vectors for Portable<W> {
    type Vector = [u8; W];

    fn simd(self) -> Simd {
        Simd::Scalar
    }

    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    inlined! {
        fn splat(lane: u32) -> [u8; W] { from_items(|_| lane) }
        fn gather_blocks(block: impl Fn(usize) -> [u8; 16]) -> [u8; W] { from_items(block) }
        fn and(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, |a: u64, b| a & b) }
        fn or(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, |a: u64, b| a | b) }
        fn xor(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, |a: u64, b| a ^ b) }
        fn without(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, |a: u64, b| a & !b) }
        fn count_ones_per_byte(a: [u8; W]) -> [u8; W] { from_items(|i| ones_per_byte(item(&a, i))) }
        fn max_bytes(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, larger_bytes) }
        fn saturating_add_bytes(a: [u8; W], b: [u8; W]) -> [u8; W] {
            combine(a, b, saturating_sums)
        }
        fn zip_bytes(a: [u8; W], b: [u8; W]) -> [[u8; W]; 2] {
            [zip(a, b, 0), zip(a, b, 1)]
        }
        fn multiply_add_shorts(a: [u8; W], b: [u8; W]) -> [u8; W] {
            combine(a, b, |a: u32, b: u32| (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16))
        }
        fn add_lanes(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, u32::wrapping_add) }
        fn subtract_lanes(a: [u8; W], b: [u8; W]) -> [u8; W] { combine(a, b, u32::wrapping_sub) }
        fn shift_lanes_left(a: [u8; W], by: u32) -> [u8; W] {
            from_items(|i| item::<u32>(&a, i) << by)
        }
        fn shift_lanes_right(a: [u8; W], by: u32) -> [u8; W] {
            from_items(|i| item::<u32>(&a, i) >> by)
        }
        fn lanes_overlapping(a: [u8; W], b: [u8; W]) -> u32 {
            let overlaps = |lane| item::<u32>(&a, lane) & item::<u32>(&b, lane) != 0;
            (0..W / 4).fold(0, |mask, lane| mask | u32::from(overlaps(lane)) << lane)
        }
        fn compress_lanes(a: [u8; W], mask: u32) -> [u8; W] {
            let mut packed = a;
            let mut kept = 0;
            for lane in 0..W / 4 {
                packed[4 * kept..][..4].copy_from_slice(&a[4 * lane..][..4]);
                kept += (mask >> lane & 1) as usize;
            }
            packed
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_work_as_their_bytes_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (a, b) in (0..=255u8).flat_map(|a| (0..=255u8).map(move |b| (a, b))) {
            let shift = 8 * rng.u32(..8);
            let mut word = |byte| rng.u64(..) & !(0xff << shift) | u64::from(byte) << shift;
            let [x, y] = [word(a), word(b)];
            let found = [ones_per_byte(x), saturating_sums(x, y), larger_bytes(x, y)];
            let expected = [a.count_ones() as u8, a.saturating_add(b), a.max(b)];
            assert_eq!(found.map(|word| (word >> shift) as u8), expected);
        }
    }
}
