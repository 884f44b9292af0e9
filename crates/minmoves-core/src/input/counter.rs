//! Numbering the cases, and holding them to the count.

use std::slice;

use super::event::{BadCase, CaseWords, Cause, Count, Options};
use super::outbox::Outbox;
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::PositionNotation;
use crate::text::quote::Quote;
use crate::text::syntax::{ROW_CELLS, Syntax, is_half_of};
use crate::text::words::{are_column_numbers, is_integer};

/// What follows the counted cases is read in order to count it, but it may be endless.
const MAX_PAST_COUNT: u64 = 100_000;
/// So many bad cases in a row show that the file is something else.
const MAX_BAD_IN_A_ROW: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    InCases,
    /// The case that is still being read has been reported as bad already.
    InRefusedCase,
    /// Text has followed the counted cases.
    InEnding,
    Done,
}

pub(super) struct Counter<P> {
    pub(super) outbox: Outbox<P>,
    pub(super) count: Option<Count>,
    /// Cases found so far, good and bad, counted or not.
    pub(super) cases: u64,
    options: Options,
    state: State,
    /// Cases and pieces of text after the counted cases.
    past_count: u64,
    last_valid: Option<P>,
    bad_in_a_row: u64,
}

impl<P: PositionNotation> Counter<P> {
    pub(super) fn new(options: Options) -> Self {
        Self {
            outbox: Outbox::new(options),
            count: None,
            cases: 0,
            options,
            state: State::InCases,
            past_count: 0,
            last_valid: None,
            bad_in_a_row: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.state == State::Done
    }

    /// Whether the second case has been taken, or text has been skipped in its place.
    pub(super) fn is_past_second_case(&self) -> bool {
        self.cases > 1 || self.state == State::InEnding
    }

    /// How many more cases are to be reported.
    fn room(&self) -> u64 {
        match self.count {
            Some(count) if count.is_binding && self.options.stop_at_count => {
                count.value.saturating_sub(self.cases)
            }
            _ => u64::MAX,
        }
    }

    pub(super) fn take(&mut self, case: &CaseWords, parsed: Result<P, PositionError>) {
        if self.state == State::InRefusedCase {
            self.state = State::InCases;
            return;
        }
        match parsed {
            Ok(position) => {
                if self.options.strict && !is_in_judges_form(case, position) {
                    let kind =
                        "a case is not 4 words of 6 capitals, or 24 plain numbers alone on a line";
                    self.outbox.push_notice(case.line, Cause::Departure(kind));
                }
                self.take_valid(vec![position]);
            }
            Err(_) if self.is_ending(case) => self.skip_text(case),
            Err(error) if self.room() == 0 => self.stop_at_surplus(case, error),
            Err(error) => self.refuse(case, error),
        }
    }

    pub(super) fn take_valid(&mut self, mut positions: Vec<P>) {
        self.last_valid = positions.last().copied();
        let found = positions.len() as u64;
        let wanted = found.min(self.room());
        positions.truncate(wanted as usize);
        self.outbox.push_cases(self.cases + 1, positions);
        self.cases += found;
        self.bad_in_a_row = 0;
        self.pass_over(found - wanted);
    }

    /// Refuses a case as soon as no more words could mend it, so that nobody waits for the rest.
    pub(super) fn take_unfinished(&mut self, case: &CaseWords) {
        if self.state != State::InRefusedCase
            && self.room() > 0
            && !self.is_ending(case)
            && let Some(error) = P::SYNTAX.error(&case.words)
            && !error.is_too_short()
        {
            self.state = State::InRefusedCase;
            self.refuse(case, error);
        }
    }

    fn refuse(&mut self, case: &CaseWords, error: PositionError) {
        let mut error = explain(&case.words, error);
        // Only a line of its own shows where a case ends, and so where the next one starts.
        if !case.is_alone && error.may_be_shifted() {
            error = PositionFault::Shifted(Box::new(error)).into();
            self.state = State::Done;
        }
        // The judge has an answer for an unsolvable case, and a conversation goes on regardless.
        let is_junk = !error.is_unsolvable() && !self.options.lines;
        self.bad_in_a_row = if is_junk { self.bad_in_a_row + 1 } else { 0 };
        let may_be_title = self.is_at_top() && has_text(P::SYNTAX, case);
        self.cases += 1;
        self.outbox.push_bad_case(BadCase {
            line: case.line,
            case: self.cases,
            error,
            may_be_title,
        });
        if self.bad_in_a_row == MAX_BAD_IN_A_ROW {
            self.stop(case.line, Cause::BadInARow(MAX_BAD_IN_A_ROW));
        }
    }

    /// Whether a title could still come.
    fn is_at_top(&self) -> bool {
        self.cases == 0 && !self.options.lines && !self.count.is_some_and(|count| count.is_binding)
    }

    /// Whether `case` is no case at all, but text after the counted ones, such as `Sample Output`.
    fn is_ending(&self, case: &CaseWords) -> bool {
        if !self.has_counted_cases() || self.is_in_letters_of_last_case(case) {
            return false;
        }
        is_text(P::SYNTAX, case)
            || (self.ending_may_be_numbers() && is_few_numbers(P::SYNTAX, case))
    }

    /// Whether a reader that stops at the count has all its cases.
    fn has_counted_cases(&self) -> bool {
        match self.count {
            _ if !self.options.stop_at_count => false,
            Some(count) if count.is_binding => self.cases >= count.value,
            // A title such as `Test 1` is believed only where the cases bear it out.
            Some(count) => self.cases == count.value && self.cases > 0,
            None => false,
        }
    }

    /// Half a case in a toy's own letters looks like text, unless it is beside a valid one.
    fn is_in_letters_of_last_case(&self, case: &CaseWords) -> bool {
        self.last_valid.is_some_and(|last| is_half_of(&case.words, &last.to_string()))
    }

    /// After a count that limits nothing, a few numbers may start another case, unless text came first.
    fn ending_may_be_numbers(&self) -> bool {
        self.state == State::InEnding || self.count.is_some_and(|count| count.is_binding)
    }

    fn skip_text(&mut self, case: &CaseWords) {
        if self.state != State::InEnding {
            self.outbox.push_notice(case.line, Cause::TextAfter(Quote::new(&case.words.join(" "))));
            self.state = State::InEnding;
        }
        self.pass_over(1);
    }

    /// Data past the count that is no valid case shows that the counted cases may have been misread.
    fn stop_at_surplus(&mut self, case: &CaseWords, error: PositionError) {
        let error = explain(&case.words, error);
        self.stop(case.line, Cause::LeftOver(Quote::new(&case.words.join(" ")), error));
    }

    /// Notes some cases or pieces of text that are past the count.
    fn pass_over(&mut self, pieces: u64) {
        self.past_count += pieces;
        if let Some(count) = self.count
            && self.past_count > MAX_PAST_COUNT
        {
            self.stop(count.line, Cause::FarPastCount { count: count.value, more: MAX_PAST_COUNT });
        }
    }

    /// Ends the reading early.
    pub(super) fn stop(&mut self, line: u64, cause: Cause) {
        self.outbox.push_notice(line, cause);
        self.abandon();
    }

    pub(super) fn abandon(&mut self) {
        self.state = State::Done;
    }

    /// Compares the cases with the count, at the end of the file.
    pub(super) fn finish(&mut self) {
        match self.count {
            _ if self.is_done() => {}
            Some(count) if count.is_binding && count.value != self.cases => {
                self.stop(count.line, Cause::Miscount { count: count.value, cases: self.cases });
            }
            None if self.cases == 0 && !self.options.lines => self.stop(1, Cause::Empty),
            _ => self.state = State::Done,
        }
    }
}

fn is_in_judges_form<P: PositionNotation>(case: &CaseWords, position: P) -> bool {
    position.to_string() == case.words.join(" ") && (case.is_alone || !P::SYNTAX.needs_own_lines())
}

/// Words that are not a line of their own may join data to text, so there every cell counts.
fn is_text(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    if case.is_alone { !syntax.is_data(&case.words) } else { syntax.cells_held(&case.words) == 0 }
}

fn has_text(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    case.words.iter().any(|word| !syntax.is_data(slice::from_ref(word)))
}

/// Such as a closing `0`, or an answer from the sample output. A number too many hides nothing, since
/// it spoils its own case.
fn is_few_numbers(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    let others = Vec::from_iter(case.words.iter().filter(|word| !is_integer(word)).cloned());
    syntax.cells_held(&case.words) < ROW_CELLS && syntax.cells_held(&others) == 0
}

/// Replaces a parser's error where the cause lies outside the position.
fn explain(words: &[String], error: PositionError) -> PositionError {
    if words.iter().any(|word| word.contains(char::REPLACEMENT_CHARACTER)) {
        return PositionFault::Encoding(Quote::new(&words.join(" "))).into();
    }
    if are_column_numbers(words) {
        return PositionFault::ColumnNumbers.into();
    }
    error
}
