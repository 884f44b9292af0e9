//! What a run is held to, and what came of it.

use std::process::ExitStatus;
use std::time::Duration;

use super::language::Language;
use super::usage::Peak;

/// Past any of these, a run is ended.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    /// What the program is taken to be in, until the run shows otherwise.
    pub language: Language,
    /// For the run's [time](Run::time), by its language so far.
    pub time_out: &'a dyn Fn(Language) -> Duration,
    pub output_len: usize,
    /// For all its processes together.
    pub ceiling_mebibytes: Option<u32>,
    /// For any JVM among them.
    pub heap_mebibytes: Option<u32>,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut { after: Duration },
    Flooded,
    OverCeiling { bytes: u64, ceiling_mib: u32 },
}

pub struct Run {
    pub ending: Ending,
    /// That of the process that did the work.
    pub language: Language,
    pub has_read_input: bool,
    pub output: Vec<u8>,
    /// Whether a process that it started still held its output when it had exited.
    pub left_output_open: bool,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    pub sanitiser_line: Option<String>,
    /// The first line about an exception that a thread did not catch.
    pub exception_line: Option<String>,
    /// The limit that held, if a JVM told.
    pub heap_mebibytes: Option<u32>,
    pub ran_out_of_heap: bool,
    /// Whether it is a script with CRLF line ends, and its errors quote a CR.
    pub blames_crlf: bool,
    /// Its processor time and the time that it slept, or the clock's if that is less.
    pub time: Duration,
    /// At most `time`.
    pub processor_time: Duration,
    /// `None` if the system does not tell.
    pub peak: Option<Peak>,
}

impl Run {
    pub fn has_mostly_waited(&self) -> bool {
        self.processor_time < self.time / 2
    }
}
