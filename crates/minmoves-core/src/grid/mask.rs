use super::moves::{Direction, Move};

/// The cells of one colour: bit 23 is the top-left cell and bit 0 the bottom-right, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mask(pub u32);

impl Mask {
    pub const CENTRE: Self = Self(0x01_E780);
    pub const FULL: Self = Self(0xFF_FFFF);

    #[inline]
    #[must_use]
    pub fn apply(self, step: Move) -> Self {
        let row = || 0xFC_0000 >> (6 * step.line());
        let column = || 0x82_0820 >> step.line();
        match step.direction() {
            Direction::Left => self.rotate(row(), 1, 5),
            Direction::Right => self.rotate(row(), 5, 1),
            Direction::Up => self.rotate(column(), 6, 18),
            Direction::Down => self.rotate(column(), 18, 6),
        }
    }

    pub(super) fn upside_down(self) -> Self {
        Self((0..4).fold(0, |rows, row| rows << 6 | self.0 >> (6 * row) & 0x3F))
    }

    /// The centre cells that it lacks. A move fills at most one, so this bounds the distance.
    pub(super) fn missing_cells(self) -> u8 {
        (Self::CENTRE.0 & !self.0).count_ones() as u8
    }

    /// Each cell of `line` stays inside it after exactly one of the two shifts.
    #[inline]
    fn rotate(self, line: u32, left: u32, right: u32) -> Self {
        let cells = self.0 & line;
        Self(self.0 & !line | (cells << left | cells >> right) & line)
    }
}
