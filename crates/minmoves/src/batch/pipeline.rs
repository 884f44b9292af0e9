//! Spreading jobs over threads. Each thread takes the next job and does it, so memory is bounded.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use super::output::{Output, Queue};
use crate::context::Context;
use crate::error::{Error, Status};

/// About as long as a job takes.
const SPIN_TIME: Duration = Duration::from_millis(2);

pub struct Job<T> {
    pub task: T,
    /// Whether there is enough work to be worth more threads.
    pub is_worth_threads: bool,
}

/// Does one job, on this thread.
pub fn run_once(
    context: &Context,
    work: impl FnOnce(&mut Output<'_>) -> Result<(), Error>,
) -> Status {
    let queue = Queue::new(context);
    let mut out = Output::new(&queue);
    let done = work(&mut out);
    out.finish_job(done);
    queue.status()
}

/// Does `work` on each job from `next`, with the output in order. A job has up to `job_len` cases.
///
/// An error ends the process, after the output that comes before it.
pub fn run<T: Send>(
    context: &Context,
    job_len: usize,
    mut next: impl FnMut() -> Result<Option<Job<T>>, Error> + Send,
    work: impl Fn(T, &mut Output<'_>) -> Result<(), Error> + Sync,
) -> Status {
    let mut jobs = (0..).zip(iter::from_fn(|| next().transpose())).peekable();
    let do_job = |number, job: Result<Job<T>, Error>, out: &mut Output<'_>| {
        out.job = number;
        // The wait for this job may have been long.
        let done = context.check_tables().and_then(|()| work(job?.task, out));
        out.finish_job(done);
    };
    let queue = Queue::new(context);

    let mut out = Output::new(&queue);
    while let Some((number, job)) = jobs.next_if(|(_, job)| !is_worth_threads(job)) {
        do_job(number, job, &mut out);
    }
    if jobs.peek().is_none() {
        return queue.status();
    }

    let jobs = Mutex::new(jobs);
    let has_jobs = || lock_eagerly(&jobs).peek().is_some();
    on_threads(context.threads(job_len), &has_jobs, &|| {
        let mut out = Output::new(&queue);
        loop {
            let Some((number, job)) = lock_eagerly(&jobs).next() else { return };
            do_job(number, job, &mut out);
        }
    });
    queue.status()
}

fn is_worth_threads<T>(job: &Result<Job<T>, Error>) -> bool {
    job.as_ref().is_ok_and(|job| job.is_worth_threads)
}

/// Runs `serve` on up to so many threads, and starts none once the jobs have run out. This one only waits
/// for them: if it stayed busy, a new thread could spend its first milliseconds queued behind it on the
/// same core.
fn on_threads(threads: usize, has_jobs: &dyn Fn() -> bool, serve: &(dyn Fn() + Sync)) {
    if threads == 1 {
        return serve();
    }
    thread::scope(|scope| {
        for _ in (0..threads).take_while(|_| has_jobs()) {
            if thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                // The system allows no more, so this thread does a share after all.
                return serve();
            }
        }
    });
}

/// Tries for a while before it goes to sleep. Threads that sleep after every job tend to be woken on
/// one another's core, and then share it, which slows a batch of quick cases such as the grid's.
fn lock_eagerly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let mut start = None;
    loop {
        if let Ok(guard) = mutex.try_lock() {
            return guard;
        }
        if start.get_or_insert_with(Instant::now).elapsed() > SPIN_TIME {
            return mutex.lock().unwrap_or_else(PoisonError::into_inner);
        }
        thread::yield_now();
    }
}
