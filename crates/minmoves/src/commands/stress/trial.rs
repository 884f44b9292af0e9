//! One run of the program on one file, with its marks.

use std::fmt;

use minmoves_core::TableError;
use minmoves_core::judge::{Answered, Judge, Marker, Mistake, Score};

use super::verdict::RunVerdict;
use crate::runner::Run;

/// The most mistakes that are kept of a run.
pub const KEPT_MISTAKES: usize = 5;

#[derive(Clone, Copy)]
pub struct Case<P> {
    pub position: P,
    /// From 1, if it is from the user's file.
    pub number_in_file: Option<u32>,
}

impl<P: Copy> Case<P> {
    pub fn generated(position: P) -> Self {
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
    pub cases: Vec<Case<P>>,
    pub run: Run,
    pub marks: Marks<P>,
    /// The gravest of the run's verdicts.
    pub verdict: RunVerdict,
}

impl<P> FailedTrial<P> {
    /// The index of the case that the output points to.
    pub fn suspect(&self) -> Option<usize> {
        let index = self.marks.mistakes.first()?.case as usize - 1;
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

pub struct Marks<P> {
    /// The gravest of them, gravest first.
    pub mistakes: Vec<Mistake<P>>,
    pub score: Score,
}

impl<P: Judge> Marks<P> {
    pub fn new(
        solver: &P::Solver,
        cases: &[Case<P>],
        output: &[u8],
        any_shortest: bool,
    ) -> Result<Self, TableError> {
        let mut mistakes = Vec::new();
        let keep_if_grave = &mut |mistake: Mistake<P>| {
            let gravity = |mistake: &Mistake<P>| RunVerdict::Wrong(mistake.verdict).gravity();
            let place = mistakes.partition_point(|kept| gravity(kept) >= gravity(&mistake));
            mistakes.insert(place, mistake);
            mistakes.truncate(KEPT_MISTAKES);
            Ok(())
        };
        let mut marker = Marker::new(output, any_shortest);
        let added = marker.add(&Answered::new(solver, 1, &positions(cases))?, keep_if_grave);
        let score = added.and_then(|()| marker.finish(true, keep_if_grave));
        Ok(Self { mistakes, score: score.expect("bytes in memory can be read") })
    }
}
