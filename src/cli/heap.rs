//! Keeps freed memory from staying with the process.

/// Left alone, glibc comes to serve blocks of up to 32 MiB from its heaps, where freed panels leave
/// holes that add half to the peak at n = 22. Returns whether it took the fixed limits instead.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn return_large_blocks() -> bool {
    const LARGE: libc::c_int = 2 << 20;
    // SAFETY: both settings take any size, and change only where later blocks come from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE) == 1
            && libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE) == 1
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() -> bool {
    false
}

#[cfg(test)]
mod tests {
    #[test]
    fn glibc_takes_the_limits() {
        let glibc = cfg!(all(target_os = "linux", target_env = "gnu"));
        assert_eq!(super::return_large_blocks(), glibc);
    }
}
