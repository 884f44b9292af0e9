//! A program and all that it starts, none of which may outlive its run.

use std::ffi::c_int;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{fs, io};

use libc::{SIG_IGN, SIGKILL, pid_t, sighandler_t};

/// Dropping it ends the processes, and then lets a signal that came meanwhile end this one.
pub struct Family {
    pub child: Child,
    /// Children that this process already had, such as a shell's process substitution.
    strangers: Vec<pid_t>,
    _signals: HeldSignals,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // Descendants that leave the group then become our children when their parents end.
        #[cfg(target_os = "linux")]
        // SAFETY: this option takes a flag and touches no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        }
        let (_signals, strangers) = (HeldSignals::new(), children());
        Ok(Self { child: command.process_group(0).spawn()?, strangers, _signals })
    }

    pub fn is_interrupted(&self) -> bool {
        CAUGHT.load(Relaxed) != 0
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        kill(-(self.child.id() as pid_t));
        let _ = self.child.kill();
        let _ = self.child.wait();
        loop {
            let mut orphans = children();
            orphans.retain(|&orphan| !self.strangers.contains(&orphan) && kill(orphan));
            if orphans.is_empty() {
                break;
            }
            for orphan in orphans {
                // SAFETY: a null pointer asks for no status.
                unsafe { libc::waitpid(orphan, std::ptr::null_mut(), 0) };
            }
        }
    }
}

/// Ends a process, or a group if `id` is negative, and says whether it could.
fn kill(id: pid_t) -> bool {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::kill(id, SIGKILL) == 0 }
}

/// This process's children, where there is a `/proc` to tell.
fn children() -> Vec<pid_t> {
    let child = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The parent comes second after the name, which may hold anything.
        let parent: u32 =
            String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?;
        (parent == std::process::id()).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

static CAUGHT: AtomicI32 = AtomicI32::new(0);

extern "C" fn catch(signal: c_int) {
    CAUGHT.store(signal, Relaxed);
}

/// Puts off the signals that would end this process, since the program's group does not get them.
struct HeldSignals([(c_int, sighandler_t); 4]);

impl HeldSignals {
    fn new() -> Self {
        Self([libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].map(|signal| {
            // SAFETY: the handler only stores to an atomic, which is safe at any point.
            let before = unsafe { libc::signal(signal, catch as *const () as sighandler_t) };
            if before == SIG_IGN {
                // SAFETY: ignoring a signal installs no handler.
                unsafe { libc::signal(signal, SIG_IGN) };
            }
            (signal, before)
        }))
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        for (signal, before) in self.0 {
            // SAFETY: this puts back what was there.
            unsafe { libc::signal(signal, before) };
        }
        if let signal @ 1.. = CAUGHT.swap(0, Relaxed) {
            // SAFETY: sending a signal touches no memory.
            unsafe { libc::raise(signal) };
        }
    }
}
