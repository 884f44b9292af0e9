use std::array;

use super::mask::Mask;
use crate::text::error::{PositionError, PositionFault};

/// The colour of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// `B`
    Black,
    /// `W`
    White,
    /// `G`
    Grey,
}

impl Colour {
    /// The colour's letter in the judge's format.
    pub fn letter(self) -> char {
        match self {
            Self::Black => 'B',
            Self::White => 'W',
            Self::Grey => 'G',
        }
    }
}

/// Four rows of six cells, eight of each colour. It prints as `GWGGWW BBBBBW GBBBGW WGGGWW`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) black: Mask,
    pub(super) white: Mask,
}

impl Board {
    /// The board with these cells, row by row.
    pub fn from_cells(cells: [Colour; 24]) -> Result<Self, PositionError> {
        let mask =
            |colour| cells.iter().fold(0, |mask, &cell| mask << 1 | u32::from(cell == colour));
        let black = mask(Colour::Black);
        let white = mask(Colour::White);
        Self::from_masks(Mask(black), Mask(white)).ok_or_else(|| {
            let black = black.count_ones();
            let white = white.count_ones();
            PositionFault::ColourCounts { black, white, grey: 24 - black - white }.into()
        })
    }

    /// The cells, row by row.
    pub fn cells(self) -> [Colour; 24] {
        array::from_fn(|cell| match 1 << (23 - cell) {
            bit if self.black.0 & bit != 0 => Colour::Black,
            bit if self.white.0 & bit != 0 => Colour::White,
            _ => Colour::Grey,
        })
    }

    /// How many of the eight inner cells have this colour.
    pub(crate) fn inner_cells(self, colour: Colour) -> usize {
        8 - usize::from(self.masks()[colour as usize].missing_cells())
    }

    /// The numbers are places in [`cells`](Self::cells).
    pub(crate) fn with_cells_swapped(self, first: usize, second: usize) -> Self {
        Self {
            black: self.black.with_cells_swapped(first, second),
            white: self.white.with_cells_swapped(first, second),
        }
    }

    /// The masks must not overlap.
    #[inline]
    pub(super) fn from_masks(black: Mask, white: Mask) -> Option<Self> {
        (black.0.count_ones() == 8 && white.0.count_ones() == 8).then_some(Self { black, white })
    }

    #[inline]
    pub(super) fn masks(self) -> [Mask; 3] {
        [self.black, self.white, Mask(Mask::FULL.0 ^ self.black.0 ^ self.white.0)]
    }
}
