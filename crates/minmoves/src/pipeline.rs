//! Spreading jobs over threads with the output in order.
//!
//! Each thread takes the next job, does it, waits for its turn and writes. So memory is bounded, and
//! a thread that waits for input holds back no finished answer.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::{self, Failure};

/// A job with more output than this writes it as it goes.
const SPILL_LEN: usize = 256 << 10;

pub struct Job<T> {
    pub work: T,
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

impl Output<'_> {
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

/// Runs `work` on each job from `next`. A failure ends the process, after the output before it:
/// another thread may be waiting for input that never comes.
pub fn run<T>(
    threads: impl Fn() -> usize + Sync,
    next: impl FnMut() -> Result<Option<Job<T>>, Failure> + Send,
    work: impl Fn(T, &mut Output<'_>) -> Result<(), Failure> + Sync,
) {
    let (turns, jobs) = (Turns::default(), Mutex::new((0, next)));
    let serve = |add_threads: &dyn Fn()| {
        let mut output = Output { turns: &turns, turn: 0, text: Vec::new(), messages: Vec::new() };
        loop {
            let job = {
                let mut jobs = spin_until(|| jobs.try_lock().ok()).unwrap_or_else(|| lock(&jobs));
                let (taken, next) = &mut *jobs;
                let Some(job) = next().transpose() else { return };
                (output.turn, *taken) = (*taken, *taken + 1);
                job
            };
            let done = job.and_then(|job| {
                if job.is_worth_threads {
                    add_threads();
                }
                work(job.work, &mut output)
            });
            let flushed = output.flush().map_err(Failure::from);
            if let Err(failure) = done.and(flushed) {
                std::process::exit(failure.report() as i32);
            }
            *lock(&turns.current) += 1;
            turns.changed.notify_all();
        }
    };
    let started = Once::new();
    thread::scope(|scope| {
        serve(&|| {
            started.call_once(|| {
                for _ in 1..threads() {
                    // A thread that cannot start leaves its share to the others.
                    let _ = thread::Builder::new().spawn_scoped(scope, || serve(&|| ()));
                }
            });
        });
    });
}

/// Tries for about as long as a job takes before the caller goes to sleep. Threads that sleep after
/// every job tend to be woken on one another's core, and then take turns on it.
fn spin_until<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_millis(2) {
        if let Some(success) = attempt() {
            return Some(success);
        }
        thread::yield_now();
    }
    None
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
