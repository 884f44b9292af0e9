//! Which move sequences a search need not try.

use super::Move;

/// The latest move and how many times in a row it was made, which limit what may come next.
#[derive(Clone, Copy)]
pub(super) struct Run {
    step: Move,
    length: u8,
}

/// A bit for each move.
#[derive(Clone, Copy)]
pub(super) struct MoveSet(u8);

impl MoveSet {
    #[inline]
    pub(super) fn contains(self, step: Move) -> bool {
        self.0 >> step as u8 & 1 == 1
    }
}

impl Run {
    pub(super) const NONE: Self = Self { step: Move::LeftClockwise, length: 0 };

    /// The moves that may follow, leaving out those where a shorter sequence does the same. Without
    /// `ties`, also those where a smaller one does: `333` is `111`, and `444` is `222`.
    #[inline]
    pub(super) fn next_moves(self, ties: bool) -> MoveSet {
        let longest = 2 + u8::from(ties || self.step < Move::LeftCounterClockwise);
        let undo = u8::from(self.length > 0) << self.step.inverse() as u8;
        let again = u8::from(self.length >= longest) << self.step as u8;
        MoveSet(0b1111 ^ undo ^ again)
    }

    #[inline]
    pub(super) fn then(self, step: Move) -> Self {
        Self { step, length: 1 + self.length * u8::from(step == self.step) }
    }
}
