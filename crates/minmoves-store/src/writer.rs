use std::io::{self, Write};

use crate::index::{self, Entry};
use crate::{Frame, Header};

/// Writes a table file from front to back.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    header: Header,
    end: u32,
    entries: Vec<Entry>,
}

impl<W: Write> Writer<W> {
    /// Starts a table by writing its header.
    pub fn new(mut out: W, header: &Header) -> io::Result<Self> {
        if !header.is_in_limits() {
            return Err(misuse("the header is outside the format's limits"));
        }
        out.write_all(&header.to_bytes())?;
        let end = header.encoded_len() as u32;
        Ok(Self { out, header: header.clone(), end, entries: Vec::new() })
    }

    /// Writes the next frames, which must have the header's encoding and frame length.
    pub fn append(&mut self, frames: &[Frame]) -> io::Result<()> {
        let header_checksum = self.header.checksum();
        for frame in frames {
            let number = self.entries.len();
            if (frame.encoding, frame.plain_len)
                != (self.header.encoding, self.header.plain_len(number))
            {
                return Err(misuse("a frame does not match the header"));
            }
            self.end = (self.end.checked_add(frame.bytes.len() as u32))
                .ok_or_else(|| misuse("a table must be smaller than 4 GiB"))?;
            self.entries.push(Entry::new(header_checksum, number, self.end, frame.checksum));
            self.out.write_all(&frame.bytes)?;
        }
        Ok(())
    }

    /// Ends the table by writing its index.
    pub fn finish(mut self) -> io::Result<W> {
        if self.entries.len() != self.header.frame_count() {
            return Err(misuse("the table lacks frames that the header promises"));
        }
        self.out.write_all(&index::to_bytes(&self.entries))?;
        self.out.flush()?;
        Ok(self.out)
    }
}

fn misuse(message: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}
