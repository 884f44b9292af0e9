//! Numbering the cases, and holding them to the count.

use std::collections::VecDeque;

use super::Options;
use super::event::{BadCase, Departure, Event, Notice, Topic};
use crate::PositionError;

/// Cases past the count are counted for the warning, but endless input must not keep a judge alive.
const MAX_SURPLUS: u64 = 100_000;

#[derive(Clone, Copy)]
pub(super) struct Count {
    pub(super) cases: u128,
    pub(super) line: u64,
}

/// Collects the events of a file.
pub struct Tally<P> {
    options: Options,
    pub(super) events: VecDeque<Event<P>>,
    count: Option<Count>,
    /// Cases found so far, good and bad.
    pub(super) cases: u64,
    /// The last case to report.
    last_case: u64,
    pub(super) good_cases: u64,
    /// A bit for each kind of departure already reported.
    departures: u16,
}

impl<P> Tally<P> {
    pub(super) fn new(options: Options) -> Self {
        let events = VecDeque::new();
        Self {
            options,
            events,
            count: None,
            cases: 0,
            last_case: u64::MAX,
            good_cases: 0,
            departures: 0,
        }
    }

    pub(super) fn count(&self) -> Option<Count> {
        self.count
    }

    pub(super) fn set_count(&mut self, count: Count) {
        self.count = Some(count);
        if self.options.stop_at_count {
            self.last_case = count.cases.try_into().unwrap_or(u64::MAX);
        }
    }

    pub(super) fn is_strict(&self) -> bool {
        self.options.strict
    }

    pub(super) fn has_seen_enough(&self) -> bool {
        self.cases.saturating_sub(self.last_case) > MAX_SURPLUS
    }

    #[inline]
    pub(super) fn good(&mut self, position: P) {
        self.cases += 1;
        self.good_cases += 1;
        if self.cases <= self.last_case {
            self.events.push_back(Event::Case(position));
        }
    }

    pub(super) fn bad(&mut self, line: u64, error: PositionError, out_of_step: bool) {
        self.cases += 1;
        if self.cases <= self.last_case {
            let case = BadCase { line, case: self.cases, error, out_of_step };
            self.events.push_back(Event::Bad(Box::new(case)));
        }
    }

    pub(super) fn notice(&mut self, line: u64, topic: Topic) {
        let is_error = self.options.strict || !topic.is_warning();
        self.events.push_back(Event::Notice(Box::new(Notice { line, topic, is_error })));
    }

    /// Reports the first departure of each kind, in strict mode.
    pub(super) fn departure(&mut self, line: u64, departure: Departure) {
        let bit = 1 << departure as u16;
        if self.options.strict && self.departures & bit == 0 {
            self.departures |= bit;
            self.notice(line, Topic::Departure(departure));
        }
    }

    pub(super) fn compare_with_count(&mut self) {
        let Some(Count { cases: count, line }) = self.count else { return };
        if self.has_seen_enough() {
            let cases = self.last_case + MAX_SURPLUS;
            self.notice(line, Topic::Surplus { count, cases, at_least: true });
        } else if self.cases > self.last_case {
            self.notice(line, Topic::Surplus { count, cases: self.cases, at_least: false });
        } else if count != self.cases.into() {
            self.notice(line, Topic::Miscount { count, cases: self.cases });
        }
    }
}
