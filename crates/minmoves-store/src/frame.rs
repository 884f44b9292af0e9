//! One zstd frame, to and from its plain bytes.

use std::cell::RefCell;
use std::io;

use zstd::bulk::{Compressor, Decompressor};

/// Higher levels save a tenth of the size and take thirty times as long.
const LEVEL: i32 = 9;

/// The bytes between the contents of one stored frame and the next.
pub const STORED_GAP: usize = 12;

/// How a table's frames hold their bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Ordinary zstd frames.
    Compressed = 0,
    /// zstd frames of one raw block, for dense data: they can be read in place.
    Stored = 1,
}

/// An encoded frame, ready for a [`Writer`](crate::Writer).
#[derive(Debug)]
pub struct Frame {
    pub(crate) bytes: Vec<u8>,
    pub(crate) checksum: u32,
    pub(crate) encoding: Encoding,
    pub(crate) plain_len: usize,
}

impl Encoding {
    /// Cuts `plain` into frames of `frame_len` bytes. Runs of frames are independent, so threads
    /// can share a table between them.
    pub fn encode(self, plain: &[u8], frame_len: usize) -> io::Result<Vec<Frame>> {
        if frame_len == 0 {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "frames cannot be empty"));
        }
        let mut compressor = Compressor::new(LEVEL)?;
        // For those who unpack the file with `zstd -d`, which ignores our index.
        compressor.include_checksum(true)?;
        let encode = |plain: &[u8]| {
            let bytes = match self {
                Self::Compressed => compressor.compress(plain)?,
                Self::Stored => [&stored_prefix(plain.len()), plain].concat(),
            };
            let checksum = crc32fast::hash(&bytes);
            Ok(Frame { bytes, checksum, encoding: self, plain_len: plain.len() })
        };
        plain.chunks(frame_len).map(encode).collect()
    }
}

/// The zstd headers before `len` plain bytes: a single-segment frame with one last, raw block.
pub(crate) fn stored_prefix(len: usize) -> [u8; STORED_GAP] {
    let size = (len as u32).to_le_bytes();
    let block = ((len as u32) << 3 | 1).to_le_bytes();
    [0x28, 0xB5, 0x2F, 0xFD, 0xA0, size[0], size[1], size[2], size[3], block[0], block[1], block[2]]
}

/// Replaces `plain` with the frame's contents, and says whether they are exactly `len` bytes.
pub(crate) fn decode(frame: &[u8], len: usize, plain: &mut Vec<u8>) -> bool {
    thread_local! {
        static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
    }
    plain.clear();
    plain.reserve(len);
    DECOMPRESSOR
        .with_borrow_mut(|decompressor| decompressor.decompress_to_buffer(frame, plain))
        .is_ok_and(|written| written == len)
}
