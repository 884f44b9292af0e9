//! Giving each case and line its mark, a window at a time.

use super::formats::Judge;
use super::line::Pair;
use super::verdict::Verdict;
use super::window::{AnsweredCase, MAX_BLANK_LINES, Unread, Window, right_line};
use crate::input::Flaw;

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
    /// Bytes that were forgiven, and that a judge may refuse.
    pub flaw: Option<Flaw>,
}

impl Score {
    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.right + self.wrong + self.unjudged
    }
}

/// Each method is given the same `lines`, which are the rest of the output.
pub(super) struct Tally<P: Judge> {
    window: Window<P>,
    pub(super) score: Score,
    any_shortest: bool,
}

type Report<'a, P, E> = &'a mut dyn FnMut(Mistake<P>) -> Result<(), E>;

impl<P: Judge> Tally<P> {
    pub(super) fn new(any_shortest: bool) -> Self {
        Self { window: Window::new(), score: Score::default(), any_shortest }
    }

    /// Takes the next case with its right answer, or `None` for one that is no position.
    pub(super) fn add<E>(
        &mut self,
        case: Option<(P, P::Answer)>,
        lines: Unread<'_, E>,
        report: Report<'_, P, E>,
    ) -> Result<(), E> {
        while self.window.is_full() {
            self.advance(false, lines, report)?;
        }
        self.window.push_case(case);
        self.window.read_lines(lines, false)?;
        self.mark_lines_in_step(report)
    }

    /// Whether every case and line so far has been marked, so that the next line is for the next case.
    pub(super) fn is_caught_up(&self) -> bool {
        self.window.is_empty()
    }

    /// Counts the next `cases`, whose right lines have been passed over.
    pub(super) fn add_right(&mut self, cases: u64) {
        self.window.skip_cases(cases);
        self.score.right += cases;
    }

    /// Marks the cases that are still waiting, once there are no more.
    pub(super) fn finish_cases<E>(
        &mut self,
        lines: Unread<'_, E>,
        report: Report<'_, P, E>,
    ) -> Result<(), E> {
        while self.window.cases() > 0 {
            self.advance(true, lines, report)?;
        }
        Ok(())
    }

    /// Marks the lines after the last case.
    pub(super) fn finish_lines<E>(
        &mut self,
        lines: Unread<'_, E>,
        report: Report<'_, P, E>,
    ) -> Result<(), E> {
        let extra_before = self.score.extra;
        for lines_read in 1.. {
            self.window.read_lines(lines, true)?;
            let Some(line) = self.window.take_line() else { break };
            if self.score.extra - extra_before == MAX_EXTRA_LINES {
                self.score.is_cut_off = true;
                break;
            }
            if !line.is_empty() || lines_read > MAX_BLANK_LINES {
                self.mark_extra(Some(line), report)?;
            }
        }
        Ok(())
    }

    /// Marks at least one case. `is_last` says that no more come.
    fn advance<E>(
        &mut self,
        is_last: bool,
        lines: Unread<'_, E>,
        report: Report<'_, P, E>,
    ) -> Result<(), E> {
        self.window.read_lines(lines, is_last)?;
        if self.window.starts_in_step() {
            return self.mark_lines_in_step(report);
        }
        let pairing = self.window.pair(is_last);
        let doubtful_from = pairing.doubtful_from.map(|index| self.next_case() + index as u64);
        self.score.doubtful_from = self.score.doubtful_from.or(doubtful_from);
        if pairing.pairs.is_empty() {
            return self.mark_unpaired(self.window.cases(), 0, report);
        }
        let mut start = Pair::START;
        for pair in pairing.pairs {
            self.mark_unpaired(pair.case - start.case, pair.line - start.line, report)?;
            let line = self.window.take_line();
            self.mark_case(line, report)?;
            start = pair.next();
        }
        Ok(())
    }

    /// Right lines at the start of the window need no pairing.
    fn mark_lines_in_step<E>(&mut self, report: Report<'_, P, E>) -> Result<(), E> {
        while self.window.starts_in_step() {
            let line = self.window.take_line();
            self.mark_case(line, report)?;
        }
        Ok(())
    }

    fn mark_unpaired<E>(
        &mut self,
        cases: usize,
        lines: usize,
        report: Report<'_, P, E>,
    ) -> Result<(), E> {
        for _ in 0..cases {
            self.mark_case(None, report)?;
        }
        for _ in 0..lines {
            let line = self.window.take_line();
            self.mark_extra(line, report)?;
        }
        Ok(())
    }

    fn mark_case<E>(&mut self, got: Option<String>, report: Report<'_, P, E>) -> Result<(), E> {
        let case = self.next_case();
        let Some(AnsweredCase { position, answer, .. }) = self.window.take_case() else {
            self.score.unjudged += 1;
            return Ok(());
        };
        let verdict = match got.as_deref() {
            None | Some("") => Some(Verdict::MissingLine),
            Some(line) => position.verdict(case, &answer, line),
        };
        let is_accepted = |verdict| self.any_shortest && verdict == Verdict::NotSmallest;
        let Some(verdict) = verdict.filter(|&verdict| !is_accepted(verdict)) else {
            self.score.right += 1;
            return Ok(());
        };
        self.score.wrong += 1;
        let expected = Some(right_line::<P>(case, &answer));
        report(Mistake { case, position: Some(position), verdict, got, expected })
    }

    fn mark_extra<E>(&mut self, got: Option<String>, report: Report<'_, P, E>) -> Result<(), E> {
        self.score.extra += 1;
        let case = self.next_case();
        report(Mistake { case, position: None, verdict: Verdict::ExtraLine, got, expected: None })
    }

    fn next_case(&self) -> u64 {
        self.score.cases() + 1
    }
}
