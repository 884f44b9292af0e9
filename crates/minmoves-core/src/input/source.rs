//! A window on a file's bytes, with UTF-16 turned into UTF-8.

use std::io::{self, ErrorKind, Read};

/// The first read is small, since a single query pays for every page that it touches. Later ones
/// are as large as stays in the processor's cache.
const FIRST_READ_LEN: usize = 1 << 10;
const READ_LEN: usize = 64 << 10;

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Source<R> {
    inner: R,
    encoding: Encoding,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Read, but not yet decoded.
    held: Vec<u8>,
    ended: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(inner: R) -> Self {
        let (encoding, buffer) = (Encoding::Unknown, vec![0; FIRST_READ_LEN]);
        Self { inner, encoding, buffer, start: 0, end: 0, held: Vec::new(), ended: false }
    }

    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub(super) fn consume(&mut self, len: usize) {
        self.start += len;
    }

    /// Whether nothing comes after [`rest`](Self::rest).
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Waits for more bytes, once. Callers leave no more than a word or a line's start unconsumed.
    pub(super) fn fill(&mut self) -> io::Result<()> {
        if self.end >= self.buffer.len() {
            self.buffer.resize(self.buffer.len().max(READ_LEN), 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        // Decoding UTF-16 can grow the buffer, and must not do so for ever.
        let limit = self.buffer.len().min(READ_LEN);
        let len = loop {
            match self.inner.read(&mut self.buffer[self.end..limit]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        self.ended = len == 0;
        if matches!(self.encoding, Encoding::Bytes) {
            self.end += len;
        } else {
            self.held.extend(&self.buffer[self.end..self.end + len]);
            self.decode_held();
        }
        Ok(())
    }

    fn decode_held(&mut self) {
        if matches!(self.encoding, Encoding::Unknown) {
            self.encoding = match self.held[..] {
                [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
                [0xFE | 0xFF] if !self.ended => return,
                _ => Encoding::Bytes,
            };
        }
        let decoded = match self.encoding {
            Encoding::Utf16(unit) => {
                let (pairs, odd_byte) = self.held.as_chunks();
                let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
                // The other half of a surrogate pair may be still to come.
                units.pop_if(|last| (0xD800..0xDC00).contains(last) && !self.ended);
                let mut text = String::from_utf16_lossy(&units);
                // Tools that add Ctrl-Z add one byte, whatever the encoding.
                if self.ended && !matches!(odd_byte, [] | [0x1A]) {
                    text.push(char::REPLACEMENT_CHARACTER);
                }
                self.held.drain(..2 * units.len());
                text.into_bytes()
            }
            _ => std::mem::take(&mut self.held),
        };
        let end = self.end + decoded.len();
        self.buffer.resize(self.buffer.len().max(end), 0);
        self.buffer[self.end..end].copy_from_slice(&decoded);
        self.end = end;
    }
}
