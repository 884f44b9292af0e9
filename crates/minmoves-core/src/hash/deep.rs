//! `hash-deep.zst`: a pruning table for the distances past 8. It is one [filter](super::filter) of the
//! least mirror image of each position, read in place.

use minmoves_store::{Encoding, Header};

use super::depth8;
use super::filter::Probe;
use super::mirrors::Mirrors;
use super::search::{PruningTable, bit_mask};
use crate::table_error::TableError;
use crate::table_kind::TableKind;
use crate::tables::{OpenTable, Tables};

pub const FRAME_WORDS: usize = 512;

/// `counts` starts from distance 0, with zeros for the distances that the depth-8 maps hold.
pub fn header(words: usize, counts: Vec<u64>) -> Header {
    let (kind, encoding) = (TableKind::HashDeep as u32, Encoding::Stored);
    Header { kind, encoding, frame_len: 8 * FRAME_WORDS as u32, raw_len: 8 * words as u64, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.raw_len as usize / 8, found.counts.clone())
        && found.counts.len() > depth8::DEPTH + 1
}

pub(super) struct Deep {
    pub(super) table: OpenTable,
    words: usize,
}

impl Deep {
    pub(super) fn open(tables: &Tables) -> Result<Self, TableError> {
        let table = tables.open(TableKind::HashDeep, fits)?;
        Ok(Self { words: table.header().raw_len as usize / 8, table })
    }
}

impl PruningTable for Deep {
    type Node = Mirrors;

    fn depth(&self, _: usize, _: usize) -> usize {
        self.table.header().counts.len() - 1
    }

    #[inline(always)]
    fn admit(&self, nodes: &[Mirrors], distance: usize) -> Result<u64, TableError> {
        bit_mask(nodes, |mirrors| {
            let probe = Probe::new(mirrors.least().key());
            let word = probe.word(self.words);
            let bytes = self.table.read(word / FRAME_WORDS, 8 * (word % FRAME_WORDS))?;
            Ok(probe.is_in(u64::from_le_bytes(bytes), distance))
        })
    }
}
