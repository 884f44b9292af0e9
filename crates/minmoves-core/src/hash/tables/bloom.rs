//! A Bloom filter of positions and their distances: it may wrongly hold a position at some distance,
//! but it never lacks one that was put in.

use std::convert::Infallible;

use crate::cpu::prefetch;
use crate::hash::key::Key;
use crate::hash::position::Position;

pub(crate) type Word = [u8; 8];

/// Where a position lies in a filter: three bits of one word. The word is the same at every
/// distance, so that asking about several costs one cache miss.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe(u64);

impl Probe {
    #[inline]
    fn new(key: Key) -> Self {
        let product = u128::from(key.0) * 0x9E37_79B9_7F4A_7C15;
        Self((product >> 64) as u64 ^ product as u64)
    }

    /// The word to look at, in a filter of fewer than 2^32.
    #[inline]
    pub(crate) fn word(self, words: usize) -> usize {
        (((self.0 >> 32) * words as u64) >> 32) as usize
    }

    #[inline]
    fn is_in(self, word: u64, distance: usize) -> bool {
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

/// A bit for each of up to 64 keys, set if it may be at `distance`. `word` finds a probe's word.
#[inline(always)]
pub(crate) fn admit<'a, E>(
    keys: impl ExactSizeIterator<Item = Key>,
    distance: usize,
    word: impl Fn(Probe) -> Result<&'a Word, E>,
) -> Result<u64, E> {
    // Every word is found before any is read, so that the cache misses overlap.
    let len = keys.len();
    let mut places = [(&[0; 8], Probe::default()); 64];
    for (place, probe) in places.iter_mut().zip(keys.map(Probe::new)) {
        *place = (word(probe)?, probe);
        prefetch(place.0);
    }
    let bit = |&(word, probe): &(&Word, Probe)| probe.is_in(u64::from_le_bytes(*word), distance);
    Ok(places[..len].iter().rev().fold(0, |mask, place| 2 * mask + u64::from(bit(place))))
}

#[inline(always)]
fn add_bits(word: &mut Word, bits: u64) {
    *word = (u64::from_le_bytes(*word) | bits).to_le_bytes();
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
    pub(crate) fn insert_key(&mut self, key: Key, distance: usize) {
        let probe = Probe::new(key);
        let words = self.0.len();
        add_bits(&mut self.0[probe.word(words)], probe.bits(distance));
    }

    /// Inserts up to 64 keys. Hashing them all first leaves a short loop of writes, whose cache misses
    /// overlap.
    #[inline(always)]
    pub(crate) fn insert_keys(&mut self, keys: &[Key], distance: usize) {
        let words = self.0.as_mut_slice();
        let mut changes = [(0, 0); 64];
        for (change, &key) in changes.iter_mut().zip(keys) {
            let probe = Probe::new(key);
            *change = (probe.word(words.len()), probe.bits(distance));
        }
        for &(index, bits) in &changes[..keys.len()] {
            add_bits(&mut words[index], bits);
        }
    }

    #[inline(always)]
    pub(crate) fn admit(&self, keys: impl ExactSizeIterator<Item = Key>, distance: usize) -> u64 {
        let Ok(mask) =
            admit::<Infallible>(keys, distance, |probe| Ok(&self.0[probe.word(self.0.len())]));
        mask
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.concat()
    }
}
