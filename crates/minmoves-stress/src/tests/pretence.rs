//! Programs that only pretend to run and to take time.

use std::cell::{Cell, RefCell};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use minmoves_core::Tables;
use minmoves_core::grid::{Board, Solver};
use minmoves_core::judge::Judge;
use minmoves_core::scramble::{Scrambler, seeds};

use crate::runner::{Bounds, Ending, Peak, Run};
use crate::trial::positions;
use crate::{Case, Cases, Diagnosis, Language, Limits, Record, Tester};

const FOR_EVER: f64 = 1e9;

/// One run, which starts out as that of a right program that takes no time.
pub struct Pretence {
    /// Of each case.
    pub distances: Vec<usize>,
    /// The runs before this one.
    pub earlier_runs: usize,
    pub output: String,
    /// Whether the output is there even if the run is ended.
    pub flushes: bool,
    /// Of work.
    pub seconds: f64,
    /// Of sleep.
    pub seconds_waited: f64,
    pub mebibytes: u64,
    pub language: Language,
    pub signal: i32,
    pub sanitiser_line: Option<String>,
}

impl Pretence {
    pub fn cases(&self) -> usize {
        self.distances.len()
    }

    pub fn stick_if(&mut self, is_stuck: bool) {
        if is_stuck {
            self.seconds = FOR_EVER;
        }
    }

    fn into_run(self, bounds: Bounds<'_>) -> Run {
        let processor_time = Duration::from_secs_f64(self.seconds);
        let time = processor_time + Duration::from_secs_f64(self.seconds_waited);
        let time_out = (bounds.time_out)(self.language);
        let bytes = self.mebibytes << 20;
        let ending = match bounds.ceiling_mebibytes {
            Some(ceiling_mib) if self.mebibytes >= ceiling_mib.into() => {
                Ending::OverCeiling { bytes, ceiling_mib }
            }
            _ if time > time_out => Ending::TimedOut { after: time_out },
            _ => Ending::Exited(ExitStatus::from_raw(self.signal)),
        };
        let has_ended = matches!(ending, Ending::Exited(_));
        Run {
            ending,
            language: self.language,
            has_read_input: true,
            output: if has_ended || self.flushes { self.output.into() } else { Vec::new() },
            left_output_open: false,
            errors: Vec::new(),
            sanitiser_line: self.sanitiser_line,
            exception_line: None,
            heap_mebibytes: None,
            ran_out_of_heap: false,
            blames_crlf: false,
            time: time.min(time_out),
            processor_time: processor_time.min(time_out),
            peak: Some(Peak::Exactly(bytes)),
        }
    }
}

pub struct Outcome {
    pub verdict: &'static str,
    pub cause: Option<Diagnosis>,
    /// Of the cases in the failing file.
    pub distances: Vec<usize>,
    pub nearer_passed: bool,
    pub is_of_any_input: bool,
    /// The number of cases in each run that timed out.
    pub time_outs: Vec<usize>,
    pub record: Record,
}

impl Outcome {
    pub fn warnings(&self) -> Vec<&'static str> {
        self.record.warnings.iter().filter_map(|warning| warning.warning_name()).collect()
    }
}

pub fn solver() -> Solver {
    Solver::open(&Tables::embedded(minmoves_tables::FILES)).unwrap()
}

pub fn usual() -> Limits {
    Limits::of_grid(Language::Native)
}

/// A run is ended after twice as long, and a second.
pub fn time_limit(seconds: f64) -> Limits {
    let mut limits = usual();
    limits.set_time(Duration::from_secs_f64(seconds));
    limits
}

pub fn memory_limit(mebibytes: u32) -> Limits {
    let mut limits = usual();
    limits.set_mebibytes(mebibytes);
    limits
}

pub fn stress(limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    stress_on(Cases::Generated { seed: 1, count: None }, limits, program)
}

pub fn stress_count(count: usize, limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    stress_on(Cases::Generated { seed: 1, count: Some(count) }, limits, program)
}

/// A file with boards at the distances 2 to 8, in turn.
pub fn stress_file(len: usize, limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    let solver = solver();
    let scrambler = Scrambler::<Board>::new(&solver, Some(2..=8), false).unwrap();
    let boards = scrambler.draw(&Vec::from_iter(seeds(1).take(len))).unwrap();
    stress_on(Cases::Own(boards), limits, program)
}

pub fn stress_on(cases: Cases<Board>, limits: Limits, program: impl Fn(&mut Pretence)) -> Outcome {
    let solver = solver();
    let runs = Cell::new(0);
    let time_outs = RefCell::new(Vec::new());
    let pretend = |cases: &[Case<Board>], bounds: Bounds<'_>| {
        let distances = Board::answers(&solver, &positions(cases))?;
        let mut output = Vec::new();
        Board::write_lines(1, &distances, &mut output);
        let mut pretence = Pretence {
            distances,
            earlier_runs: runs.replace(runs.get() + 1),
            output: String::from_utf8(output).unwrap(),
            flushes: false,
            seconds: 0.0,
            seconds_waited: 0.0,
            mebibytes: 1,
            language: Language::Native,
            signal: 0,
            sanitiser_line: None,
        };
        program(&mut pretence);
        let run = pretence.into_run(bounds);
        if matches!(run.ending, Ending::TimedOut { .. }) {
            time_outs.borrow_mut().push(cases.len());
        }
        Ok(run)
    };
    let program = Box::new(pretend);
    let record = Record::default();
    let tester = Tester { solver: &solver, program, limits, any_shortest: false, record };
    let report = crate::test(tester, cases, &|_| {}).unwrap();
    let failure = report.failure.as_ref();
    let cases = failure.map_or(&[][..], |failure| &failure.trial.cases);
    Outcome {
        verdict: failure.map_or("passed", |failure| failure.trial.verdict.name()),
        distances: Board::answers(&solver, &positions(cases)).unwrap(),
        is_of_any_input: failure.is_some_and(|failure| failure.is_of_any_input),
        nearer_passed: failure.is_some_and(|failure| failure.nearer_passed),
        cause: report.failure.and_then(|failure| failure.diagnosis),
        time_outs: time_outs.take(),
        record: report.record,
    }
}
