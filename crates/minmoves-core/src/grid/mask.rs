use super::moves::Move;

/// The cells of one colour: bit 23 is the top-left cell and bit 0 the bottom-right, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mask(pub u32);

impl Mask {
    pub const CENTRE: Self = Self(0x01_E780);
    pub const FULL: Self = Self(0xFF_FFFF);

    #[inline]
    #[must_use]
    pub fn apply(self, step: Move) -> Self {
        // By direction. A table takes no branch, and a move cannot be predicted.
        const SHIFTS: [Shift; 4] = [
            Shift { first_line: FIRST_COLUMN, stride: 1, left: 18, right: 6 },
            Shift { first_line: FIRST_ROW, stride: 6, left: 1, right: 5 },
            Shift { first_line: FIRST_ROW, stride: 6, left: 5, right: 1 },
            Shift { first_line: FIRST_COLUMN, stride: 1, left: 6, right: 18 },
        ];
        let Shift { first_line, stride, left, right } = SHIFTS[step.direction() as usize];
        let line = first_line >> (stride * step.line() as u32);
        let cells = self.0 & line;
        Self(self.0 & !line | (cells << left | cells >> right) & line)
    }

    /// Cells count row by row from the top left.
    pub(super) fn with_cells_swapped(self, first: usize, second: usize) -> Self {
        let first_bit = 1 << (23 - first);
        let second_bit = 1 << (23 - second);
        let are_alike = (self.0 & first_bit == 0) == (self.0 & second_bit == 0);
        if are_alike { self } else { Self(self.0 ^ first_bit ^ second_bit) }
    }

    pub(super) fn upside_down(self) -> Self {
        Self((0..4).fold(0, |rows, row| rows << 6 | self.0 >> (6 * row) & 0x3F))
    }

    /// The centre cells that it lacks. A move fills at most one, so this bounds the distance.
    pub(super) fn missing_cells(self) -> u8 {
        (Self::CENTRE.0 & !self.0).count_ones() as u8
    }
}

const FIRST_ROW: u32 = 0xFC_0000;
const FIRST_COLUMN: u32 = 0x82_0820;

/// How a line moves. Each of its cells stays inside it after exactly one of the two shifts.
#[derive(Clone, Copy)]
struct Shift {
    first_line: u32,
    /// The bits from one line to the next.
    stride: u32,
    left: u32,
    right: u32,
}
