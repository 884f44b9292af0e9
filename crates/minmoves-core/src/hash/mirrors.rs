//! The puzzle's symmetry. Mirroring a position and renaming its colours to match keeps its distance.

use std::array;

use super::key::Key;
use super::position::Position;
use super::tree::Turn;
use super::turn::Move;

/// A position, then its images: turned by half, flipped top to bottom, and flipped left to right.
/// Taking image `a` and then image `b` gives image `a ^ b`.
///
/// A search carries all four, since moving them costs far less than mirroring afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mirrors(pub [Position; 4]);

impl Mirrors {
    pub fn of(position: Position) -> Self {
        let flipped = flip_top_to_bottom(position);
        Self([position, flip_left_to_right(flipped), flipped, flip_left_to_right(position)])
    }

    #[inline(always)]
    #[must_use]
    pub fn apply(self, step: Move) -> Self {
        let [a, b, c, d] = self.0;
        let moved = |position: Position, image| position.turned(step.mirrored(image));
        Self([moved(a, 0), moved(b, 1), moved(c, 2), moved(d, 3)])
    }

    /// The image that stands for all four.
    #[inline]
    pub fn least(self) -> Position {
        let [a, b, c, d] = self.0;
        a.min(b).min(c.min(d))
    }

    /// For any toy. The other three images mean something only if the goals are symmetric.
    pub(super) fn of_key(key: Key) -> Self {
        Self::of(Position(key.0))
    }

    #[inline(always)]
    pub(super) fn key(self) -> Key {
        self.0[0].key()
    }

    #[inline(always)]
    pub(super) fn turn(self, turn: &Turn) -> Self {
        Self(array::from_fn(|image| Position(self.0[image].key().rotate(turn.of_image(image)).0)))
    }
}

// In these masks an octal digit is a cell, with cell 0 last.

fn flip_top_to_bottom(Position(bits): Position) -> Position {
    let bits = swap(bits, 0o007_007_007_007_007_007_007, 2);
    let bits = swap(bits, 0o000_000_777_000_000_000_777, 6);
    // Cyan swaps with violet, and green with red.
    Position(bits ^ outer_colours(bits))
}

fn flip_left_to_right(Position(bits): Position) -> Position {
    let bits = swap(bits, 0o777_777_777, 12);
    // Cyan swaps with green, and violet with red.
    Position(bits ^ (0b110 * outer_colours(bits)))
}

/// Swaps the cells in `mask` with those `cells` higher.
fn swap(bits: u64, mask: u64, cells: u32) -> u64 {
    let difference = (bits ^ bits >> (3 * cells)) & mask;
    bits ^ difference ^ difference << (3 * cells)
}

/// 1 in each cell that is neither grey nor yellow.
fn outer_colours(bits: u64) -> u64 {
    (bits >> 1 | bits >> 2) & 0o111_111_111_111_111_111_111
}
