//! Lines to cases.

use super::event::{CaseWords, Found};
use super::scanner::Line;
use crate::text::cells::{CASE_CELLS, is_most};
use crate::text::syntax::Syntax;

pub(super) struct Splitter {
    syntax: &'static dyn Syntax,
    /// The words that no case has taken yet.
    pending: CaseWords,
}

impl Splitter {
    pub(super) fn new(syntax: &'static dyn Syntax) -> Self {
        Self { syntax, pending: CaseWords::default() }
    }

    pub(super) fn is_between_cases(&self) -> bool {
        self.pending.words.is_empty()
    }

    /// Adds a line, or a piece of one, and reports the cases that it ends.
    pub(super) fn push(&mut self, line: Line, has_count: bool, found: &mut Vec<Found>) {
        let may_wrap = self.syntax.may_wrap(&line.words, has_count);
        let starts_new_case = line.is_start && !(may_wrap && self.is_continued_by(&line.words));
        if starts_new_case {
            self.flush(found);
        }
        let ends_line = line.is_end;
        self.add_words(line, found);
        if ends_line && (!may_wrap || self.is_one_long_case()) {
            self.flush(found);
        }
        if self.is_unfinished_and_beyond_mending() {
            found.push(Found::Unfinished(self.pending.clone()));
        }
    }

    /// Reports each case that the words complete.
    fn add_words(&mut self, line: Line, found: &mut Vec<Found>) {
        let starts_case = self.is_between_cases();
        if starts_case {
            self.pending.line = line.number;
        }
        self.pending.is_alone = starts_case && line.is_start && line.is_end;
        self.pending.words.extend(line.words);
        while self.holds_a_case() {
            found.push(Found::Case(self.take_first_case()));
            self.pending.line = line.number;
        }
    }

    fn is_unfinished_and_beyond_mending(&self) -> bool {
        self.width() < CASE_CELLS && !self.syntax.can_start(&self.pending.words)
    }

    /// Ends the unfinished case, if there is one.
    pub(super) fn flush(&mut self, found: &mut Vec<Found>) {
        if !self.is_between_cases() {
            found.push(Found::Case(std::mem::take(&mut self.pending)));
        }
    }

    fn width(&self) -> usize {
        self.syntax.width(&self.pending.words)
    }

    /// A line of between one and two cases may be one case that is too long, so it does not count yet.
    /// Nor is a longer line cut up if it is mostly text, since its cells could then pass for text too.
    fn holds_a_case(&self) -> bool {
        let cells = self.width();
        if !self.pending.is_alone {
            return cells >= CASE_CELLS;
        }
        if cells < 2 * CASE_CELLS {
            return cells == CASE_CELLS;
        }
        let words = &self.pending.words;
        self.syntax.starts_with_valid_case(words) || is_most(self.syntax.cells_held(words), cells)
    }

    /// If such a line starts with a valid case, the next line tells instead.
    fn is_one_long_case(&self) -> bool {
        self.width() > CASE_CELLS && !self.syntax.starts_with_valid_case(&self.pending.words)
    }

    fn take_first_case(&mut self) -> CaseWords {
        let len = self.syntax.first_case(&self.pending.words).len();
        let rest = self.pending.words.split_off(len);
        self.pending.is_alone &= rest.is_empty();
        let words = std::mem::replace(&mut self.pending.words, rest);
        CaseWords { words, ..self.pending }
    }

    /// A line continues a case if it fits in what is left. A longer one must make that case valid,
    /// and not be valid itself, so that a short line spoils only itself.
    fn is_continued_by(&self, line: &[String]) -> bool {
        let mut unfinished = &self.pending.words[..];
        if self.width() >= CASE_CELLS {
            unfinished = &unfinished[self.syntax.first_case(unfinished).len()..];
        }
        let fits = self.syntax.width(unfinished) + self.syntax.width(line) <= CASE_CELLS;
        let completes = || self.syntax.starts_with_valid_case(&[unfinished, line].concat());
        !self.is_between_cases() && (fits || (completes() && !self.syntax.is_valid(line)))
    }
}
