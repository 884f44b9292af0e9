//! Finding and opening tables.

pub(crate) mod error;
pub(crate) mod kind;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use minmoves_store::{Error as StoreError, Header, Table};

use self::error::{TableError, TableFault};
use self::kind::TableKind;

type Embedded = &'static [(&'static str, &'static [u8])];

/// Where tables come from: a folder, copies embedded in the program, or both.
#[derive(Clone)]
pub struct Tables {
    dir: Option<PathBuf>,
    embedded: Embedded,
    /// The tables that have been opened from here or from a clone, even if their solvers are gone.
    opened: Arc<Mutex<Vec<Arc<OpenTable>>>>,
}

impl Tables {
    /// The files in `dir`, memory-mapped.
    ///
    /// A file must not be changed in place while a solver has it open. Replace it by renaming. If
    /// others may not keep to that, see [`check_unchanged`](Self::check_unchanged).
    pub fn in_dir(dir: impl Into<PathBuf>) -> Self {
        Self { dir: Some(dir.into()), ..Self::embedded(&[]) }
    }

    /// Tables given by file name and bytes, such as `minmoves_tables::FILES`.
    pub fn embedded(files: Embedded) -> Self {
        Self { dir: None, embedded: files, opened: Arc::default() }
    }

    /// Takes a table from `files` when it is absent from the folder, but never when it is damaged.
    #[must_use]
    pub fn or_embedded(self, files: Embedded) -> Self {
        Self { embedded: files, ..self }
    }

    /// Fails if a file that some solver has opened from here has been written to since. If none has,
    /// the answers given before this call are right. It costs a system call for each file.
    /// That holds for a solver that has been dropped too, so a file stays mapped as long as these
    /// `Tables` or a clone exist.
    ///
    /// On Unix, reading a file that has been cut short raises `SIGBUS` before this can tell.
    pub fn check_unchanged(&self) -> Result<(), TableError> {
        self.opened().iter().try_for_each(|table| table.check_unchanged())
    }

    fn opened(&self) -> MutexGuard<'_, Vec<Arc<OpenTable>>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Watches `table` in place of the unused ones of its kind, so that open files do not pile up. If
    /// any of those has changed, one stays to say so.
    fn watch(&self, table: Arc<OpenTable>) {
        let mut opened = self.opened();
        let is_unused =
            |old: &mut Arc<OpenTable>| old.kind == table.kind && Arc::strong_count(old) == 1;
        let unused = Vec::from_iter(opened.extract_if(.., is_unused));
        opened.extend(unused.into_iter().find(|old| old.check_unchanged().is_err()));
        opened.push(table);
    }

    /// `fits` says whether a header is one that the caller's layout can have.
    pub(crate) fn open(
        &self,
        kind: TableKind,
        fits: fn(&Header) -> bool,
    ) -> Result<Arc<OpenTable>, TableError> {
        let (path, found) = self.find(kind);
        let checked = found.and_then(|table| match table.header().kind {
            id if id != kind as u32 => {
                Err(TableFault::OtherKind(TableKind::ALL.iter().copied().find(|&k| k as u32 == id)))
            }
            _ if !fits(table.header()) => Err(TableFault::Inconsistent),
            _ => Ok(table),
        });
        let table = match checked {
            Ok(table) => Arc::new(OpenTable { kind, path, table }),
            Err(cause) => return Err(TableError::new(kind, path, cause)),
        };
        self.watch(Arc::clone(&table));
        Ok(table)
    }

    fn find(&self, kind: TableKind) -> (Option<PathBuf>, Result<Table, TableFault>) {
        let path = self.dir.as_ref().map(|dir| dir.join(kind.file_name()));
        if let Some(file) = &path {
            match Table::open(file) {
                // A link to nowhere is a damaged install, not an absent table.
                Err(StoreError::Io(error))
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
                        && !file.is_symlink() => {}
                opened => return (path, opened.map_err(TableFault::from)),
            }
        }
        match self.embedded.iter().find(|(name, _)| *name == kind.file_name()) {
            Some(&(_, bytes)) => (None, Table::from_bytes(bytes).map_err(TableFault::from)),
            None => (path, Err(TableFault::Missing)),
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
    pub(crate) path: Option<PathBuf>,
    pub(crate) table: Table,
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
    ) -> Result<&[u8; N], TableError> {
        let bytes = self.stored(frame)?.get(at..).and_then(<[u8]>::first_chunk);
        bytes.ok_or_else(|| self.inconsistent())
    }

    pub(crate) fn verify(&self) -> Result<(), TableError> {
        self.table.verify().map_err(|error| self.error(error))
    }

    fn check_unchanged(&self) -> Result<(), TableError> {
        self.table.check_unchanged().map_err(|error| self.error(error))
    }

    /// For contents that pass their checksums and still make no sense.
    pub(crate) fn inconsistent(&self) -> TableError {
        self.error(TableFault::Inconsistent)
    }

    #[cold]
    fn error(&self, cause: impl Into<TableFault>) -> TableError {
        TableError::new(self.kind, self.path.clone(), cause.into())
    }
}
