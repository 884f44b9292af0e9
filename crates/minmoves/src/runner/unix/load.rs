//! How much of a run's time was the machine's fault, where there is a `/proc` to tell.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use libc::pid_t;

/// Finding the processes takes about a millisecond, and the scheduler reports a wait only at its end.
const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Load {
    /// What the scheduler last said of each thread.
    threads: HashMap<PathBuf, ThreadTimes>,
    /// The time on the run's clock when it said so.
    looked_at: Duration,
    /// What the run has lost to other work so far.
    pub lost: Duration,
}

#[derive(Clone, Copy, Default)]
struct ThreadTimes {
    running: Duration,
    /// Ready to run, with no processor free.
    queued: Duration,
}

impl Load {
    pub fn is_due(&self, clock: Duration) -> bool {
        clock >= self.looked_at + INTERVAL
    }

    pub fn look_at(&mut self, processes: &[pid_t], clock: Duration) {
        let mut since_last = ThreadTimes::default();
        for process in processes {
            let threads = fs::read_dir(format!("/proc/{process}/task"));
            for thread in threads.into_iter().flatten().flatten() {
                let Some(now) = read_times(&thread.path()) else { continue };
                let before = self.threads.insert(thread.path(), now).unwrap_or_default();
                since_last.running += now.running.saturating_sub(before.running);
                since_last.queued += now.queued.saturating_sub(before.queued);
            }
        }
        self.lost += lost_in(clock - self.looked_at, since_last);
        self.looked_at = clock;
    }
}

/// Threads may queue at the same time, or behind one another, so only time when none ran can be lost.
fn lost_in(interval: Duration, all_threads: ThreadTimes) -> Duration {
    all_threads.queued.min(interval.saturating_sub(all_threads.running))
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
        for (running, queued, lost) in [(2, 6, 6), (0, 0, 0), (1, 2, 2), (16, 90, 0), (1, 90, 7)] {
            let times = ThreadTimes { running: seconds(running), queued: seconds(queued) };
            assert_eq!(lost_in(seconds(8), times), seconds(lost));
        }
    }
}
