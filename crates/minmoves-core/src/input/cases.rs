//! Lines to cases.

use std::marker::PhantomData;

use super::shape::{self, CASE, Line, words};
use crate::notation::PositionNotation;

/// The text of one case, good or bad.
pub(super) struct Case {
    pub(super) text: String,
    pub(super) line: u64,
    /// Whether it has a line to itself, which shows where it starts and ends.
    pub(super) is_alone: bool,
}

/// Holds the words of an unfinished case.
pub(super) struct Splitter<P> {
    pending: Case,
    puzzle: PhantomData<P>,
}

impl<P: PositionNotation> Splitter<P> {
    pub(super) fn new() -> Self {
        Self { pending: Case { text: String::new(), line: 0, is_alone: true }, puzzle: PhantomData }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.pending.text.is_empty()
    }

    pub(super) fn push(&mut self, line: &Line, has_count: bool, emit: &mut impl FnMut(Case)) {
        let may_spread = P::FORMAT.may_spread(&line.text, has_count);
        if line.is_start && !self.is_empty() && !(may_spread && self.is_continued_by(&line.text)) {
            self.flush(emit);
        }
        self.pending.is_alone = line.is_start && line.is_end && self.is_empty();
        if self.is_empty() {
            self.pending.line = line.number;
        }
        shape::append(&mut self.pending.text, &line.text);

        let mut cells = P::FORMAT.cells(&self.pending.text);
        // Until the next line tells, a line of between one and two cases may be one that is too long.
        while cells == CASE || cells >= if self.pending.is_alone { 2 * CASE } else { CASE } {
            let text = P::FORMAT.first_case(words(&self.pending.text));
            cells -= P::FORMAT.cells(&text);
            self.pending.text.drain(..self.pending.text.len().min(text.len() + 1));
            self.pending.is_alone &= self.is_empty();
            emit(Case { text, ..self.pending });
            self.pending.line = line.number;
        }
        if line.is_end && !may_spread {
            self.flush(emit);
        }
    }

    /// Ends the unfinished case, if there is one.
    fn flush(&mut self, emit: &mut impl FnMut(Case)) {
        if !self.is_empty() {
            emit(Case { text: std::mem::take(&mut self.pending.text), ..self.pending });
        }
    }

    /// A line continues a case if it fits in what is left. A longer one must make that case valid,
    /// and not be valid itself, so that a short line spoils only itself.
    fn is_continued_by(&self, line: &str) -> bool {
        let (format, pending) = (P::FORMAT, &self.pending.text);
        let is_valid = |text: &str| shape::parse::<P>(text).is_ok();
        let (held, mut joined) = (format.cells(pending), words(pending).chain(words(line)));
        if held > CASE && !is_valid(&format.first_case(&mut joined)) {
            return false;
        }
        held % CASE + format.cells(line) <= CASE
            || (is_valid(&format.first_case(joined)) && !is_valid(line))
    }
}
