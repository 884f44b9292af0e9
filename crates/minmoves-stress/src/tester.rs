//! Running the program on a file, and giving the run its verdicts.

use std::time::Duration;

use minmoves_core::judge::{Answered, Judge, Marker, Mistake, Score};

use crate::error::Error;
use crate::limits::Limits;
use crate::record::Record;
use crate::runner::{Bounds, Ending, Language, Peak, Program, Run};
use crate::trial::{Case, FailedTrial, JudgeInput, KEPT_MISTAKES, graver, positions};
use crate::verdict::{Kind, RunVerdict};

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

/// Runs the program on a file. Tests have one that only pretends to.
type RunProgram<'a, P> = Box<dyn Fn(&[Case<P>], Bounds<'_>) -> Result<Run, Error> + 'a>;

/// A program under test, and what it is held to.
pub struct Tester<'a, P: Judge> {
    /// Whether any shortest solution is right, and not only the smallest. It starts as false.
    pub any_shortest: bool,
    pub(crate) solver: &'a P::Solver,
    pub(crate) program: RunProgram<'a, P>,
    /// For the language that the last run showed.
    pub(crate) limits: Limits,
    pub(crate) record: Record,
}

impl<'a, P: Judge> Tester<'a, P> {
    /// `solver` gives the right answers.
    pub fn new(solver: &'a P::Solver, program: &'a Program, limits: Limits) -> Self {
        let program: RunProgram<'a, P> =
            Box::new(|cases, bounds| program.run(&JudgeInput(cases), bounds));
        Self { any_shortest: false, solver, program, limits, record: Record::default() }
    }

    /// Runs the program on `cases`. `None` means that a judge would accept the run.
    pub(crate) fn test(&mut self, cases: &[Case<P>]) -> Result<Option<FailedTrial<P>>, Error> {
        let first = self.test_once(cases)?;
        // It takes two slow runs in a row to blame the program and not the machine.
        let second =
            if self.record.slow_runs_in_a_row == 1 { self.test_once(cases)? } else { None };
        let failed = graver(first, second);
        self.record.has_been_accepted |= failed.is_none() && !is_made_large(cases);
        Ok(failed)
    }

    /// When a run on `cases` is ended.
    pub(crate) fn time_out(&self, cases: &[Case<P>]) -> Duration {
        self.time_out_in(self.limits.language(), cases)
    }

    fn time_out_in(&self, language: Language, cases: &[Case<P>]) -> Duration {
        let usual = self.limits.for_language(language).time_out();
        if !is_made_large(cases) {
            return usual;
        }
        let ample = self.record.time_for(cases.len()).saturating_mul(LARGE_TIME_OUT_FACTOR);
        // Once the program has stuck, finding where takes several more time-outs.
        let least = if self.record.has_timed_out { Duration::ZERO } else { MIN_LARGE_TIME_OUT };
        usual.max(ample).max(least)
    }

    fn test_once(&mut self, cases: &[Case<P>]) -> Result<Option<FailedTrial<P>>, Error> {
        let bounds = Bounds {
            language: self.limits.language(),
            time_out: &|language| self.time_out_in(language, cases),
            output_len: MAX_OUTPUT_LEN.max(MAX_OUTPUT_PER_CASE * cases.len()),
            ceiling_mebibytes: self.limits.ceiling_mebibytes(),
            heap_mebibytes: self.limits.heap_mebibytes(),
        };
        let run = (self.program)(cases, bounds)?;
        self.limits = self.limits.for_language(run.language);
        let positions = positions(cases);
        let answered = Answered::new(self.solver, 1, &positions)?;
        let (mistakes, score) = self.mark(&answered, &run.output);
        self.record.note_run(&run, score);

        let over_time = self.over_time(cases, &run);
        let slow_runs = if over_time.is_some() { self.record.slow_runs_in_a_row + 1 } else { 0 };
        self.record.slow_runs_in_a_row = slow_runs;
        let verdicts = [
            of_answers(&run, &mistakes, score),
            run.sanitiser_line.clone().map(RunVerdict::UndefinedBehaviour),
            over_time.filter(|_| slow_runs > 1),
            self.over_memory(&run),
        ];
        for verdict in verdicts.iter().flatten() {
            self.record.note_verdict(verdict);
        }
        let Some(verdict) = verdicts.into_iter().flatten().max_by_key(RunVerdict::kind) else {
            return Ok(None);
        };
        let right_output = answered.right_lines().to_vec();
        Ok(Some(FailedTrial { cases: cases.to_vec(), verdict, mistakes, right_output, score, run }))
    }

    fn mark(&self, cases: &Answered<'_, P>, output: &[u8]) -> (Vec<Mistake<P>>, Score) {
        let mut mistakes = Vec::new();
        let keep_if_grave = &mut |mistake: Mistake<P>| {
            let kind = |mistake: &Mistake<P>| Kind::of_line(mistake.verdict);
            let place = mistakes.partition_point(|kept| kind(kept) >= kind(&mistake));
            mistakes.insert(place, mistake);
            mistakes.truncate(KEPT_MISTAKES);
            Ok(())
        };
        let mut marker = Marker::new(output, self.any_shortest);
        let added = marker.add(cases, keep_if_grave);
        let score = added.and_then(|()| marker.finish(true, keep_if_grave));
        (mistakes, score.expect("bytes in memory can be read"))
    }

    fn over_time(&self, cases: &[Case<P>], run: &Run) -> Option<RunVerdict> {
        let limit = self.limits.time()?;
        let took = run.processor_time;
        let is_timed = matches!(run.ending, Ending::Exited(_)) && !is_made_large(cases);
        (is_timed && took > limit).then_some(RunVerdict::OverTime { took, limit })
    }

    fn over_memory(&self, run: &Run) -> Option<RunVerdict> {
        // The JVM itself enforces the limit on its heap.
        if run.language == Language::Java {
            return None;
        }
        let limit_mib = self.limits.mebibytes()?;
        let Peak::Exactly(bytes) = run.peak? else { return None };
        (bytes > u64::from(limit_mib) << 20).then_some(RunVerdict::OverMemory { bytes, limit_mib })
    }
}

fn is_made_large<P>(cases: &[Case<P>]) -> bool {
    cases.len() > USUAL_FILE_LEN && cases[0].number_in_file.is_none()
}

/// The verdict on how a run ended and on what it printed.
fn of_answers<P>(run: &Run, mistakes: &[Mistake<P>], score: Score) -> Option<RunVerdict> {
    Some(match (&run.ending, mistakes.first()) {
        (Ending::Exited(status), None) if status.success() => RunVerdict::Presentation(score.flaw?),
        (&Ending::OverCeiling { bytes, ceiling_mib }, _) => {
            RunVerdict::OverCeiling { bytes, ceiling_mib }
        }
        // A thread that throws dies alone, so any of the endings below may follow.
        _ if run.ran_out_of_heap => RunVerdict::OutOfHeap,
        (Ending::Exited(status), _) if !status.success() => RunVerdict::Crashed(*status),
        (_, Some(_)) if run.exception_line.is_some() => RunVerdict::Threw,
        (Ending::Exited(_), mistake) => RunVerdict::Wrong(mistake?.verdict),
        (&Ending::TimedOut { after }, _) => {
            RunVerdict::TimedOut { after, used: run.processor_time }
        }
        (Ending::Flooded, _) => RunVerdict::Flooded,
    })
}
