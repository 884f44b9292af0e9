//! A program and all that it starts, none of which may run on without this process.

mod exec;
mod processes;
mod signals;
mod watchdog;

use std::ffi::c_int;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

use libc::{SIGCONT, SIGKILL, SIGSTOP, SIGTSTP, pid_t};

use self::processes::{Process, all_processes, children_of, own_anonymous_memory};
use self::signals::HeldSignals;
use self::watchdog::Watchdog;
use super::file;
use super::usage::{Peak, Usage};

/// The bytes in a unit of `ru_maxrss`.
const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
/// Enough for the pages that a forked child touches before the program replaces it.
const FORK_MARGIN: u64 = 1 << 20;

/// Dropping it ends the processes.
pub struct ProcessTree {
    /// The program, which leads a process group of its own.
    leader: pid_t,
    has_ended: bool,
    /// Whether orphans that are not the program's may come to this process: if it had children before, as
    /// when a shell with jobs `exec`s it, or if it is process 1, as in a container.
    may_adopt_strangers: bool,
    /// The most that the program's peak can owe to this process.
    inherited_memory: u64,
    peak_memory: u64,
    processor_time: Duration,
    watchdog: Watchdog,
    signals: HeldSignals,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let signals = HeldSignals::new();
        let has_other_children = children_of(own_id(), &all_processes()).next().is_some();
        let mut watchdog = Watchdog::start();
        watchdog.tag(&mut command);
        let file = file::locate(command.get_program());
        let file = file.ok_or(io::Error::from_raw_os_error(libc::ENOENT))?;
        exec::start_directly(&mut command, &file)?;
        #[cfg(target_os = "linux")]
        adopt_orphans();
        let inherited_memory = own_anonymous_memory().map_or(0, |bytes| bytes + FORK_MARGIN);
        let leader = command.process_group(0).spawn()?.id() as pid_t;
        watchdog.watch_group(leader);
        Ok(Self {
            leader,
            has_ended: false,
            may_adopt_strangers: has_other_children || own_id() == 1,
            inherited_memory,
            peak_memory: 0,
            processor_time: Duration::ZERO,
            watchdog,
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

    /// Ends the processes.
    pub fn end(&mut self) -> Usage {
        if !self.has_ended {
            self.send(SIGKILL);
            let had_exited = self.reap(self.leader, 0).is_err();
            let time_of_leader = self.processor_time;
            while let Some(orphan) = self.kill_an_orphan() {
                if self.reap(orphan, 0).is_err() {
                    break;
                }
            }
            // Orphans' time counts only if the program was cut off before it could wait for them.
            if had_exited {
                self.processor_time = time_of_leader;
            }
            self.has_ended = true;
        }
        let peak = match self.peak_memory {
            0 => None,
            bytes if bytes <= self.inherited_memory => Some(Peak::AtMost(bytes)),
            bytes => Some(Peak::Exactly(bytes)),
        };
        Usage { processor_time: self.processor_time, peak }
    }

    fn kill_an_orphan(&self) -> Option<pid_t> {
        self.children(&all_processes()).into_iter().find(|&orphan| kill(orphan, SIGKILL))
    }

    /// Signals the group, and the descendants that have left it.
    fn send(&self, signal: c_int) {
        kill(-self.leader, signal);
        for id in self.descendants() {
            kill(id, signal);
        }
    }

    /// The program and all that it has started, parents first.
    fn descendants(&self) -> Vec<pid_t> {
        let processes = all_processes();
        let mut pending = self.children(&processes);
        let mut found = Vec::new();
        while let Some(id) = pending.pop() {
            found.push(id);
            pending.extend(children_of(id, &processes).map(|child| child.id));
        }
        found
    }

    /// The program, and the orphans among its descendants.
    fn children(&self, processes: &[Process]) -> Vec<pid_t> {
        let children = children_of(own_id(), processes);
        children.filter(|child| self.owns(child)).map(|child| child.id).collect()
    }

    /// Whether a child of ours comes from the program. Among strangers, that takes proof.
    fn owns(&self, child: &Process) -> bool {
        if self.may_adopt_strangers {
            [child.id, child.group].contains(&self.leader) || self.watchdog.has_tagged(child.id)
        } else {
            Some(child.id) != self.watchdog.id()
        }
    }

    /// Waits for a child, and notes what it used, with the children that it waited for.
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
                self.processor_time += duration(usage.ru_utime) + duration(usage.ru_stime);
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

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Descendants then become our children when their parents end, so none is lost from sight.
#[cfg(target_os = "linux")]
fn adopt_orphans() {
    // SAFETY: this option takes a flag and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
}

/// Signals a process, or a group if `id` is negative, and says whether it could.
fn kill(id: pid_t, signal: c_int) -> bool {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::kill(id, signal) == 0 }
}

fn own_id() -> pid_t {
    std::process::id() as pid_t
}
