//! Where a table's bytes live.

use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::ops::Deref;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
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
    /// From when the file was last known to be as it was opened.
    stamp: Mutex<Stamp>,
}

impl WatchedFile {
    /// `is_sound` checks the mapped bytes. It is called only when the file's times leave a doubt.
    pub(crate) fn has_changed(&self, is_sound: impl FnOnce() -> bool) -> Result<bool, Error> {
        let mut known = self.stamp.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Stamp::from(self.file.metadata()?);
        if now.len != known.len || now.modified != known.modified {
            return Ok(true);
        }
        if now.status_changed != known.status_changed && !is_sound() {
            return Ok(true);
        }
        *known = now;
        Ok(false)
    }
}

/// What a write to a file changes.
struct Stamp {
    len: u64,
    /// A writer can put this back, as `cp -p` does.
    modified: Option<SystemTime>,
    /// No writer can put this back, but `chmod`, a new link and a rename over the file move it too.
    status_changed: Option<(i64, i64)>,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        #[cfg(unix)]
        let status_changed = Some((metadata.ctime(), metadata.ctime_nsec()));
        #[cfg(not(unix))]
        let status_changed = None;
        Self { len: metadata.len(), modified: metadata.modified().ok(), status_changed }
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
        Ok((Self::Mapped(map), WatchedFile { file, stamp: Mutex::new(stamp) }))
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
