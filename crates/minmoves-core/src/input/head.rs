//! The top of a file: a title, then a count, both optional.
//!
//! A line is data or text, by [`Syntax::is_data`], and data is never skipped. So where there is doubt,
//! the cases start with a bad one. [`Head::role`] has the steps of the rule.

use super::event::{Cause, Count, Found};
use super::scanner::Line;
use crate::text::cells::CASE_CELLS;
use crate::text::quote::Quote;
use crate::text::syntax::{ROW_CELLS, Syntax, characters, is_half_of};
use crate::text::words::{is_integer, whole_number};

/// A title of 100 lines, a count, and a case of a number a line.
const MAX_LINES: usize = 126;

/// What a line is, going down from the top.
enum Role {
    /// The cases start here, or at any data above.
    Case,
    /// The line holds the count, and the first case follows it.
    CountBeforeCase(Number),
    /// The line is the count, unless a later one replaces it.
    Count(Number),
    Data,
    Text,
    /// Only a later line can tell.
    Undecided,
}

/// A number that may be the count, by the index of its line and of its word there.
#[derive(Clone, Copy)]
struct Number {
    value: u64,
    line: usize,
    word: usize,
    /// See [`Count::is_binding`].
    is_binding: bool,
}

/// The first lines, held until they show where the cases start.
pub(super) struct Head {
    syntax: &'static dyn Syntax,
    is_interactive: bool,
    lines: Vec<Line>,
    /// Whether no more lines will be added.
    is_closed: bool,
    /// The first line whose role is not known yet.
    next: usize,
    count: Option<Number>,
    /// A number that ends the title, as in `cases: 3`, but also in `Test 1`.
    title_number: Option<Number>,
    first_data: Option<usize>,
    /// The characters of data so far.
    data_len: usize,
}

impl Head {
    pub(super) fn new(syntax: &'static dyn Syntax, is_interactive: bool) -> Self {
        Self {
            syntax,
            is_interactive,
            lines: Vec::new(),
            is_closed: false,
            next: 0,
            count: None,
            title_number: None,
            first_data: None,
            data_len: 0,
        }
    }

    /// Adds a line, if there is one. Once the start of the cases is known, it reports the count or
    /// what is skipped, and gives back the lines of cases.
    pub(super) fn push(
        &mut self,
        line: Option<Line>,
        is_last: bool,
        found: &mut Vec<Found>,
    ) -> Option<Vec<Line>> {
        self.lines.extend(line);
        self.is_closed = is_last || self.lines.len() >= MAX_LINES;
        if !self.find_cases(found) && !self.is_closed {
            return None;
        }
        let first_case = match self.count {
            Some(count) => self.take_count(count, found),
            None => self.skip_title(is_last, found),
        };
        Some(self.lines.split_off(first_case))
    }

    /// Goes down the new lines, and says whether the cases have started.
    fn find_cases(&mut self, found: &mut Vec<Found>) -> bool {
        while self.next < self.lines.len() {
            let line = self.next;
            match self.role(line) {
                Role::Undecided => return false,
                Role::Case => {
                    self.first_data.get_or_insert(line);
                    self.start_at_any_half_above(line, 0);
                    return true;
                }
                Role::CountBeforeCase(number) => {
                    self.count = Some(number);
                    self.start_at_any_half_above(line, number.word + 1);
                    return true;
                }
                Role::Count(number) => self.count = Some(number),
                Role::Data => {
                    self.first_data.get_or_insert(line);
                    self.data_len += characters(&self.lines[line].words).count();
                    // Less may still be part of a title, as `1 2 3` is above a count.
                    if self.data_len >= ROW_CELLS {
                        return true;
                    }
                    self.tell_typist(line, found);
                }
                Role::Text => {
                    if self.first_data.is_none() {
                        self.title_number = self.number_ending(line);
                    }
                    self.tell_typist(line, found);
                }
            }
            self.next += 1;
        }
        false
    }

    /// The first case, which starts at that word, shows a toy's letters. If the title has half a case in
    /// them, the cases start there instead, and so there is no count.
    fn start_at_any_half_above(&mut self, line: usize, word: usize) {
        let case = self.lines[line].words[word..].concat();
        let title = &self.lines[..self.count.map_or(line, |count| count.line)];
        if let Some(data) = title.iter().position(|line| is_half_of(&line.words, &case)) {
            self.count = None;
            self.first_data = Some(self.first_data.map_or(data, |first| first.min(data)));
        }
    }

    /// The first step that applies decides. Any other line is data or text.
    fn role(&self, line: usize) -> Role {
        let is_data = || self.syntax.is_data(&self.lines[line].words);
        self.as_case(line)
            .or_else(|| self.as_lone_count(line))
            .or_else(|| self.as_count_before_case(line))
            .unwrap_or_else(|| if is_data() { Role::Data } else { Role::Text })
    }

    /// Step 1. A line that starts with a valid case starts the cases. After a count, that case may wrap.
    fn as_case(&self, line: usize) -> Option<Role> {
        if self.syntax.starts_with_valid_case(&self.lines[line].words) {
            return Some(Role::Case);
        }
        self.count.or(self.title_number)?;
        self.if_case_starts_at(line, 0, Role::Case)
    }

    /// Step 2. A number alone on a line is the count. Since a case may have a number a line, it
    /// replaces an earlier count only if the next line has several cells.
    fn as_lone_count(&self, line: usize) -> Option<Role> {
        let number = self.number_ending(line).filter(|number| number.word == 0)?;
        let count = Role::Count(Number { is_binding: true, ..number });
        if !self.may_be_first_cell(number) {
            return Some(count);
        }
        match self.lines.get(line + 1) {
            Some(next) if self.syntax.width(&next.words) > 1 => Some(count),
            None if !self.is_closed => Some(Role::Undecided),
            // Such as `Test 1` and then `0`, which is a file with no case.
            None if self.count.is_none() => Some(count),
            _ => None,
        }
    }

    /// Any number under a count may be, and so may a 0 under `cases: 3`.
    fn may_be_first_cell(&self, number: Number) -> bool {
        self.count.is_some() || (number.value == 0 && self.title_number.is_some())
    }

    /// Step 3. A number above 0 with only text before it on its line, and a case after it, is the count.
    fn as_count_before_case(&self, line: usize) -> Option<Role> {
        let number = self.number_after_text(line)?;
        let count = Role::CountBeforeCase(number);
        if self.is_data_in_letters(&self.lines[line].words[number.word + 1..]) {
            return Some(count);
        }
        // Among other numbers, only a valid case shows that the first one is not a cell.
        self.if_case_starts_at(line, number.word + 1, count)
    }

    /// The first number of a line, if it is above 0, has no data before it and does not end a title.
    fn number_after_text(&self, line: usize) -> Option<Number> {
        let words = &self.lines[line].words;
        let word = words.iter().position(|word| is_integer(word))?;
        let value = whole_number(&words[word])?;
        let ends_a_title = word > 0 && word == words.len() - 1;
        if value == 0 || ends_a_title || self.syntax.is_data(&words[..word]) {
            return None;
        }
        // After an earlier count it may be a slip instead, so then it limits nothing.
        Some(Number { value, line, word, is_binding: self.count.is_none() })
    }

    fn is_data_in_letters(&self, words: &[String]) -> bool {
        let has_numbers = words.iter().any(|word| is_integer(word));
        !has_numbers && characters(words).count() >= ROW_CELLS && self.syntax.is_data(words)
    }

    fn number_ending(&self, line: usize) -> Option<Number> {
        let words = &self.lines[line].words;
        let value = whole_number(words.last()?)?;
        Some(Number { value, line, word: words.len() - 1, is_binding: false })
    }

    /// Gives `role` if a valid case starts at that word, even one that wraps on to the lines below.
    fn if_case_starts_at(&self, line: usize, word: usize, role: Role) -> Option<Role> {
        let words = self.lines[line..].iter().flat_map(|line| &line.words);
        let words = Vec::from_iter(words.skip(word).take(CASE_CELLS).cloned());
        let case = self.syntax.first_case(&words);
        if self.syntax.is_valid(case) {
            return Some(role);
        }
        let may_grow = !self.is_closed && self.syntax.width(case) < CASE_CELLS;
        (may_grow && self.syntax.can_start(case)).then_some(Role::Undecided)
    }

    /// Someone who is typing should not have to wait for later lines to learn that this one is no case.
    fn tell_typist(&self, line: usize, found: &mut Vec<Found>) {
        let line = &self.lines[line];
        if self.is_interactive
            && let Some(error) = self.syntax.error(&line.words)
        {
            found.push(Found::Notice(line.number, Cause::NoCase(error)));
        }
    }

    /// Reports the count and removes it from its line, and gives the index of that line.
    fn take_count(&mut self, count: Number, found: &mut Vec<Found>) -> usize {
        if count.line > 0 || count.word > 0 {
            found.push(Found::Notice(self.lines[0].number, Cause::Departure("a title")));
        }
        let line = &mut self.lines[count.line];
        let is_plain = line.words[count.word] == count.value.to_string();
        line.words.drain(..=count.word);
        line.is_start = false;
        if !is_plain || (self.syntax.needs_own_lines() && !line.words.is_empty()) {
            let kind = "the count is not a plain number on a line of its own";
            found.push(Found::Notice(line.number, Cause::Departure(kind)));
        }
        found.push(self.found_count(count));
        count.line
    }

    fn found_count(&self, Number { value, line, is_binding, .. }: Number) -> Found {
        Found::Count(Count { value, line: self.lines[line].number, is_binding })
    }

    /// Warns of each line above the data of a file with no count, and gives the index of the data.
    fn skip_title(&self, is_last: bool, found: &mut Vec<Found>) -> usize {
        let title_len = self.first_data.unwrap_or(self.lines.len());
        for line in &self.lines[..title_len] {
            found.push(Found::Notice(line.number, why_skipped(&line.words)));
        }
        if let Some(data) = self.lines.get(title_len) {
            found.push(Found::Notice(data.number, Cause::Departure("the count is missing")));
            found.extend(self.title_number.map(|number| self.found_count(number)));
        } else if is_last
            && let Some(first) = self.lines.first()
            && let Some(error) = self.syntax.error(&first.words)
        {
            found.push(Found::Stop(first.number, Cause::OnlyText(error)));
        }
        title_len
    }
}

fn why_skipped(words: &[String]) -> Cause {
    let text = words.join(" ");
    let is_number = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    if words.len() == 1 && is_number {
        Cause::BadCount(Quote::new(&text))
    } else {
        Cause::Skipped(Quote::new(&text))
    }
}
