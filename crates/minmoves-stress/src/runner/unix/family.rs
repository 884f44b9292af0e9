//! Keeping track of a program and all that it starts, however many other processes there are.
//!
//! The system gives out ids in rising order, so only those given out since the last look can be new
//! members. The `children` files of `/proc` would be simpler, but not every kernel has them.

use std::collections::HashSet;

use libc::pid_t;

use super::mark::Mark;
use super::procfs::{self, Stat};
use crate::runner::usage::Process;

/// An id is given out a moment before its process appears, so each look tries so many earlier ones again.
const IDS_TRIED_AGAIN: pid_t = 256;

pub struct Family {
    leader: pid_t,
    mark: Mark,
    members: Vec<Member>,
    /// The newest id at the last look.
    newest_id: pid_t,
    /// The ids that are settled, as members or as strangers.
    settled: HashSet<pid_t>,
}

pub struct Member {
    pub id: pid_t,
    pub stat: Stat,
}

impl Family {
    /// `leader` is the program, which has just been started with `mark`.
    pub fn new(leader: pid_t, mark: Mark) -> Self {
        let members = Vec::from_iter(procfs::stat(leader).map(|stat| Member { id: leader, stat }));
        Self { leader, mark, members, newest_id: leader, settled: HashSet::new() }
    }

    /// The members as they are now. One that has ended stays until it is waited for.
    pub fn update(&mut self) -> &[Member] {
        self.members.retain_mut(Member::update);
        for id in self.recent_ids() {
            if exists(id) && self.settled.insert(id) {
                self.admit(id);
            }
        }
        &self.members
    }

    /// As of the last [`update`](Self::update).
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    fn recent_ids(&mut self) -> Vec<pid_t> {
        let before = self.newest_id;
        self.newest_id = procfs::newest_id().unwrap_or(0);
        if self.newest_id == 0 || self.newest_id < before {
            // The system does not tell, or its ids have wrapped round.
            self.settled.clear();
            return procfs::all_ids();
        }
        let mut first = (before - IDS_TRIED_AGAIN).max(1);
        if before >= self.leader {
            first = first.max(self.leader + 1);
        }
        (first..=self.newest_id).collect()
    }

    fn admit(&mut self, id: pid_t) {
        let Some(stat) = procfs::stat(id) else { return };
        let is_member = |id| self.members.iter().any(|member| member.id == id);
        if stat.is_process && !is_member(id) && (is_member(stat.parent) || self.mark.is_on(id)) {
            self.members.push(Member { id, stat });
        }
    }
}

impl Member {
    /// Says whether the process is still there, and its id has not gone to another.
    fn update(&mut self) -> bool {
        match procfs::stat(self.id) {
            Some(stat) if stat.start == self.stat.start => {
                self.stat = stat;
                true
            }
            _ => false,
        }
    }

    pub fn as_process(&self) -> Process {
        let mut is_runnable = self.stat.is_runnable;
        let mut memory = self.stat.memory;
        // The first thread may sleep, or even have ended, while another works.
        if !is_runnable && self.stat.threads > 1 {
            for thread in procfs::thread_stats(self.id) {
                memory = memory.max(thread.memory);
                if thread.is_runnable {
                    is_runnable = true;
                    break;
                }
            }
        }
        Process {
            executable: procfs::executable(self.id),
            time: self.stat.time,
            children_time: self.stat.children_time,
            memory,
            is_runnable,
        }
    }
}

/// This is far quicker than a look into `/proc`.
fn exists(id: pid_t) -> bool {
    // SAFETY: the call takes no pointer.
    unsafe { libc::getpgid(id) >= 0 }
}
