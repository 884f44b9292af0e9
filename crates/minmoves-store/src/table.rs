use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::bytes::{Bytes, WatchedFile};
use crate::error::Error;
use crate::frame::{self, Encoding};
use crate::header::Header;
use crate::index::{self, Entry};

/// An open table. Opening checks the header; each frame is checked when it is first read.
pub struct Table {
    bytes: Bytes,
    file: Option<WatchedFile>,
    header: Header,
    version: u32,
    header_checksum: u32,
    index_at: usize,
    /// For each stored frame that has passed its check, the offsets of its plain bytes: the start in
    /// the high half and the end in the low. The bytes never change, so no ordering is needed.
    checked: Box<[AtomicU64]>,
    /// How many of those there are.
    checked_count: AtomicUsize,
}

impl Table {
    /// Memory-maps the file at `path`.
    ///
    /// The file must not be changed in place while it is open. Replace it by renaming.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (bytes, file) = Bytes::map(path)?;
        Self::new(bytes, Some(file))
    }

    /// Reads a table that is already in memory.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        Self::new(Bytes::InMemory(bytes.into()), None)
    }

    fn new(bytes: Bytes, file: Option<WatchedFile>) -> Result<Self, Error> {
        let (header, version) = Header::parse_with_version(&bytes)?;
        let index_at = index::find(&bytes, header.frame_count()).ok_or(Error::Index)?;
        let stored_frames =
            if header.encoding == Encoding::Stored { header.frame_count() } else { 0 };
        let checked = bytemuck::zeroed_slice_box(stored_frames);
        let header_checksum = header.checksum(version);
        let table = Self {
            bytes,
            file,
            header,
            version,
            header_checksum,
            index_at,
            checked,
            checked_count: AtomicUsize::new(0),
        };
        if table.frame_start(table.header.frame_count()) != Some(index_at) {
            return Err(Error::Index);
        }
        Ok(table)
    }

    /// What the table says about itself.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The format version that the table was written in.
    pub fn format_version(&self) -> u32 {
        self.version
    }

    /// The size of the file in bytes.
    pub fn file_len(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Fails if the file has been written to since it was opened. If it has not, all that was read
    /// before this call is sound. Renaming another file over it is no change.
    ///
    /// It goes by the file's length and times. If only the time of its last status change has moved,
    /// it checks every frame again.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        match &self.file {
            Some(file) if file.has_changed(|| self.verify().is_ok())? => Err(Error::Changed),
            _ => Ok(()),
        }
    }

    /// Replaces `plain` with the contents of frame `number`.
    pub fn decode(&self, number: usize, plain: &mut Vec<u8>) -> Result<(), Error> {
        let frame = &self.bytes[self.check(number)?];
        let decoded = frame::decode(frame, self.header.plain_len(number), plain);
        decoded.then_some(()).ok_or(Error::Frame(number))
    }

    /// The contents of frame `number` of a [stored](Encoding::Stored) table, without a copy.
    #[inline(always)]
    pub fn stored(&self, number: usize) -> Result<&[u8], Error> {
        let known = self.checked.get(number).map_or(0, |range| range.load(Relaxed));
        match self.bytes.get((known >> 32) as usize..known as u32 as usize) {
            Some(plain) if known != 0 => Ok(plain),
            _ => self.check_stored(number),
        }
    }

    /// The contents of every frame of a stored table, [`STORED_GAP`](crate::STORED_GAP) bytes apart. It is
    /// `None` until each frame has been read, and so checked.
    #[inline]
    pub fn all_stored(&self) -> Option<&[u8]> {
        if self.checked.is_empty() || self.checked_count.load(Relaxed) < self.checked.len() {
            return None;
        }
        self.bytes.get(self.header.encoded_len() + frame::STORED_GAP..self.index_at)
    }

    /// Checks every byte of the file.
    pub fn verify(&self) -> Result<(), Error> {
        let mut frames = 0..self.header.frame_count();
        if self.header.encoding == Encoding::Stored {
            return frames.try_for_each(|number| self.check_stored(number).map(drop));
        }
        // The checksums find damage far sooner than decoding does, so they all come first.
        frames.clone().try_for_each(|number| self.check(number).map(drop))?;
        let mut plain = Vec::new();
        frames.try_for_each(|number| self.decode(number, &mut plain))
    }

    #[cold]
    fn check_stored(&self, number: usize) -> Result<&[u8], Error> {
        let Range { start, end } = self.check(number)?;
        let len = self.header.plain_len(number);
        let plain = self.bytes[start..end].strip_prefix(&frame::stored_prefix(len));
        let plain = plain.filter(|plain| plain.len() == len).ok_or(Error::Frame(number))?;
        let checked = self.checked.get(number).ok_or(Error::Frame(number))?;
        let before = checked.swap(((end - len) as u64) << 32 | end as u64, Relaxed);
        // Two threads may check a frame at once.
        if before == 0 {
            self.checked_count.fetch_add(1, Relaxed);
        }
        Ok(plain)
    }

    /// Where frame `number` lies in the file, once it has passed its checksum.
    fn check(&self, number: usize) -> Result<Range<usize>, Error> {
        if number >= self.header.frame_count() {
            return Err(Error::NoSuchFrame(number));
        }
        let checked = || {
            let entry = self.entry(number)?;
            let range = self.frame_start(number)?..entry.end as usize;
            // A damaged entry could otherwise send us through the whole file.
            let limit = zstd::zstd_safe::compress_bound(self.header.frame_len as usize);
            let frame = self.bytes.get(range.clone()).filter(|frame| frame.len() <= limit)?;
            let found = Entry::new(self.header_checksum, number, entry.end, crc32fast::hash(frame));
            (found == entry).then_some(range)
        };
        checked().ok_or(Error::Frame(number))
    }

    fn entry(&self, number: usize) -> Option<Entry> {
        Entry::read(&self.bytes[self.index_at..], number)
    }

    fn frame_start(&self, number: usize) -> Option<usize> {
        match number.checked_sub(1) {
            None => Some(self.header.encoded_len()),
            Some(previous) => Some(self.entry(previous)?.end as usize),
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("header", &self.header).finish_non_exhaustive()
    }
}
