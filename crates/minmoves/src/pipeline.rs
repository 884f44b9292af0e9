//! Spreading jobs over threads. Each thread takes the next job and does it, so memory is bounded.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::failure::Failure;
use crate::output::{Output, Queue};

/// About as long as a job takes.
const SPIN_TIME: Duration = Duration::from_millis(2);

pub struct Job<T> {
    pub task: T,
    /// Whether there has been enough work to be worth more threads.
    pub is_worth_threads: bool,
}

/// Does `work` on each job from `next`, with the output in order. `threads` is asked only once a job
/// is worth them.
///
/// A failure ends the process, after the output that comes before it. It is not returned, since another
/// thread may be waiting for input that never comes.
pub fn run<T>(
    threads: &dyn Fn() -> usize,
    next: impl FnMut() -> Result<Option<Job<T>>, Failure> + Send,
    work: impl Fn(T, &mut Output<'_>) -> Result<(), Failure> + Sync,
) {
    let jobs = Mutex::new(Jobs { next, taken: 0 });
    on_threads(threads, &|out, start_threads| {
        let Some(job) = lock_eagerly(&jobs).take(out)? else { return Ok(Progress::NoMoreJobs) };
        if job.is_worth_threads {
            start_threads();
        }
        work(job.task, out)?;
        Ok(Progress::JobDone)
    });
}

struct Jobs<F> {
    next: F,
    taken: u64,
}

impl<T, F: FnMut() -> Result<Option<T>, Failure>> Jobs<F> {
    /// Takes the next job, and gives `out` its place in the order.
    fn take(&mut self, out: &mut Output<'_>) -> Result<Option<T>, Failure> {
        out.job = self.taken;
        self.taken += 1;
        (self.next)()
    }
}

enum Progress {
    JobDone,
    NoMoreJobs,
}

/// Takes one job and does it. It may call its second argument to start the other threads.
type Step<'a> = &'a (dyn Fn(&mut Output<'_>, &mut dyn FnMut()) -> Result<Progress, Failure> + Sync);

/// Repeats `step` on this thread, and on the others once it starts them.
fn on_threads(threads: &dyn Fn() -> usize, step: Step<'_>) {
    let queue = Queue::default();
    thread::scope(|scope| {
        let mut has_started = false;
        serve(&queue, step, &mut || {
            if std::mem::replace(&mut has_started, true) {
                return;
            }
            for _ in 1..threads() {
                // A thread that cannot start leaves its share to the others.
                let builder = thread::Builder::new();
                let _ = builder.spawn_scoped(scope, || serve(&queue, step, &mut || {}));
            }
        });
    });
}

fn serve(queue: &Queue, step: Step<'_>, start_threads: &mut dyn FnMut()) {
    let mut out = Output::new(queue);
    loop {
        match step(&mut out, start_threads) {
            Ok(Progress::NoMoreJobs) => return,
            Ok(Progress::JobDone) => {
                out.finish_job().unwrap_or_else(|error| Failure::from(error).exit());
            }
            Err(failure) => {
                let _ = out.flush();
                failure.exit();
            }
        }
    }
}

/// Tries for a while before it goes to sleep. Threads that sleep after every job tend to be woken on
/// one another's core, and then share it.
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
