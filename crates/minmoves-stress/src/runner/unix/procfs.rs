//! What Linux's `/proc` tells of processes, as proc(5) has it. Other systems tell nothing here.

use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use libc::pid_t;

/// The fields of `stat` that we need. Only `is_runnable` and `memory` can differ between a process's threads.
pub struct Stat {
    pub is_runnable: bool,
    pub parent: pid_t,
    pub time: Duration,
    pub children_time: Duration,
    pub threads: u64,
    /// With the id, it names a process for good.
    pub start: u64,
    pub memory: u64,
    /// False for a further thread, which has an id of the same kind.
    pub is_process: bool,
}

pub fn stat(id: pid_t) -> Option<Stat> {
    parse_stat(&read(&format!("/proc/{id}/stat"))?)
}

pub fn thread_stats(id: pid_t) -> impl Iterator<Item = Stat> {
    let threads = ids_in(&format!("/proc/{id}/task"));
    threads
        .into_iter()
        .filter_map(move |thread| parse_stat(&read(&format!("/proc/{id}/task/{thread}/stat"))?))
}

fn parse_stat(text: &str) -> Option<Stat> {
    // The second field is the name, which may hold anything.
    let (_, after_name) = text.rsplit_once(") ")?;
    let fields = Vec::from_iter(after_name.split(' '));
    let field = |number: usize| fields.get(number - 3).copied();
    let figure = |number: usize| field(number)?.parse::<u64>().ok();
    Some(Stat {
        is_runnable: field(3)? == "R",
        parent: field(4)?.parse().ok()?,
        time: duration(figure(14)? + figure(15)?),
        children_time: duration(figure(16)? + figure(17)?),
        threads: figure(20)?,
        start: figure(22)?,
        memory: figure(24)? * setting(libc::_SC_PAGESIZE),
        // A thread's exit sends no signal.
        is_process: field(38)? != "-1",
    })
}

pub fn executable(id: pid_t) -> Option<PathBuf> {
    fs::read_link(format!("/proc/{id}/exe")).ok()
}

pub fn limits(id: pid_t) -> Option<String> {
    read(&format!("/proc/{id}/limits"))
}

/// The bytes that a process holds, with each shared page split among those that share it. The kernel walks
/// all its pages for this.
pub fn proportional_memory(id: pid_t) -> Option<u64> {
    bytes_after("Pss:", &read(&format!("/proc/{id}/smaps_rollup"))?)
}

/// The bytes that this process holds, less mapped files. A forked child starts with as many.
pub fn own_anonymous_memory() -> Option<u64> {
    bytes_after("RssAnon:", &read("/proc/self/status")?)
}

/// The id that the system gave out last.
pub fn newest_id() -> Option<pid_t> {
    read("/proc/loadavg")?.split_whitespace().nth(4)?.parse().ok()
}

pub fn all_ids() -> Vec<pid_t> {
    ids_in("/proc")
}

fn ids_in(folder: &str) -> Vec<pid_t> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn read(path: &str) -> Option<String> {
    // These files claim to be empty, which would have them read a few bytes at a time.
    let mut bytes = Vec::with_capacity(4096);
    File::open(path).ok()?.read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn bytes_after(label: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    let kibibytes: u64 = rest.trim_end_matches("kB").trim().parse().ok()?;
    Some(kibibytes << 10)
}

fn duration(ticks: u64) -> Duration {
    Duration::from_millis(1000 * ticks / setting(libc::_SC_CLK_TCK))
}

fn setting(name: libc::c_int) -> u64 {
    // SAFETY: the call takes no pointer.
    unsafe { libc::sysconf(name) as u64 }
}
