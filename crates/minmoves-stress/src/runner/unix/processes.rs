//! The system's processes, where there is a `/proc` to tell of them.

use std::fs;

use libc::pid_t;

pub struct Process {
    pub id: pid_t,
    pub parent: pid_t,
    pub group: pid_t,
}

pub fn all_processes() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| read_process(&entry)).collect()
}

fn read_process(entry: &fs::DirEntry) -> Option<Process> {
    let id = entry.file_name().to_str()?.parse().ok()?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name may hold anything. After it come the state, the parent and the group.
    let (_, after_name) = stat.rsplit_once(") ")?;
    let mut fields = after_name.split(' ').skip(1);
    let parent = fields.next()?.parse().ok()?;
    let group = fields.next()?.parse().ok()?;
    Some(Process { id, parent, group })
}

pub fn children_of(parent: pid_t, processes: &[Process]) -> impl Iterator<Item = &Process> {
    processes.iter().filter(move |process| process.parent == parent)
}

/// The bytes that this process holds, less mapped files. A forked child starts with as many.
pub fn own_anonymous_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    let kibibytes: u64 = line.trim_end_matches("kB").trim().parse().ok()?;
    Some(kibibytes << 10)
}
