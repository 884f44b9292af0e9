//! Bytes that marking forgives, and a judge may not.

use std::io::{self, Read};

const LONE_CR: &str = "a CR with no LF after it";

/// Passes on a program's output, and notes the first flaw in its presentation.
///
/// It takes the lines for right, and so for ASCII that ends in a letter or a digit.
pub struct Presentation<R> {
    output: R,
    last_byte: u8,
    flaw: Option<&'static str>,
}

impl<R> Presentation<R> {
    pub fn new(output: R) -> Self {
        Self { output, last_byte: b'\n', flaw: None }
    }

    /// The first flaw, once the output has been read to its end.
    pub fn flaw(&self) -> Option<&'static str> {
        self.flaw.or(match self.last_byte {
            b'\n' => None,
            b'\r' => Some(LONE_CR),
            _ => Some("no line end after its last line"),
        })
    }
}

pub fn warning(flaw: &str, are_answers_right: bool) -> String {
    let praise = if are_answers_right { "the answers are right, but " } else { "" };
    format!("{praise}a judge may reject the output: it has {flaw}")
}

impl<R: Read> Read for Presentation<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.output.read(buffer)?;
        for &byte in &buffer[..len] {
            self.flaw = self.flaw.or_else(|| flaw(self.last_byte, byte));
            self.last_byte = byte;
        }
        Ok(len)
    }
}

fn flaw(last_byte: u8, byte: u8) -> Option<&'static str> {
    match (last_byte, byte) {
        (_, 0xFE | 0xFF) => Some("UTF-16 in place of ASCII"),
        (_, 0xEF) => Some("a byte order mark"),
        (_, 0x1A) => Some("a Ctrl-Z character"),
        (b'\r', b'\n') => None,
        (b'\r', _) => Some(LONE_CR),
        (b'\n', b'\r' | b'\n') => Some("a blank line"),
        (_, b'\r' | b'\n') if !last_byte.is_ascii_alphanumeric() => {
            Some("a space at the end of a line")
        }
        _ => None,
    }
}
