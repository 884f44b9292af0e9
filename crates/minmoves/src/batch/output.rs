//! Standard output and standard error, written in the order of the jobs that fill them.
//!
//! A job's output is written by its own thread or, if that has gone on to another job, by the thread of
//! the job before. So a thread that waits for input holds back no answer.
//!
//! If something cannot be written, the process ends, since another thread may be waiting for input that
//! never comes.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use crate::context::Context;
use crate::error::{Error, Status, tell};

/// A job with more output than this writes it as it goes.
const SPILL_LEN: usize = 256 << 10;
/// The finished jobs that may wait to be written while their threads go on, since jobs vary in length.
const MAX_PARKED: usize = 8;

/// What the threads share.
pub struct Queue<'a> {
    context: &'a Context,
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
    /// The status for what has been written.
    status: Status,
}

impl<'a> Queue<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, state: Mutex::default() }
    }

    pub fn status(&self) -> Status {
        self.state().status
    }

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

    /// Only the thread whose turn it is may call this.
    fn write(&self, printed: &mut Printed) {
        let status = self.status().and(printed.status);
        self.state().status = status;
        let written = self.context.check_tables();
        if let Err(error) = written.and_then(|()| printed.write().map_err(Error::Write)) {
            error.unless_closed_pipe(status).unwrap_or_else(Error::report).exit();
        }
    }
}

/// What is still to be written.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    messages: Vec<String>,
    status: Status,
}

impl Printed {
    fn write(&mut self) -> io::Result<()> {
        if !self.messages.is_empty() {
            tell(std::mem::take(&mut self.messages).join("\n"));
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.text).and_then(|()| stdout.flush());
        self.text.clear();
        written
    }
}

/// One thread's share of the output.
pub struct Output<'a> {
    queue: &'a Queue<'a>,
    /// The number of the job that it is doing, from 0.
    pub job: u64,
    printed: Printed,
}

impl<'a> Output<'a> {
    pub fn new(queue: &'a Queue<'a>) -> Self {
        Self { queue, job: 0, printed: Printed::default() }
    }

    /// For a job with little output, which may append to this directly.
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.printed.text
    }

    pub fn tell(&mut self, message: String) {
        self.printed.messages.push(message);
    }

    /// Has the run end with `status`, even if the output is closed after this job's.
    pub fn note(&mut self, status: Status) {
        self.printed.status = self.printed.status.and(status);
    }

    /// Waits until the earlier jobs are done, and writes what this one has so far.
    pub fn take_turn(&mut self) {
        self.queue.wait_for(self.job);
        self.queue.write(&mut self.printed);
    }

    /// Sees that the job's output is written, now or by another thread. An error then ends the process.
    pub fn finish_job(&mut self, done: Result<(), Error>) {
        if let Err(error) = done {
            self.take_turn();
            error.report().exit();
        }
        if self.queue.park(self.job, &mut self.printed) {
            return;
        }
        self.take_turn();
        while let Some(mut parked) = self.queue.advance() {
            self.queue.write(&mut parked);
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text().extend_from_slice(bytes);
        if self.text().len() > SPILL_LEN {
            self.take_turn();
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.take_turn();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::Global;

    #[test]
    fn only_a_few_jobs_wait_for_a_slow_one_and_they_come_back_in_order() {
        let context = Context::new(Global { tables: None, threads: None, color: None });
        let queue = Queue::new(&context);
        let park =
            |job: u8| queue.park(job.into(), &mut Printed { text: vec![job], ..<_>::default() });
        assert!(!park(0), "the job at the front is written at once");
        assert!((1..=8).rev().all(park) && !park(9));
        let written = std::iter::from_fn(|| queue.advance()).flat_map(|printed| printed.text);
        assert!(written.eq(1..=8));
    }
}
