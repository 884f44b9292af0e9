//! Running somebody's program, which may do anything, in bounded time and memory.

mod capture;
mod causes;
mod file;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, thread};

use self::capture::{Capture, Keep};
pub use self::causes::CRLF_IN_SCRIPT;
#[cfg(unix)]
use self::unix::ProcessTree;
#[cfg(windows)]
use self::windows::ProcessTree;
use crate::failure::Failure;
use crate::wording::escaped;

/// How much of the end of standard error is kept.
const ERRORS_LEN: usize = 64 << 10;
const POLL: Duration = Duration::from_micros(500);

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
    /// By the clock, less any time that this process was stopped.
    pub time: Duration,
    /// The most bytes that any one of its processes held, if the system tells.
    pub peak_memory: Option<u64>,
}

impl Program<'_> {
    /// More than `max_output` bytes of output are a flood, which ends the run.
    pub fn run(&self, input: &dyn Display, max_output: usize) -> Result<Run, Failure> {
        let input = temporary_file(input).map_err(|error| {
            let folder = escaped(&env::temp_dir().to_string_lossy());
            Failure::Unavailable(format!("cannot write the program's input in {folder}: {error}"))
        })?;
        let name = &self.words[0];
        causes::check_script(name).and_then(|()| self.run_on(input, max_output)).map_err(|error| {
            let cause = causes::of_failed_start(name, &error);
            let message = format!("cannot run {}: {cause}", name.display());
            Failure::Unavailable(escaped(&message))
        })
    }

    pub fn is_script_with_crlf(&self) -> bool {
        file::interpreter(&self.words[0]).is_some_and(|line| line.ends_with('\r'))
    }

    fn run_on(&self, input: File, max_output: usize) -> io::Result<Run> {
        let (output_reader, output_writer) = io::pipe()?;
        let (errors_reader, errors_writer) = io::pipe()?;
        let output = Capture::start(output_reader, Keep::Start(max_output))?;
        let errors = Capture::start(errors_reader, Keep::End(ERRORS_LEN))?;

        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command.stdin(input).stdout(output_writer).stderr(errors_writer);
        let mut processes = ProcessTree::spawn(command)?;
        let (mut ending, time) = self.wait(&mut processes, &output, max_output)?;
        let peak_memory = processes.end();

        let output = output.finish();
        let errors = errors.finish();
        // Closing the pipe on a flood may be what ended it.
        if output.len() > max_output {
            ending = Ending::Flooded;
        }
        Ok(Run { ending, output, errors, time, peak_memory })
    }

    fn wait(
        &self,
        processes: &mut ProcessTree,
        output: &Capture,
        max_output: usize,
    ) -> io::Result<(Ending, Duration)> {
        let mut time = Duration::ZERO;
        let mut last_poll = Instant::now();
        loop {
            thread::sleep(POLL);
            let status = processes.try_wait()?;
            let now = Instant::now();
            if processes.follow_signals() {
                last_poll = Instant::now();
            } else {
                time += now - last_poll;
                last_poll = now;
            }
            match status {
                Some(status) => return Ok((Ending::Exited(status), time)),
                None if output.len() > max_output => return Ok((Ending::Flooded, time)),
                None if time > self.time_limit => return Ok((Ending::TimedOut, time)),
                None => {}
            }
        }
    }
}

/// Judges give a program a file, which it may size, map or rewind. This one has no name. The text is
/// never held whole, since what this process holds counts towards the program's peak.
fn temporary_file(text: &dyn Display) -> io::Result<File> {
    let mut writer = BufWriter::new(tempfile::tempfile()?);
    write!(writer, "{text}")?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(file)
}
