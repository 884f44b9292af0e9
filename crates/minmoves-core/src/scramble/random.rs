//! Random numbers, orders and walks. The order of the draws must never change.

use rand_xoshiro::rand_core::Rng;

use crate::puzzle::Puzzle;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub(super) fn walk<P: Puzzle>(mut position: P, mut steps: usize, random: &mut Random) -> P {
    let mut undo = None;
    while steps > 0 {
        let step = P::MOVES[below(random, P::MOVES.len())];
        if undo != Some(step) {
            position = position.apply(step);
            undo = Some(P::inverse(step));
            steps -= 1;
        }
    }
    position
}

pub(super) fn below(random: &mut Random, limit: usize) -> usize {
    below_u64(random, limit as u64) as usize
}

pub(super) fn below_u64(random: &mut Random, limit: u64) -> u64 {
    ((u128::from(random.next_u64()) * u128::from(limit)) >> 64) as u64
}

pub(super) fn shuffle<T>(random: &mut Random, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(random, last + 1));
    }
}

/// Shuffles Colour Hash's separators, and its triangles, which lie in the cells of the other parity.
pub(super) fn shuffle_by_shape(random: &mut Random, cells: &mut [u8]) {
    for cell in (2..cells.len()).rev() {
        cells.swap(cell, cell - 2 * below(random, cell / 2 + 1));
    }
}
