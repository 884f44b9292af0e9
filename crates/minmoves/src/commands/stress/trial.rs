//! Running the program on one file, and judging what it did.

use std::fmt;
use std::time::Duration;

use minmoves_core::input::Flaw;
use minmoves_core::judge::{Judge, Mistake, Verdict};

use super::fault::Fault;
use super::program::{Ending, Program, Run};
use crate::failure::Failure;
use crate::marking::Marking;

/// The most mistakes that a finding keeps.
pub const KEPT_MISTAKES: usize = 5;

/// More output than this is a flood, unless the file is so long that its answers need the room.
const MAX_OUTPUT_LEN: usize = 1 << 20;
/// Enough for the longest answer, even in UTF-16.
const MAX_OUTPUT_PER_CASE: usize = 128;

pub struct Tester<'a, P: Judge> {
    pub solver: &'a P::Solver,
    pub program: Program<'a>,
    pub any_shortest: bool,
    pub record: Record,
}

/// What all runs so far have shown, apart from faults.
#[derive(Default)]
pub struct Record {
    pub passed_cases: usize,
    pub fastest: Option<Duration>,
    pub slowest: Duration,
    pub total_time: Duration,
    pub peak_memory: Option<u64>,
    /// Whether any run has printed anything.
    pub has_printed: bool,
    /// Whether any run has given an answer, right or wrong.
    pub has_answered: bool,
    /// The first flaw in the presentation of a run that passed.
    pub flaw: Option<Flaw>,
    /// The first line from a sanitiser, on the standard error of a run that passed.
    pub complaint: Option<String>,
}

/// A file that the program failed on.
pub struct Finding<P> {
    pub cases: Vec<P>,
    pub fault: Fault,
    /// The gravest of them, gravest first.
    pub mistakes: Vec<Mistake<P>>,
    /// The cases that got no line, or one that is no answer.
    pub unanswered: usize,
    pub run: Run,
}

impl<P> Finding<P> {
    /// The index of the case that the output points to.
    pub fn suspect(&self) -> Option<usize> {
        let index = self.mistakes.first()?.case as usize - 1;
        (index < self.cases.len()).then_some(index)
    }
}

impl<P: Judge> Tester<'_, P> {
    /// Tries a new file.
    pub fn test(&mut self, cases: &[P]) -> Result<Option<Finding<P>>, Failure> {
        let run = self.run(cases)?;
        self.record.peak_memory = self.record.peak_memory.max(run.peak_memory);
        let found = self.judge(cases, run)?;
        if found.is_none() {
            self.record.passed_cases += cases.len();
        }
        Ok(found)
    }

    /// Tries some cases to learn about a failure. The run's memory is not noted: a child's peak starts
    /// at what its parent holds, which by now may be a long output and its marks.
    pub fn retest(&mut self, cases: &[P]) -> Result<Option<Finding<P>>, Failure> {
        let run = self.run(cases)?;
        self.judge(cases, run)
    }

    fn run(&mut self, cases: &[P]) -> Result<Run, Failure> {
        let max_output = MAX_OUTPUT_LEN.max(MAX_OUTPUT_PER_CASE * cases.len());
        let run = self.program.run(&JudgeInput(cases), max_output)?;
        let record = &mut self.record;
        record.fastest = Some(record.fastest.unwrap_or(Duration::MAX).min(run.time));
        record.slowest = record.slowest.max(run.time);
        record.total_time += run.time;
        record.has_printed |= !run.output.is_empty();
        Ok(run)
    }

    fn judge(&mut self, cases: &[P], run: Run) -> Result<Option<Finding<P>>, Failure> {
        let mut output = Marking::new("its output".into(), &run.output[..], self.any_shortest);
        let (mistakes, unanswered) = self.mark(cases, &mut output)?;
        self.record.has_answered |= unanswered < cases.len();
        let fault = match (&run.ending, mistakes.first()) {
            (Ending::TimedOut, _) => Fault::TimedOut,
            (Ending::Exited(status), _) if !status.success() => Fault::Crashed(*status),
            (_, Some(mistake)) => Fault::Wrong(mistake.verdict),
            (Ending::Flooded, None) => Fault::Wrong(Verdict::ExtraLine),
            (Ending::Exited(_), None) => {
                self.record.flaw = self.record.flaw.or(output.flaw());
                self.record.complaint = self.record.complaint.take().or_else(|| complaint(&run));
                return Ok(None);
            }
        };
        Ok(Some(Finding { cases: cases.to_vec(), fault, mistakes, unanswered, run }))
    }

    /// Gives the gravest mistakes, and the number of cases with no answer.
    fn mark(
        &self,
        cases: &[P],
        output: &mut Marking<P, &[u8]>,
    ) -> Result<(Vec<Mistake<P>>, usize), Failure> {
        let gravity = |mistake: &Mistake<P>| Fault::Wrong(mistake.verdict).gravity();
        let mut gravest = Vec::new();
        let mut unanswered = 0;
        let report = &mut |mistake: Mistake<P>| {
            if matches!(mistake.verdict, Verdict::MissingLine | Verdict::Unreadable) {
                unanswered += 1;
            }
            let place = gravest.partition_point(|kept| gravity(kept) >= gravity(&mistake));
            gravest.insert(place, mistake);
            gravest.truncate(KEPT_MISTAKES);
            Ok(())
        };
        output.add(cases, &P::answers(self.solver, cases)?, report)?;
        output.finish(true, report)?;
        Ok((gravest, unanswered))
    }

    pub fn right_output(&self, cases: &[P]) -> Result<String, Failure> {
        let mut output = Vec::new();
        P::write_lines(self.solver, 1, cases, &mut output)?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }
}

/// A sanitiser may report an error and let the program go on.
fn complaint(run: &Run) -> Option<String> {
    let errors = String::from_utf8_lossy(&run.errors);
    let is_from_sanitiser =
        |line: &&str| line.contains("runtime error") || line.contains("Sanitizer");
    errors.lines().find(is_from_sanitiser).map(String::from)
}

/// Cases in the judge's exact form.
pub struct JudgeInput<'a, P>(pub &'a [P]);

impl<P: Judge> fmt::Display for JudgeInput<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        self.0.iter().try_for_each(|case| writeln!(f, "{}", case.to_input()))
    }
}
