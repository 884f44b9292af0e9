use std::fmt;
use std::io::{self, Read};

use encoding_rs::UTF_8;

use super::source::{End, Source};

const MAX_LINE_LEN: usize = 1 << 20;
const BYTE_ORDER_MARK: char = '\u{FEFF}';
const CTRL_Z: char = '\x1A';

/// The lines of a program's output, in any encoding and with any line ends that a
/// [`Reader`](super::Reader) takes. Trailing spaces are removed.
///
/// A line of over 1 MiB is cut short, marked with `...`, and ends the text.
pub struct Lines<R> {
    source: Source<R>,
    is_done: bool,
    /// The first flaw within a line.
    flaw: Option<Flaw>,
}

/// Bytes that [`Lines`] forgives, and a judge may not. CRLF is none. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw(&'static str);

impl<R: Read> Lines<R> {
    /// Reads from `inner`, which needs no buffering.
    pub fn new(inner: R) -> Self {
        Self { source: Source::new(inner), is_done: false, flaw: None }
    }

    /// Passes over `lines`, which are whole and have no flaw, if they are exactly what comes next. It waits
    /// for no more than it needs to tell.
    pub(crate) fn skip_exactly(&mut self, lines: &[u8]) -> io::Result<bool> {
        let mut agreed = 0;
        while !self.is_done {
            let ahead = self.source.lines_ahead();
            let len = ahead.len().min(lines.len());
            if ahead[agreed..len] != lines[agreed..len] {
                break;
            } else if len == lines.len() {
                self.source.skip(len);
                return Ok(true);
            } else if self.source.has_ended {
                break;
            }
            agreed = len;
            self.source.fill().inspect_err(|_| self.is_done = true)?;
        }
        Ok(false)
    }

    /// A flaw in what has been read so far, if there is any.
    pub fn flaw(&self) -> Option<Flaw> {
        match self.source.marked_encoding() {
            Some(encoding) if encoding == UTF_8 => Some(Flaw("a byte order mark")),
            Some(_) => Some(Flaw("UTF-16 in place of ASCII")),
            None if self.source.has_lone_cr() => Some(Flaw("a CR with no LF after it")),
            None => self.flaw,
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        while !self.is_done {
            if let Some((line, end)) = self.source.take_line(MAX_LINE_LEN) {
                self.is_done = end == End::Cut;
                self.flaw = self.flaw.or_else(|| flaw_of(line, end));
                let is_padding = |c: char| c.is_whitespace() || c == CTRL_Z;
                let line = line.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(is_padding);
                return Some(Ok([line, if self.is_done { "..." } else { "" }].concat()));
            }
            self.is_done = self.source.has_ended;
            if !self.is_done
                && let Err(error) = self.source.fill()
            {
                self.is_done = true;
                return Some(Err(error));
            }
        }
        None
    }
}

fn flaw_of(line: &str, end: End) -> Option<Flaw> {
    Some(Flaw(match line.chars().next_back() {
        _ if line.starts_with(BYTE_ORDER_MARK) => "a byte order mark",
        None => "a blank line",
        Some(CTRL_Z) => "a Ctrl-Z character",
        Some(last) if last.is_whitespace() => "a space at the end of a line",
        Some(_) if end == End::File => "no line end after its last line",
        Some(_) => return None,
    }))
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").finish_non_exhaustive()
    }
}
