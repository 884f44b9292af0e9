//! The header: a skippable zstd frame at the start of the file.

use crate::bytes::{u32_at, u64_at};
use crate::error::Error;
use crate::frame::Encoding;
use crate::version::FORMAT_VERSION;

const MAGIC: u32 = 0x184D_2A50;
const SIGNATURE: &[u8] = b"MINMOVES";
const COUNTS_AT: usize = 44;
const MAX_COUNTS: usize = 64;
/// The largest block that zstd allows, so that a stored frame is one block.
const MAX_FRAME_LEN: u32 = 128 << 10;

/// What a table says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// Which table this is. The numbers belong to the caller.
    pub kind: u32,
    /// How the frames hold their bytes.
    pub encoding: Encoding,
    /// Plain bytes in each frame, up to 128 KiB. The last frame may hold fewer.
    pub frame_len: u32,
    /// Plain bytes in the whole table.
    pub raw_len: u64,
    /// Entries at each distance from 0, for up to 64 distances.
    pub counts: Vec<u64>,
}

impl Header {
    /// Reads and checks the header at the start of `file`.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        Self::parse_with_version(file).map(|(header, _)| header)
    }

    pub(crate) fn parse_with_version(file: &[u8]) -> Result<(Self, u32), Error> {
        if file.is_empty() {
            return Err(Error::Empty);
        }
        if u32_at(file, 0) != Some(MAGIC) || file.get(8..16) != Some(SIGNATURE) {
            return Err(Error::NotATable);
        }
        // A later version may lay out everything after this field differently.
        let version = u32_at(file, 16).ok_or(Error::Header)?;
        if version > FORMAT_VERSION {
            return Err(Error::NewerVersion(version));
        }
        // Writing the fields again checks the checksum and every fixed byte at once.
        let is_whole = |header: &Self| {
            header.is_in_limits(version) && file.starts_with(&header.to_bytes(version))
        };
        Ok((Self::read_fields(file).filter(is_whole).ok_or(Error::Header)?, version))
    }

    fn read_fields(file: &[u8]) -> Option<Self> {
        let distances = (u32_at(file, 40)? as usize).min(MAX_COUNTS);
        Some(Self {
            kind: u32_at(file, 20)?,
            encoding: match u32_at(file, 24)? {
                0 => Encoding::Compressed,
                1 => Encoding::Stored,
                _ => return None,
            },
            frame_len: u32_at(file, 28)?,
            raw_len: u64_at(file, 32)?,
            counts: (0..distances)
                .map(|d| u64_at(file, COUNTS_AT + 8 * d))
                .collect::<Option<_>>()?,
        })
    }

    pub(crate) fn is_in_limits(&self, version: u32) -> bool {
        (1..=FORMAT_VERSION).contains(&version)
            && (1..=MAX_FRAME_LEN).contains(&self.frame_len)
            && u32::try_from(self.raw_len).is_ok()
            && self.counts.len() <= MAX_COUNTS
    }

    pub(crate) fn to_bytes(&self, version: u32) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.encoded_len());
        bytes.extend(MAGIC.to_le_bytes());
        bytes.extend((self.encoded_len() as u32 - 8).to_le_bytes());
        bytes.extend(SIGNATURE);
        for field in [version, self.kind, self.encoding as u32, self.frame_len] {
            bytes.extend(field.to_le_bytes());
        }
        bytes.extend(self.raw_len.to_le_bytes());
        bytes.extend((self.counts.len() as u32).to_le_bytes());
        bytes.extend(self.counts.iter().flat_map(|count| count.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn encoded_len(&self) -> usize {
        COUNTS_AT + 8 * self.counts.len() + 4
    }

    pub(crate) fn checksum(&self, version: u32) -> u32 {
        crc32fast::hash(&self.to_bytes(version)[..self.encoded_len() - 4])
    }

    /// The number of frames.
    pub fn frame_count(&self) -> usize {
        self.raw_len.div_ceil(self.frame_len.max(1).into()) as usize
    }

    /// Plain bytes in frame `number`.
    #[inline]
    pub(crate) fn plain_len(&self, number: usize) -> usize {
        let frame_len = u64::from(self.frame_len);
        self.raw_len.saturating_sub(number as u64 * frame_len).min(frame_len) as usize
    }
}
