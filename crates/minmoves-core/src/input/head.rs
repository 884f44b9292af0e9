//! The top of a file: a title, then a count, both optional.
//!
//! A line is data or text, by [`Syntax::is_data`], and data is never skipped. So where there is doubt,
//! the cases start with a bad one. [`Context::role`] says what each line is.

use super::event::{Cause, Count, Found};
use super::role::{Context, Role};
use super::scanner::Line;
use crate::text::label::valid_case;
use crate::text::quote::Quote;
use crate::text::syntax::{ROW_CELLS, Syntax, characters, is_half_of};
use crate::text::words::whole_number;

/// A title of 100 lines, a count, and a case of a number a line.
const MAX_LINES: usize = 126;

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
                Role::Case { label_len } => {
                    self.start_cases(line, label_len);
                    return true;
                }
                Role::CountBeforeCase { word, value } => {
                    // Under another count it may be a slip, so then it limits nothing.
                    let number = Number { value, line, word, is_binding: self.count.is_none() };
                    self.start_cases_after(number, found);
                    return true;
                }
                Role::Count(value) => {
                    let number = Number { value, line, word: 0, is_binding: true };
                    if self.keeps_count_despite(number) {
                        return true;
                    }
                    self.count = Some(number);
                }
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

    fn role(&self, line: usize) -> Role {
        let context = Context {
            syntax: self.syntax,
            words: &self.lines[line].words,
            below: &self.lines[line + 1..],
            may_grow: !self.is_closed,
            is_under_count: self.count.is_some(),
            is_under_title_number: self.title_number.is_some(),
        };
        context.role()
    }

    fn start_cases(&mut self, line: usize, label_len: usize) {
        if label_len > 0 {
            self.forget_header_above(line);
        }
        self.first_data.get_or_insert(line);
        self.start_at_any_half_above(line, label_len);
    }

    /// A number before the first case is the count, until the next case shows that it is a label.
    fn start_cases_after(&mut self, number: Number, found: &mut Vec<Found>) {
        self.forget_header_above(number.line);
        let if_label = self.without_count_on(number.line);
        if !self.keeps_count_despite(number) {
            self.count = Some(number);
        }
        self.start_at_any_half_above(number.line, number.word + 1);
        let is_the_count = self.count.is_some_and(|count| count.line == number.line);
        if is_the_count {
            found.push(Found::IfNumbered(if_label));
        }
    }

    /// What the lines above would have given, had the number on `line` been a label.
    fn without_count_on(&self, line: usize) -> Vec<Found> {
        let first_skipped = self.count.map_or(0, |count| count.line + 1);
        let mut found = Vec::from_iter(self.lines[first_skipped..line].iter().map(skipped));
        found.push(self.found_count(self.count.or(self.title_number)));
        found
    }

    /// A later number usually replaces the count: in the lines `2026`, `GWX`, `1` and a case, the first
    /// two are a title. But with `3` for `2026` the count adds up, if `GWX` and `1` are bad cases.
    fn keeps_count_despite(&self, later: Number) -> bool {
        let Some(count) = self.count else { return false };
        let Some(bad_cases) = count.value.checked_sub(later.value) else { return false };
        let is_alone = self.lines[later.line].words.len() == 1;
        let lines_between = (later.line - count.line - 1) as u64;
        // A number that is alone on its line would be a bad case too. Other lines may join into one.
        let fewest = u64::from(is_alone);
        (fewest..=fewest + lines_between).contains(&bad_cases)
    }

    /// Above a table's first row, `0` or `0,1` names its columns, and is neither a count nor data.
    fn forget_header_above(&mut self, line: usize) {
        let Some(above) = line.checked_sub(1) else { return };
        if counts_from_zero(&self.lines[above].words) {
            self.count.take_if(|count| count.line == above);
            self.first_data.take_if(|data| *data == above);
        }
    }

    /// A mistyped case in a toy's own letters looks like a title, until the valid case at that word shows
    /// the letters. The cases then start at any line above that has half a case in them, with no count.
    fn start_at_any_half_above(&mut self, line: usize, word: usize) {
        let Some(case) = valid_case(self.syntax, &self.lines[line].words[word..]) else { return };
        let letters = case.concat();
        let title = &self.lines[..self.count.map_or(line, |count| count.line)];
        if let Some(data) = title.iter().position(|line| is_half_of(&line.words, &letters)) {
            self.count = None;
            self.first_data = Some(self.first_data.map_or(data, |first| first.min(data)));
        }
    }

    fn number_ending(&self, line: usize) -> Option<Number> {
        let words = &self.lines[line].words;
        let value = whole_number(words.last()?)?;
        Some(Number { value, line, word: words.len() - 1, is_binding: false })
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
        if !is_plain || (self.syntax.needs_own_lines() && !line.words.is_empty()) {
            let kind = "the count is not a plain number on a line of its own";
            found.push(Found::Notice(line.number, Cause::Departure(kind)));
        }
        found.push(self.found_count(Some(count)));
        count.line
    }

    fn found_count(&self, number: Option<Number>) -> Found {
        Found::Count(number.map(|number| Count {
            value: number.value,
            line: self.lines[number.line].number,
            is_binding: number.is_binding,
        }))
    }

    /// Warns of each line above the data of a file with no count, and gives the index of the data.
    fn skip_title(&self, is_last: bool, found: &mut Vec<Found>) -> usize {
        let title_len = self.first_data.unwrap_or(self.lines.len());
        found.extend(self.lines[..title_len].iter().map(skipped));
        if let Some(data) = self.lines.get(title_len) {
            found.push(Found::Notice(data.number, Cause::Departure("the count is missing")));
            found.push(self.found_count(self.title_number));
        } else if is_last
            && let Some(first) = self.lines.first()
            && let Some(error) = self.syntax.error(&first.words)
        {
            found.push(Found::Stop(first.number, Cause::OnlyText(error)));
        }
        title_len
    }
}

fn counts_from_zero(words: &[String]) -> bool {
    (0..).zip(words).all(|(column, word)| whole_number(word) == Some(column))
}

/// The notice for a title that no count follows.
fn skipped(line: &Line) -> Found {
    let text = line.words.join(" ");
    let is_number = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
    let cause = if line.words.len() == 1 && is_number && !counts_from_zero(&line.words) {
        Cause::BadCount(Quote::new(&text))
    } else {
        Cause::Skipped(Quote::new(&text))
    };
    Found::Notice(line.number, cause)
}
