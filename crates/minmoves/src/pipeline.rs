//! Spreading jobs over threads with the output in order.
//!
//! Each thread takes the next job, does it, waits for its turn and writes. So memory is bounded, and
//! a thread that waits for input holds back no finished answer.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::{self, Failure};

/// A job with more output than this writes it as it goes.
const SPILL_LEN: usize = 256 << 10;

pub type Work = Box<dyn FnOnce(&mut Output<'_>) -> Result<(), Failure> + Send>;
pub type Jobs = Box<dyn FnMut() -> Result<Option<Job>, Failure> + Send>;

pub struct Job {
    pub work: Work,
    /// Whether there has been enough work to be worth more threads.
    pub is_worth_threads: bool,
}

#[derive(Default)]
struct Turns {
    current: Mutex<u64>,
    changed: Condvar,
}

/// A job's share of standard output and standard error.
pub struct Output<'a> {
    turns: &'a Turns,
    turn: u64,
    /// What is still to be written. A job with little output may append to it directly.
    pub text: Vec<u8>,
    messages: Vec<String>,
}

impl<'a> Output<'a> {
    fn new(turns: &'a Turns) -> Self {
        Self { turns, turn: 0, text: Vec::new(), messages: Vec::new() }
    }

    /// Does a job, and writes what it printed even if it then failed.
    fn finish(&mut self, job: Result<Job, Failure>) -> Result<(), Failure> {
        let done = job.and_then(|job| (job.work)(self));
        done.and(self.flush().map_err(Failure::from))
    }

    pub fn tell(&mut self, message: String) {
        self.messages.push(message);
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text.extend_from_slice(bytes);
        if self.text.len() > SPILL_LEN { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        spin_until(|| (*lock(&self.turns.current) == self.turn).then_some(()));
        drop(self.turns.changed.wait_while(lock(&self.turns.current), |turn| *turn != self.turn));
        if !self.messages.is_empty() {
            failure::tell(std::mem::take(&mut self.messages).join("\n"));
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&self.text).and_then(|()| stdout.flush());
        self.text.clear();
        written
    }
}

/// Does each job from `next`, until the first failure. It then returns at once, after the output
/// before the failure, and leaves behind any thread that is waiting for input.
pub fn run(threads: &dyn Fn() -> usize, mut next: Jobs) -> Result<(), Failure> {
    let alone = Turns::default();
    let (first, threads) = loop {
        let Some(job) = next()? else { return Ok(()) };
        if job.is_worth_threads {
            break (job, threads());
        }
        Output::new(&alone).finish(Ok(job))?;
    };

    let mut first = Some(first);
    let jobs = Mutex::new((0, move || first.take().map_or_else(&mut next, |job| Ok(Some(job)))));
    let turns = Turns::default();
    let serve = Arc::new(move || {
        let mut output = Output::new(&turns);
        loop {
            let job = {
                let mut jobs = spin_until(|| jobs.try_lock().ok()).unwrap_or_else(|| lock(&jobs));
                let (taken, next) = &mut *jobs;
                let Some(job) = next().transpose() else { return Ok(()) };
                (output.turn, *taken) = (*taken, *taken + 1);
                job
            };
            output.finish(job)?;
            *lock(&turns.current) += 1;
            turns.changed.notify_all();
        }
    });
    let (sender, outcomes) = mpsc::channel();
    let spawn = |_: &usize| {
        let (serve, sender) = (Arc::clone(&serve), sender.clone());
        thread::Builder::new().spawn(move || sender.send(serve())).is_ok()
    };
    // A thread that cannot start leaves its share to the others.
    match if threads > 1 { (0..threads).filter(spawn).count() } else { 0 } {
        0 => serve(),
        started => outcomes.into_iter().take(started).collect(),
    }
}

/// Tries for about as long as a job takes before the caller goes to sleep. Threads that sleep after
/// every job tend to be woken on one another's core, and then take turns on it.
fn spin_until<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let mut start = None;
    loop {
        match attempt() {
            None if start.get_or_insert_with(Instant::now).elapsed() < Duration::from_millis(2) => {
                thread::yield_now()
            }
            outcome => return outcome,
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
