use std::io::{self, Read};

use super::MAX_WORD_LEN;
use super::source::Source;

/// The lines of a program's output, in any encoding and with any line ends that a
/// [`Reader`](super::Reader) takes. Trailing spaces are removed.
///
/// No answer is near 1,024 bytes long, so a longer line is cut there and ends the text.
pub struct Lines<R> {
    source: Source<R>,
    after_carriage_return: bool,
    is_done: bool,
}

impl<R: Read> Lines<R> {
    /// Reads from `inner`, which needs no buffering.
    pub fn new(inner: R) -> Self {
        Self { source: Source::new(inner), after_carriage_return: false, is_done: false }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        while !self.is_done {
            let rest = self.source.rest();
            let rest = &rest[..rest.len().min(MAX_WORD_LEN + 1)];
            let line_end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            if line_end.is_none() && rest.len() <= MAX_WORD_LEN && !self.source.has_ended() {
                if let Err(error) = self.source.fill() {
                    self.is_done = true;
                    return Some(Err(error));
                }
                continue;
            }
            self.is_done = line_end.is_none();
            let (text, ending) = rest.split_at(line_end.unwrap_or(rest.len()));
            let completes_crlf = self.after_carriage_return && rest.starts_with(b"\n");
            self.after_carriage_return = ending.starts_with(b"\r");
            let line = (!completes_crlf && !rest.is_empty()).then(|| trim(text));
            self.source.consume(line_end.map_or(0, |end| end + 1));
            if line.is_some() {
                return line.map(Ok);
            }
        }
        None
    }
}

fn trim(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    let is_padding = |c: char| c.is_whitespace() || c == '\x1A';
    line.trim_start_matches('\u{FEFF}').trim_end_matches(is_padding).to_owned()
}
