//! Running the program on a file, and giving the run its verdicts.

use std::time::Duration;

use minmoves_core::judge::Judge;

use super::limits::Limits;
use super::record::Record;
use super::trial::{Case, FailedTrial, Marks, graver};
use super::verdict::RunVerdict;
use crate::error::Error;
use crate::runner::{Bounds, Ending, Peak, Run};

/// A generated file with more cases than this was made large, and no judge's time limit is meant for it.
pub const USUAL_FILE_LEN: usize = 100;
/// Such a file gets this long at least, and so many times as long as is expected. That is enough even if
/// the time grows with the square of the number of cases, so only a stuck program fails.
const MIN_LARGE_TIME_OUT: Duration = Duration::from_secs(30);
const LARGE_TIME_OUT_FACTOR: u32 = 15;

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

impl<P: Judge> Tester<'_, P> {
    /// Runs the program on `cases`. `None` means that a judge would accept the run.
    pub fn test(&mut self, cases: &[Case<P>]) -> Result<Option<FailedTrial<P>>, Error> {
        let first = self.test_once(cases)?;
        // It takes two slow runs in a row to blame the program and not the machine.
        let second =
            if self.record.slow_runs_in_a_row == 1 { self.test_once(cases)? } else { None };
        Ok(graver(first, second))
    }

    /// When a run on `cases` is ended.
    pub fn time_out(&self, cases: &[Case<P>]) -> Duration {
        if !is_made_large(cases) {
            return self.limits.time_out;
        }
        let ample = self.record.clock_for(cases.len()).saturating_mul(LARGE_TIME_OUT_FACTOR);
        // Once the program has stuck, finding where takes several more time-outs.
        let least = if self.record.has_timed_out { Duration::ZERO } else { MIN_LARGE_TIME_OUT };
        self.limits.time_out.max(ample).max(least)
    }

    fn test_once(&mut self, cases: &[Case<P>]) -> Result<Option<FailedTrial<P>>, Error> {
        let bounds = Bounds {
            clock: self.time_out(cases),
            output_len: MAX_OUTPUT_LEN.max(MAX_OUTPUT_PER_CASE * cases.len()),
            heap_mebibytes: self.limits.heap_mebibytes(),
        };
        let run = (self.program)(cases, bounds)?;
        let marks = Marks::new(self.solver, cases, &run.output, self.any_shortest)?;
        self.record.note_run(&run, marks.score.right as usize);

        let over_time = self.over_time(cases, &run);
        let slow_runs = if over_time.is_some() { self.record.slow_runs_in_a_row + 1 } else { 0 };
        self.record.slow_runs_in_a_row = slow_runs;
        let verdicts = [
            of_answers(&run, &marks, bounds),
            run.sanitiser_line.clone().map(RunVerdict::UndefinedBehaviour),
            over_time.filter(|_| slow_runs > 1),
            self.over_memory(&run),
        ];
        for verdict in verdicts.iter().flatten() {
            self.record.note_verdict(verdict);
        }
        let gravest = verdicts.into_iter().flatten().max_by_key(RunVerdict::gravity);
        Ok(gravest.map(|verdict| FailedTrial { cases: cases.to_vec(), run, marks, verdict }))
    }

    fn over_time(&self, cases: &[Case<P>], run: &Run) -> Option<RunVerdict> {
        let limit = self.limits.time?;
        let is_timed = matches!(run.ending, Ending::Exited(_)) && !is_made_large(cases);
        (is_timed && run.time > limit).then_some(RunVerdict::OverTime { took: run.time, limit })
    }

    fn over_memory(&self, run: &Run) -> Option<RunVerdict> {
        let limit_mib = self.limits.process_mebibytes()?;
        let Peak::Exactly(bytes) = run.peak? else { return None };
        (bytes > u64::from(limit_mib) << 20).then_some(RunVerdict::OverMemory { bytes, limit_mib })
    }
}

fn is_made_large<P>(cases: &[Case<P>]) -> bool {
    cases.len() > USUAL_FILE_LEN && cases[0].number_in_file.is_none()
}

/// The verdict on how a run ended and on what it printed.
fn of_answers<P>(run: &Run, marks: &Marks<P>, bounds: Bounds) -> Option<RunVerdict> {
    Some(match (&run.ending, marks.mistakes.first()) {
        (Ending::Exited(status), None) if status.success() => {
            RunVerdict::Presentation(marks.score.flaw?)
        }
        // A thread that runs out of heap dies alone, so any of the endings below may follow.
        _ if run.ran_out_of_heap => RunVerdict::OutOfHeap,
        (Ending::Exited(status), Some(mistake)) if status.success() => {
            RunVerdict::Wrong(mistake.verdict)
        }
        (Ending::Exited(status), _) => RunVerdict::Crashed(*status),
        (Ending::TimedOut, _) => RunVerdict::TimedOut { after: bounds.clock, used: run.time },
        (Ending::Flooded, _) => RunVerdict::Flooded,
    })
}
