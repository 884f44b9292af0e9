//! Running somebody's program, which may do anything, in bounded time and memory.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod family;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use self::family::Family;
use crate::failure::Failure;
use crate::wording::escaped;

/// More output than this is a flood, and ends the run.
const MAX_OUTPUT_LEN: usize = 1 << 20;
/// How much of the end of standard error is kept.
const ERRORS_LEN: usize = 4 << 10;
const POLL: Duration = Duration::from_micros(500);
/// How long to wait for a stream that some process beyond our reach holds open.
const LINGER: Duration = Duration::from_secs(1);

pub struct Program<'a> {
    /// Its name, then its arguments.
    pub words: &'a [OsString],
    pub time_limit: Duration,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl Program<'_> {
    pub fn run(&self, input: String) -> Result<Run, Failure> {
        self.try_run(input).map_err(|error| {
            let name = escaped(&self.words[0].to_string_lossy());
            Failure::Unavailable(format!("cannot run {name}: {error}"))
        })
    }

    fn try_run(&self, input: String) -> io::Result<Run> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut family, start) = (Family::spawn(&mut command)?, Instant::now());

        let piped = "the three streams are piped";
        let mut stdin = family.child.stdin.take().expect(piped);
        // A program need not read its input, so failing to write it is no error.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        let output =
            Capture::start(Box::new(family.child.stdout.take().expect(piped)), Keep::Start)?;
        let errors = Capture::start(Box::new(family.child.stderr.take().expect(piped)), Keep::End)?;

        let mut ending = loop {
            match family.child.try_wait()? {
                Some(status) => break Ending::Exited(status),
                None if output.bytes().len() > MAX_OUTPUT_LEN => break Ending::Flooded,
                None if start.elapsed() > self.time_limit || family.is_interrupted() => {
                    break Ending::TimedOut;
                }
                None => thread::sleep(POLL),
            }
        };
        drop(family);
        let (output, errors) = (output.finish(), errors.finish());
        // Closing the pipe on a flood may be what ended it.
        if output.len() > MAX_OUTPUT_LEN {
            ending = Ending::Flooded;
        }
        Ok(Run { ending, output, errors })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Start,
    End,
}

/// A stream that a thread of its own drains.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn start(mut stream: Box<dyn Read + Send>, keep: Keep) -> io::Result<Self> {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let (shared, mut buffer) = (Arc::clone(&bytes), vec![0; 16 << 10]);
        let reader = thread::Builder::new().spawn(move || {
            while let Ok(len @ 1..) = stream.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&buffer[..len]);
                let len = bytes.len();
                match keep {
                    Keep::Start if len > MAX_OUTPUT_LEN => break,
                    Keep::Start => {}
                    Keep::End => drop(bytes.drain(..len.saturating_sub(ERRORS_LEN))),
                }
            }
        })?;
        Ok(Self { bytes, reader })
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < LINGER {
            thread::sleep(POLL);
        }
        std::mem::take(&mut self.bytes())
    }
}
