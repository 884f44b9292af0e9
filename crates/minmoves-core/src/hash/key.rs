//! The 21 cells packed in a word, and turning a wheel there.

use super::moves::Move;

pub(super) const CELLS: usize = 21;

/// Three bits of colour per cell, cell 0 lowest. A cell's parity gives the piece's shape. The top bit is clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(super) u64);

impl Key {
    pub(super) fn from_colours(colour: impl Fn(usize) -> u8) -> Self {
        Self((0..CELLS).fold(0, |bits, cell| bits | u64::from(colour(cell)) << (3 * cell)))
    }

    #[inline]
    pub(super) const fn colour(self, cell: usize) -> u8 {
        (self.0 >> (3 * cell) & 7) as u8
    }

    #[inline(always)]
    pub(super) fn rotate(self, Rotation { wheel, up, down }: Rotation) -> Self {
        let pieces = self.0 & wheel;
        Self(self.0 ^ pieces | (pieces << up | pieces >> down) & wheel)
    }
}

/// What turning one wheel does to a key.
#[derive(Clone, Copy)]
pub(super) struct Rotation {
    pub(super) wheel: u64,
    pub(super) up: u64,
    pub(super) down: u64,
}

impl Rotation {
    #[inline(always)]
    pub(super) const fn new(step: Move, times: usize) -> Self {
        let (first, cells) = step.ring();
        let up = (3 * cells * times % 36) as u64;
        Self { wheel: ((1 << 36) - 1) << (3 * first), up, down: 36 - up }
    }
}
