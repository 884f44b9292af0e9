//! Keeping a bounded part of what a program prints.

use std::io::{self, PipeReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::diagnostics::{is_sanitiser_report, is_uncaught_exception};
use super::java;

/// How long to wait for a pipe that some process beyond our reach holds open.
const LINGER: Duration = Duration::from_secs(1);
/// At least so much of the end of standard error is kept.
const ERRORS_LEN: usize = 64 << 10;

/// Standard error, which may be of any length.
#[derive(Default)]
pub struct ErrorLog {
    pub end: Vec<u8>,
    /// The first line from a sanitiser, which may report an error and let the program go on.
    pub sanitiser_line: Option<String>,
    /// The first about an uncaught exception, which ends only its own thread.
    pub exception_line: Option<String>,
    pub heap_mebibytes: Option<u32>,
}

impl ErrorLog {
    pub fn add(&mut self, bytes: &[u8]) {
        self.end.extend(bytes);
        if self.end.len() > 2 * ERRORS_LEN {
            self.note_reports();
            self.end.drain(..self.end.len().saturating_sub(ERRORS_LEN));
        }
    }

    /// Fills the other fields from `end`.
    pub fn note_reports(&mut self) {
        self.heap_mebibytes = java::take_own_lines(&mut self.end).or(self.heap_mebibytes);
        for line in String::from_utf8_lossy(&self.end).lines() {
            if self.sanitiser_line.is_none() && is_sanitiser_report(line) {
                self.sanitiser_line = Some(line.into());
            }
            if self.exception_line.is_none() && is_uncaught_exception(line) {
                self.exception_line = Some(line.into());
            }
        }
    }
}

/// A pipe that a thread of its own drains.
pub struct Capture<K> {
    kept: Arc<Mutex<K>>,
    /// Nothing is sent. The thread drops its end when the stream ends.
    ended: Receiver<()>,
}

impl<K: Default + Send + 'static> Capture<K> {
    /// `keep` takes the next bytes. The pipe is closed after more than `max_len` of them.
    pub fn start(pipe: PipeReader, max_len: u64, keep: fn(&mut K, &[u8])) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        enlarge(&pipe);
        let kept = Arc::new(Mutex::default());
        let shared = Arc::clone(&kept);
        let mut pipe = pipe.take(max_len.saturating_add(1));
        let (reading, ended) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 16 << 10];
            while let Ok(len @ 1..) = pipe.read(&mut buffer) {
                keep(&mut lock(&shared), &buffer[..len]);
            }
            drop(reading);
        })?;
        Ok(Self { kept, ended })
    }

    pub fn so_far(&self) -> MutexGuard<'_, K> {
        lock(&self.kept)
    }

    /// Waits for the stream to end, and says whether it did.
    pub fn ends_within(&self, time: Duration) -> bool {
        self.ended.recv_timeout(time) == Err(RecvTimeoutError::Disconnected)
    }

    pub fn finish(self) -> K {
        self.ends_within(LINGER);
        std::mem::take(&mut self.so_far())
    }
}

/// At `process.exit`, Node drops whatever its pipe had no room for. A judge's file always has room.
#[cfg(target_os = "linux")]
fn enlarge(pipe: &PipeReader) {
    use std::os::fd::AsRawFd;

    /// The most that any user may ask for, by default.
    const CAPACITY: libc::c_int = 1 << 20;
    // SAFETY: the pipe is open, and the call takes no pointer. If it is refused, the pipe stays as it is.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, CAPACITY) };
}

fn lock<K>(kept: &Mutex<K>) -> MutexGuard<'_, K> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
