//! Running the program, giving each run its verdicts, and keeping the record of all runs.

use std::time::Duration;

use minmoves_core::judge::Judge;

use super::limits::{Limits, USUAL_FILE_LEN};
use super::trial::{Case, FailedTrial, Marks, positions};
use super::verdict::RunVerdict;
use crate::error::Error;
use crate::runner::{Bounds, Ending, Run};

/// More output than this is a flood, unless the file is so long that its answers need the room.
const MAX_OUTPUT_LEN: usize = 1 << 20;
/// Enough for the longest answer, even in UTF-16.
const MAX_OUTPUT_PER_CASE: usize = 128;

/// Runs the program on a file. Tests pass one that only pretends to.
pub type RunProgram<'a, P> = &'a dyn Fn(&[Case<P>], Bounds) -> Result<Run, Error>;

pub struct Tester<'a, P: Judge> {
    pub solver: &'a P::Solver,
    pub program: RunProgram<'a, P>,
    pub limits: Limits,
    pub any_shortest: bool,
    pub record: Record,
}

/// What all runs so far have shown.
#[derive(Default)]
pub struct Record {
    pub runs: usize,
    pub passed_cases: usize,
    /// The most cases in a file that passed.
    pub largest_file: usize,
    pub fastest: Option<Duration>,
    pub slowest: Duration,
    pub total_time: Duration,
    pub peak_memory: Option<u64>,
    /// Whether any run has printed anything.
    pub has_printed: bool,
    /// Whether any run has given an answer, right or wrong.
    pub has_answered: bool,
    /// Whether any run has had a verdict that ends the search.
    has_failed: bool,
    /// The first of each kind of verdict that does not end the search, in order of name.
    pub warnings: Vec<RunVerdict>,
}

impl Record {
    pub fn note_pass(&mut self, cases: usize) {
        self.passed_cases += cases;
        self.largest_file = self.largest_file.max(cases);
    }

    fn note_run(&mut self, run: &Run) {
        self.runs += 1;
        self.fastest = Some(self.fastest.unwrap_or(Duration::MAX).min(run.time));
        self.slowest = self.slowest.max(run.time);
        self.total_time += run.time;
        self.peak_memory = self.peak_memory.max(run.peak_memory);
        self.has_printed |= !run.output.is_empty();
    }

    fn note_verdict(&mut self, verdict: &RunVerdict) {
        if verdict.ends_search() {
            self.has_failed = true;
        } else if !self.has_warned_of(verdict) {
            let place = self
                .warnings
                .partition_point(|known| known.warning_name() < verdict.warning_name());
            self.warnings.insert(place, verdict.clone());
        }
    }

    fn has_warned_of(&self, verdict: &RunVerdict) -> bool {
        self.warnings.iter().any(|known| known.name() == verdict.name())
    }
}

impl<P: Judge> Tester<'_, P> {
    /// Runs the program on `cases`. `None` means that a judge would accept the run.
    pub fn test(&mut self, cases: &[Case<P>]) -> Result<Option<FailedTrial<P>>, Error> {
        let run = self.run(cases)?;
        let over_time = match self.over_time(cases, &run) {
            Some(verdict) if !self.record.has_warned_of(&verdict) => verdict,
            none_or_known => return self.judge(cases, run, none_or_known),
        };
        // It takes two slow runs to blame the program and not the machine.
        let first = self.judge(cases, run, None)?;
        if first.as_ref().is_some_and(|failed| failed.verdict.ends_search()) {
            self.record.note_verdict(&over_time);
            return Ok(first);
        }
        let run = self.run(cases)?;
        let over_time = self.over_time(cases, &run);
        let second = self.judge(cases, run, over_time)?;
        Ok(first.into_iter().chain(second).max_by_key(|failed| failed.verdict.gravity()))
    }

    fn judge(
        &mut self,
        cases: &[Case<P>],
        run: Run,
        over_time: Option<RunVerdict>,
    ) -> Result<Option<FailedTrial<P>>, Error> {
        self.record.note_run(&run);
        let marks = Marks::new(self.solver, &positions(cases), &run.output, self.any_shortest)?;
        self.record.has_answered |= marks.unanswered < cases.len();
        let verdicts = [
            of_answers(&run, &marks),
            run.sanitiser_line.clone().map(RunVerdict::UndefinedBehaviour),
            over_time,
            self.over_memory(&run),
        ];
        for verdict in verdicts.iter().flatten() {
            self.record.note_verdict(verdict);
        }
        let gravest = verdicts.into_iter().flatten().max_by_key(RunVerdict::gravity);
        Ok(gravest.map(|verdict| FailedTrial { cases: cases.to_vec(), run, marks, verdict }))
    }

    fn run(&self, cases: &[Case<P>]) -> Result<Run, Error> {
        let bounds = Bounds {
            time: self.limits.time_out_for(cases.len()),
            output_len: MAX_OUTPUT_LEN.max(MAX_OUTPUT_PER_CASE * cases.len()),
        };
        let mut run = (self.program)(cases, bounds)?;
        // A child's peak starts at what its parent holds, which by now may be a long output's marks.
        if self.record.has_failed {
            run.peak_memory = None;
        }
        Ok(run)
    }

    fn over_time(&self, cases: &[Case<P>], run: &Run) -> Option<RunVerdict> {
        let limit = self.limits.over_time_limit?;
        let is_over = run.time > limit && cases.len() <= USUAL_FILE_LEN;
        is_over.then_some(RunVerdict::OverTime { took: run.time, limit })
    }

    fn over_memory(&self, run: &Run) -> Option<RunVerdict> {
        let limit_mib = self.limits.mebibytes?;
        let bytes = run.peak_memory?;
        (bytes > u64::from(limit_mib) << 20).then_some(RunVerdict::OverMemory { bytes, limit_mib })
    }
}

/// The verdict on how a run ended and on what it printed.
fn of_answers<P>(run: &Run, marks: &Marks<P>) -> Option<RunVerdict> {
    match (&run.ending, marks.mistakes.first()) {
        (Ending::TimedOut, _) => Some(RunVerdict::TimedOut),
        (Ending::Flooded, _) => Some(RunVerdict::Flooded),
        (Ending::Exited(status), _) if !status.success() => Some(RunVerdict::Crashed(*status)),
        (Ending::Exited(_), Some(mistake)) => Some(RunVerdict::Wrong(mistake.verdict)),
        (Ending::Exited(_), None) => marks.flaw.map(RunVerdict::Presentation),
    }
}
