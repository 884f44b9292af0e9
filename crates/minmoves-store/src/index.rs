//! The index: a skippable zstd frame at the end of the file, with an entry per frame.

use crate::bytes::u32_at;

const MAGIC: u32 = 0x184D_2A51;
const PREFIX_LEN: usize = 8;
const ENTRY_LEN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The file offset just past the frame.
    pub(crate) end: u32,
    checksum: u32,
}

impl Entry {
    /// Ties a frame's checksum to its table and its place. So a frame from elsewhere fails, and so
    /// does a damaged entry, with no need to read the whole index first.
    pub(crate) fn new(header_checksum: u32, number: usize, end: u32, frame_checksum: u32) -> Self {
        let fields = [header_checksum, number as u32, end, frame_checksum].map(u32::to_le_bytes);
        Self { end, checksum: crc32fast::hash(fields.as_flattened()) }
    }

    pub(crate) fn read(index: &[u8], number: usize) -> Option<Self> {
        let at = PREFIX_LEN + ENTRY_LEN * number;
        Some(Self { end: u32_at(index, at)?, checksum: u32_at(index, at + 4)? })
    }
}

/// The offset of the index of a file with this many frames, if it is there.
pub(crate) fn find(file: &[u8], frames: usize) -> Option<usize> {
    let entries_len = frames.checked_mul(ENTRY_LEN)?;
    let at = file.len().checked_sub(entries_len)?.checked_sub(PREFIX_LEN)?;
    (u32_at(file, at)? == MAGIC && u32_at(file, at + 4)? as usize == entries_len).then_some(at)
}

pub(crate) fn to_bytes(entries: &[Entry]) -> Vec<u8> {
    [MAGIC, (ENTRY_LEN * entries.len()) as u32]
        .into_iter()
        .chain(entries.iter().flat_map(|entry| [entry.end, entry.checksum]))
        .flat_map(u32::to_le_bytes)
        .collect()
}
