//! `hash-depth8.zst`: the depth-8 maps, a sorted list of keys for each distance.
//!
//! The lists lie end to end in small compressed frames, after a frame that holds the first key of
//! each, for readers that look up one key. A frame has all its keys' lowest bytes, then all their
//! next, and so on, which is what lets zstd find repeats.

use std::array;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use minmoves_store::{Encoding, Header};

use super::bloom::Filter;
use super::coordinate::Coordinate;
use super::prober::Prober;
use crate::hash::key::Key;
use crate::hash::nodes::Frontier;
use crate::hash::position::Position;
use crate::tables::error::TableError;
use crate::tables::kind::TableKind;
use crate::tables::{OpenTable, Tables};

pub const DEPTH: usize = 8;

/// Decoding a frame costs as much as expanding a thousand nodes, so a single query asks only the lists
/// up to this distance, which share one frame.
const NEAR_DEPTH: usize = 4;
const NEAR_FILTER_WORDS: usize = 64;
/// More probes than this show a batch, which repays a filter of every frame.
const SINGLE_QUERY_PROBES: usize = 2_000;

const FRAME_KEYS: usize = 256;
type FrameKeys = [Key; FRAME_KEYS];

/// The size of a filter of all the keys. Format version 1 stores one, and then the lists, in a single
/// uncompressed frame.
const FILTER_WORDS: usize = 2048;

pub fn header(counts: Vec<u64>) -> Header {
    let kind = TableKind::HashDepth8 as u32;
    let encoding = Encoding::Compressed;
    let frames = 1 + counts.iter().sum::<u64>().div_ceil(FRAME_KEYS as u64);
    let frame_len = size_of::<FrameKeys>() as u32;
    Header { kind, encoding, frame_len, raw_len: frames * u64::from(frame_len), counts }
}

pub(crate) fn fits(found: &Header) -> bool {
    let keys = found.counts.iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
    found.counts.len() == DEPTH + 1
        && !found.counts.contains(&0)
        && keys <= (FRAME_KEYS * FRAME_KEYS) as u64
        && match found.encoding {
            Encoding::Compressed => *found == header(found.counts.clone()),
            Encoding::Stored => {
                found.frame_count() == 1 && found.raw_len == 8 * (FILTER_WORDS as u64 + keys)
            }
        }
}

/// The plain table, from the positions at each distance in order.
pub fn to_bytes(lists: &[Vec<Position>]) -> Vec<u8> {
    let keys = Vec::from_iter(lists.iter().flatten().map(|position| position.key()));
    let planes =
        |frame: FrameKeys| (0..8).flat_map(move |n| frame.map(|key| key.0.to_le_bytes()[n]));
    frames(&keys).into_iter().flat_map(planes).collect()
}

fn frames(keys: &[Key]) -> Vec<FrameKeys> {
    let firsts = Vec::from_iter(keys.iter().step_by(FRAME_KEYS).copied());
    let padded = |keys: &[Key]| array::from_fn(|n| keys.get(n).copied().unwrap_or_default());
    [&firsts[..]].into_iter().chain(keys.chunks(FRAME_KEYS)).map(padded).collect()
}

pub(crate) struct Depth8 {
    pub(crate) table: Arc<OpenTable>,
    /// Where each distance's list starts among the keys, and where the last ends.
    starts: [usize; DEPTH + 2],
    frames: Vec<OnceLock<Box<FrameKeys>>>,
    /// The keys up to `NEAR_DEPTH`, which spare a single query from decoding every frame.
    near: OnceLock<Filter>,
    /// All the keys, which make a batch several times as fast as `near` or the lists would.
    whole: OnceLock<Filter>,
    /// The nodes asked about until then.
    probes: AtomicUsize,
}

impl Depth8 {
    pub(crate) fn open(tables: &Tables) -> Result<Self, TableError> {
        let table = tables.open(TableKind::HashDepth8, fits)?;
        let header = table.header();
        let starts = array::from_fn(|list| header.counts[..list].iter().sum::<u64>() as usize);
        let frames = match header.encoding {
            Encoding::Compressed => vec![OnceLock::new(); header.frame_count()],
            Encoding::Stored => {
                let words = &table.stored(0)?.as_chunks().0[FILTER_WORDS..];
                let keys = Vec::from_iter(words.iter().map(|&word| Key(u64::from_le_bytes(word))));
                frames(&keys).into_iter().map(|frame| Box::new(frame).into()).collect()
            }
        };
        Ok(Self {
            table,
            starts,
            frames,
            near: OnceLock::new(),
            whole: OnceLock::new(),
            probes: AtomicUsize::new(0),
        })
    }

    /// Keeps the nodes that may be at `distance`.
    pub(crate) fn prune(
        &self,
        frontier: Frontier<'_>,
        distance: usize,
        prober: &mut Prober,
    ) -> Result<(), TableError> {
        let is_batch = self.whole.get().is_some()
            || self.probes.fetch_add(frontier.len(), Relaxed) >= SINGLE_QUERY_PROBES;
        let (filter, depth, words) = match is_batch {
            true => (&self.whole, DEPTH, FILTER_WORDS),
            false => (&self.near, NEAR_DEPTH, NEAR_FILTER_WORDS),
        };
        if distance > depth {
            return Ok(());
        }
        let filter = match filter.get() {
            Some(filter) => filter,
            None => {
                let built = self.build_filter(depth, words)?;
                filter.get_or_init(|| built)
            }
        };
        prober.prune(filter.words(), Coordinate::Key, frontier, distance);
        Ok(())
    }

    #[cold]
    fn build_filter(&self, depth: usize, words: usize) -> Result<Filter, TableError> {
        let mut filter = Filter::new(words);
        for distance in 0..=depth {
            for n in self.starts[distance]..self.starts[distance + 1] {
                filter.insert_key(self.frame(1 + n / FRAME_KEYS)?[n % FRAME_KEYS], distance);
            }
        }
        Ok(filter)
    }

    #[inline]
    fn frame(&self, number: usize) -> Result<&FrameKeys, TableError> {
        self.frames[number].get().map_or_else(|| self.decode(number), |frame| Ok(frame))
    }

    #[cold]
    fn decode(&self, number: usize) -> Result<&FrameKeys, TableError> {
        let mut planes = Vec::new();
        self.table.decode(number, &mut planes)?;
        let mut keys = Box::new([Key::default(); FRAME_KEYS]);
        for plane in planes.chunks(FRAME_KEYS).rev() {
            keys.iter_mut()
                .zip(plane)
                .for_each(|(key, &byte)| key.0 = key.0 << 8 | u64::from(byte));
        }
        Ok(self.frames[number].get_or_init(|| keys))
    }
}
