//! A mark that a program passes on to all that it starts, by which those are told from other processes.
//!
//! It is a random number that stands as the limit on file locks, which Linux has not enforced since 2.4.25.
//! Unlike a parent, a process group or the environment, a limit outlasts `setsid` and `env -i`.

use std::hash::{BuildHasher, RandomState};
use std::process::Command;

use libc::pid_t;

use super::procfs;

#[derive(Clone, Copy)]
pub struct Mark(u64);

impl Mark {
    pub fn new() -> Self {
        let random = RandomState::new().hash_one(());
        // It always has 19 digits, so it is no part of another number.
        Self(10_u64.pow(18) + random % 10_u64.pow(18))
    }

    /// As it stands in `/proc/PID/limits`.
    pub fn text(self) -> String {
        self.0.to_string()
    }

    pub fn is_on(self, id: pid_t) -> bool {
        procfs::limits(id).is_some_and(|limits| limits.contains(&self.text()))
    }

    #[cfg(target_os = "linux")]
    pub fn put_on(self, command: &mut Command) {
        use std::os::unix::process::CommandExt;

        let limit = libc::rlimit64 { rlim_cur: self.0, rlim_max: libc::RLIM64_INFINITY };
        let set_limit = move || {
            // SAFETY: the pointer is to a live value. If the call is refused, the program's processes are
            // still known by their parents.
            unsafe { libc::setrlimit64(libc::RLIMIT_LOCKS, &limit) };
            Ok(())
        };
        // SAFETY: `set_limit` only makes a system call, so it may come between `fork` and `exec`.
        unsafe { command.pre_exec(set_limit) };
    }

    #[cfg(not(target_os = "linux"))]
    pub fn put_on(self, _: &mut Command) {}
}
