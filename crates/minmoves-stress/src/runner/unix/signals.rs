//! Putting off the signals that would stop or end this process. The program's group does not get
//! them, so it has to be dealt with first. A signal that the caller handles or ignores is left alone.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::{mem, ptr};

use libc::{SIG_DFL, SIG_IGN, SIGCHLD, SIGCONT, sighandler_t};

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
    children_were_ignored: bool,
}

impl HeldSignals {
    pub fn new() -> Self {
        // There would be no child to wait for.
        let children_were_ignored = handler(SIGCHLD) == SIG_IGN;
        if children_were_ignored {
            set_action(SIGCHLD, Action::Default);
        }
        let held = Vec::from_iter(HELD.into_iter().filter(|&signal| handler(signal) == SIG_DFL));
        for &signal in &held {
            set_action(signal, Action::Catch);
        }
        Self { held, children_were_ignored }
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
        if self.children_were_ignored {
            set_action(SIGCHLD, Action::Ignore);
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

fn handler(signal: c_int) -> sighandler_t {
    // SAFETY: `sigaction` holds only integers and an optional function, for which zero is a value.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    // SAFETY: null sets no new action, and the other pointer is to a live value.
    unsafe { libc::sigaction(signal, ptr::null(), &mut action) };
    action.sa_sigaction
}

fn set_action(signal: c_int, action: Action) {
    let handler = match action {
        Action::Default => SIG_DFL,
        Action::Ignore => SIG_IGN,
        Action::Catch => catch as *const () as sighandler_t,
    };
    // SAFETY: our one handler only stores to an atomic, which is safe at any point.
    unsafe { libc::signal(signal, handler) };
}

fn raise(signal: c_int) {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::raise(signal) };
}
