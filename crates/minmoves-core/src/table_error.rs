use std::fmt;
use std::path::PathBuf;

use minmoves_store::Error as StoreError;

use crate::TableKind;

/// A table is missing or damaged. The message names the file, the cause and the cure.
#[derive(Debug)]
pub struct TableError(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: TableKind,
    /// `None` for an embedded table.
    path: Option<PathBuf>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the table is missing")]
    Missing,
    #[error("{0}")]
    Store(#[from] StoreError),
    #[error("it holds another table, {}", .0.map_or("of an unknown kind", TableKind::file_name))]
    OtherKind(Option<TableKind>),
    #[error("its contents do not fit its kind")]
    Inconsistent,
}

impl TableError {
    #[cold]
    pub(crate) fn new(kind: TableKind, path: Option<PathBuf>, cause: Cause) -> Self {
        Self(Box::new(Details { kind, path, cause }))
    }

    /// The table at fault.
    pub fn kind(&self) -> TableKind {
        self.0.kind
    }

    /// Whether the table is absent, as opposed to damaged or unreadable.
    pub fn is_missing(&self) -> bool {
        matches!(self.0.cause, Cause::Missing)
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, path, cause } = &*self.0;
        match path {
            Some(path) => write!(f, "{}: {cause}; ", path.display())?,
            None => write!(f, "built-in {}: {cause}; ", kind.file_name())?,
        }
        let first_aid = match cause {
            Cause::Store(StoreError::NewerVersion(_)) => "upgrade minmoves, or ",
            Cause::Store(StoreError::Io(_)) => "make it readable, or ",
            _ => "",
        };
        let cure = match (kind, path) {
            (TableKind::HashComplete, _) => "generate it with `cargo xtask gen-tables --complete`",
            (_, Some(_)) => {
                "restore it from a release or generate it with `cargo xtask gen-tables`"
            }
            (_, None) => "install the program again",
        };
        write!(f, "{first_aid}{cure}")
    }
}

impl std::error::Error for TableError {}
