use std::fmt;

use crate::text::notation::MoveNotation;

/// A turn of one wheel by one step. It prints as the judge's digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// `1`
    LeftClockwise,
    /// `2`
    RightClockwise,
    /// `3`
    LeftCounterClockwise,
    /// `4`
    RightCounterClockwise,
}

impl Move {
    pub(super) const ALL: [Self; 4] = [
        Self::LeftClockwise,
        Self::RightClockwise,
        Self::LeftCounterClockwise,
        Self::RightCounterClockwise,
    ];

    /// The move as it looks in mirror image `image`: bit 0 swaps the wheels, bit 1 the directions.
    #[inline]
    pub(super) const fn mirrored(self, image: usize) -> Self {
        Self::ALL[self as usize ^ image]
    }

    #[inline]
    pub(super) const fn inverse(self) -> Self {
        self.mirrored(2)
    }

    /// The first of the twelve cells that the move rotates, and by how many towards the last. Cells
    /// 0-11 go round the left wheel clockwise, and cells 9-20 round the right one counter-clockwise.
    #[inline(always)]
    pub(super) const fn ring(self) -> (usize, usize) {
        match self {
            Self::LeftClockwise => (0, 2),
            Self::RightClockwise => (9, 10),
            Self::LeftCounterClockwise => (0, 10),
            Self::RightCounterClockwise => (9, 2),
        }
    }

    pub(super) fn shares_wheel(self, other: Self) -> bool {
        other == self || other == self.inverse()
    }

    pub(super) fn digit(self) -> char {
        char::from(b'1' + self as u8)
    }
}

impl MoveNotation for Move {
    const SEPARATOR: Option<u8> = None;
    const KNOWN: &'static str = "1, 2, 3 and 4";

    fn write(self, text: &mut Vec<u8>) {
        text.push(self.digit() as u8);
    }

    fn split(word: &str) -> impl Iterator<Item = &str> {
        word.split_inclusive(|_| true)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digit().fmt(f)
    }
}
