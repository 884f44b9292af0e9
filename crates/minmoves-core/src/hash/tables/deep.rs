//! `hash-deep.zst`: a pruning table for the distances past 8. It is one [filter](super::bloom) of the
//! least mirror image of each position, read in place.

use std::sync::Arc;

use minmoves_store::{Encoding, Header, STORED_GAP};

pub use super::bloom::FRAME_WORDS;
use super::bloom::{Probe, Words};
use super::coordinate::Coordinate;
use super::depth8;
use super::prober::Prober;
use crate::hash::nodes::Frontier;
use crate::tables::error::TableError;
use crate::tables::kind::TableKind;
use crate::tables::{OpenTable, Tables};

/// `counts` starts from distance 0, with zeros for the distances that the depth-8 maps hold.
pub fn header(words: usize, counts: Vec<u64>) -> Header {
    let kind = TableKind::HashDeep as u32;
    let encoding = Encoding::Stored;
    Header { kind, encoding, frame_len: 8 * FRAME_WORDS as u32, raw_len: 8 * words as u64, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.raw_len as usize / 8, found.counts.clone())
        && found.raw_len.is_multiple_of(found.frame_len.into())
        && found.raw_len > 0
        && found.counts.len() > depth8::DEPTH + 1
}

pub(crate) struct Deep {
    pub(crate) table: Arc<OpenTable>,
}

impl Deep {
    pub(crate) fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self { table: tables.open(TableKind::HashDeep, fits)? })
    }

    pub(crate) fn depth(&self) -> usize {
        self.table.header().counts.len() - 1
    }

    /// Keeps the nodes that may be at `distance`.
    pub(crate) fn prune(
        &self,
        frontier: Frontier<'_>,
        distance: usize,
        prober: &mut Prober,
    ) -> Result<(), TableError> {
        let count = self.table.header().raw_len as usize / 8;
        match self.table.table.all_stored() {
            Some(bytes) => {
                let words = Words { bytes, count, gap: STORED_GAP };
                prober.prune(words, Coordinate::LeastImage, frontier, distance);
                Ok(())
            }
            None => self.check_and_prune(frontier, count, distance),
        }
    }

    /// Checks each frame when a probe first needs it. A batch has soon needed them all.
    fn check_and_prune(
        &self,
        frontier: Frontier<'_>,
        count: usize,
        distance: usize,
    ) -> Result<(), TableError> {
        let mut kept = Vec::new();
        for (place, node) in (0..).zip(frontier.mirrors()) {
            let probe = Probe::new(node.least().key());
            let index = probe.word(count);
            let word = self.table.read(index / FRAME_WORDS, 8 * (index % FRAME_WORDS))?;
            if probe.is_in(u64::from_le_bytes(*word), distance) {
                kept.push(place);
            }
        }
        frontier.keep(&kept);
        Ok(())
    }
}
