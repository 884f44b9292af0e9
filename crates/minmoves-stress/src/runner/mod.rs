//! Running somebody's program, which may do anything, in bounded time and memory.

mod capture;
mod diagnostics;
mod file;
mod input;
mod java;
mod language;
mod run;
mod start_error;
#[cfg(unix)]
mod unix;
mod usage;
mod watch;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::fmt::Display;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use self::capture::{Capture, ErrorLog};
pub use self::diagnostics::{has_stack_trace, sanitiser_fault};
use self::input::Input;
use self::language::Executables;
pub use self::language::Language;
pub use self::run::{Bounds, Ending, Run};
#[cfg(unix)]
use self::unix::ProcessTree;
pub use self::usage::Peak;
use self::usage::Process;
use self::watch::Watch;
#[cfg(windows)]
use self::windows::ProcessTree;
use crate::error::Error;

/// The time between looks doubles from the first of these to the second, so that even a short run is seen.
const MIN_INTERVAL: Duration = Duration::from_millis(2);
const MAX_INTERVAL: Duration = Duration::from_millis(10);
/// How often to ask whether a program has exited, once it has closed its output.
const POLL: Duration = Duration::from_micros(250);
/// How long a process that the program has left behind gets, to pass on the last of its output.
const GRACE: Duration = Duration::from_millis(250);

/// Somebody's solution. It reads a judge file on standard input, and is run with no shell.
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    executables: Executables,
    language: Language,
}

impl Program {
    /// A bare `name` is looked for in `PATH`.
    pub fn new<S: Into<OsString>>(name: S, arguments: impl IntoIterator<Item = S>) -> Self {
        let name = name.into();
        let arguments = arguments.into_iter().map(S::into).collect();
        let executables = Executables::default();
        let language = Language::of_program(&name, &executables);
        Self { name, arguments, executables, language }
    }

    /// What it seems to be written in. A run that shows which process does the work goes by that one.
    pub fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn run(&self, input: &dyn Display, bounds: Bounds<'_>) -> Result<Run, Error> {
        let input = Input::new(input).map_err(|error| {
            let folder = env::temp_dir();
            Error::Start(format!(
                "cannot write the program's input in {}: {error}",
                folder.display()
            ))
        })?;
        let run = start_error::check_script(&self.name).and_then(|()| self.run_on(&input, bounds));
        run.map_err(|error| {
            let cause = start_error::explain(&self.name, &error);
            Error::Start(format!("cannot run {}: {cause}", self.name.display()))
        })
    }

    fn run_on(&self, input: &Input, bounds: Bounds<'_>) -> io::Result<Run> {
        let (output_reader, output_writer) = io::pipe()?;
        let (errors_reader, errors_writer) = io::pipe()?;
        let output =
            Capture::start(output_reader, bounds.output_len as u64, Vec::extend_from_slice)?;
        let errors = Capture::start(errors_reader, u64::MAX, ErrorLog::add)?;

        let mut command = Command::new(&self.name);
        command.args(&self.arguments);
        command.stdin(input.for_program()?).stdout(output_writer).stderr(errors_writer);
        diagnostics::allow_leaks(&mut command);
        if let Some(mebibytes) = bounds.heap_mebibytes {
            java::limit_heap(&mut command, mebibytes);
        }

        let mut tree = ProcessTree::spawn(command)?;
        let mut watch = Watch::new(&self.executables, bounds.language);
        let ending = wait(&mut tree, &mut watch, &output, bounds)?;
        let left_output_open = matches!(ending, Ending::Exited(_)) && !output.ends_within(GRACE);
        let usage = tree.end();
        watch.finish(usage.processor_time);

        let mut output = output.finish();
        let mut errors = errors.finish();
        errors.note_reports();
        // Closing the pipe on a flood may be what ended it.
        let ending = if output.len() > bounds.output_len { Ending::Flooded } else { ending };
        // A script may send both streams to standard output.
        let heap_in_output = java::take_own_lines(&mut output);
        let has_full_heap =
            java::tells_of_full_heap(&errors.end) || java::tells_of_full_heap(&output);
        let language = watch.language();
        Ok(Run {
            ending,
            language,
            has_read_input: input.has_been_read(),
            output,
            left_output_open,
            heap_mebibytes: errors.heap_mebibytes.or(heap_in_output),
            ran_out_of_heap: language == Language::Java && has_full_heap,
            blames_crlf: errors.end.contains(&b'\r')
                && file::interpreter(&self.name).is_some_and(|line| line.ends_with('\r')),
            sanitiser_line: errors.sanitiser_line,
            exception_line: errors.exception_line,
            errors: errors.end,
            time: watch.time(),
            processor_time: usage.processor_time.min(watch.time()),
            peak: watch.peak_of_program(usage.peak),
        })
    }
}

/// Watches the program until it exits, or passes one of its bounds.
fn wait(
    tree: &mut ProcessTree,
    watch: &mut Watch<'_>,
    output: &Capture<Vec<u8>>,
    bounds: Bounds<'_>,
) -> io::Result<Ending> {
    let mut last_look = Instant::now();
    loop {
        let processes = tree.look();
        watch.look_at(&processes);
        let time_out = (bounds.time_out)(watch.language());
        if watch.time() >= time_out {
            return Ok(Ending::TimedOut { after: time_out });
        }
        if let Some(ending) = over_ceiling(tree, &processes, bounds) {
            return Ok(ending);
        }

        let interval = watch.clock().clamp(MIN_INTERVAL, MAX_INTERVAL);
        let status = status_within(tree, output, interval)?;
        let was_stopped = tree.follow_signals();
        let now = Instant::now();
        if !was_stopped {
            watch.let_pass(now - last_look);
        }
        last_look = now;
        if let Some(status) = status {
            return Ok(Ending::Exited(status));
        }
        if output.so_far().len() > bounds.output_len {
            return Ok(Ending::Flooded);
        }
    }
}

fn over_ceiling(tree: &ProcessTree, processes: &[Process], bounds: Bounds<'_>) -> Option<Ending> {
    let ceiling_mib = bounds.ceiling_mebibytes?;
    let ceiling = u64::from(ceiling_mib) << 20;
    let mut bytes = processes.iter().map(|process| process.memory).sum();
    // That sum counts a shared page several times, but is far quicker to get.
    if bytes >= ceiling && processes.len() > 1 {
        bytes = tree.memory_without_repeats().unwrap_or(bytes);
    }
    (bytes >= ceiling).then_some(Ending::OverCeiling { bytes, ceiling_mib })
}

/// The end of the output wakes us, since a program's exit usually comes with it.
fn status_within(
    tree: &mut ProcessTree,
    output: &Capture<Vec<u8>>,
    interval: Duration,
) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    output.ends_within(interval);
    loop {
        let status = tree.try_wait()?;
        if status.is_some() || start.elapsed() >= interval {
            return Ok(status);
        }
        thread::sleep(POLL);
    }
}
