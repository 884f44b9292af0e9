use std::fmt;
use std::io::{self, Read};

use super::source::{End, Source};

const MAX_LINE_LEN: usize = 1 << 20;

/// The lines of a program's output, in any encoding and with any line ends that a
/// [`Reader`](super::Reader) takes. Trailing spaces are removed.
///
/// A line of over 1 MiB is cut short, marked with `...`, and ends the text.
pub struct Lines<R> {
    source: Source<R>,
    is_done: bool,
}

impl<R: Read> Lines<R> {
    /// Reads from `inner`, which needs no buffering.
    pub fn new(inner: R) -> Self {
        Self { source: Source::new(inner), is_done: false }
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        while !self.is_done {
            if let Some((line, end)) = self.source.take_line(MAX_LINE_LEN) {
                self.is_done = end == End::Cut;
                let is_padding = |c: char| c.is_whitespace() || c == '\x1A';
                let line = line.trim_start_matches('\u{FEFF}').trim_end_matches(is_padding);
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
