//! Keeping a bounded part of what a program prints.

use std::io::{self, PipeReader, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long to wait for a pipe that some process beyond our reach holds open.
const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum Keep {
    /// Close the pipe after more than so many bytes.
    Start(usize),
    /// Read on, and keep the last so many bytes.
    End(usize),
}

/// A pipe that a thread of its own drains.
pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    pub fn start(pipe: PipeReader, keep: Keep) -> io::Result<Self> {
        let bytes = Arc::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::Builder::new().spawn(move || drain(pipe, keep, &shared))?;
        Ok(Self { bytes, reader })
    }

    pub fn len(&self) -> usize {
        lock(&self.bytes).len()
    }

    pub fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < LINGER {
            thread::sleep(Duration::from_micros(500));
        }
        std::mem::take(&mut lock(&self.bytes))
    }
}

fn drain(mut pipe: PipeReader, keep: Keep, bytes: &Mutex<Vec<u8>>) {
    let mut buffer = vec![0; 16 << 10];
    while let Ok(len @ 1..) = pipe.read(&mut buffer) {
        let mut bytes = lock(bytes);
        bytes.extend(&buffer[..len]);
        match keep {
            Keep::Start(limit) if bytes.len() > limit => break,
            Keep::Start(_) => {}
            Keep::End(limit) => {
                let surplus = bytes.len().saturating_sub(limit);
                bytes.drain(..surplus);
            }
        }
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}
