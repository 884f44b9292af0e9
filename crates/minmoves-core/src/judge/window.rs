//! The cases and lines that have been read, and are not yet marked.

use std::collections::VecDeque;

use super::formats::Judge;
use super::line::Fingerprint;
use super::pairing::{Pairing, pair};

/// The most cases, lines and bytes of lines in memory.
const WINDOW_CASES: usize = 1 << 16;
const WINDOW_LINES: usize = 2 * WINDOW_CASES;
const WINDOW_BYTES: usize = 16 << 20;
/// Blank lines at the end are forgiven up to here.
pub(super) const MAX_BLANK_LINES: usize = 1000;

/// The lines of an output that have not been read yet.
pub(super) type Unread<'a, E> = &'a mut dyn Iterator<Item = Result<String, E>>;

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
    have_lines_ended: bool,
}

impl<P: Judge> Window<P> {
    pub(super) fn new() -> Self {
        let cases = VecDeque::new();
        Self { cases, cases_read: 0, lines: VecDeque::new(), bytes: 0, have_lines_ended: false }
    }

    pub(super) fn is_full(&self) -> bool {
        self.cases.len() == WINDOW_CASES
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cases.is_empty() && self.lines.is_empty()
    }

    pub(super) fn skip_cases(&mut self, cases: u64) {
        self.cases_read += cases;
    }

    pub(super) fn push_case(&mut self, case: Option<(P, P::Answer)>) {
        self.cases_read += 1;
        self.cases.push_back(case.map(|(position, answer)| {
            let right_line = Fingerprint::new::<P>(&right_line::<P>(self.cases_read, &answer));
            AnsweredCase { position, answer, right_line }
        }));
    }

    /// Reads a line for each case. While cases are still to come it must read no more, since cases and
    /// lines may be pipes from one source.
    pub(super) fn read_lines<E>(&mut self, unread: Unread<'_, E>, is_last: bool) -> Result<(), E> {
        let wanted = if is_last { WINDOW_LINES } else { self.cases.len() };
        while !self.have_lines_ended && self.lines.len() < wanted && self.bytes < WINDOW_BYTES {
            match unread.next() {
                Some(line) => self.push_line(line?),
                None => {
                    self.have_lines_ended = true;
                    self.forgive_last_blank_lines();
                }
            }
        }
        Ok(())
    }

    fn push_line(&mut self, text: String) {
        let line = Fingerprint::new::<P>(&text);
        self.bytes += text.len();
        self.lines.push_back((text, line));
    }

    fn forgive_last_blank_lines(&mut self) {
        let blanks = self.lines.iter().rev().take_while(|(text, _)| text.is_empty()).count();
        if blanks <= MAX_BLANK_LINES {
            self.lines.truncate(self.lines.len() - blanks);
        }
    }

    /// Whether the first line is the right one for the first case.
    pub(super) fn starts_in_step(&self) -> bool {
        match (self.cases.front(), self.lines.front()) {
            (Some(Some(case)), Some((_, line))) => case.right_line.hash == line.hash,
            (Some(None), Some(_)) => true,
            _ => false,
        }
    }

    /// Pairs some of the first cases with lines, or none if the lines have run out. `is_last` says that
    /// no more cases come.
    pub(super) fn pair(&self, is_last: bool) -> Pairing {
        if self.lines.is_empty() {
            return Pairing { pairs: Vec::new(), doubtful_from: None };
        }
        let right_lines = self.cases.iter().map(|case| case.as_ref().map(|case| case.right_line));
        let lines = Vec::from_iter(self.lines.iter().map(|&(_, line)| line));
        pair(&Vec::from_iter(right_lines), &lines, P::HAS_LABELS, is_last && self.have_lines_ended)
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
