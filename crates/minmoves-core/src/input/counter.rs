//! Cases to events: numbering them, and holding them to the count.

use std::collections::VecDeque;

use super::event::{BadCase, Case, Cause, Event, Notice, Options};
use super::shape::Shape;
use crate::notation::{Format, PositionNotation};
use crate::position_error::{Fault, PositionError};
use crate::quote::Quote;
use crate::words::is_integer;

/// Cases past the count are counted for the warning, but endless input must not keep a judge alive.
const MAX_SURPLUS: u64 = 100_000;

pub(super) struct Counter<P> {
    pub(super) options: Options,
    pub(super) events: VecDeque<Event<P>>,
    /// The file's count, and its line.
    pub(super) count: Option<(u128, u64)>,
    /// Cases found so far, good and bad.
    pub(super) cases: u64,
    /// The last case to report.
    last_case: u64,
    /// Pieces of text past that case that are no case.
    ignored: u64,
    departures: Vec<&'static str>,
    pub(super) is_done: bool,
}

impl<P: PositionNotation> Counter<P> {
    pub(super) fn new(options: Options) -> Self {
        let (events, departures) = (VecDeque::new(), Vec::new());
        Self {
            options,
            events,
            count: None,
            cases: 0,
            last_case: u64::MAX,
            ignored: 0,
            departures,
            is_done: false,
        }
    }

    pub(super) fn set_count(&mut self, count: u128, line: u64) {
        self.count = Some((count, line));
        if self.options.stop_at_count {
            self.last_case = count.try_into().unwrap_or(u64::MAX);
        }
    }

    #[inline(always)]
    pub(super) fn good(&mut self, position: P) {
        self.cases += 1;
        if self.cases <= self.last_case {
            self.events.push_back(Event::Case(position));
        } else {
            self.stop_if_endless();
        }
    }

    fn stop_if_endless(&mut self) {
        if self.cases - self.last_case + self.ignored > MAX_SURPLUS {
            self.finish();
        }
    }

    pub(super) fn take(&mut self, case: &Case, parsed: Result<P, PositionError>) {
        let position = match parsed {
            Ok(position) => position,
            Err(error) => return self.bad(case, explain(Shape::of::<P>(), &case.words, error)),
        };
        let is_plain = || position.to_string() == case.words.join(" ");
        if self.options.strict && !(is_plain() && (case.is_alone || P::FORMAT == Format::Grid)) {
            let kind = "a case is not 4 words of 6 capitals, or 24 plain numbers alone on a line";
            self.notice(case.line, Cause::Departure(kind));
        }
        self.good(position);
    }

    fn bad(&mut self, Case { words, line, is_alone }: &Case, error: PositionError) {
        let shape = Shape::of::<P>();
        if self.cases < self.last_case {
            self.cases += 1;
            let out_of_step = !is_alone && !matches!(error.0, Fault::GridLetter { .. });
            let case = BadCase { line: *line, case: self.cases, error, out_of_step };
            return self.events.push_back(Event::Bad(Box::new(case)));
        }
        // A number too many spoils its case, but a row too many can leave boards that look valid.
        let has_row = || shape.is_part(words) || words.chunks(1).any(|word| shape.is_part(word));
        if matches!(error.0, Fault::Numbered(_)) {
            self.notice(*line, Cause::BadSurplus(error));
            self.is_done = true;
        } else if shape.is_whole(words) && shape.resembles_case(words) {
            self.cases += 1;
        } else if P::FORMAT == Format::Grid && has_row() {
            self.notice(*line, Cause::LeftOver);
            self.is_done = true;
        } else {
            if self.ignored == 0 {
                self.notice(*line, Cause::TextAfter(Quote::new(&words.join(" "))));
            }
            self.ignored += 1;
        }
        self.stop_if_endless();
    }

    /// Only strict mode reports departures from the judge's format, and only the first of each kind.
    pub(super) fn notice(&mut self, line: u64, cause: Cause) {
        if let Cause::Departure(kind) = cause {
            if !self.options.strict || self.departures.contains(&kind) {
                return;
            }
            self.departures.push(kind);
        }
        let is_error = self.options.strict || !cause.is_warning();
        self.events.push_back(Event::Notice(Box::new(Notice { line, cause, is_error })));
    }

    /// Ends the reading, and compares the cases with the count.
    pub(super) fn finish(&mut self) {
        let (was_done, cases) = (std::mem::replace(&mut self.is_done, true), self.cases);
        if let Some((count, line)) = self.count.filter(|count| !was_done && count.0 != cases.into())
        {
            let surplus = cases.saturating_sub(self.last_case);
            let at_least = if surplus + self.ignored > MAX_SURPLUS { "at least " } else { "" };
            let outcome = if surplus > 0 { "; the rest are ignored" } else { "" };
            self.notice(line, Cause::Miscount { count, at_least, cases, outcome });
        }
    }
}

/// Replaces a parser's error where the cause lies outside the position.
fn explain(shape: Shape, words: &[String], error: PositionError) -> PositionError {
    match words {
        _ if words.concat().contains(char::REPLACEMENT_CHARACTER) => {
            Fault::Encoding(Quote::new(&words.join(" "))).into()
        }
        [first, rest @ ..]
            if is_integer(first.trim_end_matches(['.', ':'])) && shape.starts_with_case(rest) =>
        {
            Fault::Numbered(Quote::new(first)).into()
        }
        _ => error,
    }
}
