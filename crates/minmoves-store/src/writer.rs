use std::io::{self, Write};

use crate::frame::Frame;
use crate::header::Header;
use crate::index::{self, Entry};
use crate::version::FORMAT_VERSION;

/// Writes a table file from front to back.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    header: Header,
    header_checksum: u32,
    end: u32,
    entries: Vec<Entry>,
}

impl<W: Write> Writer<W> {
    /// Starts a table in the newest format version, by writing its header.
    pub fn new(out: W, header: &Header) -> io::Result<Self> {
        Self::with_version(out, header, FORMAT_VERSION)
    }

    /// Starts a table in a given format version, which lets earlier releases read it too.
    pub fn with_version(mut out: W, header: &Header, version: u32) -> io::Result<Self> {
        if !header.is_in_limits(version) {
            return Err(misuse("the header is outside the format's limits"));
        }
        out.write_all(&header.to_bytes(version))?;
        let (header_checksum, end) = (header.checksum(version), header.encoded_len() as u32);
        Ok(Self { out, header: header.clone(), header_checksum, end, entries: Vec::new() })
    }

    /// Writes the next frames, which must have the header's encoding and frame length.
    pub fn append(&mut self, frames: &[Frame]) -> io::Result<()> {
        for frame in frames {
            let number = self.entries.len();
            if (frame.encoding, frame.plain_len)
                != (self.header.encoding, self.header.plain_len(number))
            {
                return Err(misuse("a frame does not match the header"));
            }
            self.end = (self.end.checked_add(frame.bytes.len() as u32))
                .ok_or_else(|| misuse("a table must be smaller than 4 GiB"))?;
            self.entries.push(Entry::new(self.header_checksum, number, self.end, frame.checksum));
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
