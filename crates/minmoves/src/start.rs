//! A quicker start with glibc, where starting is most of a single query's time.

use std::ffi::c_int;

// Linking the unwinder in spares the loader a shared library.
// SAFETY: the block declares nothing.
#[cfg(not(target_feature = "crt-static"))]
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {}

/// Stands in for Rust's own entry point, which reads `/proc/self/maps` only to word a stack overflow
/// nicely. glibc hands the arguments to `std` either way.
// SAFETY: the crate is `no_main`, so nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // As Rust's entry point does, so that a closed pipe is an error and not a signal.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    crate::main()
}
