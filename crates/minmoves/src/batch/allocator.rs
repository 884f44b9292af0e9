//! By default glibc hands a job's buffers back to the system, and the page faults of taking them again
//! can be a fifth of a batch of `judge hash`.

/// Setting one number stops glibc from raising the other, so both are above any buffer that a job frees.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn keep_freed_memory() {
    // SAFETY: the calls only set two of the allocator's numbers, before any thread starts.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 16 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
