//! `hash-depth8.zst`: the frontiers to depth 8, each a sorted list of positions, behind a
//! [filter](super::filter) that spares almost every miss the binary search. It is read in place.

use minmoves_store::{Encoding, Header};

use super::Position;
use super::filter::{Filter, Probe};
use super::search::Guide;
use crate::tables::OpenTable;
use crate::{TableError, TableKind};

pub const DEPTH: usize = 8;

/// Room for the whole table.
const FRAME_LEN: u32 = 128 << 10;
const FILTER_WORDS: usize = 2048;

pub fn header(counts: Vec<u64>) -> Header {
    let words = counts.iter().fold(FILTER_WORDS as u64, |sum, &count| sum.saturating_add(count));
    let (kind, encoding) = (TableKind::HashDepth8 as u32, Encoding::Stored);
    Header { kind, encoding, frame_len: FRAME_LEN, raw_len: words.saturating_mul(8), counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.counts.clone())
        && found.counts.len() == DEPTH + 1
        && found.raw_len <= FRAME_LEN.into()
}

/// The plain table, from each frontier's positions in order.
pub fn to_bytes(frontiers: &[Vec<Position>]) -> Vec<u8> {
    let (mut filter, mut lists) = (Filter::new(FILTER_WORDS), Vec::new());
    for (distance, frontier) in frontiers.iter().enumerate() {
        for &position in frontier {
            filter.insert(position, distance);
            lists.extend(position.0.to_le_bytes());
        }
    }
    [filter.to_bytes(), lists].concat()
}

type Word = [u8; 8];

pub(super) struct Near<'a> {
    pub(super) table: &'a OpenTable,
    filter: &'a [Word; FILTER_WORDS],
    frontiers: [&'a [Word]; DEPTH + 1],
}

impl<'a> Near<'a> {
    pub(super) fn new(table: &'a OpenTable) -> Result<Self, TableError> {
        let words = table.stored(0)?.as_chunks().0;
        let (filter, mut rest) = words.split_first_chunk().ok_or_else(|| table.inconsistent())?;
        let frontiers = std::array::from_fn(|distance| {
            rest.split_off(..table.header().counts[distance] as usize).unwrap_or_default()
        });
        Ok(Self { table, filter, frontiers })
    }

    pub(super) fn holds(&self, position: Position, distance: usize) -> bool {
        let frontier = self.frontiers[distance];
        frontier.binary_search_by_key(&position.0, |&word| u64::from_le_bytes(word)).is_ok()
    }
}

impl Guide for Near<'_> {
    type Node = Position;

    fn depth(&self) -> usize {
        DEPTH
    }

    #[inline(always)]
    fn may_be_at(&self, position: Position, distance: usize) -> Result<bool, TableError> {
        let probe = Probe::new(position);
        Ok(probe.is_in(u64::from_le_bytes(self.filter[probe.word(FILTER_WORDS)]), distance))
    }
}
