//! A Bloom filter of positions and their distances: it may wrongly hold a position at some distance, but it never
//! lacks one that was put in.

use super::key::Key;
use super::position::Position;

/// Where a position lies in a filter: three bits of one word. The word is the same at every
/// distance, so that asking about several costs one cache miss.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe(u64);

impl Probe {
    #[inline]
    pub(super) fn new(key: Key) -> Self {
        let product = u128::from(key.0) * 0x9E37_79B9_7F4A_7C15;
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

/// A filter in memory.
pub struct Filter(Vec<u64>);

impl Filter {
    pub fn new(words: usize) -> Self {
        Self(vec![0; words])
    }

    #[inline]
    pub fn insert(&mut self, position: Position, distance: usize) {
        self.insert_key(position.key(), distance);
    }

    #[inline]
    pub(super) fn insert_key(&mut self, key: Key, distance: usize) {
        let probe = Probe::new(key);
        let word = probe.word(self.0.len());
        self.0[word] |= probe.bits(distance);
    }

    #[inline]
    pub(super) fn may_hold(&self, key: Key, distance: usize) -> bool {
        let probe = Probe::new(key);
        probe.is_in(self.0[probe.word(self.0.len())], distance)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|word| word.to_le_bytes()).collect()
    }
}
