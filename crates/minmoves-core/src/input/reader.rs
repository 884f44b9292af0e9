//! A file from top to bottom: a title, a count, then cases.

use std::io::{self, Read};

use super::event::{Departure, Event, Topic};
use super::layout::{Layout, Line, WINDOW};
use super::lexer::{Lexer, Token};
use super::shape;
use super::tally::{Count, Tally};
use crate::{Puzzle, Quote};

/// Past this many lines, text above the data is no longer a title.
const MAX_TITLE_LINES: usize = 100;

/// How to read. The default takes every case and forgives every harmless form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Take no more cases than the count says, as judge programs do.
    pub stop_at_count: bool,
    /// Make an error of each warning, and of each kind of departure from the judge's own format.
    pub strict: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Top,
    TitleLine,
    Cases,
    Done,
}

/// Streams the cases of a file in constant memory, as an iterator or [in batches](Self::batch).
pub struct Reader<P: Puzzle, R> {
    lexer: Lexer<R>,
    layout: P::Layout,
    tally: Tally<P>,
    line: Line,
    line_has_words: bool,
    section: Section,
    first_title: Option<Quote>,
    title_lines: usize,
}

impl<P: Puzzle, R: Read> Reader<P, R> {
    /// Reads from `inner`, which needs no buffering.
    pub fn new(inner: R, options: Options) -> Self {
        Self {
            lexer: Lexer::new(inner),
            layout: P::Layout::default(),
            tally: Tally::new(options),
            line: Line { number: 1, ..Line::default() },
            line_has_words: false,
            section: Section::Top,
            first_title: None,
            title_lines: 0,
        }
    }

    /// The next events: about `limit` of them, or fewer when the input pauses, so that the caller can
    /// answer before waiting. The batch is empty only at the end.
    pub fn batch(&mut self, limit: usize) -> io::Result<Vec<Event<P>>> {
        self.advance(limit.max(1))?;
        Ok(std::mem::take(&mut self.tally.events).into())
    }

    /// The file's count, or the cases read so far if they are more.
    pub fn expected_cases(&self) -> u64 {
        let count = self.tally.count().map_or(0, |count| count.cases);
        u64::try_from(count).unwrap_or(u64::MAX).max(self.tally.cases)
    }

    fn advance(&mut self, limit: usize) -> io::Result<()> {
        while self.section != Section::Done && self.tally.events.len() < limit {
            let good_cases = self.tally.good_cases;
            if self.tally.has_seen_enough() {
                self.tally.compare_with_count();
                self.section = Section::Done;
            } else if !self.take_exact_cases(limit) && !self.take_token() {
                if !self.tally.events.is_empty() {
                    break;
                }
                self.lexer.source.fill().inspect_err(|_| self.section = Section::Done)?;
            }
            if self.tally.good_cases > good_cases {
                self.lexer.forgive_junk();
            }
        }
        Ok(())
    }

    /// Takes cases straight from the bytes for as long as they are in the judge's own form.
    fn take_exact_cases(&mut self, limit: usize) -> bool {
        if self.section != Section::Cases || !self.lexer.is_at_line_start() {
            return false;
        }
        let (text, mut at) = (self.lexer.source.rest(), 0);
        while self.tally.events.len() < limit
            && let Some(window) = text[at..].first_chunk()
            && let Some((position, len, lines)) = self.layout.exact(window, self.lexer.seen_crlf)
        {
            self.tally.good(position);
            self.line.number += lines;
            at += len;
        }
        self.lexer.source.consume(at);
        at > 0
    }

    /// Says whether there was a token to take.
    fn take_token(&mut self) -> bool {
        let number = self.line.number;
        match self.lexer.next() {
            None => return false,
            Some(Token::Word(word)) => {
                self.line_has_words = true;
                self.line.words.push(word);
                while self.line.words.len() >= WINDOW {
                    self.take_words();
                }
            }
            Some(Token::LineEnd(departure)) => {
                departure.inspect(|&departure| self.tally.departure(number, departure));
                self.end_line();
            }
            Some(Token::Departure(departure)) => self.tally.departure(number, departure),
            Some(Token::Fatal(topic)) => self.stop(topic),
            Some(Token::End) => self.end_file(),
        }
        true
    }

    fn take_rest_of_line(&mut self) {
        self.line.is_complete = true;
        while !self.line.words.is_empty() {
            self.take_words();
        }
    }

    fn end_line(&mut self) {
        self.take_rest_of_line();
        if !std::mem::take(&mut self.line_has_words) {
            self.tally.departure(self.line.number, Departure::BlankLine);
            self.layout.blank_line(&mut self.tally);
        }
        if self.section == Section::TitleLine {
            self.section = Section::Top;
        }
        (self.line.is_complete, self.line.is_continued) = (false, false);
        self.line.number += 1;
    }

    fn take_words(&mut self) {
        match self.section {
            Section::Top => self.take_first_words(),
            Section::TitleLine | Section::Done => self.line.words.clear(),
            Section::Cases => {
                self.layout.take(&mut self.line, &mut self.tally);
                self.line.is_continued = true;
            }
        }
    }

    fn take_first_words(&mut self) {
        let (words, line) = (&mut self.line.words, self.line.number);
        let prose = words.iter().take_while(|word| shape::is_prose(word)).count();
        if prose > 0 && P::Layout::starts_with_count(words.iter().skip(prose)) {
            words.skip(prose);
            self.tally.departure(line, Departure::Title);
        }
        let first = words.iter().next().unwrap_or_default();
        if self.title_lines < MAX_TITLE_LINES && shape::is_title(words.iter()) {
            self.first_title.get_or_insert_with(|| Quote::new(first));
            self.title_lines += 1;
            self.tally.departure(line, Departure::Title);
            self.section = Section::TitleLine;
            return;
        }
        self.section = Section::Cases;
        let is_alone = words.len() == 1;
        let is_count = if is_alone {
            shape::is_count(first)
        } else {
            P::Layout::starts_with_count(words.iter())
        };
        if !is_count {
            return self.tally.departure(line, Departure::NoCount);
        }
        match first.parse::<u128>() {
            Ok(cases) => {
                if cases.to_string() != first || !(is_alone || P::Layout::COUNT_MAY_SHARE_LINE) {
                    self.tally.departure(line, Departure::CountForm);
                }
                self.tally.set_count(Count { cases, line });
            }
            Err(_) => {
                self.tally.notice(line, Topic::BadCount(Quote::new(first)));
                // It may be a date, say, with the real count still to come.
                self.section = if is_alone { Section::Top } else { Section::Cases };
            }
        }
        words.skip(1);
    }

    /// Ends early, keeping the cases that came before the trouble.
    fn stop(&mut self, topic: Topic) {
        if self.line.is_continued {
            self.take_rest_of_line();
        }
        self.layout.end(&mut self.tally);
        self.tally.notice(self.line.number, topic);
        self.section = Section::Done;
    }

    fn end_file(&mut self) {
        self.layout.end(&mut self.tally);
        self.tally.compare_with_count();
        if self.section == Section::Top {
            self.tally.notice(1, self.first_title.take().map_or(Topic::Empty, Topic::OnlyText));
        }
        self.section = Section::Done;
    }
}

impl<P: Puzzle, R: Read> Iterator for Reader<P, R> {
    type Item = io::Result<Event<P>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(1).map(|()| self.tally.events.pop_front()).transpose()
    }
}
