use std::io::{self, Read};

use super::source::Source;

const MAX_LINE_LEN: usize = 1 << 20;

/// The lines of a program's output, in any encoding and with any line ends that a
/// [`Reader`](super::Reader) takes. Trailing spaces are removed.
///
/// A line of over 1 MiB is cut short, marked with `...`, and ends the text.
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

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while !self.is_done {
            let Some(&byte) = self.source.rest().first() else {
                self.is_done = self.source.has_ended();
                if !self.is_done {
                    self.source.fill().inspect_err(|_| self.is_done = true)?;
                }
                continue;
            };
            self.source.consume(1);
            match (std::mem::replace(&mut self.after_carriage_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ if line.len() < MAX_LINE_LEN => line.push(byte),
                _ => {
                    line.extend(b"...");
                    self.is_done = true;
                }
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        Some(self.read_line().transpose()?.map(|line| trim(&line)))
    }
}

fn trim(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    let is_padding = |c: char| c.is_whitespace() || c == '\x1A';
    line.trim_start_matches('\u{FEFF}').trim_end_matches(is_padding).to_owned()
}
