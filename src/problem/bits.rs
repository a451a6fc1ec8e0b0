//! Sets of rows or columns as bit masks.

/// The set `0..count`, for a count up to 32.
pub(crate) fn first(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}

/// The members of `set`, ascending.
#[inline(always)]
pub(crate) fn members(set: impl Into<u64>) -> Members {
    Members(set.into())
}

#[derive(Clone)]
pub(crate) struct Members(u64);

impl Iterator for Members {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let lowest = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            lowest
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Members {}

/// `set` mirrored within `0..width`.
pub(crate) fn reversed(set: u32, width: usize) -> u32 {
    (u64::from(set.reverse_bits()) >> (32 - width)) as u32
}
