use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use minmoves_store::Error as StoreError;

use super::kind::TableKind;

/// A table is missing or damaged. The message names the file and the cause.
#[derive(Debug)]
pub struct TableError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: TableKind,
    /// `None` for an embedded table.
    path: Option<PathBuf>,
    cause: TableFault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TableFault {
    #[error("the table is missing")]
    Missing,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("it holds another table, {}", .0.map_or("of an unknown kind", TableKind::file_name))]
    OtherKind(Option<TableKind>),
    #[error("its contents do not fit its kind")]
    Inconsistent,
}

impl TableError {
    #[cold]
    pub(crate) fn new(kind: TableKind, path: Option<PathBuf>, cause: TableFault) -> Self {
        Self(Box::new(Details { kind, path, cause }))
    }

    /// The table at fault.
    pub fn kind(&self) -> TableKind {
        self.0.kind
    }

    /// Its file, or `None` for an embedded table.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Whether the table is absent, as opposed to damaged or unreadable.
    pub fn is_missing(&self) -> bool {
        matches!(self.0.cause, TableFault::Missing)
    }

    /// Whether the table was written in a format version that this release does not know.
    pub fn is_too_new(&self) -> bool {
        matches!(self.0.cause, TableFault::Store(StoreError::NewerVersion(_)))
    }

    /// Whether the file was written to while it was in use.
    pub fn has_changed(&self) -> bool {
        matches!(self.0.cause, TableFault::Store(StoreError::Changed))
    }

    /// Why the system could not open or map the file, if that is the cause.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        match &self.0.cause {
            TableFault::Store(StoreError::Io(error)) => Some(error.kind()),
            _ => None,
        }
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, path, cause } = &*self.0;
        match path {
            Some(path) => write!(f, "{}: {cause}", path.display()),
            None => write!(f, "built-in {}: {cause}", kind.file_name()),
        }
    }
}

/// There is no `source`: the message holds the cause, and a chain of errors would repeat it.
impl Error for TableError {}
