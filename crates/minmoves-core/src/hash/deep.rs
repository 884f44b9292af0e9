//! `hash-deep.zst`: a pruning table for the distances past 8. It is one [filter](super::filter) of the
//! least mirror image of each position, read in place.

use std::cell::Cell;

use minmoves_store::{Encoding, Header};

use super::depth8;
use super::filter::Probe;
use super::mirrors::Mirrors;
use super::search::{PruningTable, bit_mask};
use crate::cpu::prefetch;
use crate::table_error::TableError;
use crate::table_kind::TableKind;
use crate::tables::{OpenTable, Tables};

pub const FRAME_WORDS: usize = 512;

type Frame = [[u8; 8]; FRAME_WORDS];

/// `counts` starts from distance 0, with zeros for the distances that the depth-8 maps hold.
pub fn header(words: usize, counts: Vec<u64>) -> Header {
    let (kind, encoding) = (TableKind::HashDeep as u32, Encoding::Stored);
    Header { kind, encoding, frame_len: 8 * FRAME_WORDS as u32, raw_len: 8 * words as u64, counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    *found == header(found.raw_len as usize / 8, found.counts.clone())
        && found.raw_len.is_multiple_of(found.frame_len.into())
        && found.raw_len > 0
        && found.counts.len() > depth8::DEPTH + 1
}

pub(super) struct Deep {
    pub(super) table: OpenTable,
}

impl Deep {
    pub(super) fn open(tables: &Tables) -> Result<Self, TableError> {
        Ok(Self { table: tables.open(TableKind::HashDeep, fits)? })
    }

    pub(super) fn reader(&self) -> Reader<'_> {
        Reader {
            table: &self.table,
            frames: vec![Cell::new(None); self.table.header().frame_count()],
        }
    }
}

/// One search's view of the table. Remembering where the frames lie spares a third of each probe.
pub(super) struct Reader<'a> {
    table: &'a OpenTable,
    frames: Vec<Cell<Option<&'a Frame>>>,
}

impl<'a> Reader<'a> {
    #[cold]
    fn find(&self, number: usize) -> Result<&'a Frame, TableError> {
        let frame = self.table.stored(number)?.as_chunks().0.first_chunk();
        self.frames[number].set(frame);
        frame.ok_or_else(|| self.table.inconsistent())
    }
}

impl PruningTable for Reader<'_> {
    type Node = Mirrors;

    fn depth(&self, _: usize, _: usize) -> usize {
        self.table.header().counts.len() - 1
    }

    #[inline(always)]
    fn admit(&self, nodes: &[Mirrors], distance: usize) -> Result<u64, TableError> {
        // Every place is found before any is read, so that the cache misses overlap.
        let (frames, mut places) = (&self.frames[..], [(&[0; 8], Probe::default()); 64]);
        for (place, mirrors) in places.iter_mut().zip(nodes) {
            let probe = Probe::new(mirrors.least().key());
            let word = probe.word(frames.len() * FRAME_WORDS);
            let number = word / FRAME_WORDS;
            let frame = match frames[number].get() {
                Some(frame) => frame,
                None => self.find(number)?,
            };
            *place = (&frame[word % FRAME_WORDS], probe);
            prefetch(place.0);
        }
        bit_mask(&places[..nodes.len()], |(word, probe)| {
            Ok(probe.is_in(u64::from_le_bytes(*word), distance))
        })
    }
}
