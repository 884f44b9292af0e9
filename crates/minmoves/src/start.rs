//! A quicker start with glibc, where starting is most of a single query's time.

use std::ffi::c_int;

// Linking the unwinder in spares the loader a shared library.
// SAFETY: the block declares nothing.
#[cfg(not(target_feature = "crt-static"))]
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {}

/// Stands in for Rust's own entry point, less its reading of `/proc/self/maps`, which serves only to
/// word a stack overflow nicely. glibc hands the arguments to `std` either way.
// SAFETY: the crate is `no_main`, so nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // Otherwise the first file opened would pass for a closed standard stream.
    for descriptor in 0..3 {
        // SAFETY: the first call only reads a flag, and the second is given a C string. It takes
        // the lowest free descriptor, which is this one.
        let is_open = unsafe {
            libc::fcntl(descriptor, libc::F_GETFD) != -1
                || libc::open(c"/dev/null".as_ptr(), libc::O_RDWR) == descriptor
        };
        if !is_open {
            std::process::abort();
        }
    }
    // A closed pipe is then an error and not a signal.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    crate::main()
}
