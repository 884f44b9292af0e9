//! What a line at the top of a file is: a case, a count, data or text.

use super::scanner::Line;
use crate::text::cells::CASE_CELLS;
use crate::text::label::{label_len, valid_case};
use crate::text::syntax::Syntax;
use crate::text::words::{is_integer, whole_number};

pub(super) enum Role {
    /// A case starts on this line, after so many words of label.
    Case {
        label_len: usize,
    },
    /// The word at this index is a count, and a case follows it at once.
    CountBeforeCase {
        word: usize,
        value: u64,
    },
    /// The line is a count, and nothing else.
    Count(u64),
    Data,
    Text,
    /// Only a later line can tell.
    Undecided,
}

/// A line, and what is known of those around it.
pub(super) struct Context<'a> {
    pub(super) syntax: &'a dyn Syntax,
    pub(super) words: &'a [String],
    pub(super) below: &'a [Line],
    /// Whether more lines may come below those.
    pub(super) may_grow: bool,
    pub(super) is_under_count: bool,
    /// As under `cases: 3`.
    pub(super) is_under_title_number: bool,
}

impl Context<'_> {
    /// The first step that applies decides.
    pub(super) fn role(&self) -> Role {
        self.as_case()
            .or_else(|| self.as_count())
            .or_else(|| self.as_count_before_case())
            .or_else(|| self.as_labelled_case())
            .unwrap_or_else(|| self.as_data_or_text())
    }

    /// The line starts with a valid case. Under a count, that case may wrap.
    fn as_case(&self) -> Option<Role> {
        let case = Role::Case { label_len: 0 };
        if valid_case(self.syntax, self.words).is_some() {
            Some(case)
        } else if self.is_under_count || self.is_under_title_number {
            self.if_case_starts_at(0, case)
        } else {
            None
        }
    }

    /// The line is one number, and not the first cell of a case that has a number a line.
    fn as_count(&self) -> Option<Role> {
        let [word] = self.words else { return None };
        let value = whole_number(word)?;
        let may_be_cell = self.is_under_count || (self.is_under_title_number && value == 0);
        if !may_be_cell {
            return Some(Role::Count(value));
        }
        let is_count = match self.below.first() {
            Some(next) => self.syntax.width(&next.words) > 1,
            None if self.may_grow => return Some(Role::Undecided),
            // `Test 1` and then `0` is a file with no case.
            None => !self.is_under_count,
        };
        is_count.then_some(Role::Count(value))
    }

    /// The line's first number is above 0, and stands between text and a case, as in `Input: 2 CASE`.
    fn as_count_before_case(&self) -> Option<Role> {
        let word = self.words.iter().position(|word| is_integer(word))?;
        let value = whole_number(&self.words[word])?;
        let ends_a_title = word > 0 && word == self.words.len() - 1;
        if value == 0 || ends_a_title || self.syntax.is_data(&self.words[..word]) {
            return None;
        }
        let count = Role::CountBeforeCase { word, value };
        if label_len(self.syntax, self.words) == word + 1 {
            return Some(count);
        }
        self.if_case_starts_at(word + 1, count)
    }

    /// The line has a label, and then a case or a row of one, good or bad.
    fn as_labelled_case(&self) -> Option<Role> {
        let label_len = label_len(self.syntax, self.words);
        let is_case = label_len > 0 && self.syntax.has_row_of_data(&self.words[label_len..]);
        is_case.then_some(Role::Case { label_len })
    }

    fn as_data_or_text(&self) -> Role {
        if self.syntax.is_data(self.words) { Role::Data } else { Role::Text }
    }

    /// Gives `role` if a valid case starts at that word, even one that wraps on to the lines below.
    fn if_case_starts_at(&self, word: usize, role: Role) -> Option<Role> {
        let below = self.below.iter().flat_map(|line| &line.words);
        let words =
            Vec::from_iter(self.words[word..].iter().chain(below).take(CASE_CELLS).cloned());
        let case = self.syntax.first_case(&words);
        if self.syntax.is_valid(case) {
            return Some(role);
        }
        let is_unfinished = self.syntax.width(case) < CASE_CELLS && self.syntax.can_start(case);
        (is_unfinished && self.may_grow).then_some(Role::Undecided)
    }
}
