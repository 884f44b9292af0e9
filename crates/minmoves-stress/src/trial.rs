//! One run of the program on one file, with its marks.

use std::fmt;

use minmoves_core::judge::{Judge, Mistake, Score};

use crate::runner::Run;
use crate::verdict::RunVerdict;

/// The most mistakes that are kept of a run.
pub const KEPT_MISTAKES: usize = 5;

/// A case of a file.
#[derive(Clone, Copy)]
pub struct Case<P> {
    /// What the program is asked.
    pub position: P,
    /// From 1, if it is one of the caller's [own](crate::Cases::Own).
    pub number_in_file: Option<u32>,
}

impl<P: Copy> Case<P> {
    pub(crate) fn generated(position: P) -> Self {
        Self { position, number_in_file: None }
    }
}

pub fn positions<P: Copy>(cases: &[Case<P>]) -> Vec<P> {
    cases.iter().map(|case| case.position).collect()
}

/// Cases in the judge's exact form.
pub struct JudgeInput<'a, P>(pub &'a [Case<P>]);

impl<P: Judge> fmt::Display for JudgeInput<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        self.0.iter().try_for_each(|case| writeln!(f, "{}", case.position.to_input()))
    }
}

/// A run that failed.
pub struct FailedTrial<P> {
    /// Its file.
    pub cases: Vec<Case<P>>,
    /// The gravest of its verdicts.
    pub verdict: RunVerdict,
    /// The gravest of its mistakes, gravest first.
    pub mistakes: Vec<Mistake<P>>,
    /// What the judge expects it to print.
    pub right_output: Vec<u8>,
    pub(crate) score: Score,
    pub(crate) run: Run,
}

impl<P> FailedTrial<P> {
    /// What it printed on standard output.
    pub fn output(&self) -> &[u8] {
        &self.run.output
    }

    /// The end of what it printed on standard error.
    pub fn errors(&self) -> &[u8] {
        &self.run.errors
    }

    /// That end, from where a sanitiser's report or an uncaught exception starts, if it holds one.
    pub fn error_report(&self) -> Option<String> {
        let first_line = self.run.sanitiser_line.as_ref().or(self.run.exception_line.as_ref())?;
        let errors = String::from_utf8_lossy(&self.run.errors);
        Some(errors[errors.find(first_line)?..].to_owned())
    }

    /// The index of the case that the output points to.
    pub(crate) fn suspect(&self) -> Option<usize> {
        let mistake = self.mistakes.first()?;
        // A wrong line tells nothing of a crash or a time-out, but a missing one does.
        let is_a_clue = matches!(self.verdict, RunVerdict::Wrong(_)) || mistake.got.is_none();
        let index = mistake.case as usize - 1;
        (is_a_clue && index < self.cases.len()).then_some(index)
    }
}

/// The earlier of two failures, unless the later is graver.
pub fn graver<P>(
    earlier: Option<FailedTrial<P>>,
    later: Option<FailedTrial<P>>,
) -> Option<FailedTrial<P>> {
    let kind = |trial: &Option<FailedTrial<P>>| Some(trial.as_ref()?.verdict.kind());
    if kind(&later) > kind(&earlier) { later } else { earlier }
}
