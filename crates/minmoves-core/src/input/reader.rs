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
use crate::text::cells::CASE_CELLS;
use crate::text::error::{PositionError, PositionFault};
use crate::text::notation::{PositionNotation, parse_case, parse_labelled};
use crate::text::words::words;

/// The events that the iterator reads at once, if they have arrived.
const ITERATOR_BATCH: usize = 256;

/// Reading stops after so many lines or mebibytes in a row with no word, since they may never end. A
/// spreadsheet can save a million empty rows.
const MAX_GAP_LINES: u64 = 2_000_000;
const MAX_GAP_MEBIBYTES: usize = 64;

/// A goal, and the further test that it puts each position to.
type Check<P> = (Goal, fn(Goal, P) -> Result<P, PositionError>);

/// What a file can hold: any [`Puzzle`](crate::Puzzle), or a [`Colouring`].
pub trait Readable: PositionNotation {}

impl<P: PositionNotation> Readable for P {}

/// Streams the cases of a file in constant memory, as an iterator or [in batches](Self::event_groups).
pub struct Reader<P: Readable, R> {
    options: Options,
    source: Source<R>,
    line: Line,
    /// Whether the rest of a long line is to be dropped: a comment, or a request that was refused.
    is_skipping: bool,
    gap: Gap,
    /// `None` once the cases have started.
    head: Option<Head>,
    splitter: Splitter,
    found: Vec<Found>,
    /// See [`Found::IfNumbered`].
    if_numbered: Vec<Found>,
    counter: Counter<P>,
    check: Option<Check<P>>,
    alias: Option<(&'static str, P)>,
    /// What the iterator has read and not yet given.
    events: VecDeque<Event<P>>,
}

/// The blanks and comments since the last word.
#[derive(Default)]
struct Gap {
    lines: u64,
    bytes: usize,
}

impl<R: Read> Reader<Colouring, R> {
    /// Makes a bad case of each position that lacks the pieces of `goal`.
    #[must_use]
    pub fn for_goal(self, goal: Goal) -> Self {
        Self { check: Some((goal, Goal::check)), ..self }
    }
}

impl<P: Readable, R: Read> Reader<P, R> {
    /// Reads from `inner`, which needs no buffering.
    pub fn new(inner: R, options: Options) -> Self {
        Self {
            options,
            source: Source::new(inner),
            line: Line { number: 1, is_start: true, ..Line::default() },
            is_skipping: false,
            gap: Gap::default(),
            head: (!options.lines).then(|| Head::new(P::SYNTAX, options.interactive)),
            splitter: Splitter::new(P::SYNTAX),
            found: Vec::new(),
            if_numbered: Vec::new(),
            counter: Counter::new(options),
            check: None,
            alias: None,
            events: VecDeque::new(),
        }
    }

    /// With [`Options::lines`], takes a line that is just `name`, in any letter case, for `position`.
    #[must_use]
    pub fn with_alias(self, name: &'static str, position: P) -> Self {
        Self { alias: Some((name, position)), ..self }
    }

    /// The next events: about `limit` of them, or fewer when the input pauses, so that the caller can
    /// answer before waiting. There are none only at the end. Use either this or the iterator.
    pub fn event_groups(&mut self, limit: usize) -> io::Result<Vec<EventGroup<P>>> {
        let limit = limit.max(1);
        while !self.counter.is_done() && self.counter.outbox.len() < limit {
            if self.take_text(limit - self.counter.outbox.len()) {
                continue;
            }
            if self.source.has_ended {
                self.end();
            } else if self.counter.outbox.len() > 0 {
                // The caller gets what there is, so that no answer waits for later input.
                break;
            } else {
                self.source.fill().inspect_err(|_| self.counter.abandon())?;
            }
        }
        Ok(self.counter.outbox.hand_over())
    }

    /// The file's count, or the cases read so far if they are more.
    pub fn expected_cases(&self) -> u64 {
        let count = self.counter.count.filter(|count| count.is_binding);
        count.map_or(0, |count| count.value).max(self.counter.cases)
    }

    fn refill(&mut self) -> io::Result<()> {
        if !self.events.is_empty() {
            return Ok(());
        }
        for group in self.event_groups(ITERATOR_BATCH)? {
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

    /// Takes the next line or the next few cases, up to `room`, and says whether any had arrived.
    fn take_text(&mut self, room: usize) -> bool {
        if self.is_skipping {
            self.skip_piece()
        } else if self.options.lines {
            self.take_request()
        } else {
            self.take_exact_cases(room) || self.take_piece()
        }
    }

    /// Takes up to `limit` cases straight from the text, for as long as they are in the judge's form.
    fn take_exact_cases(&mut self, limit: usize) -> bool {
        if self.head.is_some() || !self.splitter.is_between_cases() {
            return false;
        }
        let allows_crlf = !self.options.strict;
        let exact = P::parse_exact(self.source.lines_ahead(), allows_crlf, limit, Cpu::detect());
        if exact.len == 0 {
            return false;
        }
        self.source.skip(exact.len);
        self.line.number += exact.lines;
        self.gap = Gap::default();
        self.counter.take_valid(exact.positions);
        true
    }

    /// Takes a line as one position, whatever it holds.
    fn take_request(&mut self) -> bool {
        let Some((text, end)) = self.source.take_line(PIECE_LEN) else { return false };
        let words = words(text);
        let parsed = match (&words[..], self.alias) {
            _ if end == End::Cut => Err(PositionFault::LongLine.into()),
            ([word], Some((name, position))) if word.eq_ignore_ascii_case(name) => Ok(position),
            _ => parse_labelled(&words),
        };
        self.take_case(&CaseWords { words, line: self.line.number, is_alone: true }, parsed);
        self.is_skipping = end == End::Cut;
        self.gap = Gap::default();
        self.line.number += 1;
        true
    }

    /// Takes a line, or a piece of a long one.
    fn take_piece(&mut self) -> bool {
        let has_mark = self.source.marked_encoding().is_some();
        let Some((piece, end)) = self.source.take_line(PIECE_LEN) else { return false };
        if has_mark {
            self.counter.outbox.push_notice(1, Cause::Departure("a byte order mark"));
        }
        let number = self.line.number;
        let piece_len = piece.len();
        let earlier_words = self.line.words.len();
        match self.line.scan(P::SYNTAX, piece, end, &mut self.found) {
            Ok(unfinished) => self.source.put_back(unfinished),
            Err(cause) => {
                self.stop(number, cause);
                return true;
            }
        }
        let has_words = self.line.words.len() > earlier_words;
        self.is_skipping = end == End::Cut && self.line.is_end;
        // Two cases' worth shows whether a line starts with a count.
        if self.line.is_end || self.line.words.len() > 2 * CASE_CELLS {
            self.take_words(false);
        }
        self.count_found();
        if has_words {
            self.gap = Gap::default();
        } else {
            self.widen_gap(number, piece_len, end);
        }
        true
    }

    /// Drops a piece of the line that was taken last.
    fn skip_piece(&mut self) -> bool {
        let Some((piece, end)) = self.source.take_line(PIECE_LEN) else { return false };
        let piece_len = piece.len();
        self.is_skipping = end == End::Cut;
        self.widen_gap(self.line.number - 1, piece_len, end);
        true
    }

    fn widen_gap(&mut self, line: u64, piece_len: usize, end: End) {
        self.gap.lines += u64::from(end != End::Cut);
        self.gap.bytes += piece_len;
        if self.gap.lines > MAX_GAP_LINES || self.gap.bytes > MAX_GAP_MEBIBYTES << 20 {
            self.stop(line, Cause::LongGap { lines: MAX_GAP_LINES, mebibytes: MAX_GAP_MEBIBYTES });
        }
    }

    /// Passes the words scanned so far through the head, to the splitter.
    fn take_words(&mut self, is_last: bool) {
        let line = self.line.take();
        let is_blank = line.words.is_empty() && line.is_start;
        let Some(lines) = self.pass_head((!is_blank).then_some(line), is_last) else { return };
        self.count_found();
        for line in lines {
            self.splitter.push(line, self.counter.count.is_some(), &mut self.found);
        }
    }

    /// The lines of cases that are now known, or `None` while the head holds them back.
    fn pass_head(&mut self, line: Option<Line>, is_last: bool) -> Option<Vec<Line>> {
        let Some(head) = &mut self.head else { return Some(Vec::from_iter(line)) };
        let lines = head.push(line, is_last, &mut self.found)?;
        self.head = None;
        Some(lines)
    }

    /// Hands what the stages have found to the counter.
    fn count_found(&mut self) {
        for found in std::mem::take(&mut self.found) {
            self.count(found);
        }
    }

    fn count(&mut self, found: Found) {
        match found {
            _ if self.counter.is_done() => {}
            Found::Count(count) => self.counter.count = count,
            Found::IfNumbered(instead) => self.if_numbered = instead,
            Found::Numbered if self.counter.is_past_second_case() => {}
            Found::Numbered => {
                for found in std::mem::take(&mut self.if_numbered) {
                    self.count(found);
                }
            }
            Found::Case(case) => self.take_case(&case, parse_case(&case.words)),
            Found::Unfinished(case) => self.counter.take_unfinished(&case),
            Found::Notice(line, cause) => self.counter.outbox.push_notice(line, cause),
            Found::Stop(line, cause) => self.counter.stop(line, cause),
        }
    }

    fn take_case(&mut self, case: &CaseWords, mut parsed: Result<P, PositionError>) {
        if let Some((goal, check)) = self.check {
            parsed = parsed.and_then(|position| check(goal, position));
        }
        self.counter.take(case, parsed);
    }

    /// Ends the reading early, and keeps the cases that came before.
    fn stop(&mut self, line: u64, cause: Cause) {
        self.take_last_words();
        self.counter.stop(line, cause);
    }

    fn end(&mut self) {
        self.take_last_words();
        self.counter.finish();
    }

    fn take_last_words(&mut self) {
        self.line.is_end = true;
        self.take_words(true);
        self.splitter.flush(&mut self.found);
        self.count_found();
    }
}

impl<P: Readable, R: Read> Iterator for Reader<P, R> {
    type Item = io::Result<Event<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.refill().map(|()| self.events.pop_front()).transpose()
    }
}

impl<P: Readable, R> fmt::Debug for Reader<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("options", &self.options)
            .field("line", &self.line.number)
            .finish_non_exhaustive()
    }
}
