//! 512 bits: one cache line, and one, two or four vectors.

use crate::simd::Vectors;
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Line(pub [u64; 8]);

impl Line {
    pub const BYTES: usize = 64;
    pub const BITS: usize = 512;
    pub const ZERO: Line = Line([0; 8]);

    #[inline(always)]
    pub fn bytes(&self) -> &[u8; 64] {
        bytemuck::cast_ref(self)
    }

    /// Applies `operation` to each pair of vectors.
    #[inline(always)]
    fn combine<V: Vectors>(
        &self,
        v: V,
        other: &Line,
        operation: impl Fn(V::Vector, V::Vector) -> V::Vector,
    ) -> Line {
        let mut result = Line::ZERO;
        for part in 0..Line::BYTES / V::WIDTH {
            let at = part * V::WIDTH / 8;
            v.store(
                &mut result.0[at..],
                operation(v.load(&self.0[at..]), v.load(&other.0[at..])),
            );
        }
        result
    }

    #[inline(always)]
    pub fn and<V: Vectors>(&self, v: V, other: &Line) -> Line {
        self.combine(
            v,
            other,
            #[inline(always)]
            |a, b| v.and(a, b),
        )
    }

    #[inline(always)]
    pub fn max_bytes<V: Vectors>(&self, v: V, other: &Line) -> Line {
        self.combine(
            v,
            other,
            #[inline(always)]
            |a, b| v.max_bytes(a, b),
        )
    }

    /// Adds the number of ones in each byte of `other`, saturating.
    #[inline(always)]
    pub fn plus_ones_of<V: Vectors>(&self, v: V, other: &Line) -> Line {
        self.combine(
            v,
            other,
            #[inline(always)]
            |sum, bits| v.saturating_add_bytes(sum, v.count_ones_per_byte(bits)),
        )
    }

    /// Zero exactly if the line is.
    #[inline(always)]
    pub fn occupancy<V: Vectors>(&self, v: V) -> u32 {
        let mut any = v.load(&self.0);
        for part in 1..Line::BYTES / V::WIDTH {
            any = v.or(any, v.load(&self.0[part * V::WIDTH / 8..]));
        }
        v.lanes_overlapping(any, any)
    }
}
