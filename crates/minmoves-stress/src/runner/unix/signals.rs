//! Putting off the signals that would stop or end this process. The program's group does not get
//! them, so it has to be dealt with first.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

use libc::{SIG_DFL, SIG_IGN, SIGCONT, sighandler_t};

const HELD: [c_int; 6] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGTSTP, SIGCONT];

/// The signal that waits to be obeyed, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
static CONTINUED: AtomicBool = AtomicBool::new(false);

extern "C" fn catch(signal: c_int) {
    match signal {
        SIGCONT => CONTINUED.store(true, Relaxed),
        _ => CAUGHT.store(signal, Relaxed),
    }
}

/// Dropping it obeys a signal that still waits.
pub struct HeldSignals {
    held: Vec<c_int>,
}

impl HeldSignals {
    pub fn new() -> Self {
        // If our caller left this ignored, there would be no child to wait for.
        set_action(libc::SIGCHLD, Action::Default);
        let mut held = Vec::new();
        for signal in HELD {
            if set_action(signal, Action::Catch) == SIG_IGN {
                set_action(signal, Action::Ignore);
            } else {
                held.push(signal);
            }
        }
        Self { held }
    }

    /// The signal that has come to stop or end this process, if any.
    pub fn take(&self) -> Option<c_int> {
        Some(CAUGHT.swap(0, Relaxed)).filter(|&signal| signal != 0)
    }

    /// Whether this process has been stopped and continued since the last call.
    pub fn take_continued(&self) -> bool {
        CONTINUED.swap(false, Relaxed)
    }

    /// Ends this process, or stops it until it is continued.
    pub fn obey(&self, signal: c_int) {
        set_action(signal, Action::Default);
        raise(signal);
        set_action(signal, Action::Catch);
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        for &signal in &self.held {
            set_action(signal, Action::Default);
        }
        if let Some(signal) = self.take() {
            raise(signal);
        }
    }
}

enum Action {
    Default,
    Ignore,
    Catch,
}

/// Gives the handler that was there before.
fn set_action(signal: c_int, action: Action) -> sighandler_t {
    let handler = match action {
        Action::Default => SIG_DFL,
        Action::Ignore => SIG_IGN,
        Action::Catch => catch as *const () as sighandler_t,
    };
    // SAFETY: our one handler only stores to an atomic, which is safe at any point.
    unsafe { libc::signal(signal, handler) }
}

fn raise(signal: c_int) {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::raise(signal) };
}
