//! Finding and opening tables.

use std::io::ErrorKind;
use std::path::PathBuf;

use minmoves_store::{Error as StoreError, FORMAT_VERSION, Header, Table};

use crate::table_error::{Cause, TableError};
use crate::{grid, hash};

/// One of the table files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// The grid's distance table.
    Grid = 1,
    /// The Colour Hash frontiers to depth 8.
    HashDepth8 = 2,
    /// Deeper Colour Hash frontiers, which only add speed.
    HashDeep = 3,
    /// Every Colour Hash position, which only adds speed.
    HashComplete = 4,
}

impl TableKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Grid, Self::HashDepth8, Self::HashDeep, Self::HashComplete];

    /// The name of the table's file.
    pub const fn file_name(self) -> &'static str {
        match self {
            Self::Grid => "grid.zst",
            Self::HashDepth8 => "hash-depth8.zst",
            Self::HashDeep => "hash-deep.zst",
            Self::HashComplete => "hash-complete.zst",
        }
    }

    /// Whether its puzzle cannot be solved without it.
    pub const fn is_required(self) -> bool {
        matches!(self, Self::Grid | Self::HashDepth8)
    }

    fn fits(self, header: &Header) -> bool {
        match self {
            Self::Grid => grid::layout::fits(header),
            Self::HashDepth8 => hash::near::fits(header),
            Self::HashDeep => hash::deep::fits(header),
            Self::HashComplete => hash::complete::fits(header),
        }
    }
}

/// Facts about a table, from its header.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// The file, or `None` for an embedded table.
    pub path: Option<PathBuf>,
    /// The version of the file format.
    pub format_version: u32,
    /// The size of the file in bytes.
    pub compressed_bytes: u64,
    /// The size of the plain table in bytes.
    pub raw_bytes: u64,
    /// The positions held at each distance from 0.
    pub counts: Vec<u64>,
}

type Embedded = &'static [(&'static str, &'static [u8])];

/// Where tables come from: a folder, copies embedded in the program, or both.
#[derive(Clone)]
pub struct Tables {
    dir: Option<PathBuf>,
    embedded: Embedded,
}

impl Tables {
    /// The files in `dir`, memory-mapped.
    ///
    /// A file must not be changed in place while a solver has it open. Replace it by renaming.
    pub fn in_dir(dir: impl Into<PathBuf>) -> Self {
        Self { dir: Some(dir.into()), embedded: &[] }
    }

    /// Tables given by file name and bytes, such as `minmoves_tables::FILES`.
    pub fn embedded(files: Embedded) -> Self {
        Self { dir: None, embedded: files }
    }

    /// Takes a table from `files` when it is absent from the folder, but never when it is damaged.
    #[must_use]
    pub fn or_embedded(self, files: Embedded) -> Self {
        Self { embedded: files, ..self }
    }

    /// Describes a table, reading only its header.
    pub fn info(&self, kind: TableKind) -> Result<TableInfo, TableError> {
        Ok(self.open(kind)?.into_info())
    }

    /// Describes a table after checking every byte of it.
    pub fn verify(&self, kind: TableKind) -> Result<TableInfo, TableError> {
        let table = self.open(kind)?;
        table.table.verify().map_err(|error| table.error(error))?;
        Ok(table.into_info())
    }

    pub(crate) fn open(&self, kind: TableKind) -> Result<OpenTable, TableError> {
        let (path, found) = self.find(kind);
        let checked = found.and_then(|table| match table.header().kind {
            id if id != kind as u32 => {
                Err(Cause::OtherKind(TableKind::ALL.iter().copied().find(|&k| k as u32 == id)))
            }
            _ if !kind.fits(table.header()) => Err(Cause::Inconsistent),
            _ => Ok(table),
        });
        match checked {
            Ok(table) => Ok(OpenTable { kind, path, table }),
            Err(cause) => Err(TableError::new(kind, path, cause)),
        }
    }

    pub(crate) fn open_if_present(&self, kind: TableKind) -> Result<Option<OpenTable>, TableError> {
        match self.open(kind) {
            Err(error) if error.is_missing() => Ok(None),
            opened => opened.map(Some),
        }
    }

    pub(crate) fn missing(&self, kind: TableKind) -> TableError {
        TableError::new(kind, self.path(kind), Cause::Missing)
    }

    fn path(&self, kind: TableKind) -> Option<PathBuf> {
        self.dir.as_ref().map(|dir| dir.join(kind.file_name()))
    }

    fn find(&self, kind: TableKind) -> (Option<PathBuf>, Result<Table, Cause>) {
        let path = self.path(kind);
        if let Some(file) = &path {
            match Table::open(file) {
                // A link to nowhere is a damaged install, not an absent table.
                Err(StoreError::Io(error))
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
                        && !file.is_symlink() => {}
                opened => return (path, opened.map_err(Cause::from)),
            }
        }
        match self.embedded.iter().find(|(name, _)| *name == kind.file_name()) {
            Some(&(_, bytes)) => (None, Table::from_bytes(bytes).map_err(Cause::from)),
            None => (path, Err(Cause::Missing)),
        }
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tables").field("dir", &self.dir).finish_non_exhaustive()
    }
}

/// A table whose header fits its kind, and whose errors say which table it is.
#[derive(Debug)]
pub(crate) struct OpenTable {
    kind: TableKind,
    path: Option<PathBuf>,
    table: Table,
}

impl OpenTable {
    pub(crate) fn header(&self) -> &Header {
        self.table.header()
    }

    pub(crate) fn decode(&self, frame: usize, plain: &mut Vec<u8>) -> Result<(), TableError> {
        self.table.decode(frame, plain).map_err(|error| self.error(error))
    }

    #[inline(always)]
    pub(crate) fn stored(&self, frame: usize) -> Result<&[u8], TableError> {
        self.table.stored(frame).map_err(|error| self.error(error))
    }

    /// The `N` bytes at offset `at` of a stored frame.
    #[inline(always)]
    pub(crate) fn read<const N: usize>(
        &self,
        frame: usize,
        at: usize,
    ) -> Result<[u8; N], TableError> {
        let bytes = self.stored(frame)?.get(at..).and_then(<[u8]>::first_chunk);
        bytes.copied().ok_or_else(|| self.inconsistent())
    }

    pub(crate) fn release_memory(&self) {
        self.table.release_memory();
    }

    /// For contents that pass their checksums and still make no sense.
    pub(crate) fn inconsistent(&self) -> TableError {
        self.error(Cause::Inconsistent)
    }

    #[cold]
    fn error(&self, cause: impl Into<Cause>) -> TableError {
        TableError::new(self.kind, self.path.clone(), cause.into())
    }

    fn into_info(self) -> TableInfo {
        TableInfo {
            path: self.path,
            format_version: FORMAT_VERSION,
            compressed_bytes: self.table.file_len(),
            raw_bytes: self.table.header().raw_len,
            counts: self.table.header().counts.clone(),
        }
    }
}
