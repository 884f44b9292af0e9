//! Standard output and standard error, written in the order of the jobs that fill them.
//!
//! A job's output is written by its own thread or, if that has gone on to another job, by the thread of
//! the job before. So a thread that waits for input holds back no answer.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use crate::failure;

/// A job with more output than this writes it as it goes.
const SPILL_LEN: usize = 256 << 10;
/// The finished jobs that may wait to be written while their threads go on, since jobs vary in length.
const MAX_PARKED: usize = 8;

/// What the threads share.
#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The number of the job whose output comes next.
    front: u64,
    parked: Vec<(u64, Printed)>,
    /// The threads that sleep until their job is at the front. Each is woken alone, since waking all of
    /// them for every job would cost more than the jobs do.
    sleepers: Vec<(u64, Thread)>,
}

impl Queue {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a finished job's output to be written later, if it must wait and there is room.
    fn park(&self, job: u64, printed: &mut Printed) -> bool {
        let mut state = self.state();
        let is_parked = state.front != job && state.parked.len() < MAX_PARKED;
        if is_parked {
            state.parked.push((job, std::mem::take(printed)));
        }
        is_parked
    }

    fn wait_for(&self, job: u64) {
        let mut state = self.state();
        if state.front != job {
            state.sleepers.push((job, thread::current()));
        }
        while state.front != job {
            drop(state);
            thread::park();
            state = self.state();
        }
    }

    /// Moves on to the next job, and gives its output if that is parked.
    fn advance(&self) -> Option<Printed> {
        let mut state = self.state();
        state.front += 1;
        if let Some(sleeper) = state.sleepers.iter().position(|(job, _)| *job == state.front) {
            state.sleepers.swap_remove(sleeper).1.unpark();
        }
        let next = state.parked.iter().position(|&(job, _)| job == state.front)?;
        Some(state.parked.swap_remove(next).1)
    }
}

/// What is still to be written.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    messages: Vec<String>,
}

impl Printed {
    fn write(&mut self) -> io::Result<()> {
        if !self.messages.is_empty() {
            failure::tell(std::mem::take(&mut self.messages).join("\n"));
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.text).and_then(|()| stdout.flush());
        self.text.clear();
        written
    }
}

/// One thread's share of the output.
pub struct Output<'a> {
    queue: &'a Queue,
    /// The number of the job that it is doing, from 0.
    pub job: u64,
    printed: Printed,
}

impl<'a> Output<'a> {
    pub fn new(queue: &'a Queue) -> Self {
        Self { queue, job: 0, printed: Printed::default() }
    }

    /// For a job with little output, which may append to this directly.
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.printed.text
    }

    pub fn tell(&mut self, message: String) {
        self.printed.messages.push(message);
    }

    /// Sees that the job's output is written, now or by another thread.
    pub fn finish_job(&mut self) -> io::Result<()> {
        if self.queue.park(self.job, &mut self.printed) {
            return Ok(());
        }
        self.flush()?;
        while let Some(mut parked) = self.queue.advance() {
            parked.write()?;
        }
        Ok(())
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text().extend_from_slice(bytes);
        if self.text().len() > SPILL_LEN { self.flush() } else { Ok(()) }
    }

    /// Waits until the earlier jobs have been written.
    fn flush(&mut self) -> io::Result<()> {
        self.queue.wait_for(self.job);
        self.printed.write()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_job_lets_only_a_few_others_wait_for_it() {
        let queue = Queue::default();
        let parked = (1..100).filter(|&job| queue.park(job, &mut Printed::default()));
        assert!((1..=16).contains(&parked.count()));
    }
}
