//! A file from top to bottom: a title, a count, then cases.
//!
//! Cases in the judge's exact form are parsed straight from the text. Any other line goes through the
//! [`Line`] scanner, the [`Head`] while the cases have not started, and the [`Splitter`]. Both ways end
//! at the [`Counter`].

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};

use super::counter::Counter;
use super::event::{CaseWords, Cause, Event, EventGroup, Found, Options};
use super::head::Head;
use super::scanner::{Line, PIECE_LEN};
use super::source::{End, Source};
use super::splitter::Splitter;
use crate::cpu::Cpu;
use crate::hash::{Colouring, Goal};
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::{PositionNotation, parse_case};
use crate::text::syntax::CASE_CELLS;
use crate::text::words::split;

/// The events that the iterator reads at once, if they have arrived.
const ITERATOR_BATCH: usize = 256;

/// A goal, and the further test that it puts each position to.
type Check<P> = (Goal, fn(Goal, P) -> Result<P, PositionError>);

/// What a file can hold: any [`Puzzle`](crate::Puzzle), or a [`Colouring`].
pub trait Readable: PositionNotation {}

impl<P: PositionNotation> Readable for P {}

/// Streams the cases of a file in constant memory, as an iterator or [in batches](Self::batch).
pub struct Reader<P: Readable, R> {
    source: Source<R>,
    line: Line,
    /// `None` once the cases have started.
    head: Option<Head>,
    splitter: Splitter,
    found: Vec<Found>,
    counter: Counter<P>,
    check: Option<Check<P>>,
    /// What the iterator has read and not yet given.
    events: VecDeque<Event<P>>,
}

/// What came of trying to take some text.
enum Step {
    TookText,
    NeedsText,
    ReachedEnd,
}

impl<R: Read> Reader<Colouring, R> {
    /// Makes a bad case of each position that lacks the pieces of `goal`.
    #[must_use]
    pub fn for_goal(self, goal: Goal) -> Self {
        Self { check: Some((goal, Goal::admit)), ..self }
    }
}

impl<P: Readable, R: Read> Reader<P, R> {
    /// Reads from `inner`, which needs no buffering.
    pub fn new(inner: R, options: Options) -> Self {
        Self {
            source: Source::new(inner),
            line: Line { number: 1, is_start: true, ..Line::default() },
            head: (!options.lines).then(|| Head::new(P::SYNTAX, options.interactive)),
            splitter: Splitter::new(P::SYNTAX),
            found: Vec::new(),
            counter: Counter::new(options),
            check: None,
            events: VecDeque::new(),
        }
    }

    /// The next events: about `limit` of them, or fewer when the input pauses, so that the caller can
    /// answer before waiting. The batch is empty only at the end.
    pub fn batch(&mut self, limit: usize) -> io::Result<Vec<Event<P>>> {
        let limit = limit.max(1);
        self.refill(limit)?;
        Ok(self.events.drain(..limit.min(self.events.len())).collect())
    }

    /// Like [`batch`](Self::batch), with no event for each valid case. Not part of the public API.
    #[doc(hidden)]
    pub fn event_groups(&mut self, limit: usize) -> io::Result<Vec<EventGroup<P>>> {
        while !self.counter.is_done && self.counter.held < limit {
            match self.next_step(limit - self.counter.held) {
                Step::TookText => {}
                Step::ReachedEnd => self.end(None),
                // The caller gets what there is, so that no answer waits for later input.
                Step::NeedsText if self.counter.held > 0 => break,
                Step::NeedsText => self.wait_for_text()?,
            }
        }
        Ok(self.counter.hand_over())
    }

    /// The number of cases that the file says it has, once its top has been read.
    pub fn stated_count(&self) -> Option<u64> {
        self.counter.count.filter(|count| count.is_binding).map(|count| count.value)
    }

    /// The file's count, or the cases read so far if they are more.
    pub fn expected_cases(&self) -> u64 {
        self.stated_count().unwrap_or(0).max(self.counter.cases)
    }

    fn refill(&mut self, limit: usize) -> io::Result<()> {
        if !self.events.is_empty() {
            return Ok(());
        }
        for group in self.event_groups(limit)? {
            match group {
                EventGroup::Cases { positions, .. } => {
                    self.events.extend(positions.into_iter().map(Event::Case));
                }
                EventGroup::Bad(case) => self.events.push_back(Event::Bad(case)),
                EventGroup::Notice(notice) => self.events.push_back(Event::Notice(notice)),
            }
        }
        Ok(())
    }

    /// Takes the next line or the next few cases, up to `room`, from the text that has arrived.
    fn next_step(&mut self, room: usize) -> Step {
        let took_text = if self.counter.options.lines {
            self.take_request()
        } else {
            self.take_exact_cases(room) || self.take_piece()
        };
        if took_text {
            Step::TookText
        } else if self.source.has_ended {
            Step::ReachedEnd
        } else {
            Step::NeedsText
        }
    }

    /// An error ends the reading.
    fn wait_for_text(&mut self) -> io::Result<()> {
        self.source.fill().inspect_err(|_| self.counter.is_done = true)
    }

    /// Takes up to `limit` cases straight from the text, for as long as they are in the judge's form.
    fn take_exact_cases(&mut self, limit: usize) -> bool {
        if self.head.is_some() || !self.splitter.is_between_cases() {
            return false;
        }
        let allows_crlf = !self.counter.options.strict;
        let exact = P::parse_exact(self.source.lines_ahead(), allows_crlf, limit, Cpu::detect());
        self.source.skip(exact.len);
        self.line.number += exact.lines;
        self.counter.take_valid(exact.positions);
        exact.len > 0
    }

    /// Takes a line as one position, whatever it holds.
    fn take_request(&mut self) -> bool {
        let Some((text, end)) = self.source.take_line(PIECE_LEN) else { return false };
        let words = Vec::from_iter(split(text));
        let parsed = if end == End::Cut {
            Err(PositionFault::LongLine.into())
        } else {
            P::from_words(&words)
        };
        let words = words.into_iter().map(String::from).collect();
        self.take_case(&CaseWords { words, line: self.line.number, is_alone: true }, parsed);
        self.source.is_skipping = end == End::Cut;
        self.line.number += 1;
        true
    }

    /// Takes a line, or a piece of a long one.
    fn take_piece(&mut self) -> bool {
        let has_mark = self.source.has_byte_order_mark();
        let Some((piece, end)) = self.source.take_line(PIECE_LEN) else { return false };
        if has_mark {
            self.counter.notice(1, Cause::Departure("a byte order mark"));
        }
        let number = self.line.number;
        let earlier_words = self.line.words.len();
        match self.line.scan(piece, end, &mut self.found) {
            Ok(unfinished) => {
                let is_blank = self.line.words.len() == earlier_words;
                self.source.put_back(unfinished);
                self.source.is_skipping = end == End::Cut && self.line.is_end;
                // Two cases' worth shows whether a line starts with a count.
                if self.line.is_end || self.line.words.len() > 2 * CASE_CELLS {
                    self.take_words(false);
                }
                self.count_found();
                if is_blank {
                    self.counter.skip(number, self.head.as_ref().and_then(Head::count_so_far));
                }
            }
            Err(fatal) => self.end(Some(fatal)),
        }
        true
    }

    /// Passes the words scanned so far to the head, or to the splitter.
    fn take_words(&mut self, is_last: bool) {
        let line = self.line.take();
        let is_blank = line.words.is_empty() && line.is_start;
        let line = (!is_blank).then_some(line);
        let lines = match &mut self.head {
            None => Vec::from_iter(line),
            Some(head) => {
                let Some(lines) = head.push(line, is_last, &mut self.found) else { return };
                self.head = None;
                lines
            }
        };
        self.count_found();
        for line in lines {
            self.splitter.push(line, self.counter.count.is_some(), &mut self.found);
        }
    }

    /// Hands what the stages have found to the counter.
    fn count_found(&mut self) {
        for found in std::mem::take(&mut self.found) {
            match found {
                _ if self.counter.is_done => {}
                Found::Count(count) => self.counter.set_count(count),
                Found::Case(case) => self.take_case(&case, parse_case(&case.words)),
                Found::Unfinished(case) => self.counter.take_unfinished(&case),
                Found::Notice(line, cause) => self.counter.notice(line, cause),
            }
        }
    }

    fn take_case(&mut self, case: &CaseWords, mut parsed: Result<P, PositionError>) {
        if let Some((goal, check)) = self.check {
            parsed = parsed.and_then(|position| check(goal, position));
        }
        self.counter.take(case, parsed);
    }

    /// Ends the reading, early if there is a `fatal` cause, and keeps the cases that came before.
    fn end(&mut self, fatal: Option<Cause>) {
        // A file that is not text is not empty either.
        self.head.take_if(|head| fatal.is_some() && head.is_empty());
        let number = self.line.number;
        self.line.is_end = true;
        self.take_words(true);
        self.splitter.flush(&mut self.found);
        self.count_found();
        match fatal {
            Some(cause) => self.counter.stop(number, cause),
            None => self.counter.finish(),
        }
    }
}

impl<P: Readable, R: Read> Iterator for Reader<P, R> {
    type Item = io::Result<Event<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.refill(ITERATOR_BATCH).map(|()| self.events.pop_front()).transpose()
    }
}

impl<P: Readable, R> fmt::Debug for Reader<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("options", &self.counter.options)
            .field("line", &self.line.number)
            .finish_non_exhaustive()
    }
}
