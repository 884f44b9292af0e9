//! A file from top to bottom: a title, a count, then cases.

use std::io::{self, Read};

use super::counter::Counter;
use super::event::{Case, Cause, Event, Found, Options};
use super::head::Head;
use super::scanner::{Line, PIECE_LEN};
use super::shape::{self, CASE, Shape};
use super::source::{End, Source};
use super::splitter::Splitter;
use crate::cpu::Cpu;
use crate::hash::{Colouring, Goal};
use crate::notation::PositionNotation;
use crate::position_error::{Fault, PositionError};
use crate::words::split;

/// A further test that each position must pass.
type Check<P> = (Goal, fn(Goal, P) -> Result<(), PositionError>);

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
        let shape = Shape::of::<P>();
        Self {
            source: Source::new(inner),
            line: Line { number: 1, is_start: true, ..Line::default() },
            head: (!options.lines).then(|| Head { shape, lines: Vec::new() }),
            splitter: Splitter { shape, pending: Case::default() },
            found: Vec::new(),
            counter: Counter::new(options),
            check: None,
        }
    }

    /// The next events: about `limit` of them, or fewer when the input pauses, so that the caller can
    /// answer before waiting. The batch is empty only at the end.
    pub fn batch(&mut self, limit: usize) -> io::Result<Vec<Event<P>>> {
        self.advance(limit.max(1))?;
        Ok(std::mem::take(&mut self.counter.events).into())
    }

    /// The number of cases that the file says it has, once its top has been read.
    pub fn stated_count(&self) -> Option<u64> {
        self.counter.count.map(|(count, _)| u64::try_from(count).unwrap_or(u64::MAX))
    }

    /// The file's count, or the cases read so far if they are more.
    pub fn expected_cases(&self) -> u64 {
        self.stated_count().unwrap_or(0).max(self.counter.cases)
    }

    fn advance(&mut self, limit: usize) -> io::Result<()> {
        while !self.counter.is_done && self.counter.events.len() < limit {
            let took = match self.counter.options.lines {
                true => self.take_request(),
                false => self.take_exact_cases(limit) || self.take_piece(),
            };
            if !took && self.source.has_ended {
                self.end(None);
            } else if !took && self.counter.events.is_empty() {
                self.source.fill().inspect_err(|_| self.counter.is_done = true)?;
            } else if !took {
                break;
            }
        }
        Ok(())
    }

    /// Takes cases straight from the text for as long as they are in the judge's own form.
    fn take_exact_cases(&mut self, limit: usize) -> bool {
        let (text, mut at) = (self.source.lines_ahead(), 0);
        if self.head.is_some() || !self.splitter.pending.words.is_empty() {
            return false;
        }
        let (crlf, counter) = (!self.counter.options.strict, &mut self.counter);
        Cpu::detect().run(
            #[inline(always)]
            || {
                while counter.events.len() < limit
                    && let Some(window) = text[at..].first_chunk()
                    && let Some((position, len, lines)) = P::parse_exact(window, crlf)
                {
                    counter.good(position);
                    self.line.number += lines;
                    at += len;
                }
            },
        );
        self.source.start += at;
        at > 0
    }

    /// Takes a line as one position, whatever it holds.
    fn take_request(&mut self) -> bool {
        let Some((text, end)) = self.source.take_line(PIECE_LEN) else { return false };
        let words = Vec::from_iter(split(text));
        let parsed =
            if end == End::Cut { Err(Fault::LongLine.into()) } else { P::from_words(&words) };
        let words = words.into_iter().map(String::from).collect();
        self.take_case(&Case { words, line: self.line.number, is_alone: true }, parsed);
        self.source.is_skipping = end == End::Cut;
        self.line.number += 1;
        true
    }

    fn take_piece(&mut self) -> bool {
        let has_mark = self.source.first_byte.is_some_and(|byte| byte >= 0xEF);
        let Some((piece, end)) = self.source.take_line(PIECE_LEN) else { return false };
        if has_mark {
            self.counter.notice(1, Cause::Departure("a byte order mark"));
        }
        match self.line.scan(piece, end, &mut self.found) {
            Ok(unfinished) => {
                self.source.start -= unfinished;
                self.source.is_skipping = end == End::Cut && self.line.is_end;
                // Two cases' worth shows whether a line starts with a count.
                if self.line.is_end || self.line.words.len() > 2 * CASE {
                    self.take_line(false);
                }
                self.count_found();
            }
            Err(fatal) => self.end(Some(fatal)),
        }
        true
    }

    fn take_line(&mut self, is_last: bool) {
        let line = Some(self.line.take()).filter(|line| !line.words.is_empty() || !line.is_start);
        let mut lines = Vec::from_iter(line);
        if let Some(head) = &mut self.head {
            head.lines.append(&mut lines);
            if let Some(cases) = head.read(is_last, &mut self.found) {
                (lines, self.head) = (cases, None);
            }
        }
        self.count_found();
        for line in lines {
            self.splitter.push(line, self.counter.count.is_some(), &mut self.found);
        }
        if is_last {
            self.splitter.flush(&mut self.found);
        }
    }

    fn count_found(&mut self) {
        for found in std::mem::take(&mut self.found) {
            match found {
                _ if self.counter.is_done => {}
                Found::Count(line, count) => self.counter.set_count(count, line),
                Found::Case(case) => self.take_case(&case, shape::parse(&case.words)),
                Found::Notice(line, cause) => self.counter.notice(line, cause),
            }
        }
    }

    fn take_case(&mut self, case: &Case, parsed: Result<P, PositionError>) {
        let check = |position| self.check.map_or(Ok(()), |(goal, check)| check(goal, position));
        self.counter.take(case, parsed.and_then(|position| check(position).map(|()| position)));
    }

    /// Ends the reading, early if there is a `fatal` cause, and keeps the cases that came before.
    fn end(&mut self, fatal: Option<Cause>) {
        // A file that is not text is not empty either.
        self.head.take_if(|head| fatal.is_some() && head.lines.is_empty());
        let number = self.line.number;
        self.line.is_end = true;
        self.take_line(true);
        self.count_found();
        match fatal {
            Some(cause) => self.counter.notice(number, cause),
            None => self.counter.finish(),
        }
        self.counter.is_done = true;
    }
}

impl<P: Readable, R: Read> Iterator for Reader<P, R> {
    type Item = io::Result<Event<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(1).map(|()| self.counter.events.pop_front()).transpose()
    }
}
