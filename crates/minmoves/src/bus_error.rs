//! Ending with a message and not a signal, when a file is cut short under its map.

use std::ffi::{c_int, c_void};
use std::{mem, ptr};

use crate::error::Status;

const MESSAGE: &str = "error: a mapped file, a table or the program itself, was cut short or could \
    not be read; run again, and replace such files only by renaming new ones over them\n";

pub fn catch() {
    // SAFETY: all zeros are a valid `sigaction`. The handler has the signature that `SA_SIGINFO`
    // asks for, and makes only calls that are allowed in one.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = report as *const () as libc::sighandler_t;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESETHAND;
        libc::sigaction(libc::SIGBUS, &action, ptr::null_mut());
    }
}

/// Linux gives such a fault the first code, and FreeBSD the second. macOS does not tell the cause: every
/// `SIGBUS` has one code there, which on Arm is `BUS_ADRALN`.
fn may_be_from_a_map(code: c_int) -> bool {
    code == libc::BUS_ADRERR || code == libc::BUS_OBJERR || cfg!(target_vendor = "apple")
}

extern "C" fn report(signal: c_int, info: &libc::siginfo_t, _: *mut c_void) {
    if may_be_from_a_map(info.si_code) {
        // SAFETY: the pointer and the length are those of one string.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(Status::Broken as c_int);
        }
    }
    // The cause is something else, such as `kill`. The default action is back, and ends the process.
    // SAFETY: the call touches no memory.
    unsafe { libc::raise(signal) };
}
