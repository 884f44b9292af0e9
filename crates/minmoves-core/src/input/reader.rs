//! A file from top to bottom: a title, a count, then cases.

use std::io::{self, Read};

use super::cases::{Case, Splitter};
use super::count::Counter;
use super::event::{Cause, Event, Options};
use super::head::{self, Count};
use super::shape::{self, Line};
use super::source::{End, Source};
use crate::hash::{Colouring, Goal};
use crate::notation::{Format, PositionNotation};
use crate::position_error::{Fault, PositionError};
use crate::quote::Quote;
use crate::words::{before_comment, is_separator, split};

/// A longer line is taken in pieces, and a longer word ends the reading.
const PIECE_LEN: usize = 1024;

/// A further test that each position must pass.
type Check<P> = (Goal, fn(Goal, P) -> Result<(), PositionError>);

/// What a file can hold: any [`Puzzle`](crate::Puzzle), or a [`Colouring`].
pub trait Readable: PositionNotation {}

impl<P: PositionNotation> Readable for P {}

/// Streams the cases of a file in constant memory, as an iterator or [in batches](Self::batch).
pub struct Reader<P: Readable, R> {
    source: Source<R>,
    line: Line,
    /// The lines so far, until they show where the cases start.
    head: Option<Vec<Line>>,
    splitter: Splitter<P>,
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
        Self {
            source: Source::new(inner),
            line: Line { number: 1, is_start: true, ..Line::default() },
            head: Some(Vec::new()),
            splitter: Splitter::new(),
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

    /// The file's count, or the cases read so far if they are more.
    pub fn expected_cases(&self) -> u64 {
        let count = self.counter.count.map_or(0, |(count, _)| count);
        u64::try_from(count).unwrap_or(u64::MAX).max(self.counter.cases)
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
        if self.head.is_some() || !self.splitter.is_empty() {
            return false;
        }
        while self.counter.events.len() < limit
            && let Some(window) = text[at..].first_chunk()
            && let Some((position, len, lines)) =
                P::parse_exact(window, !self.counter.options.strict)
        {
            self.counter.good(position);
            self.line.number += lines;
            at += len;
        }
        self.source.start += at;
        at > 0
    }

    /// Takes a line as one position, whatever it holds.
    fn take_request(&mut self) -> bool {
        let Some((text, end)) = self.source.take_line(PIECE_LEN) else { return false };
        let parsed = match end {
            End::Cut => Err(Fault::LongLine.into()),
            _ => P::from_words(&Vec::from_iter(split(text))),
        };
        let case = Case { text: text.into(), line: self.line.number, is_alone: true };
        self.counter.take(&case, checked(parsed, self.check));
        self.source.is_skipping = end == End::Cut;
        self.line.number += 1;
        true
    }

    fn take_piece(&mut self) -> bool {
        let has_mark = self.source.first_byte.is_some_and(|byte| byte >= 0xEF);
        let Some((raw, end)) = self.source.take_line(PIECE_LEN) else { return false };
        let mut text = before_comment(raw);
        let is_cut = end == End::Cut && text.len() == raw.len();
        if is_cut {
            text = text.trim_end_matches(|c| !is_separator(c));
        }
        let fatal = if text.contains('\0') || (is_cut && raw.contains('\0')) {
            Some(Cause::NotText)
        } else {
            (is_cut && text.is_empty()).then(|| Cause::LongWord(Quote::new(raw)))
        };
        if fatal.is_some() {
            self.end(fatal);
            return true;
        }
        let words = Vec::from_iter(split(text)).join(" ");
        let plain = if is_cut { text.strip_suffix(' ').unwrap_or(text) } else { raw };
        for (departs, kind) in [
            (has_mark, "a byte order mark (UTF-16, or UTF-8 with BOM)"),
            (words != plain, "a comment, or more than one space between words"),
            (raw.is_empty(), "a blank line"),
            (end == End::CarriageReturn, "a line ends with CR or CRLF, not LF"),
            (end == End::File, "the last line has no line end"),
        ] {
            if departs {
                self.counter.departure(self.line.number, kind);
            }
        }
        shape::append(&mut self.line.text, &words);
        self.source.start -= if is_cut { raw.len() - text.len() } else { 0 };
        self.source.is_skipping = end == End::Cut && !is_cut;
        if !is_cut || 2 * self.line.text.len() > PIECE_LEN {
            self.pass_line_on(!is_cut);
        }
        true
    }

    fn pass_line_on(&mut self, is_end: bool) {
        let next = Line {
            number: self.line.number + u64::from(is_end),
            is_start: is_end,
            ..Line::default()
        };
        let line = Line { is_end, ..std::mem::replace(&mut self.line, next) };
        match &mut self.head {
            _ if line.text.is_empty() && line.is_start => {}
            None => self.take_cases(&line),
            Some(lines) => {
                lines.push(line);
                self.read_head(false);
            }
        }
    }

    /// Once the count is known, skips the title and takes the cases that were held back.
    fn read_head(&mut self, is_last: bool) {
        let Some(lines) = &self.head else { return };
        let Some(count) = head::find_count::<P>(lines, is_last) else { return };
        let mut lines = self.head.take().unwrap_or_default();
        let title_len = match count {
            Some(count) => self.take_count(&mut lines, &count),
            None => self.skip_prose(&lines, is_last),
        };
        lines[title_len..].iter().for_each(|line| self.take_cases(line));
    }

    fn take_count(&mut self, lines: &mut [Line], count: &Count) -> usize {
        if (count.line, count.span.0) != (0, 0) {
            self.counter.departure(lines[0].number, "a title");
        }
        let line = &mut lines[count.line];
        let written = line.text[count.span.0..count.span.1].trim_end();
        let is_alone = count.span.1 == line.text.len();
        if written != count.value.to_string() || !(is_alone || P::FORMAT == Format::Grid) {
            self.counter.departure(line.number, "the count is not a plain number on its own line");
        }
        self.counter.set_count(count.value, line.number);
        line.text.drain(..count.span.1);
        line.is_start = false;
        count.line + usize::from(is_alone)
    }

    fn skip_prose(&mut self, lines: &[Line], is_last: bool) -> usize {
        for (skipped, line @ Line { text, number, .. }) in lines.iter().enumerate() {
            let is_number = text.trim_start_matches(['+', '-']).starts_with(char::is_numeric);
            if is_number && !text.contains(' ') && !text.contains(char::is_alphabetic) {
                self.counter.notice(*number, Cause::BadCount(Quote::new(text)));
            } else if P::FORMAT.resembles_case(text) || head::is_case::<P>(line) {
                self.counter.departure(*number, "the count of cases is missing");
                return skipped;
            } else {
                self.counter.notice(*number, Cause::Skipped(Quote::new(text)));
            }
        }
        if is_last {
            self.counter.notice(1, if lines.is_empty() { Cause::Empty } else { Cause::OnlyText });
        }
        lines.len()
    }

    fn take_cases(&mut self, line: &Line) {
        let (has_count, counter, check) =
            (self.counter.count.is_some(), &mut self.counter, self.check);
        let emit = &mut |case: Case| counter.take(&case, checked(shape::parse(&case.text), check));
        self.splitter.push(line, has_count, emit);
    }

    /// Ends the reading, early if there is a `fatal` cause, and keeps the cases that came before.
    fn end(&mut self, fatal: Option<Cause>) {
        let number = self.line.number;
        if !self.counter.options.lines {
            self.pass_line_on(true);
            if fatal.is_none() || self.head.as_ref().is_some_and(|lines| !lines.is_empty()) {
                self.read_head(true);
            }
            // No case runs into an empty line, so this ends any that is unfinished.
            self.take_cases(&Line { is_start: true, is_end: true, ..Line::default() });
        }
        if let Some(cause) = fatal {
            self.counter.notice(number, cause);
            self.counter.is_done = true;
        }
        self.counter.finish();
    }
}

fn checked<P: Copy>(
    parsed: Result<P, PositionError>,
    check: Option<Check<P>>,
) -> Result<P, PositionError> {
    let position = parsed?;
    check.map_or(Ok(()), |(goal, check)| check(goal, position)).map(|()| position)
}

impl<P: Readable, R: Read> Iterator for Reader<P, R> {
    type Item = io::Result<Event<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(1).map(|()| self.counter.events.pop_front()).transpose()
    }
}
