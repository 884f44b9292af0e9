//! Keeping a bounded part of what a program prints.

use std::io::{self, PipeReader, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::diagnostics::is_sanitiser_report;

/// How long to wait for a pipe that some process beyond our reach holds open.
const LINGER: Duration = Duration::from_secs(1);
/// At least so much of the end of standard error is kept.
const ERRORS_LEN: usize = 64 << 10;

/// Standard error, which may be of any length.
#[derive(Default)]
pub struct ErrorLog {
    pub end: Vec<u8>,
    /// What [`sanitiser_line`](Self::sanitiser_line) found before bytes were dropped.
    earlier_sanitiser_line: Option<String>,
}

impl ErrorLog {
    /// The first line that is from a sanitiser, which may report an error and let the program go on.
    pub fn sanitiser_line(&self) -> Option<String> {
        let search = || {
            let text = String::from_utf8_lossy(&self.end);
            text.lines().find(|line| is_sanitiser_report(line)).map(String::from)
        };
        self.earlier_sanitiser_line.clone().or_else(search)
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.end.extend(bytes);
        if self.end.len() > 2 * ERRORS_LEN {
            self.earlier_sanitiser_line = self.sanitiser_line();
            self.end.drain(..ERRORS_LEN);
        }
    }
}

/// A pipe that a thread of its own drains.
pub struct Capture<K> {
    kept: Arc<Mutex<K>>,
    reader: JoinHandle<()>,
}

impl<K: Default + Send + 'static> Capture<K> {
    /// `keep` takes the next bytes. The pipe is closed after more than `max_len` of them.
    pub fn start(pipe: PipeReader, max_len: u64, keep: fn(&mut K, &[u8])) -> io::Result<Self> {
        let kept = Arc::new(Mutex::default());
        let shared = Arc::clone(&kept);
        let mut pipe = pipe.take(max_len.saturating_add(1));
        let reader = thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 16 << 10];
            while let Ok(len @ 1..) = pipe.read(&mut buffer) {
                keep(&mut lock(&shared), &buffer[..len]);
            }
        })?;
        Ok(Self { kept, reader })
    }

    pub fn so_far(&self) -> MutexGuard<'_, K> {
        lock(&self.kept)
    }

    /// Waits for the stream to end, and says whether it did.
    pub fn ends_within(&self, time: Duration) -> bool {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < time {
            thread::sleep(Duration::from_micros(500));
        }
        self.reader.is_finished()
    }

    pub fn finish(self) -> K {
        self.ends_within(LINGER);
        std::mem::take(&mut self.so_far())
    }
}

fn lock<K>(kept: &Mutex<K>) -> MutexGuard<'_, K> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
