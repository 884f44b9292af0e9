//! A program and all that it starts, none of which may run on without this process.

mod signals;
mod watchdog;

use std::ffi::c_int;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::{fs, io, mem};

use libc::{SIGCONT, SIGKILL, SIGSTOP, SIGTSTP, pid_t};

use self::signals::HeldSignals;
use self::watchdog::Watchdog;

/// The bytes in a unit of `ru_maxrss`.
const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// Dropping it ends the processes.
pub struct ProcessTree {
    /// The program, which leads a process group of its own.
    leader: pid_t,
    has_ended: bool,
    /// Children that this process had before, such as a shell's process substitution.
    earlier_children: Vec<pid_t>,
    peak_memory: u64,
    _watchdog: Watchdog,
    signals: HeldSignals,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let signals = HeldSignals::new();
        let mut watchdog = Watchdog::start(&mut command);
        let earlier_children = children_of(own_id(), &all_processes());
        #[cfg(target_os = "linux")]
        prepare_on_linux(&mut command);
        let leader = command.process_group(0).spawn()?.id() as pid_t;
        watchdog.watch_group(leader);
        Ok(Self {
            leader,
            has_ended: false,
            earlier_children,
            peak_memory: 0,
            _watchdog: watchdog,
            signals,
        })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.reap(self.leader, libc::WNOHANG)
    }

    /// Takes the processes along if a signal has come to stop or end this one. Says whether this one
    /// has been stopped since the last call.
    pub fn follow_signals(&mut self) -> bool {
        match self.signals.take() {
            Some(SIGTSTP) => {
                self.send(SIGSTOP);
                self.signals.obey(SIGTSTP);
                self.send(SIGCONT);
                return true;
            }
            Some(signal) => {
                self.end();
                self.signals.obey(signal);
            }
            None => {}
        }
        self.signals.take_continued()
    }

    /// Ends the processes, and gives the most memory that one of them held.
    pub fn end(&mut self) -> Option<u64> {
        if !self.has_ended {
            self.send(SIGKILL);
            // This fails only if it has been waited for already.
            let _ = self.reap(self.leader, 0);
            while let Some(orphan) = self.kill_an_orphan() {
                if self.reap(orphan, 0).is_err() {
                    break;
                }
            }
            self.has_ended = true;
        }
        (self.peak_memory > 0).then_some(self.peak_memory)
    }

    fn kill_an_orphan(&self) -> Option<pid_t> {
        self.children(&all_processes()).into_iter().find(|&orphan| kill(orphan, SIGKILL))
    }

    /// Signals the group, and the descendants that have left it.
    fn send(&self, signal: c_int) {
        kill(-self.leader, signal);
        let processes = all_processes();
        let mut pending = self.children(&processes);
        while let Some(id) = pending.pop() {
            kill(id, signal);
            pending.extend(children_of(id, &processes));
        }
    }

    /// The program, and the orphans among its descendants.
    fn children(&self, processes: &[Process]) -> Vec<pid_t> {
        let mut children = children_of(own_id(), processes);
        children.retain(|child| !self.earlier_children.contains(child));
        children
    }

    /// Waits for a child, and notes the memory that it and its own children held.
    fn reap(&mut self, child: pid_t, options: c_int) -> io::Result<Option<ExitStatus>> {
        let mut status = 0;
        // SAFETY: `rusage` holds only integers, for which zero is a value.
        let mut usage: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: both pointers are to live values of the right types.
        match unsafe { libc::wait4(child, &mut status, options, &mut usage) } {
            -1 => Err(io::Error::last_os_error()),
            0 => Ok(None),
            _ => {
                self.peak_memory = self.peak_memory.max(usage.ru_maxrss as u64 * MAX_RSS_UNIT);
                Ok(Some(ExitStatus::from_raw(status)))
            }
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(target_os = "linux")]
fn prepare_on_linux(command: &mut Command) {
    // Descendants then become our children when their parents end, so none is lost from sight.
    // SAFETY: this option takes a flag and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
    // Any hook makes `spawn` fork. A child that shares our memory until it starts the program would
    // be charged with our own peak, tables and all.
    // SAFETY: the hook does nothing.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Signals a process, or a group if `id` is negative, and says whether it could.
fn kill(id: pid_t, signal: c_int) -> bool {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::kill(id, signal) == 0 }
}

fn own_id() -> pid_t {
    std::process::id() as pid_t
}

struct Process {
    id: pid_t,
    parent: pid_t,
}

/// Every process, where there is a `/proc` to tell.
fn all_processes() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| read_process(&entry)).collect()
}

fn read_process(entry: &fs::DirEntry) -> Option<Process> {
    let id = entry.file_name().to_str()?.parse().ok()?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The parent comes second after the name, which may hold anything.
    let (_, after_name) = stat.rsplit_once(") ")?;
    let parent = after_name.split(' ').nth(1)?.parse().ok()?;
    Some(Process { id, parent })
}

fn children_of(parent: pid_t, processes: &[Process]) -> Vec<pid_t> {
    processes.iter().filter(|process| process.parent == parent).map(|process| process.id).collect()
}
