//! `hash-deep.zst`: a pruning table for the distances past 8. It is one [filter](super::bloom) of the
//! least mirror image of each position, read in place.

use std::cell::Cell;
use std::sync::Arc;

use minmoves_store::{Encoding, Header};

use super::bloom::{self, Word};
use super::depth8;
use crate::hash::mirrors::Mirrors;
use crate::tables::error::TableError;
use crate::tables::kind::TableKind;
use crate::tables::{OpenTable, Tables};

pub const FRAME_WORDS: usize = 512;

type FrameWords = [Word; FRAME_WORDS];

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

    pub(crate) fn view(&self) -> View<'_> {
        View {
            table: &self.table,
            frames: vec![Cell::new(None); self.table.header().frame_count()],
        }
    }
}

/// One search's view of the table. Remembering where the frames lie spares a third of each probe.
pub(crate) struct View<'a> {
    table: &'a OpenTable,
    frames: Vec<Cell<Option<&'a FrameWords>>>,
}

impl<'a> View<'a> {
    #[cold]
    fn find(&self, number: usize) -> Result<&'a FrameWords, TableError> {
        let frame = self.table.stored(number)?.as_chunks().0.first_chunk();
        self.frames[number].set(frame);
        frame.ok_or_else(|| self.table.inconsistent())
    }

    pub(crate) fn depth(&self) -> usize {
        self.table.header().counts.len() - 1
    }

    #[inline(always)]
    pub(crate) fn admit(&self, nodes: &[Mirrors], distance: usize) -> Result<u64, TableError> {
        let frames = &self.frames[..];
        bloom::admit(
            nodes.iter().map(|node| node.least().key()),
            distance,
            #[inline(always)]
            |probe| {
                let word = probe.word(frames.len() * FRAME_WORDS);
                let frame = match frames[word / FRAME_WORDS].get() {
                    Some(frame) => frame,
                    None => self.find(word / FRAME_WORDS)?,
                };
                Ok(&frame[word % FRAME_WORDS])
            },
        )
    }
}
