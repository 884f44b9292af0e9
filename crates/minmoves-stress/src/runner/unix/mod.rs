//! A program and all that it starts, none of which may run on without this process.

mod exec;
mod family;
mod mark;
mod procfs;
mod signals;
mod watchdog;

use std::ffi::c_int;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

use libc::{SIGCONT, SIGKILL, SIGSTOP, SIGTSTP, pid_t};

use self::family::{Family, Member};
use self::mark::Mark;
use self::signals::HeldSignals;
use self::watchdog::Watchdog;
use super::file;
use super::usage::{Peak, Process, Usage};

/// The bytes in a unit of `ru_maxrss`.
const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
/// Enough for the pages that a forked child touches before the program replaces it, which can be 1.2 MiB.
const FORK_MARGIN: u64 = 2 << 20;

/// Dropping it ends the processes.
pub struct ProcessTree {
    /// The program, which leads a process group of its own.
    leader: pid_t,
    family: Family,
    has_ended: bool,
    /// The most that the program's peak can owe to this process.
    inherited_memory: u64,
    peak_memory: u64,
    processor_time: Duration,
    _watchdog: Watchdog,
    signals: HeldSignals,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let signals = HeldSignals::new();
        let mark = Mark::new();
        mark.put_on(&mut command);
        let mut watchdog = Watchdog::start(mark);
        let file = file::locate(command.get_program());
        let file = file.ok_or(io::Error::from_raw_os_error(libc::ENOENT))?;
        exec::start_directly(&mut command, &file)?;
        #[cfg(target_os = "linux")]
        adopt_orphans();
        let inherited_memory =
            procfs::own_anonymous_memory().map_or(0, |bytes| bytes + FORK_MARGIN);
        let leader = command.process_group(0).spawn()?.id() as pid_t;
        watchdog.watch_group(leader);
        Ok(Self {
            leader,
            family: Family::new(leader, mark),
            has_ended: false,
            inherited_memory,
            peak_memory: 0,
            processor_time: Duration::ZERO,
            _watchdog: watchdog,
            signals,
        })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.reap(self.leader, libc::WNOHANG)
    }

    pub fn look(&mut self) -> Vec<Process> {
        self.family.update().iter().map(Member::as_process).collect()
    }

    /// What the processes of the last look hold, with a page that they share counted once.
    pub fn memory_without_repeats(&self) -> Option<u64> {
        let memory =
            |member: &Member| procfs::proportional_memory(member.id).unwrap_or(member.stat.memory);
        Some(self.family.members().iter().map(memory).sum())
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
            // This fails if the program exited by itself, since it has been reaped then.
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

    fn kill_an_orphan(&mut self) -> Option<pid_t> {
        let members = self.family.update().iter();
        let orphans = members.filter(|member| member.stat.parent == own_id());
        orphans.map(|orphan| orphan.id).find(|&orphan| kill(orphan, SIGKILL))
    }

    /// Signals the group, and the descendants that have left it.
    fn send(&mut self, signal: c_int) {
        // This comes first, since a descendant with no mark is known only while its parent lives.
        let members = self.family.update();
        kill(-self.leader, signal);
        for member in members {
            kill(member.id, signal);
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

/// Descendants then become our children when their parents end, so we can wait for them.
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
