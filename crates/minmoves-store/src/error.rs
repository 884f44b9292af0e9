use std::io;

use crate::version::FORMAT_VERSION;

/// What is wrong with a table's bytes.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be opened or mapped.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The path names a folder, a pipe or a device.
    #[error("it is not a regular file")]
    NotAFile,
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// The signature is missing.
    #[error("it does not start like a minmoves table")]
    NotATable,
    /// The header names a later format version.
    #[error("its format version is {0}, newer than the {FORMAT_VERSION} that this program reads")]
    NewerVersion(u32),
    /// The header fails its checksum or makes no sense.
    #[error("its header is damaged")]
    Header,
    /// The index is not at the end of the file.
    #[error("the file is cut short, or its index is damaged")]
    Index,
    /// A frame or its index entry fails its checksum, or the frame does not decode.
    #[error("frame {0} is damaged")]
    Frame(usize),
    /// The file was written to after it was opened.
    #[error("the file changed while it was in use")]
    Changed,
    /// The caller asked for a frame past the last.
    #[error("it has no frame {0}")]
    NoSuchFrame(usize),
}
