//! The cases and lines that have been read, and are not yet marked.

use std::collections::VecDeque;

use super::formats::Judge;
use super::line::{Fingerprint, Pair};
use super::pairing::{Pairing, pair};
use crate::tables::error::TableError;

/// The most cases, lines and bytes of lines in memory.
const WINDOW_CASES: usize = 1 << 16;
const WINDOW_LINES: usize = 2 * WINDOW_CASES;
const WINDOW_BYTES: usize = 16 << 20;
/// Blank lines at the end are forgiven up to here.
pub(super) const MAX_BLANK_LINES: usize = 1000;

pub(super) type Stream<'a, T, E> = &'a mut dyn Iterator<Item = Result<T, E>>;

pub(super) struct AnsweredCase<P: Judge> {
    pub(super) position: P,
    pub(super) answer: P::Answer,
    right_line: Fingerprint,
}

pub(super) struct Window<P: Judge> {
    /// `None` is no position.
    cases: VecDeque<Option<AnsweredCase<P>>>,
    cases_read: u64,
    lines: VecDeque<(String, Fingerprint)>,
    bytes: usize,
    /// Whether this is all that is left.
    is_last: bool,
}

impl<P: Judge> Window<P> {
    pub(super) fn new() -> Self {
        let cases = VecDeque::new();
        Self { cases, cases_read: 0, lines: VecDeque::new(), bytes: 0, is_last: false }
    }

    /// Cases and lines are read in turn, since both may be pipes from one source.
    pub(super) fn fill<E: From<TableError>>(
        &mut self,
        solver: &P::Solver,
        cases: Stream<'_, Option<P>, E>,
        lines: Stream<'_, String, E>,
    ) -> Result<(), E> {
        let mut new_cases = Vec::new();
        let mut cases_ended = false;
        let mut lines_ended = false;
        loop {
            let wants_case = !cases_ended && self.cases.len() + new_cases.len() < WINDOW_CASES;
            let wants_line = !lines_ended && self.has_room_for_line(cases_ended);
            if !wants_case && !wants_line {
                break;
            }
            if wants_case {
                match cases.next() {
                    Some(case) => new_cases.push(case?),
                    None => cases_ended = true,
                }
            }
            if wants_line {
                match lines.next() {
                    Some(line) => self.push_line(line?),
                    None => lines_ended = true,
                }
            }
        }
        self.push_cases(solver, &new_cases)?;
        if lines_ended {
            self.forgive_last_blank_lines();
        }
        self.is_last = cases_ended && lines_ended;
        Ok(())
    }

    fn has_room_for_line(&self, cases_ended: bool) -> bool {
        let max_lines = if cases_ended { WINDOW_LINES } else { WINDOW_CASES };
        self.lines.len() < max_lines && self.bytes < WINDOW_BYTES
    }

    fn push_line(&mut self, text: String) {
        let line = Fingerprint::new::<P>(&text);
        self.bytes += text.len();
        self.lines.push_back((text, line));
    }

    fn push_cases(&mut self, solver: &P::Solver, cases: &[Option<P>]) -> Result<(), TableError> {
        let positions = Vec::from_iter(cases.iter().flatten().copied());
        let mut answers = P::answers(solver, &positions)?.into_iter();
        for &position in cases {
            self.cases_read += 1;
            let case = position.and_then(|position| {
                let answer = answers.next()?;
                let right_line = Fingerprint::new::<P>(&right_line::<P>(self.cases_read, &answer));
                Some(AnsweredCase { position, answer, right_line })
            });
            self.cases.push_back(case);
        }
        Ok(())
    }

    fn forgive_last_blank_lines(&mut self) {
        let blanks = self.lines.iter().rev().take_while(|(text, _)| text.is_empty()).count();
        if blanks <= MAX_BLANK_LINES {
            self.lines.truncate(self.lines.len() - blanks);
        }
    }

    /// Pairs some of the first cases with lines, or none if either have run out.
    pub(super) fn pair(&self) -> Pairing {
        let right_lines = self.cases.iter().map(|case| case.as_ref().map(|case| case.right_line));
        let lines = self.lines.iter().map(|&(_, line)| line);
        let agreed = (right_lines.clone().zip(lines.clone()))
            .take_while(|(right, line)| right.is_none_or(|right| right.hash == line.hash))
            .count();
        if agreed > 0 || self.cases.is_empty() || self.lines.is_empty() {
            let pairs = (0..agreed).map(|n| Pair { case: n, line: n }).collect();
            return Pairing { pairs, doubtful_from: None };
        }
        pair(&Vec::from_iter(right_lines), &Vec::from_iter(lines), P::HAS_LABELS, self.is_last)
    }

    pub(super) fn cases(&self) -> usize {
        self.cases.len()
    }

    /// The next case, unless it is no position.
    pub(super) fn take_case(&mut self) -> Option<AnsweredCase<P>> {
        self.cases.pop_front().flatten()
    }

    pub(super) fn take_line(&mut self) -> Option<String> {
        let (text, _) = self.lines.pop_front()?;
        self.bytes -= text.len();
        Some(text)
    }
}

pub(super) fn right_line<P: Judge>(case: u64, answer: &P::Answer) -> String {
    let mut line = Vec::with_capacity(40);
    P::write_line(case, Ok(answer), &mut line);
    line.pop();
    String::from_utf8(line).expect("the judges' lines are ASCII")
}
