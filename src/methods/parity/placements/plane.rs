//! A *plane* is one bit for each of 512 placements: 64 bytes, and one, two or four vectors.

use crate::engine::simd::Vectors;
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Plane(pub [u64; 8]);

impl Plane {
    pub const BYTES: usize = 64;
    pub const BITS: usize = 512;
    pub const ZERO: Plane = Plane([0; 8]);
    pub const FULL: Plane = Plane([u64::MAX; 8]);

    #[inline(always)]
    pub fn bytes(&self) -> &[u8; 64] {
        bytemuck::cast_ref(self)
    }

    /// Applies `operation` to each pair of vectors.
    #[inline(always)]
    fn combine<V: Vectors>(
        &self,
        v: V,
        other: &Plane,
        operation: impl Fn(V::Vector, V::Vector) -> V::Vector,
    ) -> Plane {
        let mut result = Plane::ZERO;
        for part in 0..Plane::BYTES / V::WIDTH {
            let at = part * V::WIDTH / 8;
            v.store(
                &mut result.0[at..],
                operation(v.load(&self.0[at..]), v.load(&other.0[at..])),
            );
        }
        result
    }

    #[inline(always)]
    pub fn and<V: Vectors>(&self, v: V, other: &Plane) -> Plane {
        self.combine(
            v,
            other,
            #[inline(always)]
            |a, b| v.and(a, b),
        )
    }

    #[inline(always)]
    pub fn and_each<V: Vectors, const N: usize>(
        v: V,
        a: &[Plane; N],
        b: &[Plane; N],
    ) -> [Plane; N] {
        let mut both = [Plane::ZERO; N];
        for at in 0..N {
            both[at] = a[at].and(v, &b[at]);
        }
        both
    }

    #[inline(always)]
    pub fn max_bytes<V: Vectors>(&self, v: V, other: &Plane) -> Plane {
        self.combine(
            v,
            other,
            #[inline(always)]
            |a, b| v.max_bytes(a, b),
        )
    }

    /// Adds the number of ones in each byte of `other`, saturating.
    #[inline(always)]
    pub fn plus_ones_of<V: Vectors>(&self, v: V, other: &Plane) -> Plane {
        self.combine(
            v,
            other,
            #[inline(always)]
            |sum, bits| v.saturating_add_bytes(sum, v.count_ones_per_byte(bits)),
        )
    }

    /// Adds three planes bit by bit, and gives the sums and the carries.
    #[inline(always)]
    pub fn add_bits<V: Vectors>(&self, v: V, second: &Plane, third: &Plane) -> [Plane; 2] {
        let [mut sums, mut carries] = [Plane::ZERO; 2];
        for part in 0..Plane::BYTES / V::WIDTH {
            let at = part * V::WIDTH / 8;
            let [sum, carry] = v.add_bits(
                v.load(&second.0[at..]),
                v.load(&third.0[at..]),
                v.load(&self.0[at..]),
            );
            v.store(&mut sums.0[at..], sum);
            v.store(&mut carries.0[at..], carry);
        }
        [sums, carries]
    }

    /// The numbers of the bits that are set.
    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(move |word| {
            crate::problem::bits::members(self.0[word]).map(move |bit| 64 * word + bit)
        })
    }

    /// The OR of its vectors.
    #[inline(always)]
    pub fn folded<V: Vectors>(&self, v: V) -> V::Vector {
        let mut any = v.load(&self.0);
        for part in 1..Plane::BYTES / V::WIDTH {
            any = v.or(any, v.load(&self.0[part * V::WIDTH / 8..]));
        }
        any
    }

    /// Zero exactly if the plane is.
    #[inline(always)]
    pub fn occupancy<V: Vectors>(&self, v: V) -> u32 {
        let any = self.folded(v);
        v.lanes_overlapping(any, any)
    }
}
