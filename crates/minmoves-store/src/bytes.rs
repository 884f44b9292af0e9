//! Where a table's bytes live.

use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::ops::Deref;
use std::path::Path;
use std::time::SystemTime;

use memmap2::{Mmap, MmapOptions};

use crate::error::Error;

pub(crate) enum Bytes {
    Mapped(Mmap),
    InMemory(Cow<'static, [u8]>),
}

/// A mapped file. It stays open, so that a change to it can be told from a new file of the same name.
pub(crate) struct WatchedFile {
    file: File,
    stamp: Stamp,
}

impl WatchedFile {
    pub(crate) fn has_changed(&self) -> Result<bool, Error> {
        Ok(Stamp::from(self.file.metadata()?) != self.stamp)
    }
}

/// What any write to a file changes.
#[derive(PartialEq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Self { len: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl Bytes {
    pub(crate) fn map(path: &Path) -> Result<(Self, WatchedFile), Error> {
        // Checked first, since opening a named pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(Error::NotAFile);
        }
        let file = File::open(path)?;
        let stamp = Stamp::from(file.metadata()?);
        let len = usize::try_from(stamp.len).unwrap_or(usize::MAX);
        // SAFETY: the map is sound while nobody changes the file in place. `Table::open` documents
        // that contract, and the generator keeps it: it replaces tables by renaming, which leaves
        // the mapped file as it was.
        let map = unsafe { MmapOptions::new().len(len).map(&file) }?;
        Ok((Self::Mapped(map), WatchedFile { file, stamp }))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::InMemory(bytes) => bytes,
        }
    }
}

pub(crate) fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub(crate) fn u64_at(bytes: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}
