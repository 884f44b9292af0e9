//! `hash-deep.zst`: the frontiers past depth 8, as one [filter](super::filter) that holds the least
//! mirror image of each position. It is read in place.

use minmoves_store::{Encoding, Header};

use super::filter::Probe;
use super::mirrors::Mirrors;
use super::near;
use super::search::Guide;
use crate::tables::OpenTable;
use crate::{TableError, TableKind};

pub const FRAME_WORDS: usize = 512;

/// `counts` starts from distance 0, with zeros for the distances that the depth-8 maps hold.
pub fn header(words: usize, counts: Vec<u64>) -> Header {
    let (kind, encoding) = (TableKind::HashDeep as u32, Encoding::Stored);
    Header { kind, encoding, frame_len: 8 * FRAME_WORDS as u32, raw_len: 8 * words as u64, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.raw_len as usize / 8, found.counts.clone())
        && found.counts.len() > near::DEPTH + 1
}

pub(super) struct Deep {
    pub(super) table: OpenTable,
    words: usize,
}

impl Deep {
    pub(super) fn new(table: OpenTable) -> Self {
        Self { words: table.header().raw_len as usize / 8, table }
    }
}

impl Guide for Deep {
    type Node = Mirrors;

    #[inline]
    fn depth(&self) -> usize {
        self.table.header().counts.len() - 1
    }

    #[inline(always)]
    fn may_be_at(&self, mirrors: Mirrors, distance: usize) -> Result<bool, TableError> {
        let probe = Probe::new(mirrors.least());
        let word = probe.word(self.words);
        let bytes = self.table.read(word / FRAME_WORDS, 8 * (word % FRAME_WORDS))?;
        Ok(probe.is_in(u64::from_le_bytes(bytes), distance))
    }
}
