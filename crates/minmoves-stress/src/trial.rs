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

    /// That end, from the first line of a sanitiser's report on, if it holds one.
    pub fn sanitiser_report(&self) -> Option<String> {
        let errors = String::from_utf8_lossy(&self.run.errors);
        Some(errors[errors.find(self.run.sanitiser_line.as_ref()?)?..].to_owned())
    }

    /// The index of the case that the output points to.
    pub(crate) fn suspect(&self) -> Option<usize> {
        let index = self.mistakes.first()?.case as usize - 1;
        (index < self.cases.len()).then_some(index)
    }
}

/// The earlier of two failures, unless the later is graver.
pub fn graver<P>(
    earlier: Option<FailedTrial<P>>,
    later: Option<FailedTrial<P>>,
) -> Option<FailedTrial<P>> {
    let gravity = |trial: &Option<FailedTrial<P>>| Some(trial.as_ref()?.verdict.gravity());
    if gravity(&later) > gravity(&earlier) { later } else { earlier }
}
