use super::shift::{Direction, Move};

/// The cells of one colour: bit 23 is the top-left cell and bit 0 the bottom-right, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mask(pub u32);

impl Mask {
    pub const CENTRE: Self = Self(0x01_E780);
    pub const FULL: Self = Self(0xFF_FFFF);

    #[inline]
    #[must_use]
    pub fn apply(self, step: Move) -> Self {
        self.rotate(Rotation::of(step))
    }

    pub(super) fn upside_down(self) -> Self {
        Self((0..4).fold(0, |rows, row| rows << 6 | self.0 >> (6 * row) & 0x3F))
    }

    /// The centre cells that it lacks. A move fills at most one, so this bounds the distance.
    pub(super) fn missing_cells(self) -> u8 {
        (Self::CENTRE.0 & !self.0).count_ones() as u8
    }

    /// Each cell of the line stays inside it after exactly one of the two shifts.
    #[inline(always)]
    pub(super) fn rotate(self, Rotation { line, left, right }: Rotation) -> Self {
        let cells = self.0 & line;
        Self(self.0 & !line | (cells << left | cells >> right) & line)
    }
}

/// What a move does to a mask.
#[derive(Clone, Copy)]
pub(super) struct Rotation {
    line: u32,
    left: u8,
    right: u8,
}

impl Rotation {
    /// For each of [`Move::ALL`].
    pub(super) const ALL: [Self; 20] = {
        let mut all = [Self::of(Move::ALL[0]); 20];
        let mut index = 0;
        while index < 20 {
            all[index] = Self::of(Move::ALL[index]);
            index += 1;
        }
        all
    };

    #[inline]
    const fn of(step: Move) -> Self {
        let row = 0xFC_0000 >> (6 * step.line());
        let column = 0x82_0820 >> step.line();
        match step.direction() {
            Direction::Left => Self { line: row, left: 1, right: 5 },
            Direction::Right => Self { line: row, left: 5, right: 1 },
            Direction::Up => Self { line: column, left: 6, right: 18 },
            Direction::Down => Self { line: column, left: 18, right: 6 },
        }
    }
}
