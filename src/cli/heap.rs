//! The heap: it grows in few steps, and a lack of memory does not abort the process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

/// The system's allocator. A count keeps within its limits, but the size of an input is the user's.
struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

/// glibc grows a thread's heap a few pages at a time, each time under a lock of the whole process.
/// This gives each heap a head start, which takes no memory until it is used.
pub fn prepare_for_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // The threshold would rise by itself, but no longer does once anything is set.
    for setting in [libc::M_TOP_PAD, libc::M_MMAP_THRESHOLD] {
        // From 2 MiB, some systems would fill a huge page for each thread.
        const BYTES: libc::c_int = 1920 << 10;
        // SAFETY: it takes plain numbers, and no other thread has started. Every run comes here.
        unsafe { libc::mallopt(setting, BYTES) };
    }
}

/// Records are written as they come, so there is nothing to save. Nothing here allocates.
#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        let message =
            b"nqueens: out of memory: the machine or a limit such as ulimit allows no more\n";
        let _ = std::io::stderr().write_all(message);
        signal_hook::low_level::exit(super::BAD_INPUT.into());
    }
    block
}

// SAFETY: each call goes to `System` as it is, and returns its result or never.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
