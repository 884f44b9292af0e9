//! Bytes to lines.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, Encoding, UTF_8};

/// The first read is small, since a single query pays for every page that it touches. Later ones
/// are as large as stays in the processor's cache.
const FIRST_READ_LEN: usize = 1 << 10;
const READ_LEN: usize = 64 << 10;

/// What comes after some text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    LineFeed,
    CarriageReturn,
    File,
    /// More of the same line.
    Cut,
}

pub(super) struct Source<R> {
    inner: R,
    /// Not `encoding_rs_io`, which waits for three bytes and so would not answer a shorter line.
    decoder: Decoder,
    /// Text in UTF-8, and then room to read into. What is not yet taken is at `start..end`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    read_len: usize,
    /// How much text after `start` is known to hold no line end, so that a line is searched only once
    /// however slowly it arrives.
    searched: usize,
    last_end: End,
    /// Whether some CR has been followed by anything but an LF.
    had_lone_cr: bool,
    /// Up to three, which is the longest byte order mark.
    first_bytes: Vec<u8>,
    last_byte: Option<u8>,
    pub(super) has_ended: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(inner: R) -> Self {
        Self {
            inner,
            decoder: UTF_8.new_decoder(),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            read_len: FIRST_READ_LEN,
            searched: 0,
            last_end: End::LineFeed,
            had_lone_cr: false,
            first_bytes: Vec::new(),
            last_byte: None,
            has_ended: false,
        }
    }

    /// The encoding that a byte order mark names, if there is one.
    pub(super) fn marked_encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_bom(&self.first_bytes).map(|(encoding, _)| encoding)
    }

    pub(super) fn has_lone_cr(&self) -> bool {
        self.had_lone_cr || (self.has_ended && self.last_end == End::CarriageReturn)
    }

    /// The text that has arrived, if it starts a line.
    pub(super) fn lines_ahead(&self) -> &[u8] {
        if self.last_end == End::Cut { &[] } else { &self.buffer[self.start..self.end] }
    }

    /// Takes `len` bytes of whole lines.
    pub(super) fn skip(&mut self, len: usize) {
        self.start += len;
        self.searched = self.searched.saturating_sub(len);
    }

    /// Gives back the last `len` bytes of a line that was cut.
    pub(super) fn put_back(&mut self, len: usize) {
        self.start -= len;
    }

    /// The rest of the line, cut after about `max_len` bytes. `None` if more must arrive first.
    pub(super) fn take_line(&mut self, max_len: usize) -> Option<(&str, End)> {
        let (len, end) = self.find_end(max_len)?;
        self.searched = 0;
        let line = self.start..self.start + len;
        self.start = line.end + usize::from(matches!(end, End::LineFeed | End::CarriageReturn));
        self.last_end = end;
        self.finish_crlf();
        let line = str::from_utf8(&self.buffer[line]).expect("the buffer has been decoded");
        Some((line, end))
    }

    /// The length of the next line, and what ends it.
    fn find_end(&mut self, max_len: usize) -> Option<(usize, End)> {
        let rest = &self.buffer[self.start..self.end];
        for (len, byte) in rest.iter().enumerate().skip(self.searched) {
            match byte {
                b'\n' => return Some((len, End::LineFeed)),
                b'\r' => return Some((len, End::CarriageReturn)),
                // These bytes are inside a character.
                0x80..0xC0 => {}
                _ if len > max_len => return Some((len, End::Cut)),
                _ => {}
            }
        }
        self.searched = rest.len();
        (self.has_ended && !rest.is_empty()).then_some((rest.len(), End::File))
    }

    /// Waits for more bytes, once.
    pub(super) fn fill(&mut self) -> io::Result<()> {
        self.make_room();
        let room = &mut self.buffer[self.end..][..self.read_len];
        let len = loop {
            match self.inner.read(room) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read?,
            }
        };
        let bytes = &room[..len];
        self.first_bytes.extend(bytes.iter().take(3 - self.first_bytes.len()));
        self.last_byte = bytes.last().copied().or(self.last_byte);
        self.has_ended = len == 0;
        if len == self.read_len {
            self.read_len = READ_LEN;
        }
        self.decode(len);
        self.finish_crlf();
        Ok(())
    }

    /// Drops what has been taken, and leaves room for a read after the rest.
    fn make_room(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        self.buffer.resize(self.end + self.read_len, 0);
    }

    /// Turns the `len` bytes after the text into more text.
    fn decode(&mut self, len: usize) {
        let bytes = &self.buffer[self.end..][..len];
        let is_between_utf8_characters = self.decoder.latin1_byte_compatible_up_to(&[]).is_some();
        // ASCII stays where it is, since a copy would slow a batch of `judge grid`.
        if is_between_utf8_characters && bytes.is_ascii() {
            self.end += len;
            return;
        }
        // Told of the end, the decoder marks an unfinished character. The one-byte Ctrl-Z that ends
        // some UTF-16 is not one.
        let is_last = self.has_ended && self.last_byte != Some(0x1A);
        let mut text = String::with_capacity(self.decoder.max_utf8_buffer_length(len).unwrap_or(0));
        let _ = self.decoder.decode_to_string(bytes, &mut text, is_last);
        self.buffer.truncate(self.end);
        self.buffer.extend_from_slice(text.as_bytes());
        self.end = self.buffer.len();
    }

    /// A CR ends its line at once, and an LF after it is dropped whenever it arrives.
    fn finish_crlf(&mut self) {
        if self.last_end == End::CarriageReturn && self.start < self.end {
            match self.buffer[self.start] {
                b'\n' => self.start += 1,
                _ => self.had_lone_cr = true,
            }
            self.last_end = End::LineFeed;
        }
    }
}
