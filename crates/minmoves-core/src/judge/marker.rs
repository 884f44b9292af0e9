//! Marking a whole output, a window at a time.

use super::formats::Judge;
use super::line::Pair;
use super::verdict::Verdict;
use super::window::{AnsweredCase, MAX_BLANK_LINES, Stream, Window, right_line};
use crate::tables::error::TableError;

/// After this many extra lines at the end the output is runaway, and the rest is not read.
const MAX_EXTRA_LINES: u64 = 20;

/// A wrong, missing or extra line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake<P> {
    /// The case's number, from 1. An extra line has that of the case after it.
    pub case: u64,
    /// The case, except for an extra line.
    pub position: Option<P>,
    /// What is wrong.
    pub verdict: Verdict,
    /// The line, if there is one.
    pub got: Option<String>,
    /// The right line, except for an extra line.
    pub expected: Option<String>,
}

/// The totals for an output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Cases with the right line.
    pub right: u64,
    /// Cases with a wrong line, or none.
    pub wrong: u64,
    /// Cases that are no position.
    pub unjudged: u64,
    /// Lines that belong to no case.
    pub extra: u64,
    /// Whether the output went on after so many extra lines that the rest was not marked.
    pub is_cut_off: bool,
    /// The case from which there were too many mistakes to be sure which line answers which case.
    pub doubtful_from: Option<u64>,
}

impl Score {
    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.right + self.wrong + self.unjudged
    }
}

/// Calls `report` with the mistakes that explain `lines`, in order and in bounded memory.
/// A case of `None` is no position: it takes any one line. `docs/testing.md` has the rules.
pub fn mark<P: Judge, E: From<TableError>>(
    solver: &P::Solver,
    cases: impl IntoIterator<Item = Result<Option<P>, E>>,
    lines: impl IntoIterator<Item = Result<String, E>>,
    mut report: impl FnMut(Mistake<P>) -> Result<(), E>,
) -> Result<Score, E> {
    let cases = &mut cases.into_iter().fuse();
    let lines = &mut lines.into_iter().fuse();
    let mut marker = Marker { window: Window::new(), score: Score::default(), report: &mut report };
    loop {
        marker.window.fill(solver, cases, lines)?;
        if marker.window.cases() == 0 {
            return marker.finish(lines);
        }
        marker.advance()?;
    }
}

struct Marker<'a, P: Judge, E> {
    window: Window<P>,
    score: Score,
    report: &'a mut dyn FnMut(Mistake<P>) -> Result<(), E>,
}

impl<P: Judge, E> Marker<'_, P, E> {
    /// Marks at least one case.
    fn advance(&mut self) -> Result<(), E> {
        let pairing = self.window.pair();
        let doubtful_from = pairing.doubtful_from.map(|index| self.next_case() + index as u64);
        self.score.doubtful_from = self.score.doubtful_from.or(doubtful_from);
        if pairing.pairs.is_empty() {
            return self.mark_unpaired(self.window.cases(), 0);
        }
        let mut start = Pair::START;
        for pair in pairing.pairs {
            self.mark_unpaired(pair.case - start.case, pair.line - start.line)?;
            let line = self.window.take_line();
            self.mark_case(line)?;
            start = pair.next();
        }
        Ok(())
    }

    fn mark_unpaired(&mut self, cases: usize, lines: usize) -> Result<(), E> {
        for _ in 0..cases {
            self.mark_case(None)?;
        }
        for _ in 0..lines {
            let line = self.window.take_line();
            self.mark_extra(line)?;
        }
        Ok(())
    }

    fn mark_case(&mut self, got: Option<String>) -> Result<(), E> {
        let case = self.next_case();
        let Some(AnsweredCase { position, answer, .. }) = self.window.take_case() else {
            self.score.unjudged += 1;
            return Ok(());
        };
        let verdict = match got.as_deref() {
            None | Some("") => Some(Verdict::MissingLine),
            Some(line) => position.verdict(case, &answer, line),
        };
        let Some(verdict) = verdict else {
            self.score.right += 1;
            return Ok(());
        };
        self.score.wrong += 1;
        let expected = Some(right_line::<P>(case, &answer));
        (self.report)(Mistake { case, position: Some(position), verdict, got, expected })
    }

    fn mark_extra(&mut self, got: Option<String>) -> Result<(), E> {
        self.score.extra += 1;
        let case = self.next_case();
        let verdict = Verdict::ExtraLine;
        (self.report)(Mistake { case, position: None, verdict, got, expected: None })
    }

    /// Marks the lines after the last case.
    fn finish(mut self, rest: Stream<'_, String, E>) -> Result<Score, E> {
        let extra_before = self.score.extra;
        let mut lines_read = 0;
        while let Some(line) = self.window.take_line().map(Ok).or_else(|| rest.next()) {
            let line = line?;
            lines_read += 1;
            if self.score.extra - extra_before == MAX_EXTRA_LINES {
                self.score.is_cut_off = true;
                break;
            }
            if !line.is_empty() || lines_read > MAX_BLANK_LINES {
                self.mark_extra(Some(line))?;
            }
        }
        Ok(self.score)
    }

    fn next_case(&self) -> u64 {
        self.score.cases() + 1
    }
}
