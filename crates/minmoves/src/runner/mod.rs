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

use self::capture::{Capture, ErrorLog, Printout};
pub use self::language::Language;
pub use self::start_error::CRLF_IN_SCRIPT;
#[cfg(unix)]
use self::unix::ProcessTree;
pub use self::usage::Peak;
#[cfg(windows)]
use self::windows::ProcessTree;
use crate::error::Error;
use crate::wording::escaped;

const POLL: Duration = Duration::from_micros(500);
/// How long a process that the program has left behind gets, to pass on the last of its output.
const GRACE: Duration = Duration::from_millis(250);

pub struct Program<'a> {
    /// Its name, then its arguments.
    words: &'a [OsString],
    pub language: Language,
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
    /// Less any time that it was stopped.
    pub clock: Duration,
    /// Its processor time, or `clock` if that is less.
    pub time: Duration,
    /// `None` if the system does not tell.
    pub peak: Option<Peak>,
}

impl<'a> Program<'a> {
    pub fn new(words: &'a [OsString]) -> Self {
        Self { words, language: Language::of(&words[0]) }
    }

    pub fn run(&self, input: &dyn Display, bounds: Bounds) -> Result<Run, Error> {
        let input = temporary_file(input).map_err(|error| {
            let folder = escaped(&env::temp_dir().to_string_lossy());
            Error::Unavailable(format!("cannot write the program's input in {folder}: {error}"))
        })?;
        let name = &self.words[0];
        start_error::check_script(name).and_then(|()| self.run_on(input, bounds)).map_err(|error| {
            let cause = start_error::explain(name, &error);
            let message = format!("cannot run {}: {cause}", name.display());
            Error::Start(escaped(&message))
        })
    }

    pub fn is_script_with_crlf(&self) -> bool {
        file::interpreter(&self.words[0]).is_some_and(|line| line.ends_with('\r'))
    }

    fn run_on(&self, input: File, bounds: Bounds) -> io::Result<Run> {
        let (output_reader, output_writer) = io::pipe()?;
        let (errors_reader, errors_writer) = io::pipe()?;
        let printout = Printout { bytes: Vec::new(), max_len: bounds.output_len };
        let output = Capture::start(output_reader, printout)?;
        let errors = Capture::start(errors_reader, ErrorLog::default())?;

        let words = match bounds.heap_mebibytes {
            Some(limit) => language::with_heap_limit(self.words, limit),
            None => self.words.to_vec(),
        };
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        diagnostics::allow_leaks(&mut command);
        command.stdin(input).stdout(output_writer).stderr(errors_writer);
        let mut processes = ProcessTree::spawn(command)?;
        let (ending, clock) = wait(&mut processes, &output, bounds.clock)?;
        let left_output_open = matches!(ending, Ending::Exited(_)) && !output.ends_within(GRACE);
        let usage = processes.end();

        let output = output.finish();
        let errors = errors.finish();
        Ok(Run {
            // Closing the pipe on a flood may be what ended it.
            ending: if output.is_flood() { Ending::Flooded } else { ending },
            output: output.bytes,
            left_output_open,
            sanitiser_line: errors.sanitiser_line(),
            ran_out_of_heap: self.language == Language::Java
                && diagnostics::tells_of_full_heap(&errors.end),
            errors: errors.end,
            clock,
            time: usage.processor_time.min(clock),
            peak: usage.peak,
        })
    }
}

fn wait(
    processes: &mut ProcessTree,
    output: &Capture<Printout>,
    time_out: Duration,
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
            None if output.so_far().is_flood() => return Ok((Ending::Flooded, clock)),
            None if clock > time_out => return Ok((Ending::TimedOut, clock)),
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
