//! `hash-depth8.zst`: the frontiers to depth 8, each a sorted list of positions.

use minmoves_store::{Encoding, Header};

use super::Position;
use super::filter::Filter;
use super::search::Guide;
use crate::tables::OpenTable;
use crate::{TableError, TableKind};

pub const DEPTH: usize = 8;

/// Room for the whole table, which nearly every query needs.
const FRAME_LEN: u32 = 128 << 10;
const FILTER_WORDS: usize = 2048;

pub fn header(counts: Vec<u64>) -> Header {
    let raw_len = counts.iter().fold(0_u64, |sum, &n| sum.saturating_add(n)).saturating_mul(8);
    let (kind, encoding) = (TableKind::HashDepth8 as u32, Encoding::Compressed);
    Header { kind, encoding, frame_len: FRAME_LEN, raw_len, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.counts.clone())
        && found.counts.len() == DEPTH + 1
        && found.raw_len <= FRAME_LEN.into()
}

/// A position's entry in its frontier.
pub fn entry(position: Position) -> [u8; 8] {
    position.0.to_le_bytes()
}

pub(super) struct Near {
    pub(super) table: OpenTable,
    plain: Vec<u8>,
    /// Where each frontier starts, in entries.
    starts: [usize; DEPTH + 2],
    /// Spares almost every miss the binary search.
    filter: Filter,
}

impl Near {
    pub(super) fn load(table: OpenTable) -> Result<Self, TableError> {
        let mut plain = Vec::new();
        table.decode(0, &mut plain)?;
        let (mut starts, mut filter) = ([0; DEPTH + 2], Filter::new(FILTER_WORDS));
        for (distance, &count) in table.header().counts.iter().enumerate() {
            starts[distance + 1] = starts[distance] + count as usize;
            for &entry in &plain.as_chunks().0[starts[distance]..starts[distance + 1]] {
                filter.insert(Position(u64::from_le_bytes(entry)), distance);
            }
        }
        Ok(Self { table, plain, starts, filter })
    }

    #[inline]
    pub(super) fn holds(&self, position: Position, distance: usize) -> bool {
        self.filter.may_hold(position, distance)
            && self.plain.as_chunks().0[self.starts[distance]..self.starts[distance + 1]]
                .binary_search_by_key(&position.0, |&entry| u64::from_le_bytes(entry))
                .is_ok()
    }
}

impl Guide for Near {
    type Node = Position;

    fn depth(&self) -> usize {
        DEPTH
    }

    #[inline]
    fn may_be_at(&self, position: Position, distance: usize) -> Result<bool, TableError> {
        Ok(self.holds(position, distance))
    }
}
