//! Numbering the cases, and holding them to the count.

use super::event::{BadCase, CaseWords, Cause, Count, Options};
use super::outbox::Outbox;
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::PositionNotation;
use crate::text::quote::Quote;
use crate::text::syntax::{CASE_CELLS, ROW_CELLS, Syntax};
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
            bad_in_a_row: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.state == State::Done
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
            Err(error) if self.is_past_count(case) => self.take_past_count(case, error),
            Err(error) => self.refuse(case, error),
        }
    }

    pub(super) fn take_valid(&mut self, mut positions: Vec<P>) {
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
            && !self.is_past_count(case)
            && let Some(error) = P::SYNTAX.error(&case.words)
            && !error.is_too_short()
        {
            self.state = State::InRefusedCase;
            self.refuse(case, error);
        }
    }

    fn refuse(&mut self, case: &CaseWords, error: PositionError) {
        let mut error = explain(P::SYNTAX, &case.words, error);
        // Only a line of its own shows where a case ends, and so where the next one starts.
        if !case.is_alone && error.may_be_shifted() {
            error = PositionFault::Shifted(Box::new(error)).into();
            self.state = State::Done;
        }
        // The judge has an answer for an unsolvable case, and a conversation goes on regardless.
        let is_junk = !error.is_unsolvable() && !self.options.lines;
        self.bad_in_a_row = if is_junk { self.bad_in_a_row + 1 } else { 0 };
        self.cases += 1;
        self.outbox.push_bad_case(BadCase { line: case.line, case: self.cases, error });
        if self.bad_in_a_row == MAX_BAD_IN_A_ROW {
            self.stop(case.line, Cause::BadInARow(MAX_BAD_IN_A_ROW));
        }
    }

    /// A count that limits nothing still shows where text may start an ending.
    fn is_past_count(&self, case: &CaseWords) -> bool {
        match self.count {
            Some(count) if self.options.stop_at_count && !count.is_binding => {
                let is_ending = self.state == State::InEnding || !holds_data(P::SYNTAX, case);
                self.cases == count.value && self.cases > 0 && is_ending
            }
            _ => self.room() == 0,
        }
    }

    /// Past the count, only text may be ignored. A whole case is counted. Other data shows that the
    /// counted cases were misread, since a cell too many can leave boards that look valid.
    fn take_past_count(&mut self, case: &CaseWords, error: PositionError) {
        let error = explain(P::SYNTAX, &case.words, error);
        let is_whole = P::SYNTAX.cells(&case.words) == CASE_CELLS && P::SYNTAX.is_data(&case.words);
        let text = Quote::new(&case.words.join(" "));
        if matches!(error.0, PositionFault::Numbered(_)) {
            self.stop(case.line, Cause::BadSurplus(error));
        } else if is_whole && self.room() > 0 {
            self.refuse(case, error);
        } else if is_whole {
            self.cases += 1;
            self.pass_over(1);
        } else if holds_data(P::SYNTAX, case) && !is_few_numbers(P::SYNTAX, case) {
            self.stop(case.line, Cause::LeftOver(text));
        } else {
            if self.state != State::InEnding {
                self.outbox.push_notice(case.line, Cause::TextAfter(text));
                self.state = State::InEnding;
            }
            self.pass_over(1);
        }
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

/// Words that are not a line of their own are tested one by one, since they may join data to text.
fn holds_data(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    syntax.is_data(&case.words)
        || syntax.is_meant_for_case(&case.words)
        || (!case.is_alone && data_words(syntax, case).next().is_some())
}

/// Such as a closing `0`, or an answer from the sample output. A number too many hides nothing, since
/// it spoils its own case.
fn is_few_numbers(syntax: &dyn Syntax, case: &CaseWords) -> bool {
    let numbers = data_words(syntax, case).filter(|word| is_integer(word)).count();
    (1..ROW_CELLS).contains(&numbers)
        && numbers == data_words(syntax, case).count()
        && !syntax.is_meant_for_case(&case.words)
}

fn data_words<'a>(syntax: &'a dyn Syntax, case: &'a CaseWords) -> impl Iterator<Item = &'a String> {
    case.words.iter().filter(|word| syntax.is_data(std::slice::from_ref(word)))
}

/// Replaces a parser's error where the cause lies outside the position.
fn explain(syntax: &dyn Syntax, words: &[String], error: PositionError) -> PositionError {
    if words.iter().any(|word| word.contains(char::REPLACEMENT_CHARACTER)) {
        return PositionFault::Encoding(Quote::new(&words.join(" "))).into();
    }
    if are_column_numbers(words) {
        return PositionFault::ColumnNumbers.into();
    }
    if let [first, rest @ ..] = words
        && is_integer(first.trim_end_matches(['.', ':']))
        && syntax.starts_with_valid_case(rest)
    {
        return PositionFault::Numbered(Quote::new(first)).into();
    }
    error
}
