//! Lines to cases.

use super::event::{Case, Found};
use super::scanner::Line;
use super::shape::{CASE, Shape};

pub(super) struct Splitter {
    pub(super) shape: Shape,
    /// The case that is unfinished, if it has any words.
    pub(super) pending: Case,
}

impl Splitter {
    pub(super) fn push(&mut self, line: Line, has_count: bool, found: &mut Vec<Found>) {
        let may_spread = self.shape.may_spread(&line.words, has_count);
        if line.is_start && !(may_spread && self.is_continued_by(&line.words)) {
            self.flush(found);
        }
        let pending = &mut self.pending;
        pending.is_alone = line.is_start && line.is_end && pending.words.is_empty();
        if pending.words.is_empty() {
            pending.line = line.number;
        }
        pending.words.extend(line.words);

        let mut cells = self.shape.cells(&pending.words);
        // Until the next line tells, a line of between one and two cases may be one that is too long.
        while cells == CASE || cells >= if pending.is_alone { 2 * CASE } else { CASE } {
            let words =
                Vec::from_iter(pending.words.drain(..self.shape.first_case(&pending.words).len()));
            cells -= self.shape.cells(&words);
            pending.is_alone &= cells == 0;
            found.push(Found::Case(Case { words, ..*pending }));
            pending.line = line.number;
        }
        if line.is_end && !may_spread {
            self.flush(found);
        }
    }

    /// Ends the unfinished case, if there is one.
    pub(super) fn flush(&mut self, found: &mut Vec<Found>) {
        if !self.pending.words.is_empty() {
            found.push(Found::Case(std::mem::take(&mut self.pending)));
        }
    }

    /// A line continues a case if it fits in what is left. A longer one must make that case valid,
    /// and not be valid itself, so that a short line spoils only itself.
    fn is_continued_by(&self, line: &[String]) -> bool {
        let (shape, held) = (self.shape, &self.pending.words[..]);
        let first = shape.first_case(held);
        let unfinished = if shape.cells(held) < CASE { held } else { &held[first.len()..] };
        let completes = || shape.is_valid(shape.first_case(&[unfinished, line].concat()));
        !held.is_empty()
            && (unfinished.len() == held.len() || shape.is_valid(first))
            && (shape.cells(unfinished) + shape.cells(line) <= CASE
                || (completes() && !shape.is_valid(line)))
    }
}
