//! Ending with a message and not a signal, when a table is cut short under its map.

use std::ffi::c_int;

use crate::error::Status;

const MESSAGE: &str = "error: a table's file was cut short or could not be read while it was in \
    use; run again, and replace tables only by renaming new files over them\n";

pub fn catch() {
    // SAFETY: the handler makes only calls that are allowed in one, and never returns.
    unsafe { libc::signal(libc::SIGBUS, report as *const () as libc::sighandler_t) };
}

extern "C" fn report(_: c_int) {
    // SAFETY: the pointer and the length are those of one string.
    unsafe {
        libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
        libc::_exit(Status::Broken as c_int);
    }
}
