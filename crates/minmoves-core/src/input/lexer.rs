//! Bytes to words and line ends.

use std::io::Read;

use super::event::{Departure, Topic};
use super::source::Source;
use super::{MAX_WORD_LEN, is_separator};
use crate::Quote;

/// This many characters that text never holds, with no valid case among them, mean a binary file.
const MAX_JUNK: usize = 200;

pub(super) enum Token<'a> {
    Word(&'a str),
    LineEnd(Option<Departure>),
    /// Harmless, but the judge would not have written it.
    Departure(Departure),
    /// Reading cannot go on.
    Fatal(Topic),
    End,
}

/// What came last on this line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    LineStart,
    CarriageReturn,
    Word,
    Space,
    Punctuation,
    Comment,
}

pub(super) struct Lexer<R> {
    pub(super) source: Source<R>,
    after: After,
    word: String,
    word_is_taken: bool,
    /// The first few characters of this line's comment.
    comment: String,
    junk: usize,
    is_first_line: bool,
    /// Whether a line has ended with CRLF.
    pub(super) seen_crlf: bool,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(inner: R) -> Self {
        Self {
            source: Source::new(inner),
            after: After::LineStart,
            word: String::new(),
            word_is_taken: false,
            comment: String::new(),
            junk: 0,
            is_first_line: true,
            seen_crlf: false,
        }
    }

    /// Whether the source's next byte is the first of a line.
    pub(super) fn is_at_line_start(&mut self) -> bool {
        if self.after == After::CarriageReturn
            && let Some(&next) = self.source.rest().first()
        {
            self.seen_crlf |= next == b'\n';
            self.source.consume(usize::from(next == b'\n'));
            self.after = After::LineStart;
        }
        self.after == After::LineStart
    }

    pub(super) fn forgive_junk(&mut self) {
        self.junk = 0;
    }

    /// The next token, or `None` when the source must be filled first.
    pub(super) fn next(&mut self) -> Option<Token<'_>> {
        if std::mem::take(&mut self.word_is_taken) {
            self.word.clear();
        }
        self.is_at_line_start();
        loop {
            let next = self.peek();
            if next.is_none() && !self.source.has_ended() {
                return None;
            }
            let in_word = |c| self.after != After::Comment && c != '#' && !is_separator(c);
            match next {
                Some((c, len)) if in_word(c) => {
                    self.source.consume(len);
                    if let Some(topic) = self.extend_word(c) {
                        return Some(Token::Fatal(topic));
                    }
                }
                _ if !self.word.is_empty() => {
                    self.word_is_taken = true;
                    return Some(Token::Word(&self.word));
                }
                Some((c, len)) => {
                    if let Some(token) = self.between_words(c, len) {
                        return Some(token);
                    }
                }
                None if matches!(self.after, After::LineStart | After::CarriageReturn) => {
                    return Some(Token::End);
                }
                None => {
                    self.after = After::LineStart;
                    return Some(Token::LineEnd(Some(Departure::NoFinalNewline)));
                }
            }
        }
    }

    fn extend_word(&mut self, c: char) -> Option<Topic> {
        self.word.push(c);
        self.after = After::Word;
        self.junk += usize::from(c.is_control() || c == char::REPLACEMENT_CHARACTER);
        if self.junk > MAX_JUNK || (c == '\0' && self.is_first_line) {
            return Some(Topic::NotText);
        }
        (self.word.len() > MAX_WORD_LEN).then(|| Topic::LongWord(Quote::new(&self.word)))
    }

    /// A spreadsheet's error cell looks like a comment, and would silently hide its row.
    fn extend_comment(&mut self, c: char) {
        const ERROR_CELLS: [&str; 7] =
            ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
        if self.comment.len() < 8 {
            self.comment.push(c);
            if ERROR_CELLS.contains(&self.comment.as_str()) {
                self.word.clone_from(&self.comment);
            }
        }
    }

    fn between_words(&mut self, c: char, len: usize) -> Option<Token<'static>> {
        let (after, token) = match (c, self.after) {
            ('\n' | '\r', After::Space) => {
                self.after = After::Punctuation;
                return Some(Token::Departure(Departure::Spacing));
            }
            ('\n', _) => (After::LineStart, Some(Token::LineEnd(None))),
            ('\r', _) => {
                (After::CarriageReturn, Some(Token::LineEnd(Some(Departure::CarriageReturn))))
            }
            (_, After::Comment) => {
                self.extend_comment(c);
                (After::Comment, None)
            }
            ('#', _) => {
                self.comment.replace_range(.., "#");
                (After::Comment, Some(Token::Departure(Departure::Comment)))
            }
            ('\x1A', after) => (after, Some(Token::Departure(Departure::CtrlZ))),
            (' ', After::Word) => (After::Space, None),
            ('\u{FEFF}', _) => {
                (After::Punctuation, Some(Token::Departure(Departure::ByteOrderMark)))
            }
            _ => (After::Punctuation, Some(Token::Departure(Departure::Spacing))),
        };
        self.source.consume(len);
        self.after = after;
        self.is_first_line &= !matches!(token, Some(Token::LineEnd(_)));
        token
    }

    /// The next character and its length in bytes, if all of it has arrived.
    #[inline]
    fn peek(&self) -> Option<(char, usize)> {
        let rest = self.source.rest();
        let &first = rest.first()?;
        if first.is_ascii() {
            return Some((first.into(), 1));
        }
        let head = &rest[..rest.len().min(4)];
        if let Some(c) = head.utf8_chunks().next()?.valid().chars().next() {
            return Some((c, c.len_utf8()));
        }
        let is_partial = str::from_utf8(head).is_err_and(|error| error.error_len().is_none());
        match first {
            _ if is_partial && !self.source.has_ended() => None,
            // A non-breaking space in Latin-1 and Windows-1252.
            0xA0 => Some(('\u{A0}', 1)),
            _ => Some((char::REPLACEMENT_CHARACTER, 1)),
        }
    }
}
