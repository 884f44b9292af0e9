//! A Bloom filter of positions and their distances: it may wrongly hold a position at some distance,
//! but it never lacks one that was put in.

use crate::cpu::prefetch;
use crate::hash::key::Key;
use crate::hash::position::Position;

/// The words in a frame of a stored filter.
pub const FRAME_WORDS: usize = 512;
pub(super) const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

type Word = [u8; 8];

/// Where a position lies in a filter: three bits of one word. The word is the same at every
/// distance, so that asking about several costs one cache miss.
#[derive(Clone, Copy)]
pub(super) struct Probe(pub(super) u64);

impl Probe {
    #[inline]
    pub(super) fn new(key: Key) -> Self {
        let product = u128::from(key.0) * u128::from(MULTIPLIER);
        Self((product >> 64) as u64 ^ product as u64)
    }

    /// The word to look at, in a filter of fewer than 2^32.
    #[inline]
    pub(super) fn word(self, words: usize) -> usize {
        (((self.0 >> 32) * words as u64) >> 32) as usize
    }

    #[inline]
    pub(super) fn is_in(self, word: u64, distance: usize) -> bool {
        let word = word.rotate_right(distance as u32);
        let bit = |field| word >> self.bit(field);
        bit(0) & bit(1) & bit(2) & 1 == 1
    }

    #[inline]
    fn bits(self, distance: usize) -> u64 {
        (1_u64 << self.bit(0) | 1 << self.bit(1) | 1 << self.bit(2)).rotate_left(distance as u32)
    }

    #[inline]
    fn bit(self, field: u32) -> u64 {
        self.0 >> (6 * field) & 63
    }
}

/// The words of a filter, in memory or in a file.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) count: usize,
    /// The bytes to skip after each frame of words.
    pub(super) gap: usize,
}

impl Words<'_> {
    /// Where the word of `probe` lies in the bytes.
    #[inline(always)]
    pub(super) fn offset(self, probe: Probe) -> u64 {
        let word = probe.word(self.count);
        (8 * word + self.gap * (word / FRAME_WORDS)) as u64
    }

    #[inline(always)]
    pub(super) fn prefetch(self, offset: u64) {
        prefetch(self.bytes.as_ptr().wrapping_add(offset as usize));
    }

    #[inline(always)]
    pub(super) fn at(self, offset: u64) -> u64 {
        // A table is smaller than 4 GiB, and saying so spares a check that the end does not overflow.
        let start = offset as u32 as usize;
        u64::from_le_bytes(self.bytes[start..start + 8].try_into().expect("a word has 8 bytes"))
    }
}

/// A filter in memory.
pub struct Filter(Vec<Word>);

impl Filter {
    pub fn new(words: usize) -> Self {
        Self(vec![[0; 8]; words])
    }

    pub fn insert(&mut self, position: Position, distance: usize) {
        self.insert_key(position.key(), distance);
    }

    #[inline(always)]
    pub(super) fn insert_key(&mut self, key: Key, distance: usize) {
        let probe = Probe::new(key);
        self.insert_at(self.words().offset(probe), probe, distance);
    }

    /// `offset` must be that of `probe`.
    #[inline(always)]
    pub(super) fn insert_at(&mut self, offset: u64, probe: Probe, distance: usize) {
        let word = &mut self.0[offset as usize / 8];
        *word = (u64::from_le_bytes(*word) | probe.bits(distance)).to_le_bytes();
    }

    #[inline(always)]
    pub(super) fn words(&self) -> Words<'_> {
        Words { bytes: self.0.as_flattened(), count: self.0.len(), gap: 0 }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.concat()
    }
}
