//! Placements on their way into a tree.

use crate::engine::simd::{MAX_LANES, Vectors, first_lanes};
use crate::methods::parity::buffer::Buffer;
use std::ops::Range;

/// The placements that are parted at a time.
const CHUNK: usize = 512;

/// Fresh pages would take a tenth of the time of a tree of up to so many placements.
const KEPT_PLACEMENTS: usize = 1 << 16;

/// An array each for the rising diagonals, the falling ones and the tags, so that vectors can part
/// them. The placements lie in *bins*.
#[derive(Default)]
pub struct Draft {
    arrays: [Buffer<u32>; 3],
    bin_ends: Vec<usize>,
}

/// The arrays of a finished draft.
pub(super) struct Arrays<'a>([&'a mut [u32]; 3]);

/// For each array, a chunk's users of a diagonal and its other placements.
pub(super) struct Parted([[[u32; CHUNK + MAX_LANES]; 2]; 3]);

impl Parted {
    pub fn new() -> Parted {
        Parted([[[0; CHUNK + MAX_LANES]; 2]; 3])
    }
}

impl Draft {
    /// Becomes empty, with room for so many `placements`.
    pub fn reset(&mut self, placements: usize) {
        for array in &mut self.arrays {
            array.clear();
            array.reserve(placements + MAX_LANES);
        }
        self.bin_ends.clear();
    }

    /// Gives its memory back, unless it is so little that a thread may keep it.
    pub fn shrink(&mut self) {
        if self.arrays[0].capacity() > KEPT_PLACEMENTS {
            *self = Draft::default();
        }
    }

    /// Adds placements, given as their rising and their falling diagonals.
    #[inline(always)]
    pub fn extend(&mut self, directions: [&[u32]; 2], tag: u16) {
        let [rising, falling, tags] = &mut self.arrays;
        rising.extend_from_slice(directions[0]);
        falling.extend_from_slice(directions[1]);
        tags.lengthen(directions[0].len()).fill(tag.into());
    }

    pub fn end_bin(&mut self) {
        self.bin_ends.push(self.arrays[0].len());
    }

    /// Its arrays, and where each bin ends. Nothing may be added after this.
    pub(super) fn finish(&mut self) -> (Arrays<'_>, &[usize]) {
        self.end_bin();
        (self.arrays.iter_mut()).for_each(|array| array.extend_from_slice(&[0; MAX_LANES]));
        let arrays = self.arrays.each_mut().map(|array| &mut array[..]);
        (Arrays(arrays), &self.bin_ends)
    }
}

impl Arrays<'_> {
    #[inline(always)]
    pub(super) fn diagonals(&self, at: usize) -> u64 {
        u64::from(self.0[0][at]) | u64::from(self.0[1][at]) << 32
    }

    #[inline(always)]
    pub(super) fn tags(&self, range: Range<usize>) -> impl Iterator<Item = u16> {
        self.0[2][range].iter().map(|&tag| tag as u16)
    }

    /// Returns where the placements of `range` that use diagonal number `bit` end.
    #[inline(always)]
    pub(super) fn move_users_to_front<V: Vectors>(
        &mut self,
        v: V,
        range: Range<usize>,
        bit: usize,
        Parted(parted): &mut Parted,
    ) -> usize {
        let mut users_end = range.start;
        let diagonal = v.splat(1 << (bit % 32));
        for start in range.clone().step_by(CHUNK) {
            let len = CHUNK.min(range.end - start);
            let chunk = |array: usize| &self.0[array][start..][..len.next_multiple_of(V::LANES)];
            let tested = chunk(bit / 32);
            let chunks = [chunk(0), chunk(1), chunk(2)];
            let mut users = 0;
            for at in (0..len).step_by(V::LANES) {
                let using = v.lanes_overlapping(v.load(&tested[at..]), diagonal)
                    & first_lanes::<V>(len - at);
                for (chunk, [front, back]) in chunks.iter().zip(&mut *parted) {
                    let lanes = v.load(&chunk[at..]);
                    v.store(&mut front[users % CHUNK..], v.compress_lanes(lanes, using));
                    v.store(
                        &mut back[(at - users) % CHUNK..],
                        v.compress_lanes(lanes, using ^ first_lanes::<V>(V::LANES)),
                    );
                }
                users += using.count_ones() as usize;
            }
            // The new users take the places of the earliest others, which go to the chunk.
            let moved = users.min(start - users_end);
            for (array, [front, back]) in self.0.iter_mut().zip(&*parted) {
                array.copy_within(users_end..users_end + moved, start + users - moved);
                array[users_end..][..users].copy_from_slice(&front[..users]);
                array[start + users..start + len].copy_from_slice(&back[..len - users]);
            }
            users_end += users;
        }
        users_end
    }
}
