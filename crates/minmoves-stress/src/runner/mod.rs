//! Running somebody's program, which may do anything, in bounded time and memory.

mod capture;
mod diagnostics;
mod file;
mod language;
mod start_error;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, thread};

use self::capture::{Capture, ErrorLog};
pub use self::language::Language;
#[cfg(unix)]
use self::unix::ProcessTree;
pub use self::usage::Peak;
#[cfg(windows)]
use self::windows::ProcessTree;
use crate::error::Error;

const POLL: Duration = Duration::from_micros(500);
/// How long a process that the program has left behind gets, to pass on the last of its output.
const GRACE: Duration = Duration::from_millis(250);

/// Somebody's solution. It reads a judge file on standard input, and is run with no shell.
pub struct Program {
    /// Its name, then its arguments.
    words: Vec<OsString>,
    language: Language,
}

/// Past any of these, a run is ended.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub clock: Duration,
    pub output_len: usize,
    /// Only for Java.
    pub heap_mebibytes: Option<u32>,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// Whether a process that it started still held its output when it had exited.
    pub left_output_open: bool,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    pub sanitiser_line: Option<String>,
    pub ran_out_of_heap: bool,
    /// Whether it is a script with CRLF line ends, and its errors quote a CR.
    pub blames_crlf: bool,
    /// Less any time that it was stopped.
    pub clock: Duration,
    /// Its processor time, or `clock` if that is less.
    pub time: Duration,
    /// `None` if the system does not tell.
    pub peak: Option<Peak>,
}

impl Program {
    /// A bare `name` is looked for in `PATH`.
    pub fn new<S: Into<OsString>>(name: S, arguments: impl IntoIterator<Item = S>) -> Self {
        let words = Vec::from_iter([name].into_iter().chain(arguments).map(S::into));
        Self { language: Language::of(&words[0]), words }
    }

    /// What it seems to be written in, which decides its [`Limits`](crate::Limits).
    pub fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn run(&self, input: &dyn Display, bounds: Bounds) -> Result<Run, Error> {
        let input = temporary_file(input).map_err(|error| {
            let folder = env::temp_dir();
            Error::Start(format!(
                "cannot write the program's input in {}: {error}",
                folder.display()
            ))
        })?;
        let name = &self.words[0];
        start_error::check_script(name).and_then(|()| self.run_on(input, bounds)).map_err(|error| {
            let cause = start_error::explain(name, &error);
            Error::Start(format!("cannot run {}: {cause}", name.display()))
        })
    }

    fn run_on(&self, input: File, bounds: Bounds) -> io::Result<Run> {
        let (output_reader, output_writer) = io::pipe()?;
        let (errors_reader, errors_writer) = io::pipe()?;
        let output =
            Capture::start(output_reader, bounds.output_len as u64, Vec::extend_from_slice)?;
        let errors = Capture::start(errors_reader, u64::MAX, ErrorLog::add)?;

        let words = match bounds.heap_mebibytes {
            Some(limit) => language::with_heap_limit(&self.words, limit),
            None => self.words.clone(),
        };
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        diagnostics::allow_leaks(&mut command);
        command.stdin(input).stdout(output_writer).stderr(errors_writer);
        let mut processes = ProcessTree::spawn(command)?;
        let (ending, clock) = wait(&mut processes, &output, bounds)?;
        let left_output_open = matches!(ending, Ending::Exited(_)) && !output.ends_within(GRACE);
        let usage = processes.end();

        let output = output.finish();
        let errors = errors.finish();
        Ok(Run {
            // Closing the pipe on a flood may be what ended it.
            ending: if output.len() > bounds.output_len { Ending::Flooded } else { ending },
            output,
            left_output_open,
            sanitiser_line: errors.sanitiser_line(),
            ran_out_of_heap: self.language == Language::Java
                && diagnostics::tells_of_full_heap(&errors.end),
            blames_crlf: errors.end.contains(&b'\r')
                && file::interpreter(&self.words[0]).is_some_and(|line| line.ends_with('\r')),
            errors: errors.end,
            clock,
            time: usage.processor_time.min(clock),
            peak: usage.peak,
        })
    }
}

fn wait(
    processes: &mut ProcessTree,
    output: &Capture<Vec<u8>>,
    bounds: Bounds,
) -> io::Result<(Ending, Duration)> {
    let mut clock = Duration::ZERO;
    let mut last_poll = Instant::now();
    loop {
        thread::sleep(POLL);
        let status = processes.try_wait()?;
        let now = Instant::now();
        if processes.follow_signals() {
            last_poll = Instant::now();
        } else {
            clock += now - last_poll;
            last_poll = now;
        }
        match status {
            Some(status) => return Ok((Ending::Exited(status), clock)),
            None if output.so_far().len() > bounds.output_len => {
                return Ok((Ending::Flooded, clock));
            }
            None if clock > bounds.clock => return Ok((Ending::TimedOut, clock)),
            None => {}
        }
    }
}

/// Judges give a program a file, which it may size, map or rewind. This one has no name.
fn temporary_file(text: &dyn Display) -> io::Result<File> {
    let mut writer = BufWriter::new(tempfile::tempfile()?);
    write!(writer, "{text}")?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(file)
}
