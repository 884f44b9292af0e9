//! How much of a run's time was the machine's fault, where there is a `/proc` to tell.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use libc::pid_t;

/// What the scheduler last said of each thread, kept after the thread has gone.
#[derive(Default)]
pub struct Load {
    threads: HashMap<PathBuf, ThreadTimes>,
    total: ThreadTimes,
}

#[derive(Clone, Copy, Default)]
struct ThreadTimes {
    running: Duration,
    /// Ready to run, with no processor free.
    queued: Duration,
}

impl Load {
    pub fn look_at(&mut self, processes: &[pid_t]) {
        for process in processes {
            let threads = fs::read_dir(format!("/proc/{process}/task"));
            for thread in threads.into_iter().flatten().flatten() {
                if let Some(times) = read_times(&thread.path()) {
                    self.threads.insert(thread.path(), times);
                }
            }
        }
        self.total.running = self.threads.values().map(|times| times.running).sum();
        self.total.queued = self.threads.values().map(|times| times.queued).sum();
    }

    /// What `clock` would show on an idle machine. Threads may queue at the same time, or behind one
    /// another, so the time that they ran counts in any case.
    pub fn own_time(&self, clock: Duration) -> Duration {
        clock.saturating_sub(self.total.queued).max(self.total.running).min(clock)
    }
}

fn read_times(thread: &Path) -> Option<ThreadTimes> {
    let text = fs::read_to_string(thread.join("schedstat")).ok()?;
    let mut fields = text.split(' ').map(|nanos| nanos.parse().ok().map(Duration::from_nanos));
    let running = fields.next()??;
    let queued = fields.next()??;
    Some(ThreadTimes { running, queued })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_for_a_processor_is_left_out_and_sleeping_is_not() {
        let seconds = Duration::from_secs;
        for (clock, running, queued, own) in
            [(8, 2, 6, 2), (4, 0, 0, 4), (5, 1, 2, 3), (4, 8, 90, 4)]
        {
            let total = ThreadTimes { running: seconds(running), queued: seconds(queued) };
            assert_eq!(Load { total, ..Load::default() }.own_time(seconds(clock)), seconds(own));
        }
    }
}
