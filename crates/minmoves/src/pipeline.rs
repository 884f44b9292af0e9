//! Spreading jobs over threads with the output in order.
//!
//! Each thread takes the next job and does it. Its output is written in turn, by that thread or by the
//! one before it. So memory is bounded, and a thread that waits for input holds back no answer.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::{self, Failure};

/// A job with more output than this writes it as it goes.
const SPILL_LEN: usize = 256 << 10;
/// The finished jobs that may wait for their turn while their threads go on, since jobs vary in length.
const MAX_PARKED: usize = 8;

pub type Work = Box<dyn FnOnce(&mut Output<'_>) -> Result<(), Failure> + Send>;
pub type Jobs = Box<dyn FnMut() -> Result<Option<Job>, Failure> + Send>;

pub struct Job {
    pub work: Work,
    /// Whether there has been enough work to be worth more threads.
    pub is_worth_threads: bool,
}

#[derive(Default)]
struct Turns {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    current: u64,
    parked: Vec<(u64, Printed)>,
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

/// A job's share of standard output and standard error.
pub struct Output<'a> {
    turns: &'a Turns,
    turn: u64,
    printed: Printed,
}

impl<'a> Output<'a> {
    fn new(turns: &'a Turns) -> Self {
        Self { turns, turn: 0, printed: Printed::default() }
    }

    /// For a job with little output, which may append to this directly.
    #[inline]
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.printed.text
    }

    pub fn tell(&mut self, message: String) {
        self.printed.messages.push(message);
    }

    /// Does a job, and sees that what it printed is written, even if it then failed.
    fn finish(&mut self, job: Result<Job, Failure>) -> Result<(), Failure> {
        let done = job.and_then(|job| (job.work)(self));
        let mut queue = lock(&self.turns.queue);
        if done.is_ok() && queue.current != self.turn && queue.parked.len() < MAX_PARKED {
            queue.parked.push((self.turn, std::mem::take(&mut self.printed)));
            return Ok(());
        }
        drop(queue);
        done.and(self.flush().map_err(Failure::from))?;
        while let Some(mut parked) = self.pass_turn() {
            parked.write()?;
        }
        Ok(())
    }

    /// Gives the next job's output, if that job is done.
    fn pass_turn(&self) -> Option<Printed> {
        let mut queue = lock(&self.turns.queue);
        queue.current += 1;
        self.turns.changed.notify_all();
        let next = queue.parked.iter().position(|&(turn, _)| turn == queue.current)?;
        Some(queue.parked.swap_remove(next).1)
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

    fn flush(&mut self) -> io::Result<()> {
        let Turns { queue, changed } = self.turns;
        drop(changed.wait_while(lock(queue), |queue| queue.current != self.turn));
        self.printed.write()
    }
}

/// Does each job from `next`, until the first failure. It then returns at once, after the output
/// before the failure, and leaves behind any thread that is waiting for input.
pub fn run(threads: &dyn Fn() -> usize, mut next: Jobs) -> Result<(), Failure> {
    let (first, threads) = loop {
        let Some(job) = next()? else { return Ok(()) };
        if job.is_worth_threads {
            break (job, threads());
        }
        Output::new(&Turns::default()).finish(Ok(job))?;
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
