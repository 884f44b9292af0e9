//! Describing and verifying tables of any kind.

use std::path::PathBuf;
use std::sync::Arc;

use crate::tables::error::TableError;
use crate::tables::kind::TableKind;
use crate::tables::{OpenTable, Tables};
use crate::{grid, hash};

/// Facts about a table, from its header.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableInfo {
    /// The file, or `None` for an embedded table.
    pub path: Option<PathBuf>,
    /// The format version that the file was written in.
    pub format_version: u32,
    /// The size of the file in bytes.
    pub compressed_bytes: u64,
    /// The size of the plain table in bytes.
    pub raw_bytes: u64,
    /// The entries at each distance from 0: positions, or for the grid one-colour masks.
    pub counts: Vec<u64>,
}

impl Tables {
    /// Describes a table, reading only its header.
    pub fn info(&self, kind: TableKind) -> Result<TableInfo, TableError> {
        self.open_any(kind).map(|table| describe(&table))
    }

    /// Describes a table after checking every byte of it.
    pub fn verify(&self, kind: TableKind) -> Result<TableInfo, TableError> {
        let table = self.open_any(kind)?;
        table.verify()?;
        Ok(describe(&table))
    }

    fn open_any(&self, kind: TableKind) -> Result<Arc<OpenTable>, TableError> {
        let fits = match kind {
            TableKind::Grid => grid::layout::fits,
            TableKind::HashDepth8 => hash::tables::depth8::fits,
            TableKind::HashDeep => hash::tables::deep::fits,
            TableKind::HashComplete => hash::tables::complete::fits,
        };
        self.open(kind, fits)
    }
}

fn describe(OpenTable { path, table, .. }: &OpenTable) -> TableInfo {
    TableInfo {
        path: path.clone(),
        format_version: table.format_version(),
        compressed_bytes: table.file_len(),
        raw_bytes: table.header().raw_len,
        counts: table.header().counts.clone(),
    }
}
