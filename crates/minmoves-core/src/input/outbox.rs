//! What the reader has found and not yet handed over.

use super::event::{BadCase, Cause, EventGroup, Notice, Options};

pub(super) struct Outbox<P> {
    options: Options,
    groups: Vec<EventGroup<P>>,
    /// The cases and notices in `groups`.
    len: usize,
    /// The kinds of departure that have been reported.
    departures: Vec<&'static str>,
}

impl<P> Outbox<P> {
    pub(super) fn new(options: Options) -> Self {
        Self { options, groups: Vec::new(), len: 0, departures: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn hand_over(&mut self) -> Vec<EventGroup<P>> {
        self.len = 0;
        std::mem::take(&mut self.groups)
    }

    /// `first` is the number of the first of them.
    pub(super) fn push_cases(&mut self, first: u64, mut positions: Vec<P>) {
        self.len += positions.len();
        match self.groups.last_mut() {
            _ if positions.is_empty() => {}
            // A long run usually follows the one case that two reads have split. Moving that one to it
            // is quicker.
            Some(EventGroup::Cases { positions: earlier, .. })
                if earlier.len() < positions.len() =>
            {
                positions.splice(..0, earlier.drain(..));
                *earlier = positions;
            }
            Some(EventGroup::Cases { positions: earlier, .. }) => earlier.append(&mut positions),
            _ => self.groups.push(EventGroup::Cases { first, positions }),
        }
    }

    pub(super) fn push_bad_case(&mut self, case: BadCase) {
        self.len += 1;
        self.groups.push(EventGroup::Bad(Box::new(case)));
    }

    /// Only strict mode reports departures from the judge's format, and only the first of each kind.
    pub(super) fn push_notice(&mut self, line: u64, cause: Cause) {
        if let Cause::Departure(kind) = cause {
            if !self.options.strict || self.departures.contains(&kind) {
                return;
            }
            self.departures.push(kind);
        }
        let is_error = cause.is_error(self.options);
        self.len += 1;
        self.groups.push(EventGroup::Notice(Box::new(Notice { line, cause, is_error })));
    }
}
