//! Lines to cases.

use std::cmp::Ordering;

use super::event::{CaseWords, Cause, Found};
use super::scanner::Line;
use crate::text::cells::{CASE_CELLS, is_most};
use crate::text::label::{label_len, note_len};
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
    pub(super) fn push(&mut self, mut line: Line, has_count: bool, found: &mut Vec<Found>) {
        if !self.syntax.can_start(&line.words) {
            self.remove_label_and_note(&mut line, found);
        }
        let may_wrap = self.syntax.may_wrap(&line.words, has_count);
        let starts_new_case = line.is_start && !(may_wrap && self.is_continued_by(&line.words));
        if starts_new_case {
            self.flush(found);
        }
        let ends_line = line.is_end;
        self.add_words(line, found);
        if ends_line && (!may_wrap || self.is_one_overlong_case()) {
            self.flush(found);
        }
        if self.is_unfinished_and_beyond_mending() {
            found.push(Found::Unfinished(self.pending.clone()));
        }
    }

    /// A label stands before a case or a row, and a note after a line's last case.
    fn remove_label_and_note(&self, line: &mut Line, found: &mut Vec<Found>) {
        let joined = self.joined_cleanly(&line.words);
        let starts_case = line.is_start && joined.is_none();
        let label = if starts_case { label_len(self.syntax, &line.words) } else { 0 };
        if line.words[..label].iter().any(|word| word.contains(char::is_numeric)) {
            found.push(Found::Numbered);
        }
        line.words.drain(..label);

        let cases = joined.as_ref().unwrap_or(&line.words);
        let ends_cases = line.is_end && (starts_case || joined.is_some());
        let note = if ends_cases { note_len(self.syntax, cases) } else { 0 };
        line.words.truncate(line.words.len().saturating_sub(note));

        if label + note > 0 {
            found.push(Found::Notice(line.number, Cause::Departure("a label or a note")));
        }
    }

    /// The unfinished case and then `line`, if the line starts with cells that fit there. A number among
    /// those is no label, even if a valid case follows it.
    fn joined_cleanly(&self, line: &[String]) -> Option<Vec<String>> {
        if self.unfinished().is_empty() {
            return None;
        }
        let joined = [self.unfinished(), line].concat();
        self.syntax.can_start(self.syntax.first_case(&joined)).then_some(joined)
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

    /// Such a case is reported at once, so that nobody waits for the rest of it.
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

    /// Whether the first case of the pending words can be cut off now.
    fn holds_a_case(&self) -> bool {
        match self.width().cmp(&CASE_CELLS) {
            Ordering::Less => false,
            Ordering::Equal => true,
            Ordering::Greater => !self.pending.is_alone || self.is_line_of_several_cases(),
        }
    }

    /// A line of less than two cases may be one case that is too long. A line that is mostly text stays
    /// whole too, since the cells in its pieces could pass for text.
    fn is_line_of_several_cases(&self) -> bool {
        let words = &self.pending.words;
        if self.width() < 2 * CASE_CELLS {
            return false;
        }
        self.syntax.starts_with_valid_case(words)
            || is_most(self.syntax.cells_held(words), self.width())
    }

    /// A line that was too long for one case, and was not cut up, is one bad case. But if it starts with
    /// a valid case, its last words may start another, which only the next line can tell.
    fn is_one_overlong_case(&self) -> bool {
        self.width() > CASE_CELLS && !self.syntax.starts_with_valid_case(&self.pending.words)
    }

    fn take_first_case(&mut self) -> CaseWords {
        let len = self.syntax.first_case(&self.pending.words).len();
        let rest = self.pending.words.split_off(len);
        self.pending.is_alone &= rest.is_empty();
        let words = std::mem::replace(&mut self.pending.words, rest);
        CaseWords { words, ..self.pending }
    }

    /// The start of a case that the next line could finish. It may follow a whole case on its line.
    fn unfinished(&self) -> &[String] {
        let words = &self.pending.words;
        if self.width() < CASE_CELLS {
            return words;
        }
        &words[self.syntax.first_case(words).len()..]
    }

    fn is_continued_by(&self, line: &[String]) -> bool {
        !self.is_between_cases() && (self.has_room_for(line) || self.is_completed_by(line))
    }

    fn has_room_for(&self, line: &[String]) -> bool {
        self.syntax.width(self.unfinished()) + self.syntax.width(line) <= CASE_CELLS
    }

    /// A line that is a valid case by itself completes no other, so that a short line spoils only itself.
    fn is_completed_by(&self, line: &[String]) -> bool {
        let joined = [self.unfinished(), line].concat();
        self.syntax.starts_with_valid_case(&joined) && !self.syntax.is_valid(line)
    }
}
