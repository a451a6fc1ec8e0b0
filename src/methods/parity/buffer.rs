//! A list whose memory goes back to the system when it is dropped.
//!
//! An allocator may keep freed blocks for the thread that asked for them; glibc does so up to 32 MiB.
//! Each of 64 threads would then hold on to the largest panel that it has ever built, and no ceiling
//! could be kept. So a large list has pages of its own.

use bytemuck::Pod;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};

/// Below this, fresh pages cost more time than the allocator can waste memory.
const OWN_PAGES_FROM: usize = 256 << 10;

/// Huge pages spare most of the page faults. The last one of a list may be nearly empty.
#[cfg(target_os = "linux")]
const HUGE_PAGES_FROM: usize = 4 << 20;

pub struct Buffer<T> {
    /// As long as the list may grow without moving.
    backing: Backing<T>,
    len: usize,
}

enum Backing<T> {
    Heap(Vec<T>),
    Pages(MmapMut),
}

impl<T: Pod> Backing<T> {
    /// Pages take no memory until they are touched.
    fn of_zeros(len: usize) -> Backing<T> {
        let bytes = len * size_of::<T>();
        match (bytes >= OWN_PAGES_FROM).then(|| MmapMut::map_anon(bytes)) {
            Some(Ok(pages)) => {
                #[cfg(target_os = "linux")]
                if bytes >= HUGE_PAGES_FROM {
                    // Without them it is only slower.
                    let _ = pages.advise(memmap2::Advice::HugePage);
                }
                Backing::Pages(pages)
            }
            // Where there are no pages, the allocator reports that in its usual way.
            _ => Backing::Heap(bytemuck::zeroed_vec(len)),
        }
    }

    #[inline(always)]
    fn items(&self) -> &[T] {
        match self {
            Backing::Heap(items) => items,
            Backing::Pages(pages) => bytemuck::cast_slice(pages),
        }
    }

    #[inline(always)]
    fn items_mut(&mut self) -> &mut [T] {
        match self {
            Backing::Heap(items) => items,
            Backing::Pages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Buffer<T> {
        Buffer {
            backing: Backing::Heap(Vec::new()),
            len: 0,
        }
    }
}

impl<T: Pod> Buffer<T> {
    pub fn of_zeros(len: usize) -> Buffer<T> {
        Buffer {
            backing: Backing::of_zeros(len),
            len,
        }
    }

    pub fn with_capacity(capacity: usize) -> Buffer<T> {
        Buffer {
            backing: Backing::of_zeros(capacity),
            len: 0,
        }
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.backing.items().len()
    }

    /// Makes room for `len` items in all.
    #[inline(always)]
    pub fn reserve(&mut self, len: usize) {
        if len > self.capacity() {
            self.move_to_room_for(len);
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// New items are zero.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) {
        match len.checked_sub(self.len) {
            Some(more) => bytemuck::fill_zeroes(self.lengthen(more)),
            None => self.len = len,
        }
    }

    #[inline(always)]
    pub fn extend_from_slice(&mut self, items: &[T]) {
        self.lengthen(items.len()).copy_from_slice(items);
    }

    /// Returns the new items, which hold whatever was there before.
    #[inline(always)]
    pub fn lengthen(&mut self, more: usize) -> &mut [T] {
        let added = self.len..self.len + more;
        self.reserve(added.end);
        self.len = added.end;
        &mut self.backing.items_mut()[added]
    }

    #[cold]
    fn move_to_room_for(&mut self, len: usize) {
        let mut backing = Backing::of_zeros(len.max(2 * self.capacity()));
        backing.items_mut()[..self.len].copy_from_slice(self);
        self.backing = backing;
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.backing.items()[..self.len]
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.backing.items_mut()[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_acts_as_a_vector_on_the_heap_and_on_its_own_pages() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut buffer, mut vector) = (Buffer::of_zeros(5), vec![0u64; 5]);
        for step in 0..200 {
            let (len, item) = (rng.usize(..=step * step * 2), rng.u64(..));
            match rng.u8(..3) {
                0 => (buffer.clear(), vector.clear()),
                1 => (buffer.resize(len), vector.resize(len, 0)),
                _ => (
                    buffer.extend_from_slice(&vec![item; len]),
                    vector.extend(vec![item; len]),
                ),
            };
            assert!(buffer[..] == vector[..], "step {step}");
        }
        assert!(matches!(buffer.backing, Backing::Pages(_)));
    }
}
