//! The puzzle's symmetry. Mirroring a position and renaming its colours to match keeps its distance.

use super::position::CELLS;
use super::{Move, Position};
use crate::Puzzle;

/// A position, then its images: turned by half, flipped top to bottom, and flipped left to right.
/// Taking image `a` and then image `b` gives image `a ^ b`.
///
/// A search carries all four, since moving them costs far less than mirroring afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Mirrors(pub [Position; 4]);

impl Mirrors {
    pub fn of(position: Position) -> Self {
        let flipped = flip_top_to_bottom(position);
        Self([position, flip_left_to_right(flipped), flipped, flip_left_to_right(position)])
    }

    #[inline]
    #[must_use]
    pub fn apply(self, step: Move) -> Self {
        let [a, b, c, d] = self.0;
        let moved = |position: Position, image| position.apply(step.mirrored(image));
        Self([moved(a, 0), moved(b, 1), moved(c, 2), moved(d, 3)])
    }

    /// The image that stands for all four.
    #[inline]
    pub fn least(self) -> Position {
        let [a, b, c, d] = self.0;
        a.min(b).min(c.min(d))
    }
}

fn flip_top_to_bottom(position: Position) -> Position {
    // Cyan swaps with violet, and green with red.
    mirror(position, [0, 1, 3, 2, 5, 4], |cell| match cell {
        0..9 => 8 - cell,
        9..12 => 20 - cell,
        _ => 32 - cell,
    })
}

fn flip_left_to_right(position: Position) -> Position {
    // Cyan swaps with green, and violet with red.
    mirror(position, [0, 1, 4, 5, 2, 3], |cell| match cell {
        0..9 => cell + 12,
        9..12 => cell,
        _ => cell - 12,
    })
}

#[inline]
fn mirror(position: Position, colours: [u64; 6], cells: impl Fn(usize) -> usize) -> Position {
    let piece = |cell| colours[usize::from(position.colour(cell))] << (3 * cells(cell));
    Position((0..CELLS).map(piece).sum())
}
